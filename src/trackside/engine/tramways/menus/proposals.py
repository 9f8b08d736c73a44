"""The step that a turn opens on: a few moves that differ, and the preview of one of them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from threading import Lock

from cachetools import LRUCache, cached

from trackside.engine.draft import MAX_PROPOSALS, Choice, Draft, Menu, notes_among, proposal_text
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.advice.intent import LinkAim, Proposal, deeds_for, goal_of
from trackside.engine.tramways.advice.variety import varied
from trackside.engine.tramways.menus import administration
from trackside.engine.tramways.menus.actions import action_heading, means_lines
from trackside.engine.tramways.menus.bidding import auction_lines
from trackside.engine.tramways.menus.confirmation import move_and_changes
from trackside.engine.tramways.menus.draft_text import Screen, fitted
from trackside.engine.tramways.menus.preview import cards_played, preview_lines
from trackside.engine.tramways.menus.reasons import why_lines
from trackside.engine.tramways.model import moves
from trackside.engine.tramways.model.moves import Deed, Move
from trackside.engine.tramways.model.state import Phase
from trackside.engine.tramways.model.writing import write
from trackside.engine.tramways.notation.parser import read_intent
from trackside.engine.tramways.notation.suggest import offer, tell_gist
from trackside.engine.tramways.notation.text import tell_deed, tell_phase
from trackside.engine.tramways.rules.actions.rails import link_before
from trackside.engine.tramways.rules.perform import check_turn
from trackside.engine.words import listed


@dataclass(frozen=True, slots=True)
class Proposed:
    """A proposed move, with the draft text that leads to it and a name that says what it does."""

    text: str
    move: Move
    name: str
    origin: str = ""  # the words that follow the name where there is room
    ways: tuple[Deed, ...] = ()  # every route, of which the move takes the first
    goal: str = ""  # the title of the site that a link heads for


def proposed_moves(adviser: Adviser) -> Iterator[Proposed]:
    """Moves that the player can make, the advised one first."""
    if adviser.position.phase is Phase.ADMINISTRATION:
        yield from (Proposed(*each) for each in administration.presets(adviser))
        return
    for idea in varied(adviser):
        with suppress(Refusal):  # such as a bid that a card's fee puts out of reach
            aim = read_intent(adviser.board, adviser.view, idea.words).aim
            ways = () if isinstance(aim, Proposal) else tuple(deeds_for(adviser, aim))
            move = adviser.move(ways[0], adviser.payments(ways[0])[0])
            name, origin = _name(adviser, move.deed, aim if isinstance(aim, LinkAim) else None)
            yield Proposed(idea.words, move, name, origin, ways, goal_of(adviser, aim))


@cached(LRUCache(64), Adviser.key, Lock())  # as each click on a proposal asks again
def _first_proposed(adviser: Adviser) -> list[Proposed]:
    return list(islice(proposed_moves(adviser), MAX_PROPOSALS))


def _name(adviser: Adviser, deed: Deed, link: LinkAim | None) -> tuple[str, str]:
    board, position, seat, title = (
        adviser.board,
        adviser.position,
        adviser.view.seat,
        adviser.board.title,
    )
    match deed:
        case moves.Build(path) if link:
            start = title(link_before(board, position, seat, path).start)
            verb = "Build toward" if link.partly else "Link to"
            return f"{verb} {title(link.target)}", f" from {start}"
        case moves.Trip(start):
            return f"Trip to {title(deed.end)}", f" from {title(start)}"
        case moves.Construct(site, kind):
            return f"{kind.title()} on {title(site)}", ""
        case moves.UpgradeBuilding(site):
            return f"Upgrade {title(site)}", ""
        case moves.UpgradeLink(one, other):
            return f"Upgrade link to {title(other)}", f" from {title(one)}"
    verb, _, rest = tell_deed(board, position, seat, deed)
    return f"{verb} {rest}".strip(), ""


def proposing_screen(adviser: Adviser, place: int) -> Screen:
    """The numbered proposals, with the preview of the one at a place, or else of the last."""
    check_turn(adviser.view)
    board, found = adviser.board, _first_proposed(adviser)
    place = min(place, len(found) - 1)
    chosen, offered = found[place], [each.move for each in found]
    if chosen.ways:
        offered[place], changes = move_and_changes(adviser, chosen.ways)
        title, *preview = preview_lines(adviser, offered[place], chosen.goal)
    else:
        changes = ["cards"] * administration.can_change(adviser, chosen.move)
        title, preview = f"**{chosen.name}**", administration.preview_lines(adviser, chosen.move)
    numbered = [
        f"**{n} {each.name}**{each.origin}: {tell_gist(board, adviser.view, move) or 'no cost'}"
        for n, (each, move) in enumerate(zip(found, offered, strict=True), 1)
    ]
    lines = [
        *_heading(adviser),
        *numbered,
        "",
        f"Confirm plays {place + 1}: {title}",
        *why_lines(adviser, offered[place]),
        *preview,
    ]
    lines = fitted(lines)
    change = Choice(f"Change {listed(changes, 'or')}", chosen.text)
    draft = Draft(
        "\n".join(lines),
        menus=_other_cards(adviser) if adviser.position.phase.picking else (),
        keypad=((change,),) if changes else (),
        move=write(board, offered[place]),
        text=chosen.text,
        notes=notes_among(lines),
        proposals=tuple(
            Choice(f"{n + 1} {_label(each, found)}", proposal_text(n))
            for n, each in enumerate(found)
        ),
        proposed=place,
        brief="\n".join([numbered[place], *cards_played(offered[place])]),
    )
    return Screen(draft, offered[place], proposals=tuple(offered))


def _heading(adviser: Adviser) -> list[str]:
    board, position = adviser.board, adviser.position
    if position.phase is Phase.AUCTION:
        return auction_lines(adviser, brief=True)
    if position.phase.acting:
        return [action_heading(adviser), *means_lines(adviser)]
    if position.phase is Phase.ADMINISTRATION:
        return administration.heading(adviser)
    return [tell_phase(board, position)]


@cached(LRUCache(16), Adviser.key, Lock())
def _other_cards(adviser: Adviser) -> tuple[Menu, ...]:
    """A menu of the cards on offer that have no number, if there are any."""
    taken = {each.move.deed for each in _first_proposed(adviser)}
    rest = (idea for idea in varied(adviser) if idea.deed not in taken)
    cards = tuple(filter(None, (offer(adviser, idea.words) for idea in rest)))
    return (Menu(f"{len(cards)} more on offer", cards),) if cards else ()


def _label(proposed: Proposed, among: list[Proposed]) -> str:
    if isinstance(proposed.move.deed, moves.Pick):
        return proposed.name.partition(" (")[0]  # a Parcel does without its district
    shared = sum(each.name == proposed.name for each in among) > 1
    return proposed.name + proposed.origin * shared
