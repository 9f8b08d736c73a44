"""A sprite's paint in a form that is quick to stamp and in a small one, and a cache of stamps."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from cramjam import lz4
from numpy.typing import NDArray
from xxhash import xxh3_128_digest

from trackside.renderer.palette import OPACITY_STEPS, Palette, Pixels

SpritePaint = NDArray[np.uint32]  # for each pixel, its row in `Palette.mixes`
_SOLID, _FAINTEST = OPACITY_STEPS << 16, 1 << 16
_LARGE_BYTES = 16_000


class Stencil(NamedTuple):
    """Only a sprite's edges need mixing with the ground, and they are few of its pixels."""

    kept: Pixels  # 0 where it is solid, and else 255
    solid: Pixels  # its entries where it is solid, and else 0
    edges: NDArray[np.intp]  # counted row by row
    edge_paint: NDArray[np.intp]

    def over(self, ground: Pixels, palette: Palette) -> Pixels:
        pixels = ground.copy()  # numpy is far quicker on rows that follow each other in memory
        pixels &= self.kept
        pixels |= self.solid
        flat = pixels.ravel()
        flat[self.edges] = palette.mixes[self.edge_paint | flat[self.edges]]
        return pixels

    def paint(self) -> SpritePaint:
        paint = np.where(self.kept, 0, _SOLID | self.solid.astype(np.uint32) << 8).astype(np.uint32)
        paint.put(self.edges, self.edge_paint)
        return paint


class PackedStencil:
    """A compressed stencil, as thousands of sprites are cached."""

    __slots__ = "_content", "_edges", "shape"

    def __init__(self, paint: SpritePaint) -> None:
        sheer = paint < _SOLID
        edges = np.flatnonzero(sheer & (paint >= _FAINTEST))
        kept = np.negative(sheer.view(np.uint8))
        solid = (paint >> 8).astype(np.uint8) & ~kept
        parts = edges.astype(np.uint32), (paint.take(edges) >> 8).astype(np.uint16), kept, solid
        self._content = bytes(lz4.compress_block(b"".join(part.tobytes() for part in parts)))
        self._edges, self.shape = len(edges), paint.shape

    def unpacked(self) -> Stencil:
        content = memoryview(lz4.decompress_block(self._content))
        edges = np.ndarray(self._edges, np.uint32, content)
        paint = np.ndarray(self._edges, np.uint16, content, edges.nbytes)
        layers = np.ndarray((2, *self.shape), np.uint8, content, edges.nbytes + paint.nbytes)
        return Stencil(layers[0], layers[1], edges.astype(np.intp), paint.astype(np.intp) << 8)


def stamped(packed: PackedStencil, ground: Pixels, palette: Palette) -> Pixels:
    """The ground with a stencil over it. It is cached, so do not change it.

    Most stamps have been made on the same ground before, in an earlier picture.
    """
    outcomes = _large_outcomes if ground.size > _LARGE_BYTES else _outcomes
    known = outcomes(packed, xxh3_128_digest(ground.tobytes()), palette)
    if not known:
        known.append(packed.unpacked().over(ground, palette))
    return known[0]


def _empty_outcome(packed: PackedStencil, ground_hash: bytes, palette: Palette) -> list[Pixels]:
    """A place for a stamp's outcome. An array cannot be a key, and `cachetools` is too slow."""
    return []


_outcomes = lru_cache(maxsize=1536)(_empty_outcome)  # of about 4 KB each
_large_outcomes = lru_cache(maxsize=32)(_empty_outcome)


def clear_stamps() -> None:
    """Empties the cache, for a process that would rather be small than quick."""
    _outcomes.cache_clear()
    _large_outcomes.cache_clear()
