"""The `Presenter` protocol, through which every game draws and words its views."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from typing_extensions import TypeVar

from trackside.engine.draft import Draft
from trackside.engine.game import Event, Move, PrivateView, PublicView
from trackside.renderer.indexed_image import IndexedImage

PublicT = TypeVar("PublicT", contravariant=True)
PrivateT = TypeVar("PrivateT", contravariant=True)
MoveT = TypeVar("MoveT", contravariant=True, default=Any)

MAX_ALT_TEXT_LENGTH = 1024


@dataclass(frozen=True, slots=True)
class Picture:
    """The bytes of a PNG, and its alt text."""

    png: bytes
    alt: str


@dataclass(frozen=True, slots=True)
class Topic:
    """One page of a game's rules."""

    title: str
    text: str
    picture: Callable[[], Picture] | None = None


class Presenter(Protocol[PublicT, PrivateT, MoveT]):
    """A match's pictures and text, made from views. Text is Markdown, with names escaped.

    Inherit it for the methods that have a default.
    """

    def map_picture(self) -> Picture:
        """The board before anything is played."""

    def picture(self, view: PublicT) -> Picture: ...

    def frame(self, view: PublicT) -> IndexedImage:
        """The public board for a GIF: of one size all game long, with the last move lit."""

    def private_picture(self, view: PrivateT, draft: str | Draft = "") -> Picture:
        """The board as one seat sees it, with a preview of their draft or of a draft's text."""

    def hand_pictures(self, view: PrivateT) -> tuple[Picture, ...]:
        """The pictures that go with the text of `hand`."""
        return (self.private_picture(view),)

    def tell(self, event: Event) -> str: ...

    def describe(self, view: PrivateT, move: MoveT) -> str:
        """A legal move that this seat could make, as it would follow "You played "."""
        return f"`{move}`"

    def tell_move(self, view: PrivateT, written: str) -> str:
        """Describes a move that is given as a record has it."""
        return f"`{written}`"

    def task(self, view: PublicT) -> str:
        """What those to move are asked to do, as it would follow "Your turn: "."""

    def standing(self, view: PublicT) -> str:
        """The round and the scores, as small print: any further line begins with "-# "."""

    def hand(self, view: PrivateT) -> str: ...


AnyPresenter = Presenter[PublicView, PrivateView, Move]
