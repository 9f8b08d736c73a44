"""The `Presenter` of Trans America, which joins its pictures to their text."""

from collections.abc import Sequence
from dataclasses import replace

from trackside.engine.draft import Draft, Place
from trackside.engine.game import Event, Seat
from trackside.engine.trans_america.game import TransAmerica
from trackside.engine.trans_america.menus import steps
from trackside.engine.trans_america.menus.draft_text import DraftText, is_plan, read_draft_text
from trackside.engine.trans_america.model.board import Board
from trackside.engine.trans_america.model.moves import Move
from trackside.engine.trans_america.model.state import Position, SeatView
from trackside.engine.trans_america.notation.places import read_place_list
from trackside.engine.trans_america.plans.orders import at_own_turn
from trackside.engine.words import counted, key_of, listed
from trackside.renderer.canvas import Point
from trackside.renderer.fonts import Face, undrawable
from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.live_board import BoardPicture, CardRow, Shape
from trackside.renderer.players import Players
from trackside.renderer.presenter import Picture, Pointer, Presenter
from trackside.renderer.trans_america import board_text, narration, tapping
from trackside.renderer.trans_america.cards import city_cards
from trackside.renderer.trans_america.marks import (
    Marks,
    for_zooming,
    last_touched,
    pointing_marks,
    private_marks,
    public_marks,
)
from trackside.renderer.trans_america.picture import Painter


def undrawable_names(board: Board) -> list[str]:
    """The names on a map that its pictures cannot show whole."""
    titles = [board.info.name, *(caption.text for caption in board.scenery.captions)]
    return undrawable(city.name for city in board.cities) + undrawable(titles, Face.TITLE)


def _sketch(preview: object) -> DraftText:
    return preview if isinstance(preview, DraftText) else DraftText(None, "")


def _with_move(view: SeatView, sketch: DraftText) -> Position:
    """The position with the draft's move, which is the seat's even if others move first."""
    if not sketch.move:
        return view.position
    position = at_own_turn(view).position
    return replace(position, moves=(*position.moves, sketch.move))


def _private_alt(view: SeatView, sketch: DraftText) -> tuple[str, ...]:
    numbered = (f"{number}, {move}" for number, move in enumerate(sketch.proposals, 1))
    return (
        f"Your cities are marked: {listed(view.hand)}.",
        f"Numbered: {'; '.join(numbered)}." if sketch.proposals else "",
        f"Preview of {sketch.move}." if sketch.move else "",
        "The track that you have planned is dotted." if sketch.planned else "",
    )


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
        setup = self._setup
        if isinstance(draft, Draft):
            preview, whole_board = draft.preview, draft.whole_board
        elif draft and not is_plan(draft):
            preview, whole_board = steps.draft(setup, view, draft).preview, False
        else:
            preview, whole_board = read_draft_text(setup, view, draft), True
        sketch = _sketch(preview)
        shown = _with_move(view, sketch)
        marks = private_marks(setup, view, shown, sketch, whole_board)
        return self._picture(shown, view.position, marks, *_private_alt(view, sketch))

    def board(self, view: Position) -> BoardPicture:
        picture = self._picture(view, view, for_zooming(Marks()))
        focus = tapping.box_of(self._setup.board, last_touched(view))
        return BoardPicture(picture.png, picture.alt, focus, tapping.LINE_REACH)

    def private_board(self, view: SeatView, draft: Draft) -> BoardPicture:
        setup, sketch = self._setup, _sketch(draft.preview)
        shown = _with_move(view, sketch)
        marks = for_zooming(private_marks(setup, view, shown, sketch, whole_board=True))
        picture = self._picture(shown, view.position, marks, *_private_alt(view, sketch))
        focus = tapping.box_of(setup.board, sketch.focus or last_touched(shown))
        return BoardPicture(picture.png, picture.alt, focus, tapping.reach_for(view))

    def shapes_of(self, place: Place) -> tuple[Shape, ...]:
        return tapping.shapes_of(self._setup.board, place)

    def place_at(self, view: SeatView, point: Point) -> Place:
        return tapping.place_at(self._setup.board, view, point)

    def figures(self, view: Position, seat: Seat) -> Sequence[str]:
        score = narration.points(view.scores[seat])
        if not self._setup.vexation or view.game_over:
            return (score,)
        return score, f"{counted(view.rails.coloured_left(seat), 'coloured track')} left"

    def own_cards(self, view: SeatView, draft: Draft) -> tuple[CardRow, ...]:
        sketch = _sketch(draft.preview)
        return city_cards(self._setup, view, _with_move(view, sketch), sketch)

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
