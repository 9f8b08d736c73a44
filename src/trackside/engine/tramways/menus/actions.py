"""The menus for choosing an action: what is possible now, and what the others lack."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from trackside.engine.draft import Choice, Draft, Menu, Note
from trackside.engine.tramways.advice import ideas, trips
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.advice.ideas import Idea
from trackside.engine.tramways.menus.building import can_build
from trackside.engine.tramways.menus.draft_text import Screen
from trackside.engine.tramways.model import cards, moves
from trackside.engine.tramways.model.cards import BUILDING_TYPES, Icon
from trackside.engine.tramways.model.state import Phase
from trackside.engine.tramways.notation.situation import tell_action_icons, tell_means
from trackside.engine.tramways.notation.suggest import offer, suggest
from trackside.engine.tramways.notation.text import site_title, tell_effect, tell_waiting
from trackside.engine.tramways.rules.actions.construct import supply
from trackside.engine.tramways.rules.need import either


@dataclass(frozen=True, slots=True)
class _ListedAction:
    title: str
    question: str
    ideas: Callable[[Adviser], Iterator[Idea]]


LISTED_ACTIONS = {
    "@construct": _ListedAction("Construct", "What, and where?", ideas.construct_ideas),
    "@links": _ListedAction(
        "Upgrade a link", "Which? It scores, and its fare rises.", ideas.upgrade_link_ideas
    ),
    "@buildings": _ListedAction("Upgrade a building", "Which?", ideas.upgrade_building_ideas),
}


def action_heading(adviser: Adviser) -> str:
    position, rules = adviser.position, adviser.board.rules
    first = position.phase is Phase.FIRST_ACTION
    named = rules.passenger_per_space and position.refill and not rules.refill_inland
    where = f" to every {str(position.refill).title()}" if named else ""
    refill = f" New passengers come{where} before your other two." * first
    return f"**Action {3 - adviser.worth.actions_left} of 3.**{refill}"


def means_lines(adviser: Adviser) -> list[str]:
    """What the player has to act with."""
    board, view = adviser.board, adviser.view
    return [tell_means(board, view), Note(tell_action_icons(board, view))]


def lacking(adviser: Adviser) -> dict[str, str]:
    """For each kind of action, why it is not possible; nothing if it is."""
    lacks = {"Build rails": no_rails(adviser), "Move a passenger": _no_trip(adviser)}
    reasons = _no_construct, _no_link_upgrade, _no_building_upgrade
    for kind, reason in zip(LISTED_ACTIONS.values(), reasons, strict=True):
        lacks[kind.title] = "" if any(kind.ideas(adviser)) else reason(adviser)
    return lacks


def choose_action(adviser: Adviser) -> Screen:
    lacks = lacking(adviser)
    steps = {"Build rails": "@build", "Move a passenger": "@trip"}
    steps |= {kind.title: words for words, kind in LISTED_ACTIONS.items()}
    keys = [Choice(title, words) for title, words in steps.items() if not lacks[title]]
    keys.append(Choice(f"Take ${adviser.board.numbers.income}", "take money"))

    heading = f"{action_heading(adviser)} Say what you want, and I find the cards to pay with."
    notes = tuple(f"{title}: {why}" for title, why in lacks.items() if why)
    keypad = tuple(tuple(row) for row in (keys[:3], keys[3:]) if row)
    menus = (Menu("Suggestions", suggest(adviser)),) if adviser.board.hints else ()
    return Screen(Draft("\n".join([heading, *notes]), menus, keypad, notes=notes))


def _offers(adviser: Adviser, found: Iterator[Idea]) -> tuple[Choice, ...]:
    listed = ideas.in_order(adviser, found)
    return tuple(filter(None, (offer(adviser, idea.words) for idea in listed)))


def _screen(
    prompt: str, title: str, choices: Iterable[Choice], back: str, sites: Iterable[str]
) -> Screen:
    menus = tuple(menu for menu in [Menu(title, tuple(choices))] if menu.choices)
    return Screen(Draft(prompt, menus, back=back), sites=tuple(sites))


def choose_from_list(adviser: Adviser, words: str) -> Screen:
    kind = LISTED_ACTIONS[words]
    deeds = (idea.deed for idea in kind.ideas(adviser))
    sites = {d.site: None for d in deeds if isinstance(d, moves.Construct | moves.UpgradeBuilding)}
    choices = _offers(adviser, kind.ideas(adviser))
    prompt = f"**{kind.title}.** {kind.question}"
    if words == "@construct" and adviser.board.rules.construct_needs_type:
        prompt += " It takes three icons: Construct, the Parcel's number and the building's type."
    return _screen(prompt, kind.title, choices, "", sites)


def choose_passenger(adviser: Adviser) -> Screen:
    board, ends = adviser.board, dict[str, list[str]]()
    for idea in ideas.in_order(adviser, ideas.trip_ideas(adviser)):
        if isinstance(idea.deed, moves.Trip):
            ends.setdefault(idea.deed.start, []).append(board.title(idea.deed.end))

    def detail(site: str) -> str:
        notes = tell_waiting(board, adviser.position, site), f"To {', '.join(ends[site])}"
        return ". ".join(filter(None, notes))

    choices = (
        Choice(site_title(board, adviser.position, site), f"@trip {site}", detail(site))
        for site in ends
    )
    prompt = (
        "**Move a passenger: which?** Each link on the way earns its owner HP and a fare, "
        "which the bank pays for your own links, and you pay for the others'."
    )
    return _screen(prompt, "The passenger at", choices, "", ends)


def choose_destination(adviser: Adviser, start: str) -> Screen:
    found = list(ideas.trip_ideas_from(adviser, start))
    ends = (idea.deed.end for idea in found if isinstance(idea.deed, moves.Trip))
    prompt = f"**From {adviser.board.title(start)}: where to?** " + " ".join(
        f"{kind.title()}: {tell_effect(adviser.board, kind)}." for kind in BUILDING_TYPES
    )
    shown = _screen(prompt, "Destination", _offers(adviser, iter(found)), "@trip", ends)
    return replace(shown, starts=(start,))


def no_rails(adviser: Adviser) -> str:
    if can_build(adviser):
        return ""
    if not adviser.view.me.workers:
        return "you have no worker."
    if not adviser.purse.rail_totals:
        return "you hold no Rail icon."
    return (
        "no way is open that spends all of a Rail icon."
        if adviser.view.me.tiles
        else "you have no rail tiles left."
    )


def _no_trip(adviser: Adviser) -> str:
    if trips.can_travel(adviser):
        return ""
    return no_trip_from(adviser, adviser.position.starts, "no passenger waits at a completed link.")


def no_trip_from(adviser: Adviser, starts: Iterable[str], stranded: str) -> str:
    """Why none of these passengers can be moved, which is `stranded` if they have no way out."""
    if not adviser.purse.strips:
        return "you hold no Strip."
    reachable = (
        trip
        for start in starts
        for trip in adviser.journeys.starting_at(start, 1, set(BUILDING_TYPES))
    )
    if not any(reachable):
        return stranded
    return "you hold no destination icon for a building within reach of your Strips."


def _no_construct(adviser: Adviser) -> str:
    position = adviser.position
    left = [Icon(kind) for kind, tiles in supply(adviser.board, position).items() if tiles]
    if not left:
        return "the supply is empty."
    if all(site in position.buildings for site in position.parcels_of(adviser.view.seat)):
        return "you have no empty Parcel."
    if not adviser.purse.holds(Icon(cards.CONSTRUCT)):
        return "you hold no Construct icon."
    if adviser.board.rules.construct_needs_type and not any(map(adviser.purse.holds, left)):
        return f"you hold no icon of a type in the supply: {either(tuple(left))}."
    return "no card of your empty Parcels is in your hand."


def _no_link_upgrade(adviser: Adviser) -> str:
    if all(link.upgraded for link in adviser.position.completed_links(adviser.view.seat)):
        return "you have no completed link to upgrade."
    if not adviser.purse.holds(Icon(cards.UPGRADE_LINK)):
        return "you hold no Upgrade Link icon."
    return "you hold no icon that names an end of such a link."


def _no_building_upgrade(adviser: Adviser) -> str:
    position = adviser.position
    built = (site for site in position.parcels_of(adviser.view.seat) if site in position.buildings)
    if all(site in position.upgraded for site in built):
        return "you have no building to upgrade."
    if not adviser.purse.holds(Icon(cards.UPGRADE_BUILDING)):
        return "you hold no Upgrade Building icon."
    return "you do not hold its Parcel's number."
