"""Pictures in a fixed palette, built by stamping ready-made sprites on a copy of a base."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from zlib_ng import zlib_ng

from trackside.renderer import png
from trackside.renderer.palette import OPACITY_STEPS, Colour, Palette, Pixels

_BAND = 128  # rows


class _Packed:
    """Keeps a sprite's paint compressed, and without its low byte, as thousands are cached."""

    def __get__(self, sprite: "Sprite | None", owner: type) -> NDArray[np.uint32]:
        if sprite is None:
            raise AttributeError("paint")  # tells `dataclass` that the field has no default
        return np.left_shift(sprite.unpacked(), 8, dtype=np.uint32)

    def __set__(self, sprite: "Sprite", paint: NDArray[np.uint32]) -> None:
        packed = zlib_ng.compress((paint >> 8).astype(np.uint16).tobytes(), 3)
        vars(sprite).update(paint=packed, shape=paint.shape)


@dataclass(frozen=True, eq=False)
class Sprite:
    """A small, partly transparent image, with its offset from the point where it is stamped."""

    left: int
    top: int
    paint: _Packed = _Packed()  # for each pixel, its row in `Palette.mixes`

    @property
    def size(self) -> tuple[int, int]:
        height, width = vars(self)["shape"]
        return width, height

    def unpacked(self) -> NDArray[np.uint16]:
        """The paint without its low byte."""
        width, height = self.size
        content = zlib_ng.decompress(vars(self)["paint"], bufsize=2 * width * height + 1)
        return np.frombuffer(content, np.uint16).reshape(height, width)

    @classmethod
    def of(cls, image: Image.Image, left: int, top: int, palette: Palette) -> "Sprite":
        box = image.getbbox() or (0, 0, 1, 1)
        rgba = np.asarray(image.crop(box))
        opacity = (rgba[..., 3].astype(np.uint32) * OPACITY_STEPS + 127) // 255
        paint = opacity << 16 | palette.match(rgba[..., :3]).astype(np.uint32) << 8
        return cls(left + box[0], top + box[1], paint.astype(np.uint32))


class _Stencil(NamedTuple):
    """A sprite ready for stamping. Only its edges need mixing, and they are few of its pixels."""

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


@lru_cache(maxsize=1024)  # of about 12 KB each
def _stencil(sprite: Sprite) -> _Stencil:
    paint = sprite.unpacked()
    sheer = paint < OPACITY_STEPS << 8
    kept = np.negative(sheer.view(np.uint8))
    edges = np.flatnonzero(sheer & (paint >= 1 << 8))
    edge_paint = np.left_shift(paint.take(edges), 8, dtype=np.intp)
    return _Stencil(kept, paint.astype(np.uint8) & ~kept, edges, edge_paint)


def clear_stencils() -> None:
    """Frees some 15 MB, in a process that would rather be small than quick."""
    _stencil.cache_clear()


@dataclass(frozen=True, eq=False)
class IndexedImage:
    """An image whose pixels are entries of a palette."""

    pixels: Pixels
    palette: Palette

    @classmethod
    def of(cls, image: Image.Image, palette: Palette) -> "IndexedImage":
        pixels = np.empty((image.height, image.width), np.uint8)
        for top in range(0, image.height, _BAND):  # at once, it would take four copies
            band = image.crop((0, top, image.width, min(image.height, top + _BAND)))
            pixels[top : top + _BAND] = palette.match(np.asarray(band))
        return cls(pixels, palette)

    @classmethod
    def blank(cls, size: tuple[int, int], colour: Colour, palette: Palette) -> "IndexedImage":
        entry = palette.colours.index(colour)
        return cls(np.full((size[1], size[0]), entry, dtype=np.uint8), palette)

    @property
    def size(self) -> tuple[int, int]:
        return self.pixels.shape[1], self.pixels.shape[0]

    def paste(self, other: "IndexedImage", left: int, top: int) -> None:
        self.pixels[top : top + other.size[1], left : left + other.size[0]] = other.pixels

    def copy(self) -> "IndexedImage":
        return IndexedImage(self.pixels.copy(), self.palette)

    def stamp(self, sprite: Sprite, at: tuple[float, float]) -> None:
        left, top = round(at[0]) + sprite.left, round(at[1]) + sprite.top
        height, width = size = vars(sprite)["shape"]
        right, bottom = left + width, top + height
        if right <= 0 or bottom <= 0:
            return
        ground = self.pixels[top if top > 0 else 0 : bottom, left if left > 0 else 0 : right]
        if ground.shape == size:
            ground[:] = _stencil(sprite).over(ground, self.palette)
        elif ground.size:
            x, y, padded = max(0, -left), max(0, -top), np.zeros(size, np.uint8)
            shown = np.s_[y : y + ground.shape[0], x : x + ground.shape[1]]
            padded[shown] = ground
            ground[:] = _stencil(sprite).over(padded, self.palette)[shown]

    def png(self) -> bytes:
        return png.encode(self.pixels, self.palette)
