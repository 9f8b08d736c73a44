"""The `Presenter` of Trans America, which joins its pictures to their text."""

from collections.abc import Sequence
from dataclasses import replace

from trackside.engine.draft import Draft
from trackside.engine.game import Event
from trackside.engine.trans_america.game import TransAmerica
from trackside.engine.trans_america.menus import steps
from trackside.engine.trans_america.menus.draft_text import DraftText, is_plan, read_draft_text
from trackside.engine.trans_america.model.board import Board
from trackside.engine.trans_america.model.moves import Move
from trackside.engine.trans_america.model.state import Position, SeatView
from trackside.engine.trans_america.notation.places import read_place_list
from trackside.engine.words import key_of, listed
from trackside.renderer.fonts import Face, undrawable
from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.players import Players
from trackside.renderer.presenter import Picture, Pointer, Presenter
from trackside.renderer.trans_america import board_text, narration
from trackside.renderer.trans_america.marks import (
    Marks,
    pointing_marks,
    private_marks,
    public_marks,
)
from trackside.renderer.trans_america.picture import Painter


def undrawable_names(board: Board) -> list[str]:
    """The names on a map that its pictures cannot show whole."""
    titles = [board.info.name, *(caption.text for caption in board.scenery.captions)]
    return undrawable(city.name for city in board.cities) + undrawable(titles, Face.TITLE)


class TransAmericaPresenter(Presenter[Position, SeatView, Move], Pointer[Position]):
    def __init__(self, rules: TransAmerica, cast: Players) -> None:
        self._setup = rules.setup
        self._players = cast

    def map_picture(self) -> Picture:
        image = Painter(self._setup).empty_board()
        return Picture(image.png(), narration.describe_map(self._setup))

    def picture(self, view: Position) -> Picture:
        return self._picture(view, view, public_marks(self._setup, view))

    def frame(self, view: Position) -> IndexedImage:
        return Painter(self._setup, self._players, Marks(drafting=True)).game(view, view)

    def private_picture(self, view: SeatView, draft: str | Draft = "") -> Picture:
        setup, shown = self._setup, view.position
        if isinstance(draft, Draft):
            preview, whole_board = draft.preview, draft.whole_board
        elif draft and not is_plan(draft):
            preview, whole_board = steps.draft(setup, view, draft).preview, False
        else:
            preview, whole_board = read_draft_text(setup, view, draft), True
        sketch = preview if isinstance(preview, DraftText) else DraftText(None, "")
        if sketch.move:
            shown = replace(shown, moves=(*shown.moves, sketch.move))
        numbered = (f"{number}, {move}" for number, move in enumerate(sketch.proposals, 1))
        return self._picture(
            shown,
            view.position,
            private_marks(setup, view, shown, sketch, whole_board),
            f"Your cities are marked: {listed(view.hand)}.",
            f"Numbered: {'; '.join(numbered)}." if sketch.proposals else "",
            f"Preview of {sketch.move}." if sketch.move else "",
            "The track that you have planned is dotted." if sketch.planned else "",
        )

    def place_names(self) -> Sequence[str]:
        return [
            *sorted(self._setup.cities, key=key_of),
            *(at for at in self._setup.board.junctions if at not in self._setup.city_at),
        ]

    def read_places(self, typed: str) -> tuple[str, ...]:
        return tuple(map(self._setup.name_of, read_place_list(self._setup, typed)))

    def picture_of(self, view: Position, places: Sequence[str], close_up: bool) -> Picture:
        setup = self._setup
        ringed = [setup.cities[name].at if name in setup.cities else name for name in places]
        marks = pointing_marks(setup, view, ringed, close_up)
        told = f"{'A close-up of' if close_up else 'Ringed:'} {listed(map(setup.label, ringed))}."
        return self._picture(view, view, marks, told if ringed else "")

    def _picture(self, shown: Position, actual: Position, marks: Marks, *alt: str) -> Picture:
        image = Painter(self._setup, self._players, marks).game(shown, actual)
        board = narration.describe(self._setup, self._players, actual)
        return Picture(image.png(), " ".join(filter(None, (*alt, board))))

    def tell(self, event: Event) -> str:
        return narration.tell(self._setup, self._players, event)

    def task(self, view: Position) -> str:
        return narration.task(view)

    def standing(self, view: Position) -> str:
        return narration.standing(self._setup, self._players, view)

    def hand(self, view: SeatView) -> str:
        return narration.hand(self._setup, self._players, view)

    def in_words(self, view: Position) -> str:
        return board_text.in_words(self._setup, self._players, view)
