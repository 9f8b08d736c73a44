"""What a presenter gives the live board: a picture to lay targets on, and cards."""

from dataclasses import dataclass

from trackside.engine.draft import Place
from trackside.renderer.canvas import Box, Point

Shape = tuple[Point, ...]  # in a picture's pixels: one point, a line's two, or an area's corners


@dataclass(frozen=True, slots=True)
class BoardPicture:
    """The whole map and nothing else. Its size and its places stay put all game long."""

    png: bytes
    alt: str
    focus: Box | None = None  # where the action is; None for everywhere
    # A tap within so many pixels of a target's middle is nearer to it than to any other.
    reach: float = 40


@dataclass(frozen=True, slots=True)
class Card:
    place: Place
    title: str
    text: str  # what it does, in Markdown
    png: bytes | None = None  # its face; without one, the page shows the title
    note: str = ""  # a word or two on its state, such as what the draft does with it


@dataclass(frozen=True, slots=True)
class CardRow:
    title: str
    cards: tuple[Card, ...]
