"""Where a city's name could stand and in what wording, before anything around it is considered."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trackside.engine.trans_america.model.board import City
from trackside.renderer.canvas import Box, box_around
from trackside.renderer.fonts import drawable, shortened, text_width
from trackside.renderer.trans_america.layout import LABEL_SIZE, ROW, STEP, Layout

Boxes = NDArray[np.float32]

CITY_RADIUS = 29
SIZES = (LABEL_SIZE, 28, 24, 20, 16)
_PADDING = 7
_SLIDES = (0, 0.25, -0.25, 0.5, -0.5, 0.75, -0.75, 1, -1)

# What a place costs a name.
_TWO_LINES = 3
_SIZE_SMALLER = 30
_NOT_LARGE = 130
CUT_SHORT = 390
_A_ROW_AWAY = 2_500  # for a name that must be large, and is hemmed in


class Candidates(NamedTuple):
    wordings: list[tuple[str, int]]  # each a text and its size
    worded: NDArray[np.intp]  # for each place, as are the rest: the number of its wording
    boxes: Boxes
    costs: NDArray[np.float64]


class _Offset(NamedTuple):
    """A place in terms that hold for any name."""

    cost: float
    side: int = 0  # 1 to the city's right, -1 to its left
    way: int = 0  # 1 under the city, -1 over it
    slide: float = 0  # to the right, as a share of half the name's width
    inset: int = 0  # pixels of that half which do not count
    away: int = 0  # further pixels under or over


def candidates_for(layout: Layout, city: City, largest: int) -> Candidates:
    name, (short, slot) = _text_of(city), slot_of(layout, city)
    texts = [*dict.fromkeys((name, in_two_lines(name)))]
    kinds, worded, (costs, side, way, slide, inset, away) = _offsets(largest, len(texts))
    wordings = [(texts[wrapped], size) for wrapped, size in kinds]
    width, height = np.array([half_extent(*each) for each in wordings])[worded].T
    x, y = layout.at[city.at]
    xs = x + side * (CITY_RADIUS + 3 + width) + (slide * (width - inset)).round()
    ys = y + way * (CITY_RADIUS + height + away)
    boxes = np.array([xs - width, ys - height, xs + width, ys + height]).T
    return Candidates(
        [*wordings, (short, SIZES[-1])],
        np.append(worded, len(wordings)),
        np.concatenate([boxes, [slot]], dtype=np.float32),
        np.append(costs, CUT_SHORT),
    )


@lru_cache(maxsize=32)
def _offsets(
    largest: int, texts: int
) -> tuple[list[tuple[int, int]], NDArray[np.intp], NDArray[np.float64]]:
    """The kinds of wording (wrapped or not, and a size), each place's kind, and its `_Offset`."""
    prices = {size: _SIZE_SMALLER * shrunk for shrunk, size in enumerate(SIZES)}
    if largest > LABEL_SIZE:
        prices = {size: price + _NOT_LARGE + _SIZE_SMALLER for size, price in prices.items()}
        prices |= {(largest + LABEL_SIZE) // 2: _NOT_LARGE, largest: 0}
    kinds = [(wrapped, size) for size in prices for wrapped in range(texts)]
    worded, offsets = list[int](), list[_Offset]()
    for number, (wrapped, size) in enumerate(kinds):
        price = prices[size] + _TWO_LINES * wrapped
        offsets += (_Offset(price, side=side) for side in (1, -1))
        for slide in _SLIDES if not wrapped or size > LABEL_SIZE else (0,):
            for cost, way in ((1, 1), (2, -1)):
                offsets.append(
                    _Offset(price + cost + 16 * abs(slide), way=way, slide=slide, inset=4)
                )
        for slide in (0, 0.6, -0.6) if size == largest else ():
            for way in (1, -1):
                offsets.append(_Offset(price + _A_ROW_AWAY, way=way, slide=slide, away=ROW))
        worded += [number] * (len(offsets) - len(worded))
    return kinds, np.array(worded), np.array(offsets).T


def half_extent(text: str, size: int) -> tuple[int, int]:
    """Half the width and half the height of a label, which may have two lines."""
    rows = text.splitlines()
    width = max(text_width(row, size) for row in rows)
    return round(width / 2) + _PADDING, len(rows) * size // 2 + 1


def in_two_lines(text: str) -> str:
    """Breaks a text at the space nearest its middle, if it has one."""
    spaces = [at for at, character in enumerate(text) if character == " "]
    middle = min(spaces, key=lambda at: abs(2 * at + 1 - len(text)), default=None)
    return text if middle is None else f"{text[:middle]}\n{text[middle + 1 :]}"


def slot_of(layout: Layout, city: City) -> tuple[str, Box]:
    """Returns a name cut to fit just under its city, and that box, which meets no other's."""
    size, (x, y) = SIZES[-1], layout.at[city.at]
    text = shortened(_text_of(city), size, STEP - 2 * _PADDING - 2)
    half_width, half_height = half_extent(text, size)
    return text, box_around((x, y + CITY_RADIUS + half_height), half_width, half_height)


def _text_of(city: City) -> str:
    return drawable(city.name) or city.at
