"""The board as a step of a draft would leave it."""

from collections.abc import Sequence
from dataclasses import replace

from trackside.engine.tramways.menus.draft_text import Screen
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.moves import Move
from trackside.engine.tramways.model.state import Link, Position, SeatView, Trace
from trackside.engine.tramways.rules.outcomes import outcome_of
from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.players import Players
from trackside.renderer.tramways import marks
from trackside.renderer.tramways.painter import Painter


class Preview:
    """Its `focus` is the spaces that the step is about."""

    def __init__(
        self,
        board: Board,
        view: SeatView,
        players: Players,
        screen: Screen,
        planned: Sequence[Trace] = (),
    ) -> None:
        moves = screen.proposals
        after = {m: _after(board, view, m) for m in {screen.move, *moves} if m}
        position = after[screen.move] if screen.move else view.position
        if not screen.move:
            laid = (Link(view.seat, screen.path, "", None),) if screen.path else ()
            begun = Trace(view.seat, screen.starts, screen.path)
            position = replace(position, links=position.links + laid, traces=(begun,))
        self._proposed = {n: t for n, move in enumerate(moves, 1) for t in after[move].traces}
        self._previewed = screen.draft.proposed + 1
        choices = Trace(view.seat, screen.sites)
        traces = (*position.traces, *self._proposed.values(), choices)
        self.focus = [space for trace in traces for space in marks.spaces_of(board, trace)]
        ringed = () if self.focus else position.parcels_of(view.seat)
        others = [trace for number, trace in self._proposed.items() if number != self._previewed]
        self._painter = Painter(
            board, players, position, ringed, True, [choices, *others, *planned]
        )

    def paint(self, onto: IndexedImage | None = None) -> IndexedImage:
        image = self._painter.paint(onto)
        marks.stamp_numbers(image, self._painter.board, self._proposed, self._previewed)
        return image


def _after(board: Board, view: SeatView, move: Move) -> Position:
    """The position after a move, with no trace but the one that it leaves."""
    position = outcome_of(board, view, move).position
    earlier = {id(trace) for trace in view.position.traces}  # an equal one may be left again
    return replace(position, traces=tuple(t for t in position.traces if id(t) not in earlier))
