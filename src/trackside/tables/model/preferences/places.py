"""Looking names up in the file of cities, regions and times that `scripts/make_places.py` makes."""

import gzip
import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files

FILE = files(__package__) / "data" / "places.tsv.gz"

_OTHER_NAME_DISCOUNT = 20  # a city's other names include old and foreign ones


@dataclass(frozen=True, slots=True)
class Place:
    """A city, a country, a state or a named time: one line of the file."""

    label: str
    kind: str  # city, region or time
    area: str  # where it is, as `ES` or `US-OR`
    people: int
    offsets: str  # through the year, for each zone; places with the same keep the same time
    zones: tuple[str, ...]  # one for each of its times
    keys: tuple[str, ...]  # of its main names

    def weight(self, key: str) -> int:
        """How likely it is to be what one of its names means."""
        return self.people if key in self.keys else self.people // _OTHER_NAME_DISCOUNT


class Places:
    """The file of places, the likeliest first. It is large: unpack it for one look-up only."""

    def __init__(self) -> None:
        self._text = gzip.decompress(FILE.read_bytes())

    def __iter__(self) -> Iterator[Place]:
        return map(_place, self._text.splitlines())

    def named(self, key: str) -> list[Place]:
        return sorted(self._holding(f"|{key}|"), key=lambda place: -place.weight(key))

    def beginning(self, key: str) -> Iterator[Place]:
        """The places with any name that begins so."""
        return self._holding(f"|{key}")

    def _holding(self, text: str) -> Iterator[Place]:
        for found in re.finditer(re.escape(text.encode()) + b".*", self._text):
            yield _place(self._text[self._text.rfind(b"\n", 0, found.start()) + 1 : found.end()])


def _place(line: bytes) -> Place:
    label, kind, area, people, offsets, zones, keys, _ = line.decode().split("\t")
    main = tuple(keys.strip("|").split("|"))
    return Place(label, kind, area, int(people), offsets, tuple(zones.split()), main)
