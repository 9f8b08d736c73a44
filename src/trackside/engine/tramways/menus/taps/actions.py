"""An action on the live board: its steps, its confirmation, and the taps that are no targets."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from trackside.engine.draft import Choice
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.advice import links, trips
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.advice.intent import LinkAim, TripAim
from trackside.engine.tramways.menus.building import read_path
from trackside.engine.tramways.menus.draft_text import DraftText, Screen, no_such_step
from trackside.engine.tramways.menus.places import Spot, card_place, site_place
from trackside.engine.tramways.menus.screens import exact_screen, lines_of
from trackside.engine.tramways.menus.taps import sites, tiles
from trackside.engine.tramways.menus.taps.layout import on_board, outcome_first
from trackside.engine.tramways.model import moves
from trackside.engine.tramways.model.board import SiteId
from trackside.engine.tramways.model.cards import BUILDING_TYPES
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.notation.parser import read_intent
from trackside.engine.tramways.rules.actions import rails
from trackside.engine.tramways.rules.perform import wrong_phase


def screen(adviser: Adviser, text: str) -> Screen:
    match DraftText.read(text).words.split():
        case []:
            return sites.choose_origin(adviser)
        case ["@at", name] if adviser.origins_named(name):
            return sites.choose_deed(adviser, name)
        case ["@lay", start, letters]:
            return tiles.screen(adviser, text, *read_path(adviser, start, letters))
        case ["@admin", *_]:
            raise wrong_phase(adviser.view, moves.Administer)
        case [first, *_] if first.startswith("@"):
            raise no_such_step()
    return _confirmation(adviser, text)


def _ends(adviser: Adviser, text: str) -> tuple[str, SiteId]:
    """The origin and the site that were chosen for a move. Either may be empty."""
    aim = read_intent(adviser.board, adviser.view, DraftText.read(text).words).aim
    if isinstance(aim, LinkAim):
        return aim.origin if adviser.origins_named(aim.origin) else "", aim.target
    if isinstance(aim, TripAim):
        return aim.start, aim.calls[-1][1]
    return aim.site if isinstance(aim, moves.Construct | moves.UpgradeBuilding) else "", ""


def _confirmation(adviser: Adviser, text: str) -> Screen:
    """A move's preview. The other ends stay targets, so that a second tap changes the choice."""
    shown = exact_screen(adviser, text)
    name, end = _ends(adviser, text)
    others = [c for c in sites.ends_from(adviser, name) if c.at != site_place(end)] if end else []
    title, *preview = outcome_first(lines_of(shown.draft))
    deed, short = shown.move and shown.move.deed, ""
    if end and isinstance(deed, moves.Build) and deed.path[-1] not in adviser.board.site_at:
        try:
            links.ways_to_build(adviser, name, end, partly=False)
        except Refusal as refusal:
            short = f"⚠️ Only part of the way. {refusal.why}"
    shown = replace(shown, draft=replace(shown.draft, back=f"@at {name}" if name else ""))
    return on_board(shown, text, [*_commerce_cards(shown), *others], [title, short, *preview])


def _commerce_cards(shown: Screen) -> Iterator[Choice]:
    """The entries of the menus that take another card at a Commerce."""
    trip = shown.move.deed if shown.move else None
    taken = trip.choice if isinstance(trip, moves.Trip) else None
    for choice in (choice for menu in shown.draft.menus for choice in menu.choices):
        words = DraftText.read(choice.text).words
        card = words.rpartition(" pick ")[2]
        if taken and card.isdecimal() and taken != moves.Pick(int(card)):
            yield replace(choice, label=f"Take card {card} there", at=card_place(int(card)))


def after_tap(adviser: Adviser, shown: Screen, spot: Spot) -> str:
    text = shown.draft.text or ""
    if spot.card is not None:  # a tap on a card only reads it
        return text
    match DraftText.read(text).words.split():
        case []:
            return _begun_at(adviser, spot)
        case ["@at", name]:
            return _onward(adviser, name, spot)
        case ["@lay", start, letters]:
            return tiles.after_tap(adviser, *read_path(adviser, start, letters), spot)
    name, end = _ends(adviser, text)
    if end and spot.site == end:
        return shown.draft.back or ""
    if name and (end or spot.site == name):
        return _onward(adviser, name, spot)
    begun, words = _begun_at(adviser, spot), DraftText.read(text).words
    return "" if begun == words else begun


def _begun_at(adviser: Adviser, spot: Spot) -> str:
    """The step for a first tap: on a site, or anywhere on a link of the player's."""
    position, seat, space = adviser.position, adviser.view.seat, spot.spaces[0]
    if spot.site:
        rails.check_start(adviser.board, position, seat, spot.site)
        return f"@at {spot.site}"
    for origin in adviser.origins:
        if origin.link and space in origin.link.path:
            return f"@at {origin.name}"
    mine = [link for link in position.completed_links(seat) if space in link.tiles]
    if link := min(mine, key=lambda each: each.upgraded, default=None):
        return f"upgrade {link.start} {link.end}"
    why = f"{space} is no site, and no link of yours lies there."
    raise Refusal(Rule.BAD_START, why, "Start at a building, or at a Parcel of your own.")


def _onward(adviser: Adviser, name: str, spot: Spot) -> str:
    """The step for a second tap, on something that the origin's step does not mark."""
    origin = adviser.origins_named(name)[0]
    if spot.site == name or (origin.link and spot.spaces[0] in origin.link.tiles):
        return ""
    if not spot.site:
        return tiles.begun_at(adviser, origin, spot)
    if name in adviser.position.passengers and _means_a_trip(adviser, name, spot.site):
        route = trips.ways_to_travel(adviser, name, [(None, spot.site)])[0]
        adviser.payments(trips.with_best_choice(adviser, route))
    with suppress(Refusal):
        links.ways_to_build(adviser, name, spot.site, partly=True)
        return f"build {name} toward {spot.site}"
    return f"build {name} {spot.site}"


def _means_a_trip(adviser: Adviser, start: SiteId, end: SiteId) -> bool:
    """Whether a tap is likelier for a trip than a link: a way leads there, or no rails can."""
    if not (adviser.view.me.workers and adviser.purse.rail_totals):
        return True
    found = adviser.journeys.starting_at(start, len(adviser.board.sites), set(BUILDING_TYPES))
    return any(trip.end == end for trip in found)
