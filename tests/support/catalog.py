"""One catalog for all tests: drawing caches by board, so a second would paint each map again."""

from functools import cache

from trackside.games.catalog import Catalog

shipped = cache(Catalog.load)


def in_edition(map_id, edition):
    return shipped().in_edition(shipped().find(map_id), edition)


@cache
def every_edition():
    """Each shipped map by its id, and its earlier editions by names such as `paris-1`."""
    maps = {each.info.id: each for each in shipped().maps}
    earlier = ((name, n) for name, each in maps.items() for n in range(1, each.info.edition))
    return maps | {f"{name}-{edition}": in_edition(name, edition) for name, edition in earlier}


def reuse_shipped(monkeypatch):
    """Makes every catalog that is loaded hold the same boards for the shipped maps."""
    boards, read = {each.source: each for each in shipped().maps}, Catalog._from_source
    monkeypatch.setattr(
        Catalog, "_from_source", lambda catalog, source: boards.get(source) or read(catalog, source)
    )
