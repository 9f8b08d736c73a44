"""Functions of the games' engines as earlier releases offered them."""

from random import Random

from trackside.engine.game import Opinion
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.game import Tramways
from trackside.engine.tramways.menus.preview import outcome_lines, preview_lines
from trackside.engine.tramways.model import state as tramways_state
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.moves import Move
from trackside.engine.trans_america.advice.ranking import NextTracks, RatedTracks
from trackside.engine.trans_america.model import state as trans_america_state
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.notation import reader
from trackside.engine.trans_america.notation.parser import how_to_write
from trackside.engine.trans_america.rules.legality import Turn


def summary(adviser: Adviser, move: Move) -> str:
    return "\n".join(preview_lines(adviser, move))


def outcome(adviser: Adviser, move: Move) -> str:
    return "\n".join(outcome_lines(adviser, move))


def tramways_second_opinion(
    board: Board, view: tramways_state.SeatView, played: Move, chance: Random
) -> Opinion[Move]:
    return Tramways(board, len(view.position.players), {}).second_opinion(view, played, chance)


def ranked_turns(turn: Turn, hand: trans_america_state.Hand) -> list[RatedTracks]:
    return NextTracks(turn, hand).whole_turns()


def name_of(setup: Setup, junction: str) -> str:
    return setup.name_of(junction)


def read_places(setup: Setup, view: trans_america_state.SeatView, tokens: list[str]) -> list[str]:
    items = reader.read_items(setup, tokens, lambda: how_to_write(setup, view))
    linked = (reader.BLACK if item in reader.TOWARD else item for item in items)
    return [k for k in linked if reader.is_place(k) or k in (*reader.LINKS, "hub", "pass")]
