"""The first two steps of an action on the live board: where it begins, and what is done there."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from trackside.engine.draft import Choice, Draft, Note
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.advice import ideas, links
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.advice.ideas import Idea
from trackside.engine.tramways.advice.router import Origin
from trackside.engine.tramways.menus import actions, building
from trackside.engine.tramways.menus.draft_text import Screen
from trackside.engine.tramways.menus.places import place_of, site_place
from trackside.engine.tramways.menus.taps import tiles
from trackside.engine.tramways.menus.taps.layout import on_board
from trackside.engine.tramways.model import moves
from trackside.engine.tramways.model.board import SiteId
from trackside.engine.tramways.model.cards import BUILDING_TYPES
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.notation.situation import tell_means
from trackside.engine.tramways.notation.suggest import offer
from trackside.engine.tramways.notation.text import site_title, tell_tiles
from trackside.engine.tramways.rules.actions.construct import supply
from trackside.engine.words import listed

_KINDS: dict[type, str] = {
    moves.Build: "link",
    moves.Trip: "move its passenger",
    moves.Construct: "construct",
    moves.UpgradeBuilding: "upgrade",
}


def choose_origin(adviser: Adviser) -> Screen:
    """The step that an action opens on. With hints, the target with the best idea is first."""
    board, uses = adviser.board, dict[str, dict[str, None]]()
    found = (
        *ideas.link_ideas(adviser),
        *ideas.trip_ideas(adviser),
        *ideas.construct_ideas(adviser),
        *ideas.upgrade_building_ideas(adviser),
    )
    for idea in ideas.in_order(adviser, found):
        uses.setdefault(idea.words.split()[1], {})[_KINDS[type(idea.deed)]] = None
    for origin in adviser.origins if building.can_build(adviser) else ():
        if "link" not in uses.get(origin.name, ()) and any(building.first_tiles(adviser, origin)):
            uses.setdefault(origin.name, {})["lay rails"] = None
    targets = [
        Choice(
            building.origin_title(adviser, origin),
            f"@at {name}",
            listed(kinds, "or").capitalize(),
            place_of(board, origin.link.path[-2]) if origin.link else site_place(name),
        )
        for name, kinds in uses.items()
        for origin in adviser.origins_named(name)[:1]
    ]
    upgrades = list(_link_upgrades(adviser))
    how = [
        "a marked site to act there" * bool(targets),
        "a marked link to upgrade it" * bool(upgrades),
    ]
    title, _, refill = actions.action_heading(adviser).partition("** ")
    task = f"Tap {listed(filter(None, how), 'or')}." if any(how) else "You can only take money."
    lines = [
        f"{title.removesuffix('**')}** {task}",
        tell_means(board, adviser.view),
        Note(refill),
        *(Note(f"{kind}: {why}") for kind, why in actions.lacking(adviser).items() if why),
    ]
    money = Choice(f"Take ${board.numbers.income}", "take money")
    return on_board(Screen(Draft("", keypad=((money,),))), "", targets + upgrades, lines)


def _link_upgrades(adviser: Adviser) -> Iterator[Choice]:
    """A target for each link that can be upgraded, on a tile near its middle."""
    position = adviser.position
    laid = [space for link in position.links for space in link.tiles]
    for link in position.completed_links(adviser.view.seat):
        if choice := offer(adviser, f"upgrade {link.start} {link.end}"):
            way = link.tiles
            tile = min(way, key=lambda s: (laid.count(s), abs(2 * way.index(s) + 1 - len(way))))
            yield replace(choice, at=place_of(adviser.board, tile))


def ends_from(adviser: Adviser, name: str) -> list[Choice]:
    """The ends of an origin's links and of its passenger's trips; with hints, the best first."""
    board, position = adviser.board, adviser.position
    found: list[tuple[float, Choice]] = []
    for origin in adviser.origins_named(name) if adviser.view.me.workers else ():
        for end in links.targets(adviser, origin):
            if way := next(links.completions(adviser, origin, end), None):
                deed, label = moves.Build(way[0]), f"Link to {site_title(board, position, end)}"
                link = Choice(
                    label, f"build {name} {end}", tell_tiles(board, deed), site_place(end)
                )
                found.append((adviser.value(deed, way[1]), link))
    for idea in ideas.trip_ideas_from(adviser, name) if name in position.passengers else ():
        if isinstance(idea.deed, moves.Trip) and (trip := offer(adviser, idea.words)):
            label = f"Trip to {site_title(board, position, idea.deed.end)}"
            found.append((idea.value, replace(trip, label=label, at=site_place(idea.deed.end))))
    return [choice for _, choice in sorted(found, key=lambda pair: -pair[0] * board.hints)]


def choose_deed(adviser: Adviser, name: str) -> Screen:
    """All that can be done at a site, or at the end of an unfinished link. It may refuse."""
    starts, ends = adviser.origins_named(name), ends_from(adviser, name)
    spaces = [space for origin in starts for space in tiles.first_spaces(adviser, origin)]
    keys = tuple(filter(None, (offer(adviser, idea.words) for idea in _works_at(adviser, name))))
    title = building.origin_title(adviser, starts[0])
    verbs = {choice.text.split()[0] for choice in (*ends, *keys)}
    lacks = list(_lacks(adviser, starts[0], verbs | ({"rails"} if spaces else set())))
    if not (ends or spaces or keys):
        why = " ".join([f"You can do nothing at {title}.", *lacks])
        raise Refusal(Rule.MISSING_ICON, why, "Tap a marked site, or take money.")
    goals = ["to link to" * ("build" in verbs), "to take its passenger to" * ("trip" in verbs)]
    how = [
        f"a marked site {listed(filter(None, goals), 'or')}" * bool(ends),
        "a marked space to lay tile by tile" * bool(spaces),
    ]
    task = f"Tap {', or '.join(filter(None, how))}." if any(how) else ""
    far = f"Tap a site out of reach to build toward it. {building.rail_points(adviser)}"
    notes = [far, building.lacking_icons(adviser, starts).strip()] if spaces else []
    lines = [f"**{title}.** {task}".strip(), *map(Note, notes + lacks)]
    link = starts[0].link
    shown = Screen(
        Draft("", keypad=(keys,) if keys else (), back=""),
        path=link.path[-2:] if link else (),
        starts=() if link else (name,),
    )
    return on_board(shown, f"@at {name}", ends + spaces, lines)


def _works_at(adviser: Adviser, site: SiteId) -> Iterator[Idea]:
    """The constructions and upgrades at a site, with those of the links that end there."""
    found = (
        *ideas.construct_ideas(adviser),
        *ideas.upgrade_building_ideas(adviser),
        *ideas.upgrade_link_ideas(adviser),
    )
    return (idea for idea in ideas.in_order(adviser, found) if site in sites_of(idea.deed))


def sites_of(deed: moves.Deed) -> tuple[SiteId, ...]:
    """Where a construction or an upgrade is."""
    if isinstance(deed, moves.UpgradeLink):
        return deed.one, deed.other
    return (deed.site,) if isinstance(deed, moves.Construct | moves.UpgradeBuilding) else ()


def _lacks(adviser: Adviser, origin: Origin, possible: set[str]) -> Iterator[str]:
    """A sentence on each thing that a player might expect to do at an origin, and cannot."""
    position, site = adviser.position, origin.name
    if "rails" not in possible:
        unnamed = building.lacking_icons(adviser, [origin]).strip().replace("You", "you", 1)
        why = actions.no_rails(adviser) or unnamed or "no way from here spends all of a Rail icon."
        yield f"Build rails: {why}"
    if site in position.passengers and "trip" not in possible:
        why = actions.no_trip_from(adviser, [site], "no completed link leads to another building.")
        yield f"Move its passenger: {why}"
    if position.owners.get(site) != adviser.view.seat or site in position.upgraded:
        return
    if site in position.buildings:
        yield from _refused(adviser, "Upgrade it", [moves.UpgradeBuilding(site)])
    else:
        left = [kind for kind, cards in supply(adviser.board, position).items() if cards]
        deeds = (moves.Construct(site, kind) for kind in left or BUILDING_TYPES)
        yield from _refused(adviser, "Construct", deeds)


def _refused(adviser: Adviser, title: str, deeds: Iterable[moves.Deed]) -> list[str]:
    """The shortest reason against these deeds, if all of them are refused."""
    reasons = []
    for deed in deeds:
        try:
            adviser.payments(deed)
        except Refusal as refusal:
            reasons.append(refusal.why)
        else:
            return []
    why = min(reasons, key=len)
    return [f"{title}: {why[0].lower()}{why[1:]}"]
