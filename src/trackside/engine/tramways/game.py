"""Tramways behind the `Rules` protocol."""

from collections.abc import Mapping
from dataclasses import replace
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
from trackside.engine.options import HINTS_HELP, Option, OptionValues
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.advice import intent
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.computers import greedy, hard
from trackside.engine.tramways.menus import comparison, proposals, screens
from trackside.engine.tramways.menus.taps.steps import board_screen
from trackside.engine.tramways.model import events, writing
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.chance import Chance, read_chance
from trackside.engine.tramways.model.moves import Move
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import Position, SeatView, State
from trackside.engine.tramways.notation import parser
from trackside.engine.tramways.notation.suggest import suggest
from trackside.engine.tramways.rules import play
from trackside.engine.tramways.rules.perform import check_turn
from trackside.engine.tramways.rules.phases import scoring, setup

OPTIONS = (
    Option(
        "literal_sheet",
        False,
        "Tramways: a trip to a Residence adds stress, as the New York sheet's example prints it",
        when_on="A trip to a Residence adds a step of stress, as the New York sheet prints it.",
    ),
    Option(
        "hints",
        True,
        HINTS_HELP,
        when_off="Nobody is advised: I only find routes and payments.",
        default_recorded=False,
    ),
)
COMPUTERS = {"easy": greedy.easy, "normal": greedy.normal, "hard": hard.hard}


class Tramways(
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
        board = board.as_the_sheet_prints if options.get("literal_sheet") else board
        self.board = board if options.get("hints", True) else board.without_hints
        self._hinted = board  # for the computers and the review
        self.players = players

    def start(self, seed: int) -> tuple[State, tuple[Event, ...]]:
        state = setup.open_draft(self.board, self.players, Chance(seed))
        return state, (events.PhaseBegan(state.position),)

    def chance(self, state: State) -> dict[str, Any]:
        return {"shuffles": {name: list(order) for name, order in state.chance.shuffles.items()}}

    def start_recorded(self, chance: Mapping[str, Any]) -> State:
        return setup.open_draft(self.board, self.players, read_chance(chance))

    def to_move(self, state: State) -> tuple[Seat, ...]:
        return state.position.to_move

    def author(self, state: State, written: str) -> Seat:
        seat = parser.author(self.board, written)
        if seat is not None and seat >= self.players:
            remedy = f"Its seats go from 0 to {self.players - 1}."
            raise Refusal(Rule.NOT_YOUR_TURN, f"The game has no seat {seat}.", remedy)
        return self.to_move(state)[0] if seat is None else seat

    def parse(self, view: SeatView, text: str) -> Move:
        check_turn(view)
        return intent.resolve(Adviser(self.board, view), parser.read_intent(self.board, view, text))

    def write(self, move: Move) -> str:
        return writing.write(self.board, move)

    def apply(self, state: State, seat: Seat, move: Move) -> Step[State, Move]:
        return play.apply(self.board, state, seat, move)

    def public_view(self, state: State) -> Position:
        return state.position

    def private_view(self, state: State, seat: Seat) -> SeatView:
        return state.view(seat)

    def suggest(self, view: SeatView, typed: str = "") -> tuple[Choice, ...]:
        return suggest(Adviser(self.board, view), typed)

    def draft(self, view: SeatView, text: str) -> Draft[Move]:
        shown = screens.screen(Adviser(self.board, view), text)
        # The first step shows the player's own Parcels, even where it proposes a move.
        return replace(shown.draft, preview=shown if text else None, parsed=shown.move)

    def drafted_move(self, view: SeatView, text: str) -> Move | None:
        return screens.move_of(Adviser(self.board, view), text)

    def board_draft(self, view: SeatView, text: str, tapped: Place = "") -> Draft[Move]:
        shown = board_screen(Adviser(self.board, view), text, tapped)
        return replace(shown.draft, preview=shown, parsed=shown.move)

    @property
    def proposes(self) -> bool:
        return self.board.hints

    def propose(self, view: SeatView, place: int) -> Draft[Move]:
        if not self.proposes:
            return self.draft(view, "")
        shown = proposals.proposing_screen(Adviser(self.board, view), place)
        return replace(shown.draft, preview=shown, parsed=shown.move)

    def computer_move(self, level: str, view: SeatView, chance: Random) -> Move:
        return COMPUTERS[level](self._hinted, view, chance)

    def second_opinion(self, view: SeatView, played: Move, chance: Random) -> Opinion[Move]:
        board = self._hinted
        adviser, found = Adviser(board, view), hard.judge(board, view, played, chance)
        lines = (comparison.Line(board, view, plan.move, plan.later) for plan in found)
        reasons = comparison.compare(adviser, *lines) if found.loss else ()
        played_draft, draft = (screens.draft_of(adviser, plan.move) for plan in found)
        return Opinion(found.better.move, found.loss, draft, reasons, played_draft)

    def progress(self, state: State) -> tuple[int, ...]:
        return tuple(
            scoring.score(self.board, state.position, s).total for s in range(self.players)
        )

    def result(self, state: State) -> Result:
        return scoring.result(self.board, state.position)
