"""Reading moves as people type them. `docs/tramways.md` has the notation; `writing` prints it."""

from dataclasses import replace

from trackside.engine.game import Seat
from trackside.engine.refusal import Refusal, quote
from trackside.engine.tramways import moves
from trackside.engine.tramways.advice.trips import Call
from trackside.engine.tramways.board import Board, SiteId
from trackside.engine.tramways.cards import ADMINISTRATION_ICONS, PASSENGER, PLAIN_ICONS, Icon
from trackside.engine.tramways.moves import Use
from trackside.engine.tramways.paths import read_build
from trackside.engine.tramways.perform import check_held, what_is_asked
from trackside.engine.tramways.reader import KEYWORDS, Reader
from trackside.engine.tramways.rule import Rule
from trackside.engine.tramways.state import Phase, SeatView
from trackside.engine.tramways.wishes import Aim, Proposal, TripAim, Wish
from trackside.engine.words import Names

_FORMS = {
    "pick": "`pick 7`",
    "bid": "`bid 3`",
    "build": "`build SITE SITE`, `build SITE toward SITE` or `build SITE D7 E7 SITE`",
    "trip": "`trip SITE SITE`",
    "construct": "`construct 7 leisure`",
    "upgrade": "`upgrade 7` for a building, or `upgrade SITE SITE` for a link",
    "admin": "`admin auto`, `admin keep` or `admin 101:worker discard 7`",
}
VERBS = {
    **{verb: verb for verb in (*_FORMS, "pass", "take")},
    **dict.fromkeys(("extend", "link", "rail", "rails", "lay"), "build"),
    **dict.fromkeys(("move", "deliver", "travel"), "trip"),
    "draft": "pick",
    "choose": "pick",
    "administration": "admin",
}


def author(board: Board, written: str) -> Seat | None:
    return Reader(board, written).accept_numbered("seat")


def read_wish(board: Board, view: SeatView, text: str) -> Wish:
    reader = Reader(board, text)
    reader.accept("play")
    if reader.words[:1] == ["move"] and reader.words[1:2] and reader.words[1] in VERBS:
        reader.accept("move")  # pasted with the command: `/play move: bid 3`
    seat = reader.accept_numbered("seat")
    verb = next((meant for word, meant in VERBS.items() if reader.accept(word)), "")
    aim: Aim | None
    if verb == "admin":
        wish = _administration(reader, view, view.seat if seat is None else seat)
    elif aim := _aim(reader, view, verb):
        cards = _uses(reader, view)[0] if reader.accept("with", "using") else ()
        wish = Wish(aim, cards, reader.numbers() if reader.accept("lose", "discard") else ())
    else:
        wish = None
    if wish is None or not reader.done:
        raise _unreadable(reader, view, text, verb)
    return wish


def _unreadable(reader: Reader, view: SeatView, text: str, verb: str) -> Refusal:
    remedy = f"Write it as {_FORMS[verb]}." if verb in _FORMS else what_is_asked(view)
    if reader.done:
        why = f"{quote(text)} is not a whole move." if text.strip() else "The move is empty."
        return Refusal(Rule.UNREADABLE, why, remedy)
    word = reader.words[0]
    names = reader.board.site_names if verb else Names(VERBS)
    guess = "" if word in KEYWORDS else names.did_you_mean(word)
    rule = Rule.NO_SUCH_PLACE if verb and guess else Rule.UNREADABLE
    return Refusal(rule, f"I cannot place {quote(word)} in that move.", guess + remedy)


def _aim(reader: Reader, view: SeatView, verb: str) -> Aim | None:
    phase = view.position.phase
    if verb in ("", "take") and phase.picking:
        verb = "pick"
    match verb or ("bid" if phase is Phase.AUCTION else ""):
        case "pass":
            return moves.Pass()
        case "pick":
            place = None if (card := reader.number()) is not None else reader.site()
            card = int(place) if place and place.isdecimal() else card
            return None if card is None else moves.Pick(card)
        case "bid":
            amount = reader.accept_numbered("(?:money)?")
            return None if amount is None else moves.Bid(amount)
        case "build" if kind := reader.building_type():
            site = reader.site()
            return moves.Construct(site, kind) if site else None
        case "build":
            return read_build(reader, view)
        case "construct":
            kind, site = reader.building_type(), reader.site()
            kind = kind or reader.building_type()
            return moves.Construct(site, kind) if site and kind else None
        case "upgrade":
            return _upgrade(reader, view)
        case "trip":
            return _trip(reader, view)
    income = reader.board.numbers.income
    named = reader.accept("money", "cash", f"money{income}", str(income))
    return moves.TakeMoney() if named else None


def _upgrade(reader: Reader, view: SeatView) -> Aim | None:
    reader.accept("link", "building")
    place = reader.place()
    if place is None:
        return None
    if place.site:
        other = reader.site()
        return moves.UpgradeLink(place.site, other) if other else moves.UpgradeBuilding(place.site)
    mine = [k for k in view.position.completed_links(view.seat) if place.space in k.tiles]
    if len(mine) != 1:
        why = f"{place.space} does not have exactly one completed link of yours."
        raise Refusal(Rule.NOT_YOURS, why, "Name the link's two ends.")
    return moves.UpgradeLink(mine[0].start, mine[0].end or "")


def _trip(reader: Reader, view: SeatView) -> Aim | None:
    reader.accept("passenger")
    start = reader.site()
    calls: list[Call] = []
    while start:
        boat, own = reader.accept("boat"), reader.accept("own")
        seat = view.seat if own else reader.accept_numbered("seat")
        if (site := reader.site()) is None:
            if boat and len(calls) == 1:  # said afterwards: `trip marais eiffel by boat`
                calls = [("boat", calls[0][1])]
            elif boat or seat is not None:
                return None
            break
        calls.append(("boat" if boat else seat, site))
    choice: moves.Choice | None = None
    if reader.accept("buy"):
        if (hp := reader.number()) is None:
            return None
        choice = moves.Buy(hp)
    elif reader.accept("pick", "take") and (card := reader.number()) is not None:
        choice = moves.Pick(card)
    elif reader.accept("cash", "money", f"money{reader.board.numbers.commerce_money}"):
        choice = moves.Cash()
    return TripAim(start, tuple(calls), choice) if start and calls else None


def _uses(reader: Reader, view: SeatView) -> tuple[tuple[Use, ...], list[SiteId]]:
    """Cards, each with what is used of it; and the building after each Passenger icon."""
    uses, homes = [], []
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


def _administration(reader: Reader, view: SeatView, seat: Seat) -> Wish | None:
    if reader.accept("auto"):
        return Wish(Proposal())
    if reader.accept("keep"):
        return Wish(moves.Administer(seat))
    reader.accept("with", "play")
    uses, homes = _uses(reader, view)
    discards = reader.numbers() if reader.accept("discard") else ()
    lost = reader.numbers() if reader.accept("lose") else ()
    discards += reader.numbers() if reader.accept("discard") else ()
    if not (uses or discards):
        return None
    played = tuple(use if use.icons else _only_icon(reader.board, use) for use in uses)
    return Wish(moves.Administer(seat, tuple(homes), discards), played, lost)


def _only_icon(board: Board, use: Use) -> Use:
    icons = [icon for icon in board.cards[use.card].icons if icon.kind in ADMINISTRATION_ICONS]
    if len(icons) == 1:
        return replace(use, icons=(icons[0],))
    if icons:
        why = f"Card {use.card} has several administration icons."
        raise Refusal(Rule.UNREADABLE, why, f"Say which, as in `{use.card}:{icons[0]}`.")
    why = f"Card {use.card} has no administration icon."
    raise Refusal(Rule.NOT_ON_CARD, why, f"To be rid of it, write `discard {use.card}`.")
