"""Splitting a typed move into words, and reading places, numbers and cards from them."""

import re
from copy import copy
from dataclasses import dataclass

from trackside.engine.refusal import Refusal, quote
from trackside.engine.tramways.model.board import Board, SiteId
from trackside.engine.tramways.model.cards import BUILDING_TYPES, BuildingType
from trackside.engine.tramways.model.grid import Space, space_at
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.typed_moves import COURTESIES, DIRECTIONS, leading_number, plain_move
from trackside.engine.words import grid_reference

FILLERS = frozenset(
    ("to", "from", "via", "by", "and", "then", "on", "at", "the", "a", "of", "for", "hp")
)
# No site may be named as one of these. Every other word gives way to a site of its name.
KEYWORDS = FILLERS | {
    *("with", "using", "lose", "discard", "toward", "towards", "boat", "own", "seat"),
    *("buy", "pick", "take", "cash", "money", "card", "parcel", "link", "building"),
    *BUILDING_TYPES,
}
EVERY_FILLER = (
    FILLERS | COURTESIES | {"an", "my", "in", "into", "onto", "between", "through", "new"}
)
OTHER_TYPE_WORDS: dict[BuildingType, tuple[str, ...]] = {
    "residence": ("residential", "house", "housing", "home"),
    "commerce": ("commercial", "shop", "store"),
    "leisure": (),
    "industry": ("industrial", "factory"),
}
DOLLARS = "dollars", "dollar", "bucks", "buck", "coins", "coin"
_LEADS_TO_PLACE = DIRECTIONS | {"into": "to", "and": "and"}
_BEFORE_NUMBER = "number", "no", "nr", "plot", "lot"
_WORD = re.compile(r"[^\W_]+")
_REWRITES = (
    (re.compile(r"(?<![\w:])(\d\d?)[$€£](?!\s*\d)"), r"money\1"),
    (re.compile(r"[$€£]\s*(\d)"), r"money\1"),
    (re.compile(r"\b(bid|buy) *\+(?=\d|money)"), r"\1 plus "),  # `bid +1` is no bid of 1
    (re.compile(r"\b(bid|buy) +-(?=\d|money)"), r"\1 minus "),
    (re.compile(r"(?<=\d)(?=hp\b)"), " "),
    (re.compile(r"\b(?:with|using)(?= (the )?boat\b)"), "by"),
    (re.compile(r"\b(seat|rail)\s+(\d)\b(?!\s*:)"), r"\1\2"),
    (re.compile(r"\b(pick|bid|buy|take|card)(?=\d)"), r"\1 "),
)
_MAX_GUESS_LENGTH = 3
_MAX_NAME_LENGTH = 12  # in words


@dataclass(frozen=True, slots=True)
class Location:
    """A site, a space outside any, or one space of a site."""

    site: SiteId | None
    space: Space | None
    after: str = ""  # the `from`, `via`, `to` or `and` that led to it


class Reader:
    """The unread words of a typed move. Each method takes what it reads off the front."""

    def __init__(self, board: Board, text: str) -> None:
        text = plain_move(text)
        for pattern, replacement in _REWRITES:
            text = pattern.sub(replacement, text)
        self.board = board
        self.words: list[str] = _WORD.findall(text)
        self._lead = ""

    def copy(self) -> "Reader":
        """A reader to look ahead with."""
        other = copy(self)
        other.words = list(self.words)
        return other

    def accept(self, *words: str) -> bool:
        self._skip_fillers()
        found = bool(self.words) and self.words[0] in words and not self._begins_long_name()
        self._take(found)
        return found

    def accept_loosely(self, *phrases: str) -> bool:
        """Like `accept`, but for whole phrases, and a site of that name comes first."""
        self._skip_fillers()
        for words in (phrase.split() for phrase in phrases):
            if self.words[: len(words)] == words and not self.site_ahead():
                self._take(len(words))
                return True
        return False

    def accept_numbered(self, prefix: str) -> int | None:
        self._skip_fillers()
        match = re.fullmatch(prefix + r"([0-9]{1,4})", self.words[0]) if self.words else None
        self._take(bool(match))
        return int(match[1]) if match else None

    def number(self) -> int | None:
        """Reads a card's number. `one` counts only after `card` or the like: not in `pick one`."""
        before = list(self.words)
        titled = self.accept("card", "parcel") | self.accept_loosely(*_BEFORE_NUMBER)
        number = self.accept_numbered("(?:parcel)?")
        if number is None and (titled or self.words[:1] != ["one"]):
            number = self._spelt_number()
        if number is None and titled:
            self.words = before
        return number

    def amount(self) -> int | None:
        """Reads an amount of money, in figures or in words."""
        amount = self.accept_numbered("(?:money)?")
        amount = self._spelt_number() if amount is None else amount
        if amount is None:
            return 1 if self.accept_loosely("dollar", "buck") else None  # after `a`
        self.accept_loosely(*DOLLARS)
        return amount

    def count(self) -> int | None:
        """Reads a number of HP, in figures or in words."""
        count = self.accept_numbered("")
        count = self._spelt_number() if count is None else count
        self.accept_loosely("points", "point", "happiness points", "happiness")
        return count

    def _spelt_number(self) -> int | None:
        number, length = (not self.site_ahead() and leading_number(self.words)) or (None, 0)
        self._take(length)
        return number

    def numbers(self) -> tuple[int, ...]:
        self.accept_loosely("cards")
        return tuple(iter(self.number, None))

    def building_type(self) -> BuildingType | None:
        for kind, others in OTHER_TYPE_WORDS.items():
            if self.accept(kind, kind[0]) or self.accept_loosely(*others):
                self.accept_loosely("building", "tile", "centre", "center")
                return kind
        return None

    @property
    def done(self) -> bool:
        self._skip_fillers()
        return not self.words

    def place(self) -> Location | None:
        self._skip_fillers()
        lead, before = self._lead, list(self.words)
        if not self.site_ahead() and before[:1] != ["card"] and (n := self.number()) is not None:
            self.words.insert(0, str(n))
        elif self.words[:1] == ["parcel"] and not self.site_ahead():
            del self.words[0]
        if not self.words or (self.words[0].isdecimal() and self.words[1:2] == ["hp"]):
            self.words = before
            return None
        if ahead := self.site_ahead():
            self._take(ahead[1])
            return Location(ahead[0], None, lead)
        if self.words[0].isdecimal():
            why = f"This board has no Parcel {quote(self.words[0])}."
            raise Refusal(Rule.NO_SUCH_PLACE, why, "Each Parcel shows its number.")
        if (space := grid_reference(self.words[0])) is None:
            return None
        if space not in self.board.terrain:
            corner = space_at(self.board.columns - 1, self.board.rows - 1)
            why = f"This board has no space {space}."
            raise Refusal(Rule.NO_SUCH_PLACE, why, f"Its spaces go from A1 to {corner}.")
        self._take(1)
        return Location(self.board.site_at.get(space), space, lead)

    def site(self) -> SiteId | None:
        place = self.site_place()
        return place.site if place else None

    def site_place(self) -> Location | None:
        """Reads a place, and refuses one that is on no site."""
        place = self.place()
        if place and place.site is None:
            why = f"No building or Parcel covers {place.space}."
            raise Refusal(Rule.NO_SUCH_PLACE, why, "Give a building's name or a Parcel's number.")
        return place

    def possible_names(self) -> list[str]:
        """The next few words, in each run that could be a whole name, the longest first."""
        names = []
        for length in range(min(len(self.words), _MAX_GUESS_LENGTH), 0, -1):
            rest = self.copy()
            del rest.words[:length]
            ends = not rest.words or rest.words[0] in KEYWORDS | EVERY_FILLER
            if ends or not rest.words[0].isalpha() or rest.site_ahead():
                names.append(" ".join(self.words[:length]))
        return names

    def _take(self, count: int) -> None:
        if count:
            del self.words[:count]
            self._lead = ""

    def _begins_long_name(self) -> bool:
        """Whether the next word begins a site's longer name, as in `leisure-centre`."""
        ahead = self.site_ahead()
        return ahead is not None and ahead[1] > 1

    def site_ahead(self) -> tuple[SiteId, int] | None:
        for length in range(min(_MAX_NAME_LENGTH, len(self.words)), 0, -1):
            run = self.words[:length]
            numbers_run_together = length > 1 and run[0].isdecimal()
            if not numbers_run_together and (site := self.board.site_names.find("".join(run))):
                return site, length
        return None

    def _skip_fillers(self) -> None:
        while self.words and self.words[0] in EVERY_FILLER and not self.site_ahead():
            self._lead = _LEADS_TO_PLACE.get(self.words.pop(0), self._lead)
