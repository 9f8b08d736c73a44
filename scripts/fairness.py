"""Measures how evenly a map treats the cities of each colour, against standard America.

    .venv/bin/python scripts/fairness.py north-america australia australia-alt
    .venv/bin/python scripts/fairness.py my-map.json --players 4 --cities

A city's mean loss is what its holders lose in a round, on average, in arena games between `easy`
players. A colour's spread is its dearest city's mean loss less its cheapest's. A map is fair at a
table size if neither its widest spread nor its mean spread is wider than America's.
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean

from trackside import load_map
from trackside.engine.arena import play_game
from trackside.engine.refusal import Refusal
from trackside.engine.trans_america.model.board import Board
from trackside.engine.trans_america.model.events import RoundEnded
from trackside.games.game import GameMap

STANDARD = "america"
COLOURS = ("blue", "green", "orange", "purple", "red", "yellow")


@dataclass(frozen=True)
class Losses:
    by_colour: Mapping[str, Mapping[str, float]]  # each city's mean loss

    @property
    def spreads(self) -> dict[str, float]:
        return {
            colour: max(cities.values()) - min(cities.values())
            for colour, cities in self.by_colour.items()
        }

    @property
    def widest(self) -> float:
        return max(self.spreads.values())

    @property
    def mean(self) -> float:
        return fmean(self.spreads.values())

    def as_fair_as(self, standard: "Losses") -> bool:
        return self.widest <= standard.widest and self.mean <= standard.mean


def measure(game_map: GameMap, players: int, games: int, seed: int) -> Losses:
    """Plays the games that `trackside arena` plays for this seed."""
    rules = game_map.match(players, {}).rules
    losses = defaultdict(list)
    for number in range(games):
        for event in play_game(rules, ["easy"] * players, seed, number, float).events:
            for shortfall in event.position.shortfalls if isinstance(event, RoundEnded) else ():
                for name in shortfall.hand:
                    losses[name].append(shortfall.loss)
    by_colour: dict[str, dict[str, float]] = defaultdict(dict)
    for city in game_map.board.cities_for(players):
        if city.name not in losses:
            why = f"{city.name} was never dealt, so it has no mean loss."
            raise Refusal("too-few-games", why, "Raise `--games`.")
        by_colour[city.colour][city.name] = fmean(losses[city.name])
    return Losses(by_colour)


def _row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def _report(game_map: GameMap, players: int, losses: Losses, verdict: str, cities: bool) -> None:
    spreads = [f"{losses.spreads[c]:.2f}" if c in losses.spreads else "" for c in COLOURS]
    totals = f"{losses.widest:.2f}", f"{losses.mean:.2f}"
    _row(players, f"`{game_map.info.id}`", *spreads, *totals, verdict)
    for colour, pile in losses.by_colour.items() if cities else ():
        ranked = sorted(pile, key=pile.__getitem__)
        print(f"    {colour}:", ", ".join(f"{name} {pile[name]:.2f}" for name in ranked))


def _find(typed: str) -> GameMap:
    game_map = load_map(typed)
    if not isinstance(game_map.board, Board):
        raise Refusal("no-such-map", f"{typed} is not a Trans America map.", "Name one that is.")
    return game_map


def compare(names: list[str], tables: list[int], games: int, seed: int, cities: bool) -> bool:
    """Prints a Markdown table, and says whether every map is fair at every size."""
    standard, maps = load_map(STANDARD), [_find(name) for name in names]
    for game_map in (standard, *maps):
        for players in tables:
            game_map.info.check_players(players)
    heads = ("Players", "Map", *map(str.title, COLOURS), "Widest", "Mean", "Fair")
    _row(*heads)
    _row(*["---"] * len(heads))
    verdicts = []
    for players in tables:
        bar = measure(standard, players, games, seed)
        _report(standard, players, bar, "the bar", cities)
        for game_map in maps:
            losses = measure(game_map, players, games, seed)
            verdicts.append(losses.as_fair_as(bar))
            _report(game_map, players, losses, "yes" if verdicts[-1] else "no", cities)
    return all(verdicts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("maps", nargs="*", help="map ids, or map files")
    parser.add_argument("--players", type=int, nargs="+", default=[3, 5, 8])
    parser.add_argument("--games", type=int, default=1000, help="for each map and table size")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cities", action="store_true", help="list each city's mean loss")
    given = parser.parse_args()
    try:
        fair = compare(given.maps, given.players, given.games, given.seed, given.cities)
    except Refusal as refusal:
        parser.error(str(refusal))
    sys.exit(0 if fair else 1)


if __name__ == "__main__":
    main()
