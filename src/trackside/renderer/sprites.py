"""The sprites that every game uses (text, player tokens and panels), and rounding of masks."""

from functools import lru_cache

import numpy as np
from PIL import Image, ImageFilter

from trackside.renderer.canvas import Canvas, box_around
from trackside.renderer.fonts import Face, text_width
from trackside.renderer.indexed_image import Sprite
from trackside.renderer.palette import HINT, INK, PAPER, WHITE, Colour, Palette, ink_on


@lru_cache(maxsize=2048)
def text_sprite(
    palette: Palette, text: str, size: int, colour: Colour, anchor: str, face: Face = Face.TEXT
) -> Sprite:
    width = text_width(text, size, face)
    left, reach = -width * "lmr".index(anchor[0]) / 2, 1.3 * size
    canvas = Canvas((left - size / 2, -reach, left + width + size / 2, reach), scale=1)
    canvas.text((0.5, 0.5), text, size, colour, anchor=anchor, face=face)
    return canvas.sprite(palette)


@lru_cache(maxsize=512)
def token(palette: Palette, colour: Colour, letter: str, radius: int) -> Sprite:
    return draw_token(colour, letter, radius).sprite(palette)


def draw_token(colour: Colour, letter: str, radius: int) -> Canvas:
    """A player's disc, with their letter."""
    canvas = Canvas(box_around((0, 0), radius + 4, radius + 4))
    for paint, extra in ((PAPER, 2), (INK, 0), (colour, -2.5)):
        canvas.disc((0, 0), radius + extra, paint)
    canvas.text((0, radius / 14), letter, round(radius * 1.4), ink_on(colour))
    return canvas


@lru_cache(maxsize=128)
def badge(palette: Palette, number: int, size: int, previewed: bool) -> Sprite:
    """A proposal's number, in type of this size. It is filled if previewed, and else hollow."""
    radius = size * 0.7
    canvas = Canvas(box_around((0, 0), radius * 1.2, radius * 1.2))
    for paint, share in ((WHITE, 1.12), (HINT, 1), (HINT if previewed else WHITE, 0.82)):
        canvas.disc((0, 0), radius * share, paint)
    canvas.text((0, size / 20), str(number), size, WHITE if previewed else HINT)
    return canvas.sprite(palette)


@lru_cache(maxsize=64)
def plate(palette: Palette, width: int, height: int, colour: Colour) -> Sprite:
    """A rounded panel. Its origin is its top left corner."""
    canvas = Canvas((0, 0, width, height), scale=2)
    canvas.rectangle((0, 0, width, height), colour, 14)
    return canvas.sprite(palette)


def contour(mask: Image.Image, blur: float, level: int) -> Image.Image:
    """The mask rounded off: grown if the level is under 128, shrunk if over.

    Only a fine contour gets a half-tone edge. Smoothing faint edges would just fatten the file.
    """
    fringe = 22 if blur < 2 else 0
    tones = [0 if v <= level - fringe else 255 if v > level + fringe else 128 for v in range(256)]
    return mask.filter(ImageFilter.GaussianBlur(blur)).point(tones)


class PackedMask:
    """A mask with no half-tones, such as a coarse contour, in an eighth of the memory."""

    def __init__(self, mask: Image.Image) -> None:
        self._bits = np.packbits(np.asarray(mask), axis=1)

    def under(self, top: int, strip: Image.Image) -> Image.Image:
        """The part for a strip of the picture that begins at that row."""
        return Image.frombytes("1", strip.size, self._bits[top : top + strip.height].tobytes())
