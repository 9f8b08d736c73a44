"""Giving an order by taps on the live board, as it would be after the plan so far."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from trackside.engine.draft import Choice, Draft, Note, Place
from trackside.engine.plan import MAX_ORDERS
from trackside.engine.refusal import Refusal
from trackside.engine.trans_america.menus import prompts
from trackside.engine.trans_america.menus.board_steps import step_of
from trackside.engine.trans_america.menus.draft_text import DraftText
from trackside.engine.trans_america.menus.places import ends_of
from trackside.engine.trans_america.menus.taps import after_tap, with_move
from trackside.engine.trans_america.model.moves import Move, PlaceHub
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import SeatView
from trackside.engine.trans_america.plans.menus import cities_to_reach
from trackside.engine.trans_america.plans.orders import (
    Order,
    after,
    before_next,
    legal_move,
    turn_of,
)
from trackside.engine.trans_america.plans.outline import PlanOutline, outline_of
from trackside.engine.trans_america.plans.route import Route
from trackside.engine.trans_america.rules.legality import Turn

PlanWith = Callable[[str], list[Order]]  # the plan with a typed order added; it may refuse


def draft(
    setup: Setup,
    view: SeatView,
    plan: Sequence[Order],
    plan_with: PlanWith,
    text: str,
    tapped: Place,
) -> Draft:
    standing = before_next(plan)
    ahead = after(setup, view, standing)
    turn = turn_of(setup, ahead)
    closed = _why_closed(setup, ahead, standing)
    if tapped and closed:
        raise Refusal("nothing-to-plan", *closed)

    def read(text: str) -> tuple[Sequence[Order], Move | None]:
        changed = plan_with(text) if text else plan
        return changed, _added_move(setup, ahead, plan, changed)

    changed, move = read(text)
    if tapped:
        if turn and tapped in setup.board.index and not _ends_track(move, tapped):
            text = "" if text == f"route {tapped}" else f"route {tapped}"
        else:
            text = str(after_tap(setup, ahead, move, tapped) or "")
        changed, move = read(text)

    outline = outline_of(setup, view, standing if move else changed)
    if closed:
        step: Draft = Draft(closed[0], text="")
    else:
        lines = list(_prompt(setup, ahead, move, bool(outline.lines)))
        step = step_of(setup, ahead, move, lines)
    focus = step.preview.focus if isinstance(step.preview, DraftText) else ()
    if turn and not closed:
        step = replace(step, targets=(*step.targets, *_routes(turn, ahead, step.targets, text)))
    if text and not move:
        new = [at for at, order in enumerate(changed) if order not in plan]
        told = [outline.told[at] for at in new] or ["Your plan has that already."]
        step = replace(step, prompt="\n".join(told), notes=(), move=text, text=text, back="")
        routes = (changed[at] for at in new)
        focus = next((each.goals for each in routes if isinstance(each, Route)), focus)
    return replace(step, preview=_preview(outline, move, focus))


def _why_closed(setup: Setup, ahead: SeatView, plan: Sequence[Order]) -> tuple[str, str] | None:
    """Why no order can be added, and the remedy."""
    if ahead.position.to_move is None:
        return "The game is over.", "Start a new one."
    if len(plan) >= MAX_ORDERS:
        return f"Your plan is full, with {MAX_ORDERS} orders.", "Cancel one to add another."
    turn = turn_of(setup, ahead)
    if turn and turn.network.issuperset(setup.junctions_of(ahead.hand)):
        return "Your plan reaches all your cities.", "Cancel an order to change it."
    return None


def _added_move(
    setup: Setup, ahead: SeatView, plan: Sequence[Order], changed: Sequence[Order]
) -> Move | None:
    """The one order that is new, if it is a move that taps can go on changing."""
    match [order for order in changed if order not in plan]:
        case [order] if not isinstance(order, Route):
            try:
                return legal_move(setup, ahead, order)
            except Refusal:  # a plan may count on track that others have yet to lay
                return None
    return None


def _ends_track(move: Move | None, tapped: Place) -> bool:
    tracks = () if move is None or isinstance(move, PlaceHub) else move.tracks
    return any(track.end == tapped for track in tracks)


def _routes(turn: Turn, view: SeatView, lines: Sequence[Choice], text: str) -> Iterator[Choice]:
    """A route to each city, but for those at a marked line, which a finger could not tell apart."""
    near = {end for target in lines for end in ends_of(target.at)}
    for city in cities_to_reach(turn, view):
        if city.at not in near and city.text != text:
            yield replace(city, label=f"Route to {city.label}")


def _prompt(setup: Setup, ahead: SeatView, move: Move | None, has_track: bool) -> Iterator[str]:
    fresh = turn_of(setup, ahead)
    if isinstance(move, PlaceHub):
        yield f"Hub at {prompts.hub_site(setup, ahead, move.at)}. Add it, or tap another junction."
    elif fresh is None:
        yield "**Plan your hub:** tap any junction."
    elif move is None:
        yield "**Plan ahead:** tap lines for one turn, or a city or junction for a route to it."
    else:
        turn = with_move(fresh, move)
        then = "Tap a second line, or add just this one." if any(turn.options()) else ""
        yield f"{prompts.drafted(fresh, ahead, turn.laid)} {then}".strip()
        yield from prompts.route_cost(turn, ahead, dotted=False)
        yield from prompts.coloured_left(turn)
    if has_track:
        yield Note("The track that you have planned is dotted.")


def _preview(outline: PlanOutline, move: Move | None, focus: tuple[str, ...]) -> DraftText:
    planned = outline.lines if outline.hub or outline.lines else None  # or else the hint is dotted
    return DraftText(move, outline.hub or "", planned, focus=focus)
