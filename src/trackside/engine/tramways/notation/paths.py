"""Reading what follows `build`: two sites for the bot to join, or the spaces themselves."""

from dataclasses import replace

from trackside.engine.refusal import Refusal
from trackside.engine.tramways.advice.intent import LinkAim
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.grid import (
    STEPS,
    Space,
    coordinates,
    distance,
    heading_to,
    step,
)
from trackside.engine.tramways.model.moves import Build, Construct
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import Path, SeatView
from trackside.engine.tramways.notation.reader import Location, Reader
from trackside.engine.typed_moves import TRACK_NOUNS, in_travel_order


def accept_link_noun(reader: Reader) -> bool:
    """Drops words such as `tram line`, and says whether there were any."""
    found = False
    while reader.accept_loosely(*TRACK_NOUNS, "tram", "tramway", "route", "one link", "one line"):
        found = True
    return found


def read_build(
    reader: Reader, view: SeatView, joining: bool = False
) -> Build | Construct | LinkAim | None:
    """Reads a build. With `joining`, as after `connect`, `with` may lead to the other end."""
    about_link = accept_link_noun(reader) or joining
    places = list(iter(reader.place, None))
    if len(places) == 1 and joining and reader.accept("with"):
        places += [replace(place, after="and") for place in iter(reader.place, None)]
    if len(places) == 1 and places[0].site and not about_link and (kind := reader.building_type()):
        return Construct(places[0].site, kind)
    toward = reader.place() if reader.accept("toward", "towards") else None
    if toward and not places and (start := reader.place()) and start.after == "from":
        places = [start]
    places = in_travel_order((place.after, place) for place in places)
    if not places or len(places) + bool(toward) < 2:
        return None
    first, *rest = places
    last = toward or (rest[-1] if rest[-1].site else None)
    between = rest if toward or not last else rest[:-1]
    if not between and last and last.site:
        either_way = last.after == "and" and first.after != "from" and bool(first.site)
        return LinkAim(first.site or first.space or "", last.site, bool(toward), either_way)
    if not between:
        return None

    board = reader.board
    path = [_nearest(board, first, between[0].space or "A1")]
    for place in between:
        path += _straight_run(path[-1], _nearest(board, place, path[-1]))
    if last:
        onward = _straight_run(path[-1], _nearest(board, last, path[-1]))
        path += onward[:1] if toward else onward
    elif heading := heading_to(*path[-2:]):
        path.append(step(path[-1], heading))
    return Build(_from_last_tile(view, first, tuple(path)))


def _nearest(board: Board, place: Location, other: Space) -> Space:
    """The space of a place that is in line with `other`, and closest to it."""
    if place.space:
        return place.space
    spaces = board.sites[place.site or ""].spaces
    return min(spaces, key=lambda space: (not _in_line(space, other), distance(space, other)))


def _in_line(one: Space, other: Space) -> bool:
    return any(a == b for a, b in zip(coordinates(one), coordinates(other), strict=True))


def _straight_run(start: Space, end: Space) -> list[Space]:
    if start == end or not _in_line(start, end):
        why = f"No straight run of tiles leads from {start} to {end}."
        raise Refusal(Rule.BROKEN_PATH, why, "Name each space where the link turns, in order.")
    heading = min(STEPS, key=lambda way: distance(step(start, way), end))
    run = [step(start, heading)]
    while run[-1] != end:
        run.append(step(run[-1], heading))
    return run


def _from_last_tile(view: SeatView, first: Location, path: Path) -> Path:
    """An extension's path from its link's last tile, however much of the link was typed."""
    unfinished = [k.path for k in view.position.links if k.owner == view.seat and not k.end]
    if any(old[-2:] == path[:2] for old in unfinished):
        return path
    for old in unfinished:
        if path[: len(old)] == old:
            return path[len(old) - 2 :]
        if first.site is None and old[-1] == path[0]:
            return (old[-2], *path)
    return path
