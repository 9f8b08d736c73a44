"""Shared colours, and the fixed palette that saves quantising a picture after each turn."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Colour = tuple[int, int, int]
Pixels = NDArray[np.uint8]

OPACITY_STEPS = 4
INK: Colour = (38, 34, 40)
PAPER: Colour = (250, 243, 222)
WHITE: Colour = (255, 255, 255)
GOLD: Colour = (234, 194, 102)
PANEL: Colour = (34, 54, 66)
HINT: Colour = (206, 22, 134)  # marks what only one player sees


def blend(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def ink_on(ground: Colour) -> Colour:
    """Returns the text colour, dark or white, that reads better on a background."""
    return INK if 0.3 * ground[0] + 0.59 * ground[1] + 0.11 * ground[2] > 130 else WHITE


class Palette:
    def __init__(self, ramps: Iterable[tuple[Colour, Colour, int]]) -> None:
        """Takes ramps: two colours that meet in the picture, and the number of steps between."""
        self.colours = tuple(
            dict.fromkeys(
                blend(one, other, step / steps)
                for one, other, steps in ramps
                for step in range(steps + 1)
            )
        )
        if len(self.colours) > 256:
            raise ValueError(f"A palette holds 256 colours, not {len(self.colours)}.")
        self.entries = {colour: entry for entry, colour in enumerate(self.colours)}
        self.channels = bytes(channel for colour in self.colours for channel in colour)

    @cached_property
    def _nearest(self) -> Pixels:
        """The entry for each colour, at six bits a channel."""
        levels = np.arange(2, 256, 4, dtype=np.uint8)
        cube = np.stack(np.meshgrid(levels, levels, levels, indexing="ij"), axis=-1)
        swatch = Image.new("P", (1, 1))
        swatch.putpalette(self.channels)
        matched = Image.fromarray(cube.reshape(512, 512, 3)).quantize(
            palette=swatch, dither=Image.Dither.NONE
        )
        return np.asarray(matched).ravel()

    def match(self, rgb: Pixels) -> Pixels:
        places = np.zeros(rgb.shape[:-1], np.intp)
        for channel in range(3):
            places <<= 6
            places |= rgb[..., channel] >> 2
        matched: Pixels = self._nearest.take(places)
        return matched

    @cached_property
    def mixes(self) -> Pixels:
        """The table of one entry laid over another, at `opacity << 16 | top << 8 | ground`."""
        entries = np.zeros((256, 3))
        entries[: len(self.colours)] = self.colours
        shares = np.linspace(0, 1, OPACITY_STEPS + 1)
        mixed = (share * entries[:, None] + (1 - share) * entries for share in shares)
        return np.array([self.match(each.round().astype(np.uint8)) for each in mixed]).ravel()
