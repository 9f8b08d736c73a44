"""What a picture shows besides the position, and which marks each kind of picture has."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from trackside.engine.trans_america.menus.draft_text import DraftText
from trackside.engine.trans_america.model.lattice import Junction, Line
from trackside.engine.trans_america.model.moves import Move, PlaceHub
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import Hand, Position, SeatView
from trackside.engine.trans_america.plans.orders import network_of
from trackside.engine.trans_america.rules.play import shortfall


@dataclass(frozen=True, slots=True)
class Marks:
    """The marks of one picture."""

    hand: Hand = ()
    route: tuple[Line, ...] = ()
    cursor: Junction | None = None
    drafting: bool = False  # only the last move is lit, as in a preview or a GIF
    proposals: tuple[Move, ...] = ()  # if one is the position's last move, it is previewed
    named: tuple[Junction, ...] = ()  # legible by a city's name or its own, in view or not
    tagged: tuple[Junction, ...] = ()  # made legible by their own names, city or not
    ringed: tuple[Junction, ...] = ()
    close_up: tuple[Junction, ...] = ()  # what it must hold; with none, the whole board is shown
    zoomable: bool = False  # the whole map without the scoreboard, painted as a close-up is


def junctions_of(move: Move) -> list[Junction]:
    if isinstance(move, PlaceHub):
        return [move.at]
    return [end for track in move.tracks for end in (track.start, track.end)]


def lines_of(move: Move) -> list[Line]:
    return [] if isinstance(move, PlaceHub) else [track.line for track in move.tracks]


def last_touched(position: Position) -> list[Junction]:
    return junctions_of(position.moves[-1]) if position.moves else []


def public_marks(setup: Setup, position: Position) -> Marks:
    """Makes the cities legible by which the last move is told."""
    touched = last_touched(position)
    cities = [at for at in touched if at in setup.city_at]
    return Marks(named=(*cities, *(setup.nearest_city(at).at for at in touched[-1:])))


def pointing_marks(
    setup: Setup, position: Position, places: Sequence[Junction], close_up: bool
) -> Marks:
    ringed = tuple(places)
    if close_up and ringed:
        return Marks(named=ringed, ringed=ringed, close_up=ringed)
    return Marks(named=(*ringed, *public_marks(setup, position).named), ringed=ringed)


def for_zooming(marks: Marks) -> Marks:
    """The marks for the live board, where nothing has to be enlarged to be read."""
    return replace(marks, named=(), tagged=(), close_up=(), zoomable=True)


def private_marks(
    setup: Setup, view: SeatView, shown: Position, sketch: DraftText, whole_board: bool
) -> Marks:
    """The marks of a hand, a plan or a draft. `shown` has the draft's move in it."""
    route = sketch.planned
    if route is None:
        hinted = setup.hints and view.hand and not shown.shortfalls
        route = shortfall(setup, shown.rails, view.seat, view.hand).lines if hinted else ()
    cursor = sketch.cursor if sketch.cursor in setup.board.index else None
    marks = Marks(view.hand, route, cursor, sketch.move is not None, sketch.proposals)
    held = (*sketch.focus, *(at for move in sketch.proposals for at in junctions_of(move)))
    if not held:
        return replace(marks, named=(*filter(None, [cursor]), *public_marks(setup, shown).named))
    network = network_of(setup, view)
    cities = [at for at in setup.junctions_of(view.hand) if at not in network]
    cities += (at for at in sketch.focus if at in setup.city_at)
    return replace(
        marks,
        named=(*sketch.beyond, *cities),
        tagged=sketch.focus if sketch.move or sketch.cursor else (),
        close_up=() if whole_board else held,
    )
