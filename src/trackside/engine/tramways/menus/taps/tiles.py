"""Laying a link tile by tile, by taps on the spaces that it runs over."""

from collections.abc import Iterator
from itertools import pairwise

from trackside.engine.draft import Choice, Draft, Note
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.advice.router import Origin
from trackside.engine.tramways.menus import building
from trackside.engine.tramways.menus.confirmation import confirm_screen
from trackside.engine.tramways.menus.draft_text import DraftText, Screen
from trackside.engine.tramways.menus.places import Spot, place_of
from trackside.engine.tramways.menus.screens import lines_of
from trackside.engine.tramways.menus.taps.layout import on_board, outcome_first
from trackside.engine.tramways.model.grid import (
    STEPS,
    Heading,
    Space,
    coordinates,
    distance,
    heading_to,
    step,
)
from trackside.engine.tramways.model.moves import Build
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import Path
from trackside.engine.tramways.notation.text import tell_tiles
from trackside.engine.tramways.rules.actions import rails


def _words(path: Path) -> str:
    return f"@lay {path[0]} {''.join(heading_to(*pair) or '' for pair in pairwise(path))}"


def _without_last(origin: Origin, path: Path) -> str:
    return _words(path[:-1]) if len(path) > 2 else f"@at {origin.name}"


def _target(adviser: Adviser, origin: Origin, path: Path, way: Heading) -> Choice:
    board, ahead = adviser.board, step(path[-1], way)
    name = board.title(board.site_at[ahead]) if ahead in board.site_at else ahead
    label = f"Rails to {name}, {building.COMPASS[way]} of {path[-1]}"
    detail = building.tell_ahead(adviser, origin, path[-1], way)
    return Choice(label, _words((*path, ahead)), detail, place_of(board, ahead))


def first_spaces(adviser: Adviser, origin: Origin) -> Iterator[Choice]:
    for space, way in building.first_tiles(adviser, origin):
        yield _target(adviser, origin, (space,), way)


def screen(adviser: Adviser, text: str, origin: Origin, path: Path) -> Screen:
    back = _without_last(origin, path)
    targets = [_target(adviser, origin, path, way) for way in building.payable_ways(adviser, path)]
    ground = building.tell_ground(adviser, path[-1]) if targets else ""
    onward = f"tap where the tile on **{path[-1]}** ({ground}) leads."
    try:
        shown = confirm_screen(adviser, DraftText.read(text), [Build(path)], back)
    except Refusal:
        if not targets:
            raise
        so_far = f"So far: {tell_tiles(adviser.board, Build(path))}. " * (len(path) > 2)
        lines = f"**Tile by tile:** {onward}", Note(so_far + building.rail_points(adviser))
        return on_board(Screen(Draft("", back=back), path=path), text, targets, lines)
    title, *preview = outcome_first(lines_of(shown.draft))
    return on_board(shown, text, targets, [title, f"To go on, {onward}" * bool(targets), *preview])


def after_tap(adviser: Adviser, origin: Origin, path: Path, spot: Spot) -> str:
    """A tap on the path cuts it off there. One in line with its end runs on to there."""
    if path[0] in spot.spaces:
        return ""
    if chosen := [place for place, space in enumerate(path) if space in spot.spaces]:
        return _without_last(origin, path[: chosen[-1] + 1])
    return _run_to(adviser, path, spot)


def begun_at(adviser: Adviser, origin: Origin, spot: Spot) -> str:
    """The step after a straight run of tiles from an origin to a space."""
    rails.check_worker(adviser.position, adviser.view.seat)
    if origin.link:
        return _run_to(adviser, origin.link.path[-2:], spot)
    start = min(adviser.board.sites[origin.site].spaces, key=lambda s: _gap(s, spot.spaces[0]))
    return _run_to(adviser, (start,), spot)


def _gap(one: Space, other: Space) -> tuple[bool, int]:
    """Whether no straight run joins two spaces, and how far apart they are."""
    in_line = any(a == b for a, b in zip(coordinates(one), coordinates(other), strict=True))
    return not in_line, distance(one, other)


def _run_to(adviser: Adviser, path: Path, spot: Spot) -> str:
    end = min(spot.spaces, key=lambda space: _gap(path[-1], space))
    if _gap(path[-1], end)[0]:
        why = f"No straight run of tiles leads from {path[-1]} to {end}."
        raise Refusal(Rule.BROKEN_PATH, why, "Tap each space where the link turns, in order.")
    way = min(STEPS, key=lambda each: distance(step(path[-1], each), end))
    while path[-1] != end:
        path += (step(path[-1], way),)
    # Where it is no move and leads to none, the rules say why.
    if len(path) == 2:
        if any(building.payable_ways(adviser, path)):
            return _words(path)
        ways = building.ways_open(adviser, path)
        adviser.payments(Build((*path, step(end, ways[0] if ways else way))))
    rails.need_build(adviser.board, adviser.position, adviser.view.seat, Build(path))
    return _words(path)
