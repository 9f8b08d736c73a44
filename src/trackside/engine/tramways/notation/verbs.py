"""The words that a typed move begins with, and the kind of move that they stand for."""

from trackside.engine.game import Seat
from trackside.engine.tramways.notation.reader import Reader
from trackside.engine.typed_moves import LEAD_INS

# A map's names are checked against these, so a new word goes into `OTHER_VERBS`.
VERBS = {
    **{verb: verb for verb in ("pick", "bid", "build", "trip", "construct", "upgrade", "admin")},
    **{verb: verb for verb in ("pass", "take")},
    **dict.fromkeys(("extend", "link", "rail", "rails", "lay"), "build"),
    **dict.fromkeys(("move", "deliver", "travel"), "trip"),
    "draft": "pick",
    "choose": "pick",
    "administration": "admin",
}
OTHER_VERBS = {
    **dict.fromkeys(("connect", "join"), "connect"),
    **dict.fromkeys(("continue", "track", "put", "place", "add", "create", "make"), "build"),
    **dict.fromkeys(("send", "carry", "transport", "bring", "ride", "drive"), "trip"),
    **dict.fromkeys(("get", "grab", "collect", "claim", "gain"), "take"),
    **dict.fromkeys(("fold", "skip", "no bid", "out", "drop out"), "pass"),
    **dict.fromkeys(("offer", "raise to", "raise my bid to", "raise the bid to"), "bid"),
    "erect": "construct",
    "improve": "upgrade",
    "select": "pick",
    "sail": "sail",
    "administer": "admin",
}
PASSENGERS = "passenger", "one passenger", "1 passenger", "pax"
BOATS = "boat trip", "boat ride", "boat", "riverboat", "river boat", "ferry", "river"
_FAMILIES = {"connect": "build", "sail": "trip"}


def family_of(verb: str) -> str:
    """The verb of the notation itself: `connect` is a way to `build`."""
    return _FAMILIES.get(verb, verb)


def read_opening(reader: Reader) -> tuple[Seat | None, str]:
    """Reads up to and including the verb. Gives any seat named, and the verb or else nothing."""
    while reader.accept_loosely(*LEAD_INS):
        pass
    if reader.words[:1] == ["move"] and reader.words[1:2] and reader.words[1] in VERBS:
        reader.accept("move")  # a command's option name, pasted with the move
    seat = reader.accept_numbered("seat")
    if reader.accept("link"):
        return seat, "connect"
    verb = next((meant for word, meant in VERBS.items() if reader.accept(word)), "")
    others = (meant for words, meant in OTHER_VERBS.items() if reader.accept_loosely(words))
    return seat, _by_its_object(reader, verb or next(others, ""))


def _by_its_object(reader: Reader, verb: str) -> str:
    """The verb as its object decides it: in `take the boat`, or `make a bid`."""
    if verb in ("", "take") and _is_next(reader, *PASSENGERS):
        return "trip"
    if verb in ("", "take", "build") and reader.accept_loosely(*BOATS):
        return "sail"
    if verb in ("take", "build") and reader.accept_loosely("trip"):
        return "trip"
    if verb == "build" and reader.accept_loosely("bid"):
        return "bid"
    return "admin" if not verb and _is_next(reader, "auto", "keep", "discard") else verb


def _is_next(reader: Reader, *phrases: str) -> bool:
    return reader.copy().accept_loosely(*phrases)
