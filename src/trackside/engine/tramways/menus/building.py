"""The menus for building a link: where from and where to, or else tile by tile."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from trackside.engine.draft import Choice, Draft, Menu
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.advice import ideas, links
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.advice.router import Origin
from trackside.engine.tramways.menus.confirmation import confirm_screen
from trackside.engine.tramways.menus.draft_text import DraftText, Screen, no_such_step
from trackside.engine.tramways.model.grid import STEPS, Heading, Side, Space, heading_to, step
from trackside.engine.tramways.model.moves import Build
from trackside.engine.tramways.model.state import Path
from trackside.engine.tramways.notation.situation import by_distance, tell_gap
from trackside.engine.tramways.notation.text import site_title, tell_rail_totals, tell_tiles
from trackside.engine.tramways.rules.actions import rails
from trackside.engine.tramways.rules.need import icons_naming
from trackside.engine.words import counted, listed

_ARROWS: dict[Heading, str] = {"W": "⬅️", "N": "⬆️", "S": "⬇️", "E": "➡️"}
COMPASS: dict[Heading, str] = {"N": "north", "E": "east", "S": "south", "W": "west"}
_MAX_FAR_TARGETS = 25
_MAX_UNNAMED_TARGETS = 3


def rail_points(adviser: Adviser) -> str:
    totals = tell_rail_totals(adviser.purse.rail_totals)
    points = "point" if totals == "1" else "points"
    return f"Your Rail icons make {totals} {points}, and all that you play must be spent."


def origin_title(adviser: Adviser, origin: Origin) -> str:
    title = site_title(adviser.board, adviser.position, origin.site)
    return f"{origin.name}, your unfinished link from {title}" if origin.link else title


def lacking_icons(adviser: Adviser, origins: Iterable[Origin]) -> str:
    """A line on the nearest sites that the Rail icons reach, but that no icon in hand names."""
    position, purse = adviser.position, adviser.purse
    near = sorted(
        (costs[0], target)
        for origin in origins
        for target in links.targets(adviser, origin)
        if not purse.holds(*icons_naming(position, adviser.view.seat, target))
        and (
            costs := adviser.router.search(origin, max(purse.rail_totals, default=0)).costs_to(
                target
            )
        )
    )
    titles = dict.fromkeys(site_title(adviser.board, position, target) for _, target in near)
    named = listed(islice(titles, _MAX_UNNAMED_TARGETS), "or")
    return f"\nYou hold no icon to end a link at {named}." if near else ""


def choose_start(adviser: Adviser) -> Screen:
    ends: dict[str, list[str]] = {}
    for idea in ideas.in_order(adviser, ideas.link_ideas(adviser)):
        if isinstance(idea.deed, Build):
            path = idea.deed.path
            name = next(
                o.name for o in adviser.origins if (path[0], heading_to(*path[:2])) in o.exits
            )
            ends.setdefault(name, []).append(adviser.board.title(adviser.board.site_at[path[-1]]))
    starts = {o.name: o for o in adviser.origins if any(first_tiles(adviser, o))}
    choices = tuple(
        Choice(
            origin_title(adviser, starts[name]),
            f"@build {name}",
            f"Reaches {', '.join(ends[name])}" if name in ends else "Only part of a link",
        )
        for name in {**ends, **starts}
    )
    prompt = f"**Build rails: where from?** {rail_points(adviser)}"
    prompt += lacking_icons(adviser, (origin for origin in adviser.origins if origin.link))
    sites = tuple(name for name in ends if name in adviser.board.sites)
    return Screen(Draft(prompt, (Menu("Start at", choices),), back=""), sites=sites)


def can_build(adviser: Adviser) -> bool:
    has_means = adviser.view.me.workers and adviser.purse.rail_totals
    return bool(has_means) and any(any(first_tiles(adviser, o)) for o in adviser.origins)


def choose_end(adviser: Adviser, name: str) -> Screen:
    board, position = adviser.board, adviser.position
    starts = adviser.origins_named(name)
    whole: dict[str, Choice] = {}
    partial: dict[str, tuple[int, Choice]] = {}
    for origin in starts:
        for target in links.targets(adviser, origin):
            title = site_title(board, position, target)
            if found := next(links.completions(adviser, origin, target), None):
                detail = tell_tiles(board, Build(found[0]))
                whole[target] = Choice(title, f"build {name} {target}", detail)
            way = links.cheapest_way(adviser, origin, target, links.MAX_RAIL_POINTS)
            if way and (parts := links.beginnings(adviser, way)):
                cost = rails.rail_cost(board, way)
                detail = f"{parts[0][1].rail} of its {counted(cost, 'rail point')}"
                partial[target] = cost, Choice(title, f"build {name} toward {target}", detail)
    nearest = sorted(partial.values(), key=lambda pair: pair[0])[:_MAX_FAR_TARGETS]
    first_spaces = tuple(
        Choice(
            f"{step(space, way)}, {COMPASS[way]} of {space}",
            f"@lay {space} {way}",
            tell_ahead(adviser, origin, space, way),
        )
        for origin in starts
        for space, way in first_tiles(adviser, origin)
    )
    menus = (
        Menu("Complete a link to", tuple(whole.values())),
        Menu("Or build part of the way toward", tuple(choice for _, choice in nearest)),
        Menu("Or lay it tile by tile, beginning on", first_spaces),
    )
    prompt = (
        f"**Build from {listed(origin_title(adviser, each) for each in starts)}: where to?** "
        f"{rail_points(adviser)} To complete a link, you also play an icon that names its end."
        + lacking_icons(adviser, starts)
    )
    draft = Draft(prompt, tuple(menu for menu in menus if menu.choices), back="@build")
    path = starts[0].link.path if starts and starts[0].link else ()
    return Screen(draft, sites=tuple(whole), path=path, starts=tuple(o.site for o in starts))


def first_tiles(adviser: Adviser, origin: Origin) -> Iterator[Side]:
    for space, way in origin.exits:
        if any(payable_ways(adviser, (space, step(space, way)))):
            yield space, way


def ways_open(adviser: Adviser, path: Path) -> list[Heading]:
    """The ways that the next tile could lead, whatever it would cost."""
    heading = heading_to(*path[-2:])
    closed = rails.closed_sides(adviser.position, adviser.view.seat, path)
    return rails.ways_on(adviser.board, path[-1], heading, closed) if heading else []


def payable_ways(adviser: Adviser, path: Path) -> Iterator[Heading]:
    """The ways that the next tile could lead, and still come to a move that the hand can pay."""
    board, position, seat = adviser.board, adviser.position, adviser.view.seat
    most = max(adviser.purse.rail_totals, default=0)
    for way in ways_open(adviser, path):
        longer = (*path, step(path[-1], way))
        try:
            need = rails.need_build(board, position, seat, Build(longer))
        except Refusal:
            continue
        if adviser.purse.cheapest(need) or (
            need.rail < most and any(payable_ways(adviser, longer))
        ):
            yield way


def tell_ground(adviser: Adviser, space: Space, where: str = "") -> str:
    """A space's terrain and cost, and whether a link lies on it."""
    board = adviser.board
    ground, points = board.terrain[space].partition("-")[0], board.rail_costs[space]
    shared = any(space in link.tiles for link in adviser.position.links)
    return f"{ground}{where}, {counted(points, 'point')}{', has a link on it' * shared}"


def tell_ahead(adviser: Adviser, origin: Origin, space: Space, way: Heading) -> str:
    """What lies on the next space that way, and the nearest end that it touches or nears."""
    board, position, ahead = adviser.board, adviser.position, step(space, way)
    if ahead in board.site_at:
        return f"completes the link at {site_title(board, position, board.site_at[ahead])}"
    ends = links.targets(adviser, origin)
    before = {site: gap for gap, site in by_distance(board, [space], ends)}
    nearer = (
        tell_gap(gap, site_title(board, position, site))
        for gap, site in by_distance(board, [ahead], ends)
        if not gap or gap < before[site]
    )
    return ", ".join([tell_ground(adviser, ahead, f" to the {COMPASS[way]}"), *islice(nearer, 1)])


def read_path(adviser: Adviser, start: str, letters: str) -> tuple[Origin, Path]:
    """The path from a first space, with a letter for each heading, and where it begins."""
    origin = next((each for each in adviser.origins if (start, letters[0]) in each.exits), None)
    if origin is None or set(letters) - set(STEPS):
        raise no_such_step()
    path: Path = (start,)
    for way in (way for letter in letters for way in STEPS if way == letter):
        if len(path) > 1 and way not in ways_open(adviser, path):
            raise no_such_step()
        path += (step(path[-1], way),)
    if path[-1] not in adviser.board.terrain:
        raise no_such_step()
    return origin, path


def lay_tiles(adviser: Adviser, sketch: DraftText) -> Screen:
    """The tile-by-tile screen. Its words are `@lay`, the first space, and a letter a heading."""
    board, (_, start, letters) = adviser.board, sketch.words.split()
    origin, path = read_path(adviser, start, letters)
    ways = sorted(payable_ways(adviser, path), key=list(_ARROWS).index)

    def key(way: Heading) -> Choice:
        ahead = step(path[-1], way)
        name = board.title(board.site_at[ahead]) if ahead in board.site_at else ahead
        return Choice(f"{_ARROWS[way]} {name}", sketch.words + way)

    keypad = (tuple(map(key, ways)),) if ways else ()
    back = sketch.words[:-1] if len(letters) > 1 else f"@build {board.site_at.get(start, start)}"
    leads = (f"\n• {key(way).label}: {tell_ahead(adviser, origin, path[-1], way)}" for way in ways)
    tile = f"**{path[-1]}** ({tell_ground(adviser, path[-1])})" if ways else ""
    onward = f"Which way does the tile on {tile} lead?{''.join(leads)}" if ways else ""
    status = rail_points(adviser)
    if len(path) > 2:
        try:
            screen = confirm_screen(adviser, sketch, [Build(path)], back)
        except Refusal:
            status = f"So far: {tell_tiles(board, Build(path))}. {status}"
        else:
            anew = ", and choose the cards again" * (sketch.chose_payment or sketch.chose_loss)
            prompt = screen.draft.prompt + f"\nConfirm it, or go on{anew}. {onward}" * bool(ways)
            return replace(screen, draft=replace(screen.draft, prompt=prompt, keypad=keypad))
    prompt = f"**Tile by tile.** {status}\n{onward}"
    return Screen(Draft(prompt, keypad=keypad, back=back), path=path)
