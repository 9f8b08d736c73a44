"""Building rails: where tiles may lie, and what they cost."""

from collections.abc import Set
from dataclasses import replace
from itertools import pairwise

from trackside.engine.game import Seat
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.model.board import BRIDGE_HEADINGS, Board, SiteId
from trackside.engine.tramways.model.grid import OPPOSITE, STEPS, Heading, Side, Space, heading_to
from trackside.engine.tramways.model.moves import Build
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import Link, Path, Position, Trace, sides_of
from trackside.engine.tramways.rules.need import Need, icons_naming
from trackside.engine.tramways.rules.working_position import WorkingPosition
from trackside.engine.words import counted

_LET_ME_ROUTE = "Go round it, or name just the two sites, and I will find a way."


def rail_cost(board: Board, path: Path) -> int:
    return sum(board.rail_costs[space] for space in path[1:-1])


def check_worker(position: Position, seat: Seat) -> None:
    if not position.players[seat].workers:
        remedy = "A Worker icon in administration, or a trip to an Industry, brings one."
        raise Refusal(Rule.NO_WORKER, "Building rails takes a worker, and you have none.", remedy)


def check_start(board: Board, position: Position, seat: Seat, site: SiteId) -> None:
    if not icons_naming(position, seat, site):
        why = f"{board.title(site)} is empty and not yours."
        raise Refusal(Rule.BAD_START, why, "Start at any building, or at a Parcel of your own.")


def check_end(board: Board, position: Position, seat: Seat, start: SiteId, end: SiteId) -> None:
    if end == start:
        why = f"A link cannot come back to {board.title(end)}, where it starts."
        raise Refusal(Rule.BAD_END, why, "End it at another site.")
    if not icons_naming(position, seat, end):
        why = f"{board.title(end)} is empty and not yours."
        raise Refusal(Rule.BAD_END, why, "End at any building, or at a Parcel of your own.")
    if position.link_between(seat, start, end):
        why = f"You own a link between {board.title(start)} and {board.title(end)} already."
        raise Refusal(Rule.SECOND_LINK, why, "Join two other sites.")


def link_before(board: Board, position: Position, seat: Seat, path: Path) -> Link:
    """The unfinished link that a path extends, or a new one with no tiles yet."""
    if site := board.site_at.get(path[0]):
        check_start(board, position, seat, site)
        return Link(seat, path[:2], site, None)
    for link in position.links:
        if link.owner == seat and link.end is None and link.path[-2:] == path[:2]:
            return link
    raise Refusal(
        Rule.BAD_START,
        f"{path[0]} is no site, and no unfinished link of yours points from there to {path[1]}.",
        "Start at a building, your own Parcel, or the last tile of your own unfinished link.",
    )


def link_after(board: Board, position: Position, seat: Seat, path: Path) -> Link:
    old = link_before(board, position, seat, path)
    return replace(old, path=old.path + path[2:], end=board.site_at.get(path[-1]))


def need_build(board: Board, position: Position, seat: Seat, build: Build) -> Need:
    path, tiles_left = build.path, position.players[seat].tiles
    check_worker(position, seat)
    if len(path) < 3:
        why = "A link runs over at least one space."
        raise Refusal(Rule.BROKEN_PATH, why, "Name the spaces between its two ends.")
    start = link_before(board, position, seat, path).start
    if len(path) - 2 > tiles_left:
        why = f"That takes {counted(len(path) - 2, 'rail tile')}, and you have {tiles_left}."
        raise Refusal(Rule.NO_TILES, why, "Choose a shorter link, or another action.")
    closed = closed_sides(position, seat)
    headings = _headings(path)
    for space, (inward, outward) in zip(path[1:], pairwise(headings), strict=False):
        _check_tile(board, space, inward, outward, closed)
        closed |= {(space, OPPOSITE[inward]), (space, outward)}

    if end := board.site_at.get(path[-1]):
        check_end(board, position, seat, start, end)
        return Need((icons_naming(position, seat, end),), rail_cost(board, path))
    if not ways_on(board, path[-1], headings[-1], closed):
        ahead = f"at {path[-1]}" if path[-1] in board.terrain else "off the board"
        why = f"An unfinished link must point where a tile could go, and this points {ahead}."
        raise Refusal(Rule.DEAD_END, why, "Turn its last tile another way.")
    return Need(rail=rail_cost(board, path))


def closed_sides(position: Position, seat: Seat, laid: Path = ()) -> set[Side]:
    claimed = (side for side, owner in position.sides_claimed.items() if owner != seat)
    return {*position.sides_taken, *claimed, *sides_of(laid)}


def ways_on(board: Board, space: Space, inward: Heading, closed: Set[Side]) -> list[Heading]:
    """The ways that a tile could lead out of a space that a link enters heading `inward`."""
    if space not in board.rail_costs or (space, OPPOSITE[inward]) in closed:
        return []
    ways = [way for way in STEPS if way != OPPOSITE[inward] and (space, way) not in closed]
    if axis := BRIDGE_HEADINGS.get(board.terrain[space]):
        return [way for way in ways if way == inward and way in axis]
    return ways


def _headings(path: Path) -> list[Heading]:
    headings = []
    for one, other in pairwise(path):
        heading = heading_to(one, other)
        if heading is None:
            why = f"{one} and {other} do not share a side."
            raise Refusal(Rule.BROKEN_PATH, why, "Name each space where the link turns, in order.")
        headings.append(heading)
    return headings


def _check_tile(
    board: Board, space: Space, inward: Heading, outward: Heading, closed: Set[Side]
) -> None:
    if outward in ways_on(board, space, inward, closed):
        return
    if space not in board.rail_costs:
        why = f"No tile can lie on {space}: it is {_obstacle(board, space)}."
        raise Refusal(Rule.NO_TILE_THERE, why, _LET_ME_ROUTE)
    if outward == OPPOSITE[inward]:
        why = f"The link turns back on itself at {space}."
        raise Refusal(Rule.BROKEN_PATH, why, "A tile is straight or curved.")
    axis = BRIDGE_HEADINGS.get(board.terrain[space])
    if axis and not (inward == outward and inward in axis):
        way = "north and south" if "N" in axis else "east and west"
        why = f"A bridge is straight, and one on {space} runs {way}."
        raise Refusal(Rule.BRIDGE_STRAIGHT, why, _LET_ME_ROUTE)
    why = f"Another tile uses that side of {space}, or a rival's unfinished link points at it."
    raise Refusal(Rule.SIDE_TAKEN, why, _LET_ME_ROUTE)


def _obstacle(board: Board, space: Space) -> str:
    if site := board.site_at.get(space):
        return f"part of {board.title(site)}"
    terrain = board.terrain.get(space)
    return "water that cannot be bridged" if terrain == "water" else terrain or "off the board"


def build(turn: WorkingPosition, deed: Build) -> None:
    """Lays the tiles, and spends a worker."""
    board, position, path = turn.board, turn.position, deed.path
    old = link_before(board, position, turn.seat, path)
    new = link_after(board, position, turn.seat, path)
    turn.change(links=(*(link for link in position.links if link is not old), new))
    turn.change_player(turn.seat, workers=turn.me.workers - 1, tiles=turn.me.tiles - len(path) + 2)
    turn.leave(Trace(turn.seat, laid=path))
    turn.tallies += ["rails_built", "link_completed" if new.end else "link_left_unfinished"]
    if board.bridges_among(path[1:-1]):
        turn.tallies.append("bridge_built")
