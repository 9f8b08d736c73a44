"""How strong Tramways' computers are, and whether a habit beats them. See docs/performance.md."""

import argparse
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from math import sqrt
from random import Random
from statistics import fmean, stdev
from time import process_time
from typing import NamedTuple

from trackside import load_map
from trackside.engine.arena import interval, play_game
from trackside.engine.tramways.advice import ideas
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.advice.weights import fit_for
from trackside.engine.tramways.computers import hard
from trackside.engine.tramways.game import Tramways
from trackside.engine.tramways.model.moves import Bid, Move, Pass, Trip
from trackside.engine.tramways.model.state import Phase, SeatView
from trackside.engine.tramways.rules.phases.auction import highest_bid

SEED = 31_415  # tuning uses others
PLAYERS = 4
JUMP = 3  # dollars over the highest bid
TABLES = ("hard:easy", "hard:normal", "normal:easy")


def boat(adviser: Adviser) -> Move | None:
    """A trip that uses the boat, whenever there is one: the better plan of the two best."""
    if not adviser.position.phase.acting:
        return None
    trips = (idea.deed for idea in ideas.ranked(ideas.trip_ideas(adviser)))
    boats = [t for t in trips if isinstance(t, Trip) and t.rail_legs < len(t.legs)]
    moves = [adviser.move(t, adviser.payments(t)[0]) for t in boats[:2] if adviser.can_pay(t)]
    planner = hard.Planner(adviser)
    return max(moves, key=lambda move: planner.plan_from(move).value, default=None)


def passing(adviser: Adviser) -> Move | None:
    return Move(Pass()) if adviser.position.phase is Phase.AUCTION else None


def jump(adviser: Adviser) -> Move | None:
    """A bid well over the highest, or a pass if the cash does not reach."""
    me, amount = adviser.view.me, highest_bid(adviser.position) + JUMP
    if adviser.position.phase is not Phase.AUCTION:
        return None
    return Move(Bid(amount) if amount <= me.money + me.credit else Pass())


# A habit gives its move, or None where the level decides. Write it as in `hard+boat`.
HABITS: dict[str, Callable[[Adviser], Move | None]] = {"boat": boat, "pass": passing, "jump": jump}


class WithHabits(Tramways):
    def computer_move(self, level: str, view: SeatView, chance: Random) -> Move:
        level, _, habit = level.partition("+")
        if habit == "advice":  # the bid or the pass that Play opens on
            if view.position.phase is Phase.AUCTION:
                return self.parse(view, self.propose(view, 0).move or "")
        elif habit:
            adviser = Adviser(self.board, view, fit_for(self.board).planning)
            if move := HABITS[habit](adviser):
                return move
        return super().computer_move(level, view, chance)


class Outcome(NamedTuple):
    share: float  # of the win
    lead: float
    thinking: tuple[float, ...]


@cache
def rules_of(map_id: str, edition: int | None) -> Tramways:
    return WithHabits(load_map(map_id, edition).board, PLAYERS, {})


def play(given: argparse.Namespace, map_id: str, table: str, number: int) -> Outcome:
    level, others = table.split(":")
    levels = [level] + [others] * (PLAYERS - 1)
    game = play_game(rules_of(map_id, given.edition), levels, given.seed, number, process_time)
    seat, scores, winners = game.entries.index(0), game.result.scores, game.result.winners
    lead = scores[seat] - fmean(scores[:seat] + scores[seat + 1 :])
    return Outcome((seat in winners) / len(winners), lead, game.thinking[seat])


def cells(games: list[Outcome]) -> list[str]:
    won, leads = sum(game.share for game in games), [game.lead for game in games]
    low, high = interval(won, len(games))
    seconds = [each for game in games for each in game.thinking]
    return [
        str(len(games)),
        f"{won / len(games):.1%} ({low:.0%}–{high:.0%})",
        f"{fmean(leads):+.1f} ± {1.96 * stdev(leads) / sqrt(len(leads)):.1f} HP",
        f"{1000 * fmean(seconds):.0f} ms, {1000 * max(seconds):.0f} ms",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", nargs="+", default=TABLES, help="each as ONE:OTHERS")
    parser.add_argument("--maps", nargs="+", default=["paris", "new-york"])
    parser.add_argument("--edition", type=int)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--cores", type=int)
    given = parser.parse_args()
    with ProcessPoolExecutor(given.cores) as pool:
        for table in given.tables:
            for map_id in given.maps:
                games = list(pool.map(partial(play, given, map_id, table), range(given.games)))
                row = [*(f"`{each}`" for each in (*table.split(":"), map_id)), *cells(games)]
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
