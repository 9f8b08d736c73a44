"""How often a Trans America player comes back with and without plans. See docs/performance.md."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property, partial
from math import sqrt
from statistics import fmean, stdev
from time import process_time

from trackside.engine.arena import play_game
from trackside.engine.plan import AnyPlanner, Orders, Outcome
from trackside.engine.trans_america.model.events import RoundEnded
from trackside.engine.trans_america.model.state import SeatView
from trackside.games.catalog import Catalog
from trackside.games.game import Match

SEED = "returns"  # no tuning has used it
TARGET = 1 / 3


@dataclass(frozen=True)
class Table:
    map_id: str
    seats: int
    vexation: bool = False
    rivals: str = "normal"


TABLES = (
    *(Table("america", seats) for seats in (2, 4, 6, 8)),
    Table("america", 4, rivals="easy"),
    Table("europe", 3),
    Table("europe", 5),
    Table("north-america", 4),
    Table("australia", 4),
    Table("america", 2, vexation=True),
    Table("america", 4, vexation=True),
    Table("europe", 6, vexation=True),
)


@dataclass
class Decider:
    """Comes back for every turn, and plays the start of the route that is cheapest just then."""

    match: Match
    returns: int = 0

    @cached_property
    def planner(self) -> AnyPlanner:
        return self.match.map.game.planner(self.match.rules)

    def decide(self, view: SeatView, orders: Orders = ()) -> Outcome:
        """A visit: takes the first suggestion of `/plan`, or failing that, of `/play`."""
        self.returns += 1
        order = self.planner.suggest(view, orders)[0].text
        outcome = self.planner.follow(view, self.planner.add(view, orders, order))
        return outcome if outcome.move else Outcome((), self.match.rules.suggest(view)[0].text)

    def __call__(self, view: SeatView) -> str:
        return self.decide(view).move


@dataclass
class Schemer(Decider):
    """The same player, who leaves the route as a plan and comes back when that makes no move."""

    orders: Orders = ()
    round: int = 0

    def __call__(self, view: SeatView) -> str:
        now = self.match.map.game.round_of(view.position)
        outcome = self.planner.follow(view, self.orders if now == self.round else ())
        if outcome.move is None:
            outcome = self.decide(view, outcome.rest)
        self.orders, self.round = outcome.rest, now
        return outcome.move


@dataclass
class Figures:
    returns: int = 0
    wins: list[float] = field(default_factory=list)  # by game
    losses: list[float] = field(default_factory=list)  # the points lost a round, by game


def measure(match: Match, rivals: str, kind: type[Decider], games: int) -> Figures:
    figures, seats = Figures(), len(match.names)
    for number in range(games):
        player = kind(match)
        game = play_game(match.rules, [rivals] * seats, SEED, number, process_time, {0: player})
        own, winners = game.entries.index(0), game.result.winners
        rounds = sum(isinstance(event, RoundEnded) for event in game.events)
        figures.returns += player.returns
        figures.wins.append((own in winners) / len(winners))
        figures.losses.append((match.options["points"] - game.result.scores[own]) / rounds)
    return figures


def compare(catalog: Catalog, table: Table, games: int) -> tuple[Figures, Figures]:
    """Both players get the same seats and the same deals."""
    match = catalog.find(table.map_id).match(table.seats, {"vexation": table.vexation})
    return measure(match, table.rivals, Decider, games), measure(
        match, table.rivals, Schemer, games
    )


def compare_in_a_worker(table: Table, games: int) -> tuple[Figures, Figures]:
    return compare(Catalog.load(), table, games)


def difference(plain: list[float], planned: list[float], scale: int = 1) -> str:
    """The mean over pairs of games, with its 95% interval."""
    gaps = [scale * (after - before) for before, after in zip(plain, planned, strict=True)]
    return f"{fmean(gaps):+.2f} ± {1.96 * stdev(gaps) / sqrt(len(gaps)):.2f}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="for each player at each table")
    games = parser.parse_args().games
    if games < 2:
        parser.error("--games must be at least 2")

    with ProcessPoolExecutor() as pool:
        pairs = list(pool.map(partial(compare_in_a_worker, games=games), TABLES))
    print("| Map | Seats | Rivals | Vexation | Returns a game | With plans | Ratio |")
    print("|---|--:|---|---|--:|--:|--:|")
    for table, (plain, planned) in zip(TABLES, pairs, strict=True):
        print(
            f"| `{table.map_id}` | {table.seats} | `{table.rivals}` "
            f"| {'on' if table.vexation else 'off'} | {plain.returns / games:.1f} "
            f"| {planned.returns / games:.1f} | {planned.returns / plain.returns:.2f} |"
        )
    without, with_plans = (sum(pair[k].returns for pair in pairs) for k in (0, 1))
    played = games * len(pairs)
    print(
        f"| All | | | | {without / played:.1f} | {with_plans / played:.1f} "
        f"| {with_plans / without:.2f} |"
    )
    print("\n| | Deciding each turn | With plans | Difference |\n|---|--:|--:|--:|")
    for title, name, scale in (("Games won, %", "wins", 100), ("Points lost a round", "losses", 1)):
        plain, planned = ([x for pair in pairs for x in getattr(pair[k], name)] for k in (0, 1))
        print(
            f"| {title} | {scale * fmean(plain):.2f} | {scale * fmean(planned):.2f} "
            f"| {difference(plain, planned, scale)} |"
        )
    return any(planned.returns > TARGET * plain.returns for plain, planned in pairs)


if __name__ == "__main__":
    sys.exit(main())
