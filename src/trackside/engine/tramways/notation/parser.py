"""Reading moves as people type them. `docs/tramways.md` has the notation; `writing` prints it."""

from dataclasses import replace

from trackside.engine.game import Seat
from trackside.engine.refusal import Refusal, ambiguous, quote
from trackside.engine.tramways.advice.intent import Aim, Intent, Proposal, TripAim
from trackside.engine.tramways.advice.trips import NamedStop
from trackside.engine.tramways.model import moves
from trackside.engine.tramways.model.board import Board, SiteId
from trackside.engine.tramways.model.cards import (
    ADMINISTRATION_ICONS,
    BUILDING_TYPES,
    PASSENGER,
    PLAIN_ICONS,
    Icon,
)
from trackside.engine.tramways.model.moves import Use
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import Phase, SeatView
from trackside.engine.tramways.notation.paths import accept_link_noun, read_build
from trackside.engine.tramways.notation.reader import DOLLARS, KEYWORDS, Reader
from trackside.engine.tramways.notation.verbs import BOATS, PASSENGERS, family_of, read_opening
from trackside.engine.tramways.rules.perform import check_held, what_is_asked
from trackside.engine.typed_moves import in_travel_order
from trackside.engine.words import Names

_FORMS = {
    "pick": "`pick 7`",
    "bid": "`bid 3`",
    "build": "`build SITE SITE`, `build SITE toward SITE` or `build SITE D7 E7 SITE`",
    "trip": "`trip SITE SITE`",
    "construct": "`construct 7 leisure`",
    "upgrade": "`upgrade 7` for a building, or `upgrade SITE SITE` for a link",
    "admin": "`admin keep`, `admin 101:worker discard 7` or, with hints, `admin auto`",
}
_NAMING_SITES = "pick", "build", "trip", "construct", "upgrade", "admin"
_TAKING = "taking", "picking", "get", "choose", "collect"
_MAIN_VERBS = Names({verb: verb for verb in (*_FORMS, "pass", "take", "connect", "extend")})
_OTHER_WORDS = Names(
    {word: word for word in (*BUILDING_TYPES, "passenger", "parcel", "toward", "money", "discard")}
)


def author(board: Board, written: str) -> Seat | None:
    return Reader(board, written).accept_numbered("seat")


def read_intent(board: Board, view: SeatView, text: str) -> Intent:
    reader = Reader(board, text)
    seat, verb = read_opening(reader)
    verb = verb or _unspoken_verb(reader, view, text)
    aim: Aim | None
    if verb == "admin":
        intent = _administration(reader, view, view.seat if seat is None else seat)
    elif aim := _aim(reader, view, verb):
        cards = _uses(reader, view)[0] if reader.accept("with", "using") or _pays(reader) else ()
        intent = Intent(aim, cards, reader.numbers() if _loses(reader) else ())
    else:
        intent = None
    if intent is None or not reader.done:
        raise _unreadable(reader, view, text, family_of(verb))
    return intent


def _pays(reader: Reader) -> bool:
    return reader.accept_loosely("paying with", "pay with", "paid with", "use", "paying", "playing")


def _loses(reader: Reader) -> bool:
    return reader.accept("lose", "discard") or reader.accept_loosely("losing", "discarding")


def _unspoken_verb(reader: Reader, view: SeatView, text: str) -> str:
    """The verb that the phase implies, for a move typed without one."""
    phase, ahead = view.position.phase, reader.copy()
    if phase.picking:
        return "pick"
    if phase is Phase.AUCTION:  # `I want $2` is no bid
        return "" if {"want", "like"}.intersection(Reader(reader.board, text).words) else "bid"
    if ahead.building_type():
        return "construct"
    if phase.acting and (start := ahead.place()):
        if start.site and ahead.building_type():
            return "construct"
        if start.site and (end := ahead.place()) and end.site and ahead.done:
            ends = " ".join(in_travel_order([(start.after, start.site), (end.after, end.site)]))
            raise ambiguous(Rule.AMBIGUOUS, text, (f"build {ends}", f"trip {ends}"))
    return ""


def _unreadable(reader: Reader, view: SeatView, text: str, verb: str) -> Refusal:
    said = family_of(read_opening(Reader(reader.board, text))[1])
    remedy = f"Write it as {_FORMS[said]}." if said in _FORMS else what_is_asked(view)
    if reader.done:
        why = f"{quote(text)} is not a whole move." if text.strip() else "The move is empty."
        return Refusal(Rule.UNREADABLE, why, remedy)
    word = reader.words[0]
    why = f"I cannot place {quote(word)} in that move."
    if word in KEYWORDS or reader.site_ahead():
        return Refusal(Rule.UNREADABLE, why, remedy)
    if verb in _NAMING_SITES:
        for name in reader.possible_names():
            if guess := reader.board.site_names.hint(name):
                why = f"This board has no place called {quote(name)}."
                return Refusal(Rule.NO_SUCH_PLACE, why, guess.strip())
    guess = (_OTHER_WORDS if said else _MAIN_VERBS).did_you_mean(word)
    return Refusal(Rule.UNREADABLE, why, guess.strip() if said and guess else guess + remedy)


def _aim(reader: Reader, view: SeatView, verb: str) -> Aim | None:
    if verb == "take" and view.position.phase.picking:
        return _money(reader, figures=False) or _pick(reader)
    match verb:
        case "pass":
            reader.accept_loosely("this turn", "this round", "this time", "turn", "out")
            return moves.Pass()
        case "pick":
            return _pick(reader)
        case "bid":
            amount = reader.amount()
            return None if amount is None else moves.Bid(amount)
        case "build" if kind := reader.building_type():
            site = reader.site()
            return moves.Construct(site, kind) if site else None
        case "construct" if accept_link_noun(reader):
            return read_build(reader, view, joining=True)
        case "build" | "connect":
            return read_build(reader, view, joining=verb == "connect")
        case "construct":
            kind, site = reader.building_type(), reader.site()
            kind = kind or reader.building_type()
            return moves.Construct(site, kind) if site and kind else None
        case "upgrade":
            return _upgrade(reader, view)
        case "trip" | "sail":
            return _trip(reader, view, by_boat=verb == "sail")
    return _money(reader, figures=True)


def _pick(reader: Reader) -> moves.Pick | None:
    if (card := reader.number()) is not None:
        return moves.Pick(card)
    reader.accept("card")
    site = reader.site()
    return moves.Pick(int(site)) if site and site.isdecimal() else None


def _money(reader: Reader, figures: bool) -> moves.TakeMoney | None:
    """Reads `money`, or its amount. Without `figures`, a bare number is left to be a card's."""
    ahead = reader.copy()
    bare = ahead.number() is not None and not ahead.accept_loosely(*DOLLARS, "money", "cash")
    if bare and not figures:
        return None
    return moves.TakeMoney() if _cash(reader, reader.board.numbers.income) else None


def _cash(reader: Reader, due: int) -> bool:
    """Takes `cash`, `$2` or `two dollars in cash`, if any amount is the one that is due."""
    ahead = reader.copy()
    amount = ahead.amount()
    named = ahead.accept("money", "cash") or ahead.accept_loosely("income", "some money", "dollars")
    found = named if amount is None else amount == due
    if found:
        reader.words = ahead.words
    return found


def _upgrade(reader: Reader, view: SeatView) -> Aim | None:
    link = accept_link_noun(reader)
    kind = None if reader.site_ahead() else reader.building_type()
    building = reader.accept("building") or kind
    place = reader.place()
    if place is None:
        return None
    if place.site:
        other = None if building else reader.site()
        if accept_link_noun(reader) or link or other:
            return moves.UpgradeLink(place.site, other) if other else None
        if kind and view.position.buildings.get(place.site, kind) != kind:
            why = f"The building on {reader.board.title(place.site)} is no {kind.title()}."
            raise Refusal(Rule.NO_BUILDING, why, f"Write `upgrade {place.site}` if you mean it.")
        return moves.UpgradeBuilding(place.site)
    if building:
        return None
    mine = [k for k in view.position.completed_links(view.seat) if place.space in k.tiles]
    if len(mine) != 1:
        why = f"{place.space} does not have exactly one completed link of yours."
        raise Refusal(Rule.NOT_YOURS, why, "Name the link's two ends.")
    return moves.UpgradeLink(mine[0].start, mine[0].end or "")


def _trip(reader: Reader, view: SeatView, by_boat: bool) -> Aim | None:
    reader.accept_loosely(*PASSENGERS)
    by_boat |= reader.accept_loosely(*BOATS)
    stops: list[tuple[str, NamedStop]] = []
    while True:
        boat = bool(stops) and (reader.accept("boat") or reader.accept_loosely(*BOATS))
        seat = view.seat if reader.accept("own") else reader.accept_numbered("seat")
        if (place := reader.site_place()) is None:
            break
        stops.append((place.after, ("boat" if boat else seat, place.site or "")))
    if len(stops) < 2 or seat is not None or (boat and len(stops) > 2):
        return None
    (carrier, start), *calls = in_travel_order(stops)
    if carrier is not None or (boat and isinstance(calls[0][0], int)):
        return None
    if by_boat or boat:  # said beforehand, or afterwards: `trip marais eiffel by boat`
        calls = [("boat" if way is None else way, site) for way, site in calls]
    elif not reader.board.river:  # elsewhere it would rule out the boat, which an aim cannot say
        reader.accept_loosely("tram", "train", "rail")
    choice: moves.DestinationChoice | None = None
    if reader.accept("buy") or reader.accept_loosely("buying"):
        if (hp := 0 if reader.accept_loosely("nothing", "none", "no") else reader.count()) is None:
            return None
        choice = moves.Buy(hp)
    else:
        taking = reader.accept("pick", "take") or reader.accept_loosely(*_TAKING)
        if taking and (card := reader.number()) is not None:
            choice = moves.Pick(card)
        elif _cash(reader, reader.board.numbers.commerce_money):
            choice = moves.Cash()
    return TripAim(start, tuple(calls), choice)


def _uses(reader: Reader, view: SeatView) -> tuple[tuple[Use, ...], list[SiteId]]:
    """Cards, each with what is used of it; and the building after each Passenger icon."""
    uses, homes = [], []
    reader.accept_loosely("cards")
    while (card := reader.number()) is not None:
        check_held(view, (card,))
        use = Use(card)
        while True:
            if reader.accept("strip"):
                use = replace(use, strip=True)
            elif icon := _icon(reader, reader.board.cards[card].icons):
                use = replace(use, icons=(*use.icons, icon))
                if icon.kind == PASSENGER and (home := reader.site()):
                    homes.append(home)
            else:
                break
        uses.append(use)
    return tuple(uses), homes


def _icon(reader: Reader, on_card: tuple[Icon, ...]) -> Icon | None:
    for kind in PLAIN_ICONS:
        words = kind.split("-")
        if reader.words[: len(words)] == words:
            del reader.words[: len(words)]
            return Icon(kind)
    for kind in ("rail", "money", "parcel"):
        if (value := reader.accept_numbered(kind)) is not None:
            return Icon(kind, value)
        if reader.accept(kind):
            return max((icon for icon in on_card if icon.kind == kind), default=Icon(kind))
    return None


def _administration(reader: Reader, view: SeatView, seat: Seat) -> Intent | None:
    if reader.accept("auto") or reader.accept_loosely("automatic", "automatically"):
        if not reader.board.hints:
            why = "This table plays without hints, so I propose no administration."
            remedy = "Name your cards, as in `admin 101:worker discard 7`, or type `admin keep`."
            raise Refusal("no-hints", why, remedy)
        return Intent(Proposal())
    if reader.accept("keep"):
        reader.accept_loosely("all my cards", "all cards", "all", "everything", "hand", "cards")
        return Intent(moves.Administer(seat))
    reader.accept("with", "play")
    uses, homes = _uses(reader, view)
    discards = reader.numbers() if reader.accept("discard") else ()
    lost = reader.numbers() if reader.accept("lose") else ()
    discards += reader.numbers() if reader.accept("discard") else ()
    if not (uses or discards):
        return None
    played = tuple(use if use.icons else _only_icon(reader.board, use) for use in uses)
    return Intent(moves.Administer(seat, tuple(homes), discards), played, lost)


def _only_icon(board: Board, use: Use) -> Use:
    icons = [icon for icon in board.cards[use.card].icons if icon.kind in ADMINISTRATION_ICONS]
    if len(icons) == 1:
        return replace(use, icons=(icons[0],))
    if icons:
        why = f"Card {use.card} has several administration icons."
        raise Refusal(Rule.UNREADABLE, why, f"Say which, as in `{use.card}:{icons[0]}`.")
    why = f"Card {use.card} has no administration icon."
    raise Refusal(Rule.NOT_ON_CARD, why, f"To be rid of it, write `discard {use.card}`.")
