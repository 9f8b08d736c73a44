"""Trans America behind the `Rules` protocol."""

from collections.abc import Mapping
from random import Random
from typing import Any

from trackside.engine.draft import Choice, Draft, Place
from trackside.engine.game import (
    BoardDrafter,
    ComputerPlayers,
    Drafter,
    DraftReader,
    Event,
    Opinion,
    Proposer,
    Result,
    Reviewer,
    Seat,
    Step,
)
from trackside.engine.options import OptionValues
from trackside.engine.trans_america.computers import easy, hard, normal
from trackside.engine.trans_america.menus import board_steps, proposing, steps
from trackside.engine.trans_america.menus.draft_text import read_draft_text
from trackside.engine.trans_america.model.board import Board
from trackside.engine.trans_america.model.moves import Move
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import Position, SeatView, State
from trackside.engine.trans_america.notation import parser, suggest
from trackside.engine.trans_america.rules import play
from trackside.engine.trans_america.rules.deal import read_deals

COMPUTERS = {"easy": easy.choose, "normal": normal.choose, "hard": hard.choose}


class TransAmerica(
    Drafter[SeatView, Move],
    DraftReader[SeatView, Move],
    BoardDrafter[SeatView, Move],
    Proposer[SeatView, Move],
    ComputerPlayers[SeatView, Move],
    Reviewer[State, Move, SeatView],
):
    version = 1
    state_type = State
    public_type = Position
    private_type = SeatView

    def __init__(self, board: Board, players: int, options: OptionValues) -> None:
        self.setup = Setup(
            board,
            players,
            points=options["points"],
            vexation=bool(options["vexation"]),
            box_rules=bool(options["box_rules"]),
            hints=bool(options["hints"]),
        )
        self._opening = Position(round=0, scores=(self.setup.points,) * players)

    def start(self, seed: int) -> tuple[State, tuple[Event, ...]]:
        return play.begin_round(self.setup, State(self._opening, (), seed))

    def chance(self, state: State) -> dict[str, Any]:
        return {"deals": [[list(hand) for hand in hands] for hands in state.deals]}

    def start_recorded(self, chance: Mapping[str, Any]) -> State:
        return State(self._opening, read_deals(self.setup, chance.get("deals")), seed=None)

    def to_move(self, state: State) -> tuple[Seat, ...]:
        seat = state.position.to_move
        return () if seat is None else (seat,)

    def author(self, state: State, written: str) -> Seat:
        return self.to_move(state)[0]

    def parse(self, view: SeatView, text: str) -> Move:
        return parser.parse(self.setup, view, text)

    def write(self, move: Move) -> str:
        return str(move)

    def apply(self, state: State, seat: Seat, move: Move) -> Step[State, Move]:
        return play.apply(self.setup, state, seat, move)

    def public_view(self, state: State) -> Position:
        return state.position

    def private_view(self, state: State, seat: Seat) -> SeatView:
        return SeatView(state.position, seat, state.hands[seat])

    def suggest(self, view: SeatView, typed: str = "") -> tuple[Choice, ...]:
        return suggest.suggest(self.setup, view, typed)

    def draft(self, view: SeatView, text: str) -> Draft[Move]:
        return steps.draft(self.setup, view, text)

    def drafted_move(self, view: SeatView, text: str) -> Move | None:
        return read_draft_text(self.setup, view, text).move

    def board_draft(self, view: SeatView, text: str, tapped: Place = "") -> Draft[Move]:
        return board_steps.draft(self.setup, view, text, tapped)

    @property
    def proposes(self) -> bool:
        return self.setup.hints

    def propose(self, view: SeatView, place: int) -> Draft[Move]:
        if not self.proposes:
            return self.draft(view, "")
        return proposing.propose(self.setup, view, place)

    def computer_move(self, level: str, view: SeatView, chance: Random) -> Move:
        return COMPUTERS[level](self.setup, view, chance)

    def second_opinion(self, view: SeatView, played: Move, chance: Random) -> Opinion[Move]:
        return hard.second_opinion(self.setup, view, played, chance)

    def result(self, state: State) -> Result:
        return Result(state.position.scores, state.position.winners)

    def progress(self, state: State) -> tuple[int, ...]:
        return play.scores_if_counted(self.setup, state)
