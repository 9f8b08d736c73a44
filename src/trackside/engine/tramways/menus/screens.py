"""Which screen a draft's text stands for, and the screen of picks."""

from dataclasses import replace

from trackside.engine.draft import Draft, Menu, Note, distinct_labels, notes_among
from trackside.engine.tramways.advice import ideas, trips
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.advice.intent import (
    Aim,
    LinkAim,
    Proposal,
    TripAim,
    deeds_for,
    goal_of,
    resolve,
)
from trackside.engine.tramways.menus import actions, administration, bidding, building
from trackside.engine.tramways.menus.confirmation import (
    chosen_move,
    confirm_screen,
    fixed_move_screen,
)
from trackside.engine.tramways.menus.draft_text import DraftText, Screen, fitted, no_such_step
from trackside.engine.tramways.model import moves
from trackside.engine.tramways.model.state import Phase
from trackside.engine.tramways.model.writing import write
from trackside.engine.tramways.notation.parser import read_intent
from trackside.engine.tramways.notation.suggest import offer
from trackside.engine.tramways.notation.text import tell_phase
from trackside.engine.tramways.rules.perform import check_turn, wrong_phase
from trackside.engine.tramways.rules.phases import auction, picks


def screen(adviser: Adviser, text: str) -> Screen:
    """The screen for a draft's text. A step with only one choice is skipped, either way."""
    check_turn(adviser.view)
    shown = first = exact_screen(adviser, text)
    while choice := _only_choice(shown.draft):
        shown = exact_screen(adviser, choice)
    back = _last_choice(adviser, shown.draft.back)
    lines = lines_of(shown.draft)
    if shown is not first and not text:  # it says why nothing else is possible
        lines = lines_of(first.draft) + lines
    if adviser.position.phase.acting and not shown.move:
        lines += actions.means_lines(adviser)
    lines = fitted(lines)
    menus = tuple(map(with_distinct_labels, shown.draft.menus))
    prompt, notes = "\n".join(lines), notes_among(lines)
    draft = replace(shown.draft, prompt=prompt, notes=notes, menus=menus, back=back)
    return replace(shown, draft=draft)


def move_of(adviser: Adviser, text: str) -> moves.Move | None:
    """The move of a draft's screen. Where that is a `confirm_screen`, it is not made."""
    check_turn(adviser.view)
    sketch = DraftText.read(text)
    is_a_move = sketch.words.strip()[:1].isalpha()  # and not the first step, or one such as `@trip`
    if is_a_move and adviser.position.phase is not Phase.ADMINISTRATION:
        intent = read_intent(adviser.board, adviser.view, sketch.words)
        if not (intent.cards or intent.lost or isinstance(intent.aim, Proposal)):
            return chosen_move(adviser, sketch, deeds_for(adviser, intent.aim))
    return screen(adviser, text).move


def lines_of(draft: Draft) -> list[str]:
    return [Note(line) if line in draft.notes else line for line in draft.prompt.split("\n")]


def _last_choice(adviser: Adviser, back: str | None) -> str | None:
    """The nearest step, from `back` backwards, that offers more than one choice."""
    if back is None or (not back and _surely_has_a_choice(adviser)):
        return back
    earlier = exact_screen(adviser, back).draft
    return _last_choice(adviser, earlier.back) if _only_choice(earlier) else back


def _surely_has_a_choice(adviser: Adviser) -> bool:
    """A quick test of the first step, which is slow to work out for all its suggestions."""
    position = adviser.position
    if position.phase is Phase.AUCTION:
        return adviser.can_pay(moves.Bid(auction.least_bid(position, adviser.view.seat)))
    if position.phase.picking:
        return len(picks.on_offer(position)) > 1
    lists = (kind.ideas for kind in actions.LISTED_ACTIONS.values())
    listed = (any(of(adviser)) for of in lists)
    return building.can_build(adviser) or trips.can_travel(adviser) or any(listed)


def with_distinct_labels(menu: Menu) -> Menu:
    labelled = zip(menu.choices, distinct_labels([c.label for c in menu.choices]), strict=True)
    return Menu(menu.title, tuple(replace(choice, label=label) for choice, label in labelled))


def _only_choice(draft: Draft) -> str | None:
    groups = (*(menu.choices for menu in draft.menus), *draft.keypad)
    texts = {choice.text for group in groups for choice in group}
    return texts.pop() if len(texts) == 1 and draft.move is None else None


def exact_screen(adviser: Adviser, text: str) -> Screen:
    """The screen for a draft's text, even if it offers only one choice."""
    sketch, phase = DraftText.read(text), adviser.position.phase
    if phase is Phase.ADMINISTRATION:
        return administration.administer(adviser, sketch.words)
    if sketch.words.startswith("@admin "):
        raise wrong_phase(adviser.view, moves.Administer)
    if sketch.words.lstrip().startswith("@") and not phase.acting:
        raise wrong_phase(adviser.view)
    match sketch.words.split():
        case [] if phase is Phase.AUCTION:
            return bidding.choose_bid(adviser)
        case []:
            return actions.choose_action(adviser) if phase.acting else _choose_card(adviser)
        case ["@build"]:
            return building.choose_start(adviser)
        case ["@build", origin] if adviser.origins_named(origin):
            return building.choose_end(adviser, origin)
        case ["@lay", _, _]:
            return building.lay_tiles(adviser, sketch)
        case ["@trip"]:
            return actions.choose_passenger(adviser)
        case ["@trip", start] if start in adviser.position.passengers:
            return actions.choose_destination(adviser, start)
        case [words] if words in actions.LISTED_ACTIONS:
            return actions.choose_from_list(adviser, words)
        case [first, *_] if first.startswith("@"):
            raise no_such_step()
    intent = read_intent(adviser.board, adviser.view, sketch.words)
    aim, goal = intent.aim, goal_of(adviser, intent.aim)
    if intent.cards or intent.lost:
        return fixed_move_screen(adviser, resolve(adviser, intent), goal)
    if isinstance(aim, Proposal):
        raise wrong_phase(adviser.view, moves.Administer)
    return confirm_screen(adviser, sketch, deeds_for(adviser, aim), _back_from(aim), goal)


def draft_of(adviser: Adviser, move: moves.Move) -> str:
    """The text that shows exactly this move. It may be too long for a button."""
    if isinstance(move.deed, moves.Administer):
        return administration.draft_text_of(adviser, move)
    return write(adviser.board, move)


def _back_from(aim: Aim) -> str:
    if isinstance(aim, LinkAim):
        return f"@build {aim.origin}"
    return f"@trip {aim.start}" if isinstance(aim, TripAim) else ""


def _choose_card(adviser: Adviser) -> Screen:
    cards = tuple(filter(None, (offer(adviser, idea.words) for idea in ideas.ideas(adviser))))
    menu = Menu("Choose from all on offer", cards)
    return Screen(Draft(tell_phase(adviser.board, adviser.position), (menu,)))
