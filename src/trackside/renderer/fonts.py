"""The shipped fonts, which letters they have, and fitting text to a width.

Text is measured and written from cached letters, set side by side, as FreeType would load and
outline each letter anew every time.
"""

from collections.abc import Iterable, Iterator
from enum import Enum
from functools import lru_cache
from math import ceil, floor
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw, ImageFont

_FOLDER = Path(__file__).with_name("fonts")
_SHOWN_SIDE = 350  # a chat fits a picture into a square of this many pixels
_LEGIBLE = 9


class Face(Enum):
    TEXT = "FiraSansCondensed-SemiBold.ttf"
    TITLE = "PlayfairDisplaySC-Bold.ttf"

    __hash__ = object.__hash__  # Enum's own is slow, and a face is in the key of every letter


@lru_cache(maxsize=12)  # each maps its file again
def font(size: int, face: Face = Face.TEXT) -> ImageFont.FreeTypeFont:
    # Every build of Pillow has the basic layout, so labels measure alike everywhere.
    return ImageFont.truetype(_FOLDER / face.value, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=2048)
def text_width(text: str, size: int, face: Face = Face.TEXT) -> float:
    return sum(_advance(letter, size, face) for letter in text)


@lru_cache(maxsize=8192)
def _advance(letter: str, size: int, face: Face) -> float:
    return font(size, face).getlength(letter)


@lru_cache(maxsize=512)
def _glyph(
    letter: str, size: int, face: Face, anchor: str, stroke: float
) -> tuple[Image.Image, int, int]:
    """A letter's mask, and its offset from the anchor."""
    how: dict[str, Any] = {"anchor": anchor, "stroke_width": stroke}
    left, top, right, bottom = font(size, face).getbbox(letter, **how)
    left, top = floor(left), floor(top)
    mask = Image.new("L", (ceil(right) - left, ceil(bottom) - top))
    ImageDraw.Draw(mask).text((-left, -top), letter, 255, font(size, face), **how)
    return mask, left, top


def glyphs(
    text: str, size: int, face: Face, anchor: str, stroke: float = 0
) -> Iterator[tuple[Image.Image, float, int]]:
    """The mask of each letter in a line, and its offset from the line's anchor, as Pillow's."""
    x = -text_width(text, size, face) * "lmr".index(anchor[0]) / 2
    for letter in text:
        mask, left, top = _glyph(letter, size, face, f"l{anchor[1]}", stroke)
        yield mask, x + left, top
        x += _advance(letter, size, face)


def legible_size(side: int) -> int:
    """The smallest font size that a chat leaves legible, in a picture with this longer side."""
    return ceil(side * _LEGIBLE / _SHOWN_SIDE)


@lru_cache(maxsize=4096)
def _shape(character: str, face: Face) -> bytes:
    return bytes(font(24, face).getmask(character))


def drawable(text: str, face: Face = Face.TEXT) -> str:
    """The text without the characters that the font would draw as empty boxes."""
    missing = _shape("\uffff", face)
    kept = (c for c in text if c == " " or (c.isprintable() and _shape(c, face) != missing))
    return " ".join("".join(kept).split())


def undrawable(texts: Iterable[str], face: Face = Face.TEXT) -> list[str]:
    """Returns the texts that have a character which the font lacks."""
    return [text for text in texts if drawable(text, face) != " ".join(text.split())]


@lru_cache(maxsize=1024)
def shortened(text: str, size: int, width: float) -> str:
    """Returns the text, cut with an ellipsis if it is wider than `width` pixels."""
    fitted = text
    while text and text_width(fitted, size) > width:
        text = text[:-1].rstrip()
        fitted = text + "…"
    return fitted


@lru_cache(maxsize=1024)
def size_to_fit(text: str, size: int, width: float) -> int:
    """Returns the font size, or a smaller one if the text would be wider than `width` pixels."""
    return max(1, min(size, int(size * width / max(1, text_width(text, size)))))


def figure(number: int) -> str:
    """Formats a number with a true minus sign, as a hyphen is too short to see on a phone."""
    return str(number).replace("-", "−")
