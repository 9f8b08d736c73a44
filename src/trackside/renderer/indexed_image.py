"""Pictures in a fixed palette, built by stamping ready-made sprites on a copy of a base."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from PIL import Image

from trackside.renderer import png
from trackside.renderer.palette import OPACITY_STEPS, Colour, Palette, Pixels
from trackside.renderer.stencil import PackedStencil, SpritePaint, stamped

_BAND = 128  # rows


class _Packed:
    """Keeps a sprite's paint as a `PackedStencil`."""

    def __get__(self, sprite: "Sprite | None", owner: type) -> SpritePaint:
        if sprite is None:
            raise AttributeError("paint")  # tells `dataclass` that the field has no default
        return sprite.packed.unpacked().paint()

    def __set__(self, sprite: "Sprite", paint: SpritePaint) -> None:
        vars(sprite)["packed"] = PackedStencil(paint)


@dataclass(frozen=True, eq=False)
class Sprite:
    """A small, partly transparent image, with its offset from the point where it is stamped."""

    left: int
    top: int
    paint: _Packed = _Packed()
    packed: ClassVar[PackedStencil]  # each sprite's own, which is no argument of its constructor

    @property
    def size(self) -> tuple[int, int]:
        height, width = self.packed.shape
        return width, height

    @classmethod
    def of(cls, image: Image.Image, left: int, top: int, palette: Palette) -> "Sprite":
        x, y, paint = paint_of(image, palette)
        return cls(left + x, top + y, paint)


def paint_of(image: Image.Image, palette: Palette) -> tuple[int, int, SpritePaint]:
    """The part of an RGBA image that shows: its left, its top and its paint."""
    box = image.getbbox() or (0, 0, 1, 1)
    rgba = np.asarray(image.crop(box))
    opacity = (rgba[..., 3].astype(np.uint32) * OPACITY_STEPS + 127) // 255
    paint = opacity << 16 | palette.match(rgba[..., :3]).astype(np.uint32) << 8
    return box[0], box[1], paint.astype(np.uint32, copy=False)


@dataclass(frozen=True, eq=False)
class IndexedImage:
    """An image whose pixels are entries of a palette."""

    pixels: Pixels
    palette: Palette
    origin: tuple[int, int] = (0, 0)  # if it is a part of a larger one, in whose pixels it is drawn

    @classmethod
    def of(cls, image: Image.Image, palette: Palette) -> "IndexedImage":
        pixels = np.empty((image.height, image.width), np.uint8)
        for top in range(0, image.height, _BAND):  # at once, it would take four copies
            band = image.crop((0, top, image.width, min(image.height, top + _BAND)))
            pixels[top : top + _BAND] = palette.match(np.asarray(band))
        return cls(pixels, palette)

    @classmethod
    def blank(cls, size: tuple[int, int], colour: Colour, palette: Palette) -> "IndexedImage":
        return cls(np.full((size[1], size[0]), palette.entries[colour], dtype=np.uint8), palette)

    @property
    def size(self) -> tuple[int, int]:
        return self.pixels.shape[1], self.pixels.shape[0]

    def paste(self, other: "IndexedImage", left: int, top: int) -> None:
        self.pixels[top : top + other.size[1], left : left + other.size[0]] = other.pixels

    def fill_from(self, whole: "IndexedImage", box: Sequence[int] | None = None) -> None:
        """Takes the pixels of the image that this is a part of: all, or those within a box."""
        (x, y), (width, height) = self.origin, self.size
        left, top, right, bottom = box or (0, 0, *whole.size)
        left, top = max(left, x), max(top, y)
        right, bottom = min(right, x + width), min(bottom, y + height)
        if left < right and top < bottom:
            part = whole.pixels[top:bottom, left:right]
            self.pixels[top - y : bottom - y, left - x : right - x] = part

    def copy(self) -> "IndexedImage":
        return IndexedImage(self.pixels.copy(), self.palette, self.origin)

    def stamp(self, sprite: Sprite, at: tuple[float, float]) -> None:
        x, y = self.origin
        left, top = round(at[0]) + sprite.left - x, round(at[1]) + sprite.top - y
        height, width = size = sprite.packed.shape
        right, bottom = left + width, top + height
        if right <= 0 or bottom <= 0:
            return
        ground = self.pixels[top if top > 0 else 0 : bottom, left if left > 0 else 0 : right]
        if ground.shape == size:
            ground[...] = stamped(sprite.packed, ground, self.palette)
        elif ground.size:
            x, y, padded = max(0, -left), max(0, -top), np.zeros(size, np.uint8)
            shown = np.s_[y : y + ground.shape[0], x : x + ground.shape[1]]
            padded[shown] = ground
            ground[...] = stamped(sprite.packed, padded, self.palette)[shown]

    def png(self) -> bytes:
        return png.encode(self.pixels, self.palette)
