"""The `Presenter` protocol, through which every game draws and words its views."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from typing_extensions import TypeVar

from trackside.engine.draft import Draft, Place
from trackside.engine.game import Event, Move, PrivateView, PublicView, Seat
from trackside.renderer.canvas import Point
from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.live_board import BoardPicture, CardRow, Shape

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

    A chat shows a picture within 350 by 350 pixels. So none is taller than wide, and what a
    decision needs is in the text, or in type that is 9 pixels or more at that size.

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
        """The picture that goes with the text of `hand`. A chat shows only the first."""
        return (self.private_picture(view),)

    def name_rivals(self, view: PrivateT, text: str) -> str:
        """The rules' text with the rivals named, as the rules know only seats."""
        return text

    def tell(self, event: Event) -> str: ...

    def describe(self, view: PrivateT, move: MoveT) -> str:
        """A legal move that this seat could make, as it would follow "You played "."""
        return f"`{move}`"

    def tell_move(self, view: PrivateT, written: str) -> str:
        """Describes a move that is given as a record has it."""
        return f"`{written}`"

    def tell_both(self, view: PrivateT, played: str, other: str) -> tuple[str, str]:
        """Describes a past move and an alternative to it, both as a record has them."""
        return self.tell_move(view, played), self.tell_move(view, other)

    def task(self, view: PublicT) -> str:
        """What those to move are asked to do, as it would follow "Your turn: "."""

    def standing(self, view: PublicT) -> str:
        """The round and the scores, as small print: any further line begins with "-# "."""

    def hand(self, view: PrivateT) -> str: ...

    def in_words(self, view: PublicT) -> str:
        """All that the board shows, in short lines, for a player who cannot see it."""
        return f"{self.standing(view)}\n{self.picture(view).alt}"

    # For the live board, which can be zoomed, and has the scores and the cards beside the picture.

    def board(self, view: PublicT) -> BoardPicture:
        picture = self.picture(view)
        return BoardPicture(picture.png, picture.alt)

    def private_board(self, view: PrivateT, draft: Draft) -> BoardPicture:
        """The board as one seat sees it, with the preview of any draft, or of `Draft("")`."""
        picture = self.private_picture(view, draft)
        return BoardPicture(picture.png, picture.alt)

    def shapes_of(self, place: Place) -> tuple[Shape, ...]:
        """Where a place is on a `BoardPicture`: nowhere, if it is only a card."""
        return ()

    def place_at(self, view: PrivateT, point: Point) -> Place:
        """The place that a tap on a `BoardPicture` means; empty if none."""
        return ""

    def figures(self, view: PublicT, seat: Seat) -> Sequence[str]:
        """A seat's score, and then all else that is counted for it, each with its unit."""
        return ()

    def table_cards(self, view: PublicT) -> tuple[CardRow, ...]:
        """The cards that lie face up."""
        return ()

    def own_cards(self, view: PrivateT, draft: Draft) -> tuple[CardRow, ...]:
        """The seat's hand as the draft uses it, and any cards that only this step offers."""
        return ()


@runtime_checkable
class Pointer(Protocol[PublicT]):
    """A presenter that can point at places of the board, for table talk."""

    def place_names(self) -> Sequence[str]:
        """The places to offer as completions, as `read_places` gives them."""

    def read_places(self, typed: str) -> tuple[str, ...]:
        """The proper names of the places that a player has typed, or a `Refusal`."""

    def picture_of(self, view: PublicT, places: Sequence[str], close_up: bool) -> Picture:
        """The public board with these places ringed: whole, or only the part around them."""


AnyPresenter = Presenter[PublicView, PrivateView, Move]
