"""Giving an order by taps on the live board, as it would be after the plan so far."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from trackside.engine.draft import Choice, Draft, Note, Place, notes_among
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
        return changed, None if closed else _added_move(setup, ahead, plan, changed)

    changed, move = read(text)
    if tapped:
        if turn and tapped in setup.board.index and not _ends_track(move, tapped):
            text = "" if text == f"route {tapped}" else f"route {tapped}"
        else:
            text = str(after_tap(setup, ahead, move, tapped) or "")
        changed, move = read(text)

    outline = outline_of(setup, view, standing if move else changed)
    step: Draft = Draft(closed[0], text="") if closed else _open_step(setup, ahead, move, outline)
    if text and not move:
        step = _with_orders(step, text, plan, changed, outline)
    focus = step.preview.focus if isinstance(step.preview, DraftText) else ()
    planned = outline.lines if outline.hub or outline.lines else None  # or else the hint is dotted
    return replace(step, preview=DraftText(move, outline.hub or "", planned, focus=focus))


def _open_step(setup: Setup, ahead: SeatView, move: Move | None, outline: PlanOutline) -> Draft:
    step = step_of(setup, ahead, move, list(_prompt(setup, ahead, move, bool(outline.lines))))
    turn = turn_of(setup, ahead)
    routes = _routes(turn, ahead, step.targets) if turn else ()
    return replace(step, targets=(*step.targets, *routes))


def _with_orders(
    step: Draft, text: str, plan: Sequence[Order], changed: Sequence[Order], outline: PlanOutline
) -> Draft:
    """The step that shows a route, or whatever else was typed, as the plan would tell it."""
    new = {
        order: told for order, told in zip(changed, outline.told, strict=True) if order not in plan
    }
    lines = [*new.values()] or ["Your plan has that already."]
    if goals := tuple(at for order in new if isinstance(order, Route) for at in order.goals):
        lines.append(Note("It is dotted, and is built over as many turns as it needs."))
        step = replace(step, preview=DraftText(None, "", focus=goals))
    return replace(
        step,
        prompt="\n".join(lines),
        notes=notes_among(lines),
        move=text,
        text=text,
        back="",
        targets=tuple(target for target in step.targets if target.text != text),
    )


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


def _routes(turn: Turn, view: SeatView, lines: Sequence[Choice]) -> Iterator[Choice]:
    """A route to each city, but for those at a marked line, which a finger could not tell apart."""
    near = {end for target in lines for end in ends_of(target.at)}
    for city in cities_to_reach(turn, view):
        if city.at not in near:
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
