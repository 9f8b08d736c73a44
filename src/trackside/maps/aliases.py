"""Checks that a place's alias cannot be read as another place, or as part of a move."""

import re
from collections.abc import Collection, Iterator, Sequence

from trackside.engine.words import key_of

_GRID_REFERENCE = re.compile(r"[a-z][0-9]")


def alias_faults(
    places: Sequence[tuple[str, Sequence[str], Sequence[str]]], notation: Collection[str]
) -> Iterator[str]:
    """Yields a fault for each alias that could be read as something else.

    Each place is given as its title, its other own names (such as an id), and its aliases.
    """
    owners: dict[str, set[str]] = {}
    for title, names, aliases in places:
        for name in (title, *names, *aliases):
            owners.setdefault(key_of(name), set()).add(title)
    for title, _, aliases in places:
        for alias in aliases:
            key = key_of(alias)
            # Spaces do not count in a name, so `Elm Ash` would swallow a move from Elm to Ash.
            halves = ((key[:cut], key[cut:]) for cut in range(1, len(key)))
            swallows = any(
                tail in owners
                and (
                    head in notation or (head in owners and owners[head] | owners[tail] != {title})
                )
                for head, tail in halves
            )
            if others := sorted(owners[key] - {title}):
                yield f"{alias}, an alias of {title}, also names {others[0]}. Drop it."
            elif swallows or len(key) < 2 or key in notation or _GRID_REFERENCE.search(key):
                yield f"{alias}, an alias of {title}, would mean something else in a move. Drop it."
