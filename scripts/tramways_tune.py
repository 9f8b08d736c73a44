"""Tunes the weights that Tramways' computers and suggestions go by, and prints them.

    .venv/bin/python scripts/tramways_tune.py --steps 6 --games 400

In each game, every seat plays by the present weights with each one pushed up or down at random.
Regressing the seats' leads on those pushes gives the slope along all weights from the same games.
Each step then moves every weight up its slope. Paste the last line into `advice/weights.py`:
into `TUNED`, or after `--level hard` into `PLANNING`.

Stop when the steepest slopes are near their noise, about 0.25 HP for 400 games. The shipped weights
come from two steps of 360 games for `normal` and three of 240 for `hard`, on boards close to the
shipped ones. Some slopes were still near 1 HP, so more steps would gain more. A refit moves the
maps' balance, so measure that again.
"""

import argparse
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, replace
from functools import cache, partial
from random import Random

import numpy as np
from rich.progress import track

from trackside import load_map
from trackside.engine.arena import play_game
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.advice.weights import PLAIN, PLANNING, TUNED, Weights
from trackside.engine.tramways.computers import greedy, hard
from trackside.engine.tramways.game import Tramways
from trackside.engine.tramways.model.moves import Move
from trackside.engine.tramways.model.state import SeatView

PLAYERS = 4
# How far a weight is pushed: half its plain value, unless that would tell nothing.
PUSHES = {name: abs(value) / 2 for name, value in asdict(PLAIN).items()} | {
    **dict.fromkeys(("riders_to_leisure", "upgrade", "leisure", "passenger", "new_riders"), 0.25),
    **dict.fromkeys(("trip", "last_passenger", "building", "first_place", "first_boat"), 0.8),
    **dict.fromkeys(("denial", "boat_denial", "riders_to_boat", "placed_passenger"), 0.8),
    **dict.fromkeys(("weak_card", "stale_card", "parcel_space", "parcel_by_river"), 0.3),
    **dict.fromkeys(("glut", "cash_premium"), 0.05),
    **dict.fromkeys(("tile", "small_change"), 0.08),
    "to_upgrade": 0.2,
}
STARTS = {"normal": TUNED, "hard": PLANNING}
STRIDE = 0.9  # pushes for each HP of slope


class Tuning(Tramways):
    seats: list[Weights]

    def computer_move(self, level: str, view: SeatView, chance: Random) -> Move:
        adviser = Adviser(self.board, view, self.seats[view.seat])
        if level == "hard":
            return hard.choose(adviser, chance)
        return greedy.choose(adviser, chance, greedy.NORMAL_NOISE)


@cache
def table(name: str) -> Tuning:
    return Tuning(load_map(name).board, PLAYERS, {})


def play(
    maps: list[str], level: str, seed: int, number: int, seats: list[Weights]
) -> tuple[int, ...]:
    rules = table(maps[number % len(maps)])
    rules.seats = seats
    return play_game(rules, [level] * PLAYERS, seed, number, float).result.scores


def slopes(
    pool: ProcessPoolExecutor, given: argparse.Namespace, weights: Weights, seed: int
) -> dict[str, float]:
    """The HP that a push of each weight gains."""
    names, games = given.only or list(PUSHES), given.games
    signs = np.random.default_rng(seed).choice([-1, 1], (games, PLAYERS, len(names)))
    seats = [[pushed(weights, zip(names, each, strict=True)) for each in game] for game in signs]
    played = pool.map(partial(play, given.maps, given.level, seed), range(games), seats)
    scores = np.array(list(track(played, "Playing", games, transient=True)))
    leads = scores - scores.mean(axis=1, keepdims=True)
    differences = (signs - signs.mean(axis=1, keepdims=True)).reshape(-1, len(names))
    return dict(zip(names, np.linalg.lstsq(differences, leads.ravel())[0], strict=True))


def pushed(weights: Weights, pushes: Iterable[tuple[str, float]]) -> Weights:
    return replace(weights, **{n: getattr(weights, n) + float(by) * PUSHES[n] for n, by in pushes})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--maps", nargs="+", default=["paris", "new-york"])
    parser.add_argument("--level", choices=STARTS, default="normal")
    parser.add_argument("--only", nargs="+", choices=PUSHES, metavar="WEIGHT")
    parser.add_argument("--steps", type=int, default=6)
    parser.add_argument("--games", type=int, default=400, help="for each step")
    parser.add_argument("--seed", type=int, default=100)
    given = parser.parse_args()
    weights = STARTS[given.level]
    with ProcessPoolExecutor() as pool:
        for step in range(given.steps):
            found = slopes(pool, given, weights, given.seed + step)
            weights = pushed(weights, ((n, np.clip(STRIDE * s, -1, 1)) for n, s in found.items()))
            steep = sorted(found, key=lambda name: -abs(found[name]))[:10]
            print("# HP for a push:", ", ".join(f"{name} {found[name]:+.2f}" for name in steep))
            print(", ".join(f"{name}={getattr(weights, name):.2f}" for name in found), flush=True)


if __name__ == "__main__":
    main()
