"""How often Trans America's computers win. See docs/performance.md."""

import argparse
import platform
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from time import process_time

import numpy

from trackside.engine.arena import interval, play_game
from trackside.engine.trans_america.advice.ranking import ranked_tracks
from trackside.engine.trans_america.game import TransAmerica
from trackside.engine.trans_america.model.lattice import Junction, place
from trackside.engine.trans_america.model.moves import Move, PlaceHub
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import SeatView
from trackside.engine.trans_america.rules.legality import Turn
from trackside.games.catalog import Catalog

SEED = "strength"  # no tuning has used it
MOST_MS = 100
BOXED = ("america", "europe")


@dataclass(frozen=True)
class Series:
    """One player against a table of another kind. The maps take turns."""

    player: str
    rivals: str
    games: int
    maps: tuple[str, ...] = BOXED
    seats: int = 4
    options: Mapping[str, object] = field(default_factory=dict)
    target: float = 0  # the least share; in any case its interval must lie above the fair one


SERIES = {
    "america": Series("hard", "easy", 1000, ("america",), target=0.45),
    "europe": Series("hard", "easy", 1000, ("europe",), target=0.45),
    "normal": Series("normal", "easy", 1000),
    "against-normal": Series("hard", "normal", 400),
    "against-outsiders": Series("hard", "outsider", 400),
    "two": Series("hard", "easy", 300, seats=2),
    "eight": Series("hard", "easy", 320, seats=8),
    "vexation": Series("hard", "easy", 200, options={"vexation": True}),
    "vexation-normal": Series("hard", "normal", 200, options={"vexation": True}),
    "other-maps": Series("hard", "easy", 300, ("north-america", "australia", "australia-alt")),
}


@cache
def remoteness(setup: Setup) -> dict[Junction, int]:
    """Each junction's rank by its distance from the middle of the board."""
    places = {junction: place(junction) for junction in setup.board.junctions}
    east, south = (sum(axis) / len(places) for axis in zip(*places.values(), strict=True))
    order = sorted(places, key=lambda at: abs(complex(*places[at]) - complex(east, south)))
    return {junction: rank for rank, junction in enumerate(order)}


def outsider(setup: Setup, view: SeatView) -> Move:
    """A style that no level was tuned on, and none may be.

    It starts on its most outlying city and follows its exact cheapest route from the edge of the
    board inward, hoping that the others will have built the middle.
    """
    remote = remoteness(setup)
    if view.seat not in view.position.hubs:
        return PlaceHub(max(setup.junctions_of(view.hand), key=remote.__getitem__))
    turn, costs = Turn.of(setup, view.position, view.seat), setup.board.costs
    while turn.allowance and (rated := ranked_tracks(turn, view.hand, turn.options())):
        best = min(
            rated,
            key=lambda each: (
                each.from_hub + costs[each.tracks[-1].line],
                -remote[each.tracks[-1].end],
            ),
        )
        turn = turn.lay(best.tracks[-1])
        if not best.to_go:
            break
    return turn.move


@dataclass
class Figures:
    games: int = 0
    wins: float = 0
    turns: int = 0
    seconds: float = 0

    @property
    def share(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        return interval(self.wins, self.games)

    @property
    def ms(self) -> float:
        return 1000 * self.seconds / self.turns


def play(rules: TransAmerica, name: str, number: int, own: int, figures: Figures) -> None:
    series = SERIES[name]
    levels = [series.rivals] * series.seats
    levels[(own - number) % series.seats] = series.player  # the arena moves entries up each game
    outsiders = {
        entry: lambda view: str(outsider(rules.setup, view))
        for entry, level in enumerate(levels)
        if level == "outsider"
    }
    game = play_game(rules, levels, f"{SEED}/{name}", number, process_time, outsiders)
    figures.games += 1
    figures.wins += (own in game.result.winners) / len(game.result.winners)
    figures.turns += len(game.thinking[own])
    figures.seconds += sum(game.thinking[own])


def measure(catalog: Catalog, name: str, games: int) -> Figures:
    series, figures = SERIES[name], Figures()
    tables = [catalog.find(each).match(series.seats, series.options).rules for each in series.maps]
    for number in range(games):
        visit, table = divmod(number, len(tables))
        play(tables[table], name, number, visit % series.seats, figures)
        if figures.games % 100 == 0:
            print(f"{name}: {figures.share:.1%} of {figures.games}", file=sys.stderr)
    return figures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("series", nargs="*", help=f"of {', '.join(SERIES)}; all by default")
    parser.add_argument("--games", type=int, help="of each series, in place of its own number")
    asked = parser.parse_args()
    if unknown := [name for name in asked.series if name not in SERIES]:
        parser.error(f"there is no series {unknown[0]}")
    if asked.games is not None and asked.games < 1:
        parser.error("--games must be at least 1")

    catalog, missed = Catalog.load(), []
    print(f"Python {platform.python_version()}, numpy {numpy.__version__}\n")
    print("| Series | Player | Against | Games | Fair | Won | 95% interval | A turn |")
    print("|---|---|---|--:|--:|--:|--:|--:|")
    for name in asked.series or SERIES:
        series = SERIES[name]
        figures, fair = measure(catalog, name, asked.games or series.games), 1 / series.seats
        low, high = figures.interval
        print(
            f"| `{name}` | `{series.player}` | {series.seats - 1} `{series.rivals}` "
            f"| {figures.games:,} | {fair:.1%} | {figures.share:.1%} "
            f"| {100 * low:.1f}–{high:.1%} | {figures.ms:.1f} ms |",
            flush=True,
        )
        if figures.share < series.target or low <= fair or figures.ms > MOST_MS:
            missed.append(name)
    if missed:
        print(f"\nOff target: {', '.join(missed)}")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
