"""The `Presenter` of Tramways, which joins its pictures to their text."""

from collections.abc import Sequence
from dataclasses import replace

from trackside.engine.draft import Draft, Place
from trackside.engine.game import Event, Seat
from trackside.engine.tramways.game import Tramways
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.moves import Move
from trackside.engine.tramways.model.state import Position, SeatView
from trackside.engine.tramways.notation.text import tell_rival
from trackside.engine.tramways.rules.phases.setup import opening_position
from trackside.engine.words import listed
from trackside.renderer.canvas import Point
from trackside.renderer.fonts import Face, undrawable
from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.live_board import BoardPicture, CardRow, Shape
from trackside.renderer.players import Players
from trackside.renderer.presenter import Picture, Pointer, Presenter
from trackside.renderer.tramways import (
    descriptions,
    live_board,
    live_cards,
    narration,
    picture,
    places,
)


def undrawable_names(board: Board) -> list[str]:
    """The names on a map that its pictures cannot show whole."""
    titles = [board.info.name, *(caption.text for caption in board.captions)]
    buildings = (site.name for site in board.sites.values() if site.printed)
    return undrawable(buildings) + undrawable(titles, Face.TITLE)


class TramwaysPresenter(Presenter[Position, SeatView, Move], Pointer[Position]):
    def __init__(self, rules: Tramways, cast: Players) -> None:
        self._rules = rules
        self._board = rules.board
        self._players = cast

    def map_picture(self) -> Picture:
        image = picture.empty_board(self._board, opening_position(self._board, len(self._players)))
        return Picture(image.png(), descriptions.describe_map(self._board))

    def picture(self, view: Position) -> Picture:
        image = picture.public(self._board, view, self._players)
        return Picture(image.png(), descriptions.describe(self._board, self._players, view))

    def frame(self, view: Position) -> IndexedImage:
        latest = replace(view, traces=view.traces[-1:])
        return picture.public(self._board, latest, self._players, cards=False)

    def private_picture(self, view: SeatView, draft: str | Draft = "") -> Picture:
        board = self._board
        if draft == "":
            mine = listed(view.position.parcels_of(view.seat)) or "none yet"
            alt = f"Your Parcels are ringed: {mine}. {descriptions.describe_hand(board, view)}"
            return Picture(picture.own_parcels(board, view, self._players).png(), alt)
        if isinstance(draft, str):
            draft = self._rules.draft(view, draft)
        shown = live_board.screen_of(draft)
        image = picture.private(board, view, self._players, shown, draft.whole_board)
        alt = descriptions.describe_step(board, view, shown)
        return Picture(image.png(), "The whole board. " * draft.whole_board + alt)

    def board(self, view: Position) -> BoardPicture:
        return live_board.public(self._board, self._players, view)

    def private_board(self, view: SeatView, draft: Draft) -> BoardPicture:
        return live_board.private(self._board, self._players, view, draft)

    def shapes_of(self, place: Place) -> tuple[Shape, ...]:
        return live_board.shapes_of(self._board, place)

    def place_at(self, view: SeatView, point: Point) -> Place:
        return live_board.place_at(self._board, point)

    def figures(self, view: Position, seat: Seat) -> Sequence[str]:
        return live_cards.figures(self._board, view, seat)

    def table_cards(self, view: Position) -> tuple[CardRow, ...]:
        return live_cards.table_cards(self._board, view)

    def own_cards(self, view: SeatView, draft: Draft) -> tuple[CardRow, ...]:
        return live_cards.own_cards(self._board, view, draft)

    def place_names(self) -> Sequence[str]:
        return places.place_names(self._board)

    def read_places(self, typed: str) -> tuple[str, ...]:
        return places.read_places(self._board, typed)

    def picture_of(self, view: Position, places: Sequence[str], close_up: bool) -> Picture:
        image = picture.pointed(self._board, view, self._players, places, close_up)
        ringed = f"{'A close-up, with rings' if close_up else 'Rings'} around {listed(places)}."
        alt = descriptions.describe(self._board, self._players, view)
        return Picture(image.png(), f"{ringed} {alt}")

    def name_rivals(self, view: SeatView, text: str) -> str:
        # By colour, which is on their links, and needs no escaping in a prompt or in a menu.
        for seat in view.position.order if " player" in text else ():
            rival, colour = tell_rival(view.position, seat), self._players[seat].livery.name
            text = text.replace(rival, colour).replace(rival.removeprefix("the "), colour)
        return text

    def tell(self, event: Event) -> str:
        return narration.tell(self._board, self._players, event)

    def describe(self, view: SeatView, move: Move) -> str:
        return narration.tell_move(self._board, view, move)

    def tell_move(self, view: SeatView, written: str) -> str:
        return self.describe(view, self._rules.parse(view, written))

    def tell_both(self, view: SeatView, played: str, other: str) -> tuple[str, str]:
        board, first, second = self._board, *(self._rules.parse(view, m) for m in (played, other))
        alternative = narration.tell_alternative(board, view, first, second)
        return narration.tell_past_move(board, view, first), alternative

    def task(self, view: Position) -> str:
        return narration.task(view)

    def standing(self, view: Position) -> str:
        return descriptions.standing(self._board, self._players, view)

    def hand(self, view: SeatView) -> str:
        return descriptions.hand(self._board, self._players, view)

    def in_words(self, view: Position) -> str:
        return descriptions.in_words(self._board, self._players, view)
