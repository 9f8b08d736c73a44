"""A sprite's paint in the form that is quickest to stamp, and in a small one to keep."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray

from trackside.renderer.palette import OPACITY_STEPS, Palette, Pixels

SpritePaint = NDArray[np.uint32]  # for each pixel, its row in `Palette.mixes`
_SOLID, _FAINTEST = OPACITY_STEPS << 16, 1 << 16


class Stencil(NamedTuple):
    """Only a sprite's edges need mixing with the ground, and they are few of its pixels."""

    kept: Pixels  # 0 where it is solid, and else 255
    solid: Pixels  # its entries where it is solid, and else 0
    edges: NDArray[np.intp]  # counted row by row
    edge_paint: NDArray[np.intp]

    def over(self, ground: Pixels, palette: Palette) -> Pixels:
        stamped = ground.copy()  # numpy is far quicker on rows that follow each other in memory
        stamped &= self.kept
        stamped |= self.solid
        flat = stamped.ravel()
        flat[self.edges] = palette.mixes[self.edge_paint | flat[self.edges]]
        return stamped

    def paint(self) -> SpritePaint:
        paint = np.where(self.kept, 0, _SOLID | self.solid.astype(np.uint32) << 8).astype(np.uint32)
        paint.put(self.edges, self.edge_paint)
        return paint


class PackedStencil:
    """A compressed stencil, as thousands of sprites are cached."""

    __slots__ = "content", "shape"

    def __init__(self, paint: SpritePaint) -> None:
        sheer = paint < _SOLID
        edges = np.flatnonzero(sheer & (paint >= _FAINTEST))
        solid = (paint >> 8).astype(np.uint8) * ~sheer
        parts = solid, np.packbits(sheer), np.array([edges, paint.take(edges)], np.uint32)
        self.content = isal_zlib.compress(b"".join(part.tobytes() for part in parts))
        self.shape = paint.shape

    def unpacked(self) -> Stencil:
        size = self.shape[0] * self.shape[1]
        content = np.frombuffer(isal_zlib.decompress(self.content, bufsize=2 * size), np.uint8)
        tail = size + (size + 7) // 8
        kept = np.negative(np.unpackbits(content[size:tail], count=size)).reshape(self.shape)
        edges, paint = content[tail:].view(np.uint32).astype(np.intp).reshape(2, -1)
        return Stencil(kept, content[:size].reshape(self.shape).copy(), edges, paint)


# Of about 14 KB each. A process that would rather be small than quick can clear it.
stencil_of = lru_cache(maxsize=768)(PackedStencil.unpacked)
