"""Pictures in a fixed palette, built by stamping ready-made sprites on a copy of a base."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from trackside.renderer import png
from trackside.renderer.palette import OPACITY_STEPS, Colour, Palette, Pixels


class _Packed:
    """Keeps a sprite's paint without its low byte, which is 0. Thousands of sprites are cached."""

    def __get__(self, sprite: "Sprite | None", owner: type) -> NDArray[np.uint32]:
        if sprite is None:
            raise AttributeError("paint")  # tells `dataclass` that the field has no default
        packed: NDArray[np.uint16] = vars(sprite)["paint"]
        return np.left_shift(packed, 8, dtype=np.uint32)

    def __set__(self, sprite: "Sprite", paint: NDArray[np.uint32]) -> None:
        vars(sprite)["paint"] = (paint >> 8).astype(np.uint16)


@dataclass(frozen=True, eq=False)
class Sprite:
    """A small, partly transparent image, with its offset from the point where it is stamped."""

    left: int
    top: int
    paint: _Packed = _Packed()  # for each pixel, its row in `Palette.mixes`

    @classmethod
    def of(cls, image: Image.Image, left: int, top: int, palette: Palette) -> "Sprite":
        box = image.getbbox() or (0, 0, 1, 1)
        rgba = np.asarray(image.crop(box))
        opacity = (rgba[..., 3].astype(np.uint32) * OPACITY_STEPS + 127) // 255
        paint = opacity << 16 | palette.match(rgba[..., :3]).astype(np.uint32) << 8
        return cls(left + box[0], top + box[1], paint.astype(np.uint32))


@dataclass(frozen=True, eq=False)
class IndexedImage:
    """An image whose pixels are entries of a palette."""

    pixels: Pixels
    palette: Palette

    @classmethod
    def of(cls, image: Image.Image, palette: Palette) -> "IndexedImage":
        return cls(palette.match(np.asarray(image)), palette)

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
        paint = sprite.paint[max(0, -top) :, max(0, -left) :]
        left, top = max(0, left), max(0, top)
        ground = self.pixels[top : top + paint.shape[0], left : left + paint.shape[1]]
        ground[:] = self.palette.mixes.take(paint[: ground.shape[0], : ground.shape[1]] | ground)

    def png(self) -> bytes:
        return png.encode(self.pixels, self.palette)
