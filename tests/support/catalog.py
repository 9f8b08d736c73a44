"""One catalog for all tests: drawing caches by board, so a second would paint each map again."""

from functools import cache

from trackside.games.catalog import Catalog

shipped = cache(Catalog.load)
