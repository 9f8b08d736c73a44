"""One catalog for all tests: drawing caches by board, so a second would paint each map again."""

from functools import cache

from trackside.games.catalog import Catalog

shipped = cache(Catalog.load)


def in_edition(map_id, edition):
    return shipped().in_edition(shipped().find(map_id), edition)


def reuse_shipped(monkeypatch):
    """Makes every catalog that is loaded hold the same boards for the shipped maps."""
    boards, read = {each.source: each for each in shipped().maps}, Catalog._from_source
    monkeypatch.setattr(
        Catalog, "_from_source", lambda catalog, source: boards.get(source) or read(catalog, source)
    )
