"""The arena: whole games between computers or external players, and their statistics."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from typing import Any

from trackside.engine.game import (
    AnyRules,
    ComputerPlayers,
    Event,
    Move,
    PrivateView,
    Result,
    Seat,
    State,
    Step,
    play_text,
)
from trackside.engine.refusal import Refusal, about, no_computers, quote

ExternalPlayer = Callable[[PrivateView], str]  # a player from another program; it types its move

_Z_95 = 1.959964


@dataclass(frozen=True, slots=True)
class ArenaGame:
    """One finished game of an arena."""

    entries: tuple[int, ...]  # which entry sat in each seat
    state: State
    result: Result
    moves: tuple[str, ...]
    events: tuple[Event, ...]
    thinking: tuple[tuple[float, ...], ...]  # each seat's seconds for each of its moves
    tallies: Counter[str]  # of its events


def play_game(
    rules: AnyRules,
    levels: Sequence[str],
    seed: int | str,
    number: int,
    clock: Callable[[], float],
    outsiders: Mapping[int, ExternalPlayer] | None = None,
) -> ArenaGame:
    """Plays game `number` of a series. It depends on no other; entries rotate a seat in each.

    `outsiders` play for the entries that they are listed under, in place of a level.
    """
    seats = range(len(levels))
    entries = tuple((seat - number) % len(levels) for seat in seats)
    state, opening = rules.start(Random(f"{seed}/{number}").getrandbits(128))
    chances = [Random(f"{seed}/{number}/{seat}") for seat in seats]
    events = list(opening)
    moves: list[str] = []
    thinking: list[list[float]] = [[] for _ in seats]
    while waiting := rules.to_move(state):
        seat = waiting[0]
        view = rules.private_view(state, seat)
        entry, began = entries[seat], clock()
        if outsiders and entry in outsiders:
            where = f"Entry {entry + 1} ({levels[entry]}), in game {number + 1}"
            with about(f"{where} at move {len(moves) + 1}"):
                answer = outsiders[entry](view)
                thinking[seat].append(clock() - began)
                step = _play_answer(rules, state, seat, answer)
        elif isinstance(rules, ComputerPlayers):
            move = rules.computer_move(levels[entry], view, chances[seat])
            thinking[seat].append(clock() - began)
            step = rules.apply(state, seat, move)
        else:
            raise no_computers("This game")
        state = step.state
        events += step.events
        moves.append(rules.write(step.played))
    seconds = tuple(map(tuple, thinking))
    tallies = Counter(kind for event in events for kind in event.tallies)
    result = rules.result(state)
    return ArenaGame(entries, state, result, tuple(moves), tuple(events), seconds, tallies)


def _play_answer(rules: AnyRules, state: State, seat: Seat, answer: str) -> Step[State, Move]:
    try:
        return play_text(rules, state, seat, answer)
    except Refusal as refusal:
        why = f"Its answer, {quote(answer)}, is illegal ({refusal.rule}). {refusal.why}"
        raise Refusal(refusal.rule, why, refusal.remedy) from None


def interval(wins: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share of wins. Unlike the usual one, it holds near 0 and 1."""
    weight = games + _Z_95**2
    middle = (wins + _Z_95**2 / 2) / weight
    reach = _Z_95 * sqrt(max(0, wins * (games - wins)) / games + _Z_95**2 / 4) / weight
    return round(max(0, middle - reach), 4), round(min(1, middle + reach), 4)


@dataclass
class _Entry:
    level: str
    wins: float = 0
    points: int = 0
    moves: int = 0
    seconds: float = 0


@dataclass
class Tally:
    """The wins, scores and thinking time of an arena's entries so far."""

    levels: Sequence[str]
    games: int = 0
    events: Counter[str] = field(default_factory=Counter)

    def __post_init__(self) -> None:
        self._entries = [_Entry(level) for level in self.levels]
        self._wins_by_position = [0.0] * len(self.levels)

    def add(self, game: ArenaGame) -> None:
        self.games += 1
        self.events.update(game.tallies)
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
                    "ms_per_move": round(1000 * entry.seconds / max(1, entry.moves), 3),
                    "share": entry.wins / self.games,
                    "interval": interval(entry.wins, self.games),
                }
                for entry in self._entries
            ],
            "wins_by_position": self._wins_by_position,
            "intervals_by_position": [interval(w, self.games) for w in self._wins_by_position],
            "events": dict(sorted(self.events.items())),
        }
