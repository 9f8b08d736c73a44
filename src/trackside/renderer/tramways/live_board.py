"""The live board's picture, and where its places are."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from trackside.engine.draft import Draft, Place
from trackside.engine.tramways.menus.draft_text import Screen
from trackside.engine.tramways.menus.places import Spot, offer_place, place_of, spots
from trackside.engine.tramways.model.board import Board, Site
from trackside.engine.tramways.model.grid import Space, space_at
from trackside.engine.tramways.model.moves import Build
from trackside.engine.tramways.model.state import Position, SeatView, Trace
from trackside.renderer.canvas import Box, Point
from trackside.renderer.live_board import BoardPicture, Shape
from trackside.renderer.players import Players
from trackside.renderer.sprites import badge
from trackside.renderer.tramways import descriptions, marks, sites
from trackside.renderer.tramways.colours import PALETTE
from trackside.renderer.tramways.layout import CELL, MARGIN, bounds
from trackside.renderer.tramways.painter import Painter
from trackside.renderer.tramways.preview import Preview

_REACH = CELL / 2
_IN_SIGHT = 8 * CELL  # a little less than a phone shows, each way, at the opening zoom
_RANK_SIZE = 34
_LAND = "land:"  # before a site's place, for a card that shows where it is without choosing it


def land_of(place: Place) -> Place:
    return _LAND + place


def _spaces(board: Board, place: Place) -> tuple[Space, ...]:
    return spots(board).get(place.removeprefix(_LAND), Spot()).spaces


def shapes_of(board: Board, place: Place) -> tuple[Shape, ...]:
    """A place as one rectangle, or if it is none, as a square for each space."""
    if not (spaces := _spaces(board, place)):
        return ()
    left, top, right, bottom = whole = bounds(spaces)
    filled = (right - left) * (bottom - top) == len(spaces) * CELL**2
    boxes = [whole] if filled else [bounds([space]) for space in spaces]
    return tuple(((x0, y0), (x1, y0), (x1, y1), (x0, y1)) for x0, y0, x1, y1 in boxes)


def place_at(board: Board, point: Point) -> Place:
    column, row = ((each - MARGIN) / CELL for each in point)
    if not (0 <= column < board.columns and 0 <= row < board.rows):
        return ""
    return place_of(board, space_at(int(column), int(row)))


def screen_of(draft: Draft) -> Screen:
    return draft.preview if isinstance(draft.preview, Screen) else Screen(draft, draft.parsed)


def public(board: Board, players: Players, position: Position) -> BoardPicture:
    latest = [space for trace in position.traces[-1:] for space in marks.spaces_of(board, trace)]
    png = Painter(board, players, position).paint().png()
    alt = descriptions.describe(board, players, position)
    return BoardPicture(png, alt, _focus(latest, ()), _REACH)


def private(board: Board, players: Players, view: SeatView, draft: Draft) -> BoardPicture:
    shown = screen_of(draft)
    seen = shown.expected or view
    planned = _planned(view.position, seen)
    if shown.move or shown.starts or shown.path or shown.proposals:
        preview = Preview(board, seen, players, shown, planned)
        image, chosen = preview.paint(), preview.focus
    else:  # until something is chosen, the latest moves stay lit
        position = replace(seen.position, traces=view.position.traces)
        image, chosen = Painter(board, players, position, others=planned).paint(), []
    deed = shown.move.deed if shown.move else None
    for space in (deed.path if isinstance(deed, Build) else shown.path)[-1:]:
        if space not in board.site_at:  # the rails point at it
            image.stamp(sites.dotted_outline(Site(space, "", None, (space,))), (0, 0))
    for number, card in enumerate(shown.ranking, 1):
        if spaces := _spaces(board, offer_place(board, card)):
            left, top, *_ = bounds(spaces[:1])
            image.stamp(badge(PALETTE, number, _RANK_SIZE, True), (left + 8, top + 8))
            chosen = list(spaces)
    near: list[Sequence[Space]] = [_spaces(board, target.at) for target in draft.targets]
    if not (chosen or any(near)):
        near = [marks.spaces_of(board, t) for t in (*planned, *reversed(view.position.traces))]
        near += [board.sites[site].spaces for site in view.position.parcels_of(view.seat)]
    alt = f"{descriptions.describe(board, players, view.position)} "
    alt += descriptions.describe_step(board, view, shown) if shown.expected is None else ""
    settled = deed and not (draft.text or "").startswith("@lay")
    return BoardPicture(image.png(), alt.strip(), _focus(chosen, () if settled else near), _REACH)


def _planned(now: Position, expected: SeatView) -> list[Trace]:
    """What a plan would build before the view that it expects."""
    then, seat = expected.position, expected.seat
    built = (then.buildings.keys() - now.buildings.keys()) | ({*then.upgraded} - {*now.upgraded})
    laid = [Trace(seat, laid=link.path) for link in then.links if link not in now.links]
    return [*laid, Trace(seat, tuple(sorted(built)))]


def _focus(chosen: Sequence[Space], others: Iterable[Sequence[Space]]) -> Box | None:
    """The box around what is chosen, and as many of the other places as stay in sight with it."""
    spaces = list(chosen)
    for more in filter(None, others):
        left, top, right, bottom = bounds([*spaces, *more])
        if not spaces or max(right - left, bottom - top) <= _IN_SIGHT:
            spaces += more
    return bounds(spaces) if spaces else None
