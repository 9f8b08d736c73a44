"""Games between computer players, and their tally."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from trackside.engine.game import AnyRules, Event, Result


@dataclass(frozen=True, slots=True)
class ArenaGame:
    entries: tuple[int, ...]  # which entry sat in each seat
    state: Any
    result: Result
    moves: tuple[str, ...]
    events: tuple[Event, ...]
    thinking: tuple[tuple[float, ...], ...]  # each seat's seconds for each of its moves


def play_game(
    rules: AnyRules, levels: Sequence[str], seed: int, number: int, clock: Callable[[], float]
) -> ArenaGame:
    """Game `number` of a series. It depends on no other, and entries move up a seat in each."""
    seats = range(len(levels))
    entries = tuple((seat - number) % len(levels) for seat in seats)
    state, opening = rules.start(Random(f"{seed}/{number}").getrandbits(128))
    chances = [Random(f"{seed}/{number}/{seat}") for seat in seats]
    events, moves = list(opening), []
    thinking: list[list[float]] = [[] for _ in seats]
    while waiting := rules.to_move(state):
        seat = waiting[0]
        view = rules.private_view(state, seat)
        began = clock()
        move = rules.computer_move(levels[entries[seat]], view, chances[seat])
        thinking[seat].append(clock() - began)
        step = rules.apply(state, seat, move)
        state = step.state
        events += step.events
        moves.append(rules.write(step.played))
    seconds = tuple(map(tuple, thinking))
    return ArenaGame(entries, state, rules.result(state), tuple(moves), tuple(events), seconds)


@dataclass
class _Entry:
    level: str
    wins: float = 0
    points: int = 0
    moves: int = 0
    seconds: float = 0


@dataclass
class Tally:
    levels: Sequence[str]
    games: int = 0
    events: Counter[str] = field(default_factory=Counter)

    def __post_init__(self) -> None:
        self._entries = [_Entry(level) for level in self.levels]
        self._wins_by_position = [0.0] * len(self.levels)

    def add(self, game: ArenaGame) -> None:
        self.games += 1
        self.events.update(kind for event in game.events for kind in event.tallies)
        for seat, index in enumerate(game.entries):
            entry = self._entries[index]
            entry.points += game.result.scores[seat]
            entry.moves += len(game.thinking[seat])
            entry.seconds += sum(game.thinking[seat])
            if seat in game.result.winners:
                entry.wins += 1 / len(game.result.winners)
                self._wins_by_position[seat] += 1 / len(game.result.winners)

    def summary(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "seats": [
                {
                    "player": entry.level,
                    "wins": entry.wins,
                    "mean_score": entry.points / self.games,
                    "ms_per_move": round(1000 * entry.seconds / entry.moves, 3),
                }
                for entry in self._entries
            ],
            "wins_by_position": self._wins_by_position,
            "events": dict(sorted(self.events.items())),
        }
