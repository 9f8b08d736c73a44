"""The `Presenter` of Trans America, which joins its pictures to their text."""

from dataclasses import replace

from trackside.engine.draft import Draft
from trackside.engine.game import Event
from trackside.engine.trans_america.game import TransAmerica
from trackside.engine.trans_america.menus.draft_text import DraftText, read_draft_text
from trackside.engine.trans_america.model.board import Board
from trackside.engine.trans_america.model.moves import LayTracks, Move
from trackside.engine.trans_america.model.state import Position, SeatView
from trackside.engine.trans_america.rules.play import shortfall
from trackside.engine.words import listed
from trackside.renderer.fonts import Face, undrawable
from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.players import Players
from trackside.renderer.presenter import Picture, Presenter
from trackside.renderer.trans_america import narration
from trackside.renderer.trans_america.layout import layout_of
from trackside.renderer.trans_america.picture import Marks, Painter

_CLOSE_UP = (900, 640)


def undrawable_names(board: Board) -> list[str]:
    """The names on a map that its pictures cannot show whole."""
    titles = [board.info.name, *(caption.text for caption in board.scenery.captions)]
    return undrawable(city.name for city in board.cities) + undrawable(titles, Face.TITLE)


class TransAmericaPresenter(Presenter[Position, SeatView, Move]):
    def __init__(self, rules: TransAmerica, cast: Players) -> None:
        self._setup = rules.setup
        self._players = cast

    def map_picture(self) -> Picture:
        image = Painter(self._setup).empty_board()
        return Picture(image.png(), narration.describe_map(self._setup))

    def picture(self, view: Position) -> Picture:
        image = Painter(self._setup, self._players).game(view, view)
        return Picture(image.png(), narration.describe(self._setup, self._players, view))

    def frame(self, view: Position) -> IndexedImage:
        return Painter(self._setup, self._players, Marks(drafting=True)).game(view, view)

    def private_picture(self, view: SeatView, draft: str | Draft = "") -> Picture:
        setup, shown = self._setup, view.position
        preview = read_draft_text(setup, view, draft) if isinstance(draft, str) else draft.preview
        sketch = preview if isinstance(preview, DraftText) else DraftText(None, "")
        if sketch.move:
            shown = replace(shown, moves=(*shown.moves, sketch.move))
        hinted = setup.hints and view.hand and not shown.shortfalls
        route = sketch.planned
        if route is None:
            route = shortfall(setup, shown.rails, view.seat, view.hand).lines if hinted else ()
        marks = Marks(
            view.hand,
            route=route,
            cursor=sketch.cursor if sketch.cursor in setup.board.index else None,
            drafting=sketch.move is not None,
        )
        image = Painter(setup, self._players, marks).game(shown, view.position)
        tracks = sketch.move.tracks if isinstance(sketch.move, LayTracks) else ()
        focus = [end for track in tracks for end in track.line] + [*filter(None, [marks.cursor])]
        # At a phone's width, only a close-up shows the junctions' names.
        if focus and not sketch.planned:
            layout = layout_of(setup.board)
            points = [layout.at[junction] for junction in focus]
            image = image.close_up(points, _CLOSE_UP, layout.map_height)
        alt = [
            f"Your cities are marked: {listed(view.hand)}.",
            f"Preview of {sketch.move}." if sketch.move else "",
            "The track that you have planned is dotted." if sketch.planned else "",
            narration.describe(setup, self._players, view.position),
        ]
        return Picture(image.png(), " ".join(filter(None, alt)))

    def tell(self, event: Event) -> str:
        return narration.tell(self._setup, self._players, event)

    def task(self, view: Position) -> str:
        return narration.task(view)

    def standing(self, view: Position) -> str:
        return narration.standing(self._setup, self._players, view)

    def hand(self, view: SeatView) -> str:
        return narration.hand(self._setup, self._players, view)
