"""The step that a turn opens on: a few moves that differ, and the preview of one of them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from trackside.engine.draft import MAX_PROPOSALS, Choice, Draft, proposal_text
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.advice import ideas
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.menus.draft_text import Screen
from trackside.engine.tramways.menus.screens import screen
from trackside.engine.tramways.model.moves import Move
from trackside.engine.tramways.model.state import Phase
from trackside.engine.tramways.notation.text import tell_deed
from trackside.engine.tramways.rules.perform import check_turn


@dataclass(frozen=True, slots=True)
class _Proposed:
    words: str
    move: Move
    shown: Screen


def _proposed(adviser: Adviser) -> Iterator[_Proposed]:
    if adviser.position.phase is Phase.ADMINISTRATION:
        texts = ["admin auto"]
    else:
        texts = [idea.words for idea in ideas.ideas(adviser)]
    for words in texts:
        try:
            shown = screen(adviser, words)
        except Refusal:
            continue
        if shown.move:
            yield _Proposed(shown.draft.text or words, shown.move, shown)


def proposing_screen(adviser: Adviser, place: int) -> Screen:
    check_turn(adviser.view)
    found = list(islice(_proposed(adviser), MAX_PROPOSALS))
    place = min(place, len(found) - 1)
    shown, labels = found[place].shown, []
    for number, each in enumerate(found, 1):
        verb, _, rest = tell_deed(
            adviser.board, adviser.position, adviser.view.seat, each.move.deed
        )
        labels.append(f"{number} {verb} {rest}"[:24])
    draft = Draft(
        "\n".join([*labels, shown.draft.prompt]),
        move=shown.draft.move,
        text=found[place].words,
        notes=shown.draft.notes,
        proposals=tuple(Choice(label, proposal_text(n)) for n, label in enumerate(labels)),
        proposed=place,
    )
    return replace(shown, draft=draft, proposals=tuple(each.move for each in found))
