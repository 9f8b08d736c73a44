"""The links that a player could build now, whole or in part."""

from collections.abc import Iterator

from trackside.engine.refusal import Refusal
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.advice.router import Origin
from trackside.engine.tramways.model.board import SiteId
from trackside.engine.tramways.model.moves import Build
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import Path
from trackside.engine.tramways.rules.actions import rails
from trackside.engine.tramways.rules.need import Need, icons_naming
from trackside.engine.words import counted

MAX_RAIL_POINTS = 48  # in rail points
_MAX_DETOUR = 4  # taken only to spend every point; a longer one can be laid tile by tile


def targets(adviser: Adviser, origin: Origin) -> list[SiteId]:
    position, seat = adviser.position, adviser.view.seat
    joined = {
        link.end if link.start == origin.site else link.start
        for link in position.completed_links(seat)
        if origin.site in (link.start, link.end)
    }
    sites = (each.site for each in adviser.origins if each.link is None)
    return [site for site in sites if site != origin.site and site not in joined]


def completions(adviser: Adviser, origin: Origin, target: SiteId) -> Iterator[tuple[Path, Need]]:
    """A path for each cost that the hand can pay: the least stress first, then the shortest."""
    purse = adviser.purse
    search = adviser.router.search(origin, max(purse.rail_totals, default=0))
    if not (costs := search.costs_to(target)):
        return
    naming = (icons_naming(adviser.position, adviser.view.seat, target),)
    stressful = []
    for cost in costs:
        need = Need(naming, cost)
        if cost <= costs[0] + _MAX_DETOUR and (price := purse.cheapest(need)):
            if price.stress:
                stressful.append((price.stress, cost))
            elif path := search.path_to(target, cost):
                yield path, need
    for _, cost in sorted(stressful):
        if path := search.path_to(target, cost):
            yield path, Need(naming, cost)


def cheapest_way(adviser: Adviser, origin: Origin, target: SiteId, budget: int) -> Path | None:
    search = adviser.router.search(origin, budget)
    costs = search.costs_to(target)
    return search.path_to(target, costs[0]) if costs else None


def beginnings(adviser: Adviser, way: Path) -> list[tuple[Path, Need]]:
    """The parts of a way that the hand can pay for: the least stress first, then the longest."""
    board, found = adviser.board, []
    for end in range(len(way) - 1, 2, -1):
        need = Need(rail=rails.rail_cost(board, way[:end]))
        if need.rail in adviser.purse.rail_totals and (price := adviser.purse.cheapest(need)):
            found.append((price.stress, way[:end], need))
    return [(path, need) for _, path, need in sorted(found, key=lambda each: each[0])]


def ways_to_build(adviser: Adviser, name: str, target: SiteId, partly: bool) -> list[Build]:
    """The builds from a named origin to a target, the best first. With none, it refuses."""
    board, position, seat = adviser.board, adviser.position, adviser.view.seat
    rails.check_worker(position, seat)
    if name in board.sites:
        rails.check_start(board, position, seat, name)
    starts = adviser.origins_named(name)
    if not starts:
        why = f"{name} is no site, and no unfinished link of yours ends there."
        raise Refusal(Rule.BAD_START, why, "Start at a building, or at a Parcel of your own.")
    starts = [each for each in starts if target in targets(adviser, each)] or starts
    rails.check_end(board, position, seat, starts[0].site, target)

    if not partly:
        whole = [Build(path) for each in starts for path, _ in completions(adviser, each, target)]
        if whole:
            return whole
    ways = [way for each in starts if (way := cheapest_way(adviser, each, target, MAX_RAIL_POINTS))]
    if not ways:
        why = f"No way to {board.title(target)} is open to your {adviser.view.me.tiles} rail tiles."
        raise Refusal(Rule.NO_ROUTE, why, "Choose another site.")
    parts = [Build(path) for way in ways for path, _ in beginnings(adviser, way)]
    if partly and parts:
        return parts
    cost = rails.rail_cost(board, ways[0])
    lacks = adviser.purse.lacks(Need((icons_naming(position, seat, target),), cost))
    why = f"The cheapest way there costs {counted(cost, 'rail point')}, and " + (
        "your Rail icons fit no part of it." if partly else f"your hand lacks {lacks}."
    )
    remedy = f"`build {name} toward {target}` builds part of it." if parts else "Try another link."
    payable = cost in adviser.purse.rail_totals and not partly
    raise Refusal(Rule.MISSING_ICON if payable else Rule.RAIL_POINTS, why, remedy)
