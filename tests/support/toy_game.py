"""Stations, a toy game with only what every game must have: rules, a presenter and a map.

Players take turns to claim a station, which scores its points, and double if it is their secret
home. It has no computers, review, menus or plans.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from typing import Any

from trackside.engine.draft import Choice, Draft
from trackside.engine.game import Event, MapInfo, Result, Seat, Step
from trackside.engine.options import OptionValues
from trackside.engine.refusal import Refusal, not_your_turn, quote
from trackside.engine.words import Names, counted, key_of, listed
from trackside.games.game import Game
from trackside.renderer.canvas import Canvas
from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.palette import HINT, INK, PAPER, Palette
from trackside.renderer.players import PLAYER_COLOURS, Players
from trackside.renderer.presenter import Picture, Presenter, Topic

Station = str  # also the move that claims it

_PALETTE = Palette((PAPER, c, 4) for c in (INK, HINT, *(each.colour for each in PLAYER_COLOURS)))


@dataclass(frozen=True)
class Board:
    info: MapInfo
    points: Mapping[Station, int]


def load_board(document: Mapping[str, Any]) -> Board:
    info = MapInfo(document["id"], document["name"], "One line of stations.", 2, 3, 2)
    return Board(info, dict(document["stations"]))


@dataclass(frozen=True)
class Position:
    claimed: tuple[Station, ...] = ()  # in the order of play


@dataclass(frozen=True)
class SeatView:
    position: Position
    home: Station = field(repr=False)


@dataclass(frozen=True)
class State:
    position: Position
    homes: tuple[Station, ...] = field(repr=False)


@dataclass(frozen=True)
class Dealt(Event):
    kind = "dealt"
    players: int

    @property
    def new_hands(self) -> tuple[Seat, ...]:
        return tuple(range(self.players))


@dataclass(frozen=True)
class Claimed(Event):
    kind = "claimed"
    seat: Seat
    station: Station


class Stations:
    version = 1
    state_type = State
    public_type = Position
    private_type = SeatView

    def __init__(self, board: Board, players: int, options: OptionValues) -> None:
        self.board, self.players = board, players

    def free(self, position: Position) -> list[Station]:
        return [station for station in self.board.points if station not in position.claimed]

    def start(self, seed: int) -> tuple[State, tuple[Event, ...]]:
        homes = Random(seed).sample([*self.board.points], self.players)
        return State(Position(), tuple(homes)), (Dealt(self.players),)

    def chance(self, state: State) -> dict[str, Any]:
        return {"homes": list(state.homes)}

    def start_recorded(self, chance: Mapping[str, Any]) -> State:
        return State(Position(), tuple(chance["homes"]))

    def to_move(self, state: State) -> tuple[Seat, ...]:
        return (len(state.position.claimed) % self.players,) if self.free(state.position) else ()

    def author(self, state: State, written: str) -> Seat:
        return self.to_move(state)[0]

    def parse(self, view: SeatView, text: str) -> Station:
        if station := Names({each: each for each in self.board.points}).find(text):
            return station
        raise Refusal(
            "no-such-station", f"{quote(text)} is no station.", self._remedy(view.position)
        )

    def write(self, move: Station) -> str:
        return move

    def apply(self, state: State, seat: Seat, move: Station) -> Step[State, Station]:
        if seat not in self.to_move(state):
            raise not_your_turn("not-your-turn")
        if move in state.position.claimed:
            raise Refusal("taken", f"{move} is taken.", self._remedy(state.position))
        after = replace(state, position=Position((*state.position.claimed, move)))
        return Step(after, (Claimed(seat, move),), move)

    def _remedy(self, position: Position) -> str:
        return f"Claim {listed(self.free(position), 'or')}."

    def public_view(self, state: State) -> Position:
        return state.position

    def private_view(self, state: State, seat: Seat) -> SeatView:
        return SeatView(state.position, state.homes[seat])

    def suggest(self, view: SeatView, typed: str = "") -> tuple[Choice, ...]:
        points = self.board.points
        fitting = (s for s in self.free(view.position) if key_of(s).startswith(key_of(typed)))
        ranked = sorted(fitting, key=lambda station: -points[station])
        return tuple(Choice(each, each, counted(points[each], "point")) for each in ranked)

    def result(self, state: State) -> Result:
        over, scores = not self.free(state.position), [0] * self.players
        for turn, station in enumerate(state.position.claimed):
            seat = turn % self.players
            doubled = over and station == state.homes[seat]  # any sooner would give the home away
            scores[seat] += self.board.points[station] * (1 + doubled)
        best = (seat for seat, score in enumerate(scores) if score == max(scores))
        return Result(tuple(scores), tuple(best) if over else ())


class StationsPresenter(Presenter[Position, SeatView, Station]):
    def __init__(self, rules: Stations, players: Players) -> None:
        self._rules, self._players = rules, players

    def frame(self, view: Position, ringed: Station = "") -> IndexedImage:
        points = self._rules.board.points
        box = (0, 0, 80 * len(points), 80)
        canvas = Canvas(box)
        canvas.rectangle(box, PAPER)
        canvas.line([(0, 40), (box[2], 40)], INK, 4)
        for place, station in enumerate(points):
            centre = 80 * place + 40, 40
            canvas.disc(centre, 24, HINT if station == ringed else INK)
            canvas.disc(centre, 18, PAPER)
            if station in view.claimed:
                owner = self._players[view.claimed.index(station) % len(self._players)]
                canvas.disc(centre, 18, owner.livery.colour)
        return IndexedImage.of(canvas.image().convert("RGB"), _PALETTE)

    def map_picture(self) -> Picture:
        return self.picture(Position())

    def picture(self, view: Position) -> Picture:
        return Picture(self.frame(view).png(), self.standing(view))

    def private_picture(self, view: SeatView, draft: str | Draft = "") -> Picture:
        ringed = (draft if isinstance(draft, str) else draft.move) or view.home
        return Picture(self.frame(view.position, ringed).png(), f"{ringed} is ringed.")

    def tell(self, event: Event) -> str:
        if isinstance(event, Claimed):
            return f"{self._players[event.seat]} claimed {event.station}."
        return ""

    def task(self, view: Position) -> str:
        return "claim a station"

    def standing(self, view: Position) -> str:
        return f"Free: {listed(self._rules.free(view)) or 'none'}"

    def hand(self, view: SeatView) -> str:
        return f"Your home is {view.home}."


GAME = Game(
    id="stations",
    title="Stations",
    options=(),
    levels=(),
    topics=(Topic("How to play", "Claim a station each turn. Your secret home scores double."),),
    map_folder=Path(__file__).with_name("toy_maps"),
    load_board=load_board,
    board_as_json=lambda board, players: dict(board.points),
    board_as_text=lambda board, players: " - ".join(board.points),
    rules=Stations,
    presenter=StationsPresenter,
    events=(Dealt, Claimed),
).opaque()
