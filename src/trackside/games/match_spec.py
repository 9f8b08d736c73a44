"""A match in a form that can be sent to a worker process."""

from dataclasses import dataclass, field
from functools import lru_cache

from trackside.games.catalog import Catalog
from trackside.games.game import Match

_CATALOG = Catalog()


@dataclass(frozen=True, slots=True)
class MatchSpec:
    map_source: str = field(repr=False)
    players: int
    options: tuple[tuple[str, int | bool], ...]

    @classmethod
    def of(cls, match: Match) -> "MatchSpec":
        return cls(match.map.source, len(match.names), tuple(match.options.items()))

    @property
    def match(self) -> Match:
        """The match, without names. Each process caches it, with its computers' tables."""
        return _match(self)


@lru_cache(maxsize=32)
def _match(recipe: MatchSpec) -> Match:
    return _CATALOG.from_source(recipe.map_source).match(recipe.players, dict(recipe.options))
