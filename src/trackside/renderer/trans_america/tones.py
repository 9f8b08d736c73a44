"""Reduces sprites to a few tones, for smaller files.

Left alone, a smoothed edge takes whichever of the palette's colours is nearest, and lettering ends
up in dozens. Two tones between ink and ground look the same, and make a far smaller file.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from trackside.renderer.canvas import Canvas
from trackside.renderer.indexed_image import Sprite, paint_of
from trackside.renderer.palette import OPACITY_STEPS, Colour, blend
from trackside.renderer.stencil import SpritePaint
from trackside.renderer.trans_america.colours import PALETTE

_STEPS = 3


def _between(inks: Iterable[Colour]) -> list[Colour]:
    return [blend(*pair, step / _STEPS) for pair in pairwise(inks) for step in range(_STEPS + 1)]


@lru_cache(maxsize=128)
def nearest_of(*allowed: Colour) -> NDArray[np.uint8]:
    """For each entry of the palette, the entry of the closest allowed colour."""
    entries, wanted = np.array(PALETTE.colours), np.array(allowed)
    tones = ((wanted[:, None] - entries) ** 2).sum(axis=2).argmin(axis=1)
    closest = ((entries[:, None] - entries[tones]) ** 2).sum(axis=2).argmin(axis=1)
    table: NDArray[np.uint8] = tones[closest].astype(np.uint8)
    return table


def toned(pen: Canvas, *inks: Colour) -> Sprite:
    """Returns a drawing as a sprite in tones of `inks`. List colours that meet side by side."""
    left, top, paint = paint_of(pen.image(), PALETTE)
    return Sprite(pen.corner[0] + left, pen.corner[1] + top, _toning(inks).take(paint >> 8))


@lru_cache(maxsize=128)
def _toning(inks: tuple[Colour, ...]) -> SpritePaint:
    """For each paint, without its low byte, the paint in tones of `inks`."""
    entry = np.resize(nearest_of(*_between(inks)), 256).astype(np.uint32)
    half = OPACITY_STEPS // 2
    opacity = np.arange(OPACITY_STEPS + 1)[:, None]
    opacity = np.where(opacity > half, OPACITY_STEPS, np.where(opacity == half, half, 0))
    return (opacity << 16 | entry << 8).astype(np.uint32).ravel()
