"""Splitting a typed move into junctions and known words."""

import re
from collections.abc import Callable, Container
from itertools import takewhile

from trackside.engine.refusal import Refusal, quote
from trackside.engine.trans_america.model.lattice import Junction
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.rules.legality import Rule, check_on_board
from trackside.engine.typed_moves import DIRECTIONS, LEAD_INS, TRACK_NOUNS, plain_move
from trackside.engine.words import Names, grid_reference, place_names

BLACK, COLOURED, COMMA = "-", "=", ","
LINKS = (BLACK, COLOURED)
TOWARD = frozenset(("to", "toward", "towards", "into"))
PASSES = frozenset(("pass", "skip"))
COLOUR_WORDS = frozenset(("coloured", "colored", "colour", "color"))
COUNTS = {"one": 1, "1": 1, "two": 2, "2": 2}
ABOUT_TRACK = TRACK_NOUNS | {"connect", "join", "extend", "continue", "lines", "links"}
VERBS = frozenset(
    ("lay", "build", "place", "put", "add", "make", "set", "move", "start", "begin", "go", "head")
)
# Words that say nothing of their own about where track goes.
FILLERS = frozenset(
    (
        *(*LEAD_INS, *VERBS, *ABOUT_TRACK, "a", "an", "the", "my", "at", "on", "in", "down"),
        *("from", "between", "with", "and", "then", "also", "another", "single", "double"),
        *("black", "junction", "city", "of", "starting", "marker", "turn", "this"),
    )
)
WORDS = FILLERS | {*TOWARD, *DIRECTIONS, *PASSES, *COLOUR_WORDS, *COUNTS, "hub"}

_DASHES = re.compile(r"[-→⇒⟶➔➜➡↔>~〜]+")
_TOKEN = re.compile(r"[^\W_]+|-|=+|[,;、\n]")
# The city that messages print after a junction, as in `E9 (Omaha)`.
_CITY_AFTER_JUNCTION = re.compile(r"(?<=[0-9]) *\((?![^()]*colou?r)[^()0-9]*\)")
_DASH_IN_JUNCTION = re.compile(r"\b([a-z])-(?=[0-9])")
_MAX_NAME_LENGTH = 12  # in tokens
_GUESSED_WORDS = Names({word: word for word in ("hub", "build", "track", "connect", "route")})


def tokens_with_commas(text: str) -> list[str]:
    """Folded words, a `-` or `=` for each link between them, and a `,` for each pause."""
    plain = _DASH_IN_JUNCTION.sub(r"\1", _CITY_AFTER_JUNCTION.sub(" ", plain_move(text)))
    plain = _DASHES.sub(BLACK, plain.replace("=>", COLOURED))
    return [
        token if token.isalnum() else token[0] if token[0] in LINKS else COMMA
        for token in _TOKEN.findall(plain)
    ]


def is_place(item: str) -> bool:
    return item[0].isupper()


def read_items(
    setup: Setup, tokens: list[str], remedy: Callable[[], str], known: Container[str] = WORDS
) -> list[str]:
    """The tokens with each name as its junction. A word that is not `known` is refused.

    A city's name comes before a known word, so that no map loses a city to a new one.
    """
    items: list[str] = []
    after_city = False
    while tokens:
        word, used = tokens[0], 1
        if word.isalnum() and (found := _leading_place(setup, tokens)):
            junction, used = found
            check_on_board(setup, junction)
            if not (after_city and items[-1] == junction):  # `Omaha (E9)`
                items.append(junction)
            after_city = grid_reference("".join(tokens[:used])) is None
        elif word in COUNTS and not ABOUT_TRACK.intersection(tokens[1:3]):  # as in `E9-8`
            raise _unknown_word(setup, tokens, remedy())
        elif word in known or not word.isalnum():
            items.append(word)
        else:
            raise _unknown_word(setup, tokens, remedy())
        tokens = tokens[used:]
    return items


def _leading_place(setup: Setup, tokens: list[str]) -> tuple[Junction, int] | None:
    """The junction that the longest run of leading tokens names, and that run's length."""
    for length in range(min(_MAX_NAME_LENGTH, len(tokens)), 0, -1):
        run = tokens[:length]
        if not run[-1].isalnum() or COLOURED in run:
            continue
        if city := setup.city_names.find("".join(run)):
            return city.at, length
        if junction := grid_reference(" ".join(run)):
            return junction, length
    return None


def _unknown_word(setup: Setup, tokens: list[str], how: str) -> Refusal:
    rest = takewhile(lambda word: word.isalpha() and word not in ("to", "and"), tokens[1:3])
    words = [tokens[0], *rest]
    names = [" ".join(words[:length]) for length in range(len(words), 0, -1)]
    left_out = place_names((city, (city.name, *city.aliases)) for city in setup.board.cities)
    if city := next(filter(None, map(left_out.find, names)), None):
        why = f"{city.name} is not in play with {setup.players} players."
        return Refusal(Rule.NO_SUCH_JUNCTION, why, f"Name its junction instead: `{city.at}`.")
    # Without its last words a name may be mistyped, but `San Jose` is not short for `San Diego`.
    whole = [name for name in names if _ends_before(setup, words[len(name.split()) :])]
    for name in whole:
        if guess := setup.city_names.hint(name):
            why = f"{quote(name)} is no junction or city in this game."
            return Refusal(Rule.NO_SUCH_JUNCTION, why, guess.strip())
    why = f"{quote(whole[-1])} is no junction or city in this game."
    return Refusal(Rule.UNREADABLE, why, _GUESSED_WORDS.did_you_mean(words[0]) + how)


def _ends_before(setup: Setup, rest: list[str]) -> bool:
    return not rest or rest[0] in WORDS - {"city"} or _leading_place(setup, rest) is not None
