"""How strong Tramways' computers are. See docs/performance.md."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from statistics import fmean
from time import process_time
from typing import NamedTuple

from trackside.engine.arena import interval, play_game
from trackside.engine.game import AnyRules
from trackside.games.catalog import Catalog

SEED = 31_415  # tuning uses others
PLAYERS = 4
TABLES = {
    "hard-easy": ("hard", "easy"),
    "hard-normal": ("hard", "normal"),
    "normal-easy": ("normal", "easy"),
    "normal-normal": ("normal", "normal"),
}


class Outcome(NamedTuple):
    shares: tuple[float, ...]  # of the win, by starting position
    seat: int  # of the level that is measured
    lead: float
    thinking: tuple[float, ...]


@cache
def rules_of(map_id: str) -> AnyRules:
    return Catalog.load().find(map_id).match(PLAYERS, {}).rules


def play(map_id: str, table: str, number: int) -> Outcome:
    level, others = TABLES[table]
    game = play_game(
        rules_of(map_id), [level] + [others] * (PLAYERS - 1), SEED, number, process_time
    )
    seat, scores, winners = game.entries.index(0), game.result.scores, game.result.winners
    shares = tuple((each in winners) / len(winners) for each in range(PLAYERS))
    lead = scores[seat] - fmean(scores[:seat] + scores[seat + 1 :])
    return Outcome(shares, seat, lead, game.thinking[seat])


def with_interval(shares: list[float]) -> str:
    low, high = interval(sum(shares), len(shares))
    return f"{fmean(shares):.1%} ({low:.0%}–{high:.0%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=list(TABLES))
    parser.add_argument("--maps", nargs="+", default=["paris", "new-york"])
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--cores", type=int)
    arguments = parser.parse_args()
    with ProcessPoolExecutor(arguments.cores) as pool:
        for table in arguments.tables:
            for map_id in arguments.maps:
                games = list(pool.map(partial(play, map_id, table), range(arguments.games)))
                level, others = TABLES[table]
                if level == others:
                    cells = [with_interval([g.shares[s] for g in games]) for s in range(PLAYERS)]
                else:
                    cells = [
                        with_interval([game.shares[game.seat] for game in games]),
                        f"{fmean(game.lead for game in games):+.1f} HP",
                        f"{1000 * fmean(each for game in games for each in game.thinking):.0f} ms",
                    ]
                row = [f"`{level}`", f"`{others}`", f"`{map_id}`", str(len(games)), *cells]
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
