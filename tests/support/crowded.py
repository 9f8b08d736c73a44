"""Maps at the stated limits, on which a search has the most to try."""

import json
from itertools import cycle, product
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase

FOLDER = Path(__file__).parents[1] / "fixtures" / "crowded"
_COLOURS = "blue", "green", "orange", "purple", "red", "yellow"
_WORDS = ["Town" + "".join(letters) for letters in product(ascii_lowercase, repeat=2)]


def plain():
    """Tramways with 64 sites on an open board, and hands full of Rail icons."""
    return json.loads((FOLDER / "map.json").read_text())


def record():
    """A game on `plain` that stops where its player has few tiles left and many Rail icons."""
    return json.loads((FOLDER / "record.json").read_text())


def with_a_mountain():
    """One dear space, so that a route's cost no longer says how many tiles it needs."""
    document = plain()
    document["terrain"][-1] = document["terrain"][-1][:-1] + "^"
    return document


def on_a_river():
    """Every site is a stop of the boat."""
    document = plain() | {"rules": {"passenger_per_space": True}}
    for row in (2, 7, 12, 17):
        document["terrain"][row - 1] = "|" * 26
    banks = product((1, 3, 6, 8, 11, 13, 16, 18), ascii_uppercase[1::3])
    for site, (row, column) in zip(document["sites"], banks, strict=False):
        site["spaces"] = [f"{column}{row}"]
    return document | {"river": [site["id"] for site in document["sites"]]}


def continent(names=_WORDS):
    """Trans America with 600 junctions, 120 cities and hands of six."""
    junctions = [f"{row}{column}" for row in ascii_uppercase[:20] for column in range(1, 31)]
    places = zip(names, cycle(_COLOURS), junctions[::5], strict=False)
    cities = [{"name": name, "color": colour, "at": at} for name, colour, at in places]
    return {"id": "continent", "hand": 6, "junctions": junctions, "cities": cities}
