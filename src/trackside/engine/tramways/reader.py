"""A typed move as words, and reading places, numbers and cards off the front of them."""

import re
from dataclasses import dataclass

from trackside.engine.refusal import Refusal, quote
from trackside.engine.tramways.board import Board, SiteId
from trackside.engine.tramways.cards import BUILDING_TYPES, BuildingType
from trackside.engine.tramways.grid import Space, space_at, space_named
from trackside.engine.tramways.rule import Rule
from trackside.engine.words import fold

FILLERS = frozenset(
    ("to", "from", "via", "by", "and", "then", "on", "at", "the", "a", "of", "for", "hp")
)
KEYWORDS = FILLERS | {
    *("with", "using", "lose", "discard", "toward", "towards", "boat", "own", "seat"),
    *("buy", "pick", "take", "cash", "money", "card", "parcel", "link", "building"),
    *BUILDING_TYPES,
}
_WORD = re.compile(r"[^\W_]+")
_REWRITES = (
    (re.compile(r"\$\s*(\d)"), r"money\1"),
    (re.compile(r"\b(seat|rail)\s+(\d)\b(?!\s*:)"), r"\1\2"),
    (re.compile(r"\b(pick|bid|buy)(?=\d)"), r"\1 "),
)
_LONGEST_NAME = 12  # in words


@dataclass(frozen=True, slots=True)
class Place:
    """A site, a space outside any, or one space of a site."""

    site: SiteId | None
    space: Space | None


class Reader:
    def __init__(self, board: Board, text: str) -> None:
        text = fold(text)
        for pattern, replacement in _REWRITES:
            text = pattern.sub(replacement, text)
        self.board = board
        self.words: list[str] = _WORD.findall(text)

    def accept(self, *words: str) -> bool:
        self._skip_fillers()
        found = bool(self.words) and self.words[0] in words and not self._begins_long_name()
        del self.words[:found]
        return found

    def accept_numbered(self, prefix: str) -> int | None:
        self._skip_fillers()
        match = re.fullmatch(prefix + r"([0-9]{1,4})", self.words[0]) if self.words else None
        del self.words[: bool(match)]
        return int(match[1]) if match else None

    def number(self) -> int | None:
        self.accept("card", "parcel")
        return self.accept_numbered("")

    def numbers(self) -> tuple[int, ...]:
        return tuple(iter(self.number, None))

    def building_type(self) -> BuildingType | None:
        return next((kind for kind in BUILDING_TYPES if self.accept(kind, kind[0])), None)

    @property
    def done(self) -> bool:
        self._skip_fillers()
        return not self.words

    def place(self) -> Place | None:
        self._skip_fillers()
        if self.words[:1] == ["parcel"] and not self._site_ahead():
            del self.words[0]
        if ahead := self._site_ahead():
            del self.words[: ahead[1]]
            return Place(ahead[0], None)
        if not self.words:
            return None
        if self.words[0].isdecimal():
            why = f"This board has no Parcel {quote(self.words[0])}."
            raise Refusal(Rule.NO_SUCH_PLACE, why, "Each Parcel shows its number.")
        if (space := space_named(self.words[0])) is None:
            return None
        if space not in self.board.terrain:
            corner = space_at(self.board.columns - 1, self.board.rows - 1)
            why = f"This board has no space {space}."
            raise Refusal(Rule.NO_SUCH_PLACE, why, f"Its spaces go from A1 to {corner}.")
        del self.words[0]
        return Place(self.board.site_at.get(space), space)

    def site(self) -> SiteId | None:
        place = self.place()
        if place and place.site is None:
            why = f"No building or Parcel covers {place.space}."
            raise Refusal(Rule.NO_SUCH_PLACE, why, "Give a building's name or a Parcel's number.")
        return place.site if place else None

    def _begins_long_name(self) -> bool:
        """As the first words of `leisure-centre` and `L'Étoile` do."""
        ahead = self._site_ahead()
        return ahead is not None and ahead[1] > 1

    def _site_ahead(self) -> tuple[SiteId, int] | None:
        for length in range(min(_LONGEST_NAME, len(self.words)), 0, -1):
            run = self.words[:length]
            numbers_run_together = length > 1 and run[0].isdecimal()
            if not numbers_run_together and (site := self.board.site_names.find("".join(run))):
                return site, length
        return None

    def _skip_fillers(self) -> None:
        while self.words and self.words[0] in FILLERS and not self._site_ahead():
            del self.words[0]
