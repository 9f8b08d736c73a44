"""Measures whether a Tramways map makes a good game, by letting computers play it.

    .venv/bin/python scripts/tramways_balance.py paris new-york
    .venv/bin/python scripts/tramways_balance.py my-map.json --players 3 --games 50

First a table of `easy` players shows what an average player gets done. Then each one-note
strategy takes one seat, in rotation, against `easy` in the others. A strategy bids, picks cards
and administers as `easy` does, and differs only in what it names.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import fmean

from rich.progress import track

from trackside import load_map
from trackside.engine.arena import play_game
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.advice.ideas import Idea, ideas
from trackside.engine.tramways.advice.weights import PLAIN
from trackside.engine.tramways.computers import greedy
from trackside.engine.tramways.game import Tramways
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.moves import Bid, Build, Move, TakeMoney, Trip
from trackside.engine.tramways.model.state import Phase, SeatView

Strategy = Callable[[Board, list[Idea]], list[Idea]]
SHORT = 2  # tiles


def short_links(board: Board, found: list[Idea]) -> list[Idea]:
    builds = (idea for idea in found if isinstance(idea.deed, Build))
    return [i for i in builds if len(i.deed.path) <= SHORT + 2 and i.deed.path[-1] in board.site_at]


def boats(board: Board, found: list[Idea]) -> list[Idea]:
    return [idea for idea in found if isinstance(idea.deed, Trip) and not idea.deed.rail_legs]


def money(board: Board, found: list[Idea]) -> list[Idea]:
    return [idea for idea in found if isinstance(idea.deed, TakeMoney)]


def no_long_links(board: Board, found: list[Idea]) -> list[Idea]:
    return short_links(board, found) or [i for i in found if not isinstance(i.deed, Build)]


STRATEGIES: dict[str, Strategy] = {
    "only money": money,
    "only short links": lambda board, found: short_links(board, found) or money(board, found),
    "short links first": no_long_links,
    "only boats": lambda board, found: boats(board, found) or money(board, found),
    "boats first": boats,
    "never bidding": lambda _, found: [i for i in found if not isinstance(i.deed, Bid)],
}


class WithStrategies(Tramways):
    def computer_move(self, level: str, view: SeatView, chance: Random) -> Move:
        if level not in STRATEGIES or view.position.phase is Phase.ADMINISTRATION:
            return greedy.easy(self.board, view, chance)
        adviser = Adviser(self.board, view, PLAIN)
        found = ideas(adviser)
        return greedy.best_of(
            adviser, STRATEGIES[level](self.board, found) or found, chance, greedy.EASY_NOISE
        )


def play(name: str, levels: list[str], seed: int, number: int) -> Counter[str]:
    """What happened, and how the first entry did against the others."""
    game = play_game(
        WithStrategies(load_map(name).board, len(levels), {}), levels, seed, number, float
    )
    seat, (scores, winners) = game.entries.index(0), (game.result.scores, game.result.winners)
    counts = Counter(kind for event in game.events for kind in event.tallies)
    counts["hp"] = sum(scores)
    counts["win"] = (seat in winners) / len(winners)
    counts["lead"] = scores[seat] - fmean(scores[:seat] + scores[seat + 1 :])
    counts.update({f"seat {winner}": 1 / len(winners) for winner in winners})
    return counts


def series(name: str, levels: list[str], games: int, seed: int, cores: int) -> Counter[str]:
    total: Counter[str] = Counter()
    with ProcessPoolExecutor(cores) as pool:
        played = pool.map(partial(play, name, levels, seed), range(games))
        for counts in track(played, levels[0], games, disable=not sys.stdout.isatty()):
            total.update(counts)
    return total


def report(name: str, players: int, games: int, seed: int, cores: int) -> None:
    board = load_map(name).board
    board.info.check_players(players)
    total = series(name, ["easy"] * players, games, seed, cores)
    print(f"{board.info.name}, {players} players, {games} games. For each `easy` player:")
    for kind in sorted(total):
        if kind.startswith(("hp", "link", "trip", "building", "bridge", "money", "bid")):
            print(f"  {kind:22} {total[kind] / games / players:6.2f}")
    shares = (f"{total[f'seat {seat}'] / games:.0%}" for seat in range(players))
    print(f"  wins by seat           {', '.join(shares)}")
    print(f"One-note strategies, where a fair share is {1 / players:.0%}:")
    for strategy in STRATEGIES:
        if board.river or "boats" not in strategy:
            total = series(name, [strategy] + ["easy"] * (players - 1), games, seed, cores)
            lead = total["lead"] / games
            print(f"  {strategy:18} wins {total['win'] / games:6.1%}, {lead:+5.1f} HP", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("maps", nargs="+", help="ids, or map files")
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--cores", type=int, default=None)
    arguments = parser.parse_args()
    try:
        for name in arguments.maps:
            report(name, arguments.players, arguments.games, arguments.seed, arguments.cores)
    except Refusal as refusal:
        sys.exit(str(refusal))


if __name__ == "__main__":
    main()
