"""Tunes the weights that Tramways' computers and suggestions go by, and prints them.

    .venv/bin/python scripts/tramways_tune.py --steps 6 --games 300

In each game, every seat plays by the present weights with each one pushed up or down at random.
Regressing the seats' leads on those pushes gives the slope along all weights from the same games.
Each step then moves every weight up its slope.
"""

import argparse
from dataclasses import asdict
from random import Random

import numpy as np
from rich.progress import track

from trackside import load_map
from trackside.engine.arena import play_game
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.advice.weights import PLAIN, TUNED, Weights
from trackside.engine.tramways.computers import greedy
from trackside.engine.tramways.game import Tramways
from trackside.engine.tramways.model.moves import Move
from trackside.engine.tramways.model.state import SeatView

PLAYERS = 4
# How far a weight is pushed: half its plain value, unless that would tell nothing.
PUSHES = {name: abs(value) / 2 for name, value in asdict(PLAIN).items()} | {
    **dict.fromkeys(("riders_to_leisure", "upgrade", "leisure", "passenger"), 0.3),
    **dict.fromkeys(("trip", "last_passenger", "building", "first_place", "first_boat"), 0.9),
    **dict.fromkeys(("weak_card", "stale_card"), 0.3),
    "glut": 0.05,
    "tile": 0.08,
}
STRIDE = 0.9  # pushes for each HP of slope


class Tuning(Tramways):
    seats: list[Weights]

    def computer_move(self, level: str, view: SeatView, chance: Random) -> Move:
        adviser = Adviser(self.board, view, self.seats[view.seat])
        return greedy.choose(adviser, chance, greedy.NORMAL_NOISE)


def slopes(tables: list[Tuning], weights: np.ndarray, games: int, seed: int) -> np.ndarray:
    pushes = np.array(list(PUSHES.values()))
    signs = np.random.default_rng(seed).choice([-1, 1], (games, PLAYERS, len(pushes)))
    scores = []
    for number in track(range(games), "Playing", transient=True):
        rules = tables[number % len(tables)]
        rules.seats = [Weights(*(weights + each * pushes).tolist()) for each in signs[number]]
        scores.append(play_game(rules, ["normal"] * PLAYERS, seed, number, float).result.scores)
    leads = np.array(scores) - np.mean(scores, axis=1, keepdims=True)
    differences = (signs - signs.mean(axis=1, keepdims=True)).reshape(-1, len(pushes))
    return np.linalg.lstsq(differences, leads.ravel())[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--maps", nargs="+", default=["paris", "new-york"])
    parser.add_argument("--steps", type=int, default=6)
    parser.add_argument("--games", type=int, default=300, help="for each step")
    parser.add_argument("--seed", type=int, default=100)
    arguments = parser.parse_args()
    tables = [Tuning(load_map(name).board, PLAYERS, {}) for name in arguments.maps]
    weights = np.array(list(asdict(TUNED).values()), dtype=float)
    for step in range(arguments.steps):
        found = slopes(tables, weights, arguments.games, arguments.seed + step)
        weights += np.clip(STRIDE * found, -1, 1) * list(PUSHES.values())
        steepest = sorted(zip(PUSHES, found, strict=True), key=lambda pair: -abs(pair[1]))[:10]
        print("# HP for a push:", ", ".join(f"{name} {slope:+.2f}" for name, slope in steepest))
        values = (f"{name}={value:.2f}" for name, value in zip(PUSHES, weights, strict=True))
        print(f"TUNED = Weights({', '.join(values)})", flush=True)


if __name__ == "__main__":
    main()
