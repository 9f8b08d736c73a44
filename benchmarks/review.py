"""How the review's estimates compare with how games turn out. See docs/performance.md."""

import argparse
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import inf, sqrt
from random import Random
from statistics import fmean
from time import process_time
from typing import NamedTuple

from trackside.engine.game import Move, Seat, State
from trackside.games.catalog import Catalog
from trackside.games.game import Match

SEED = 27_182  # no tuning uses it
PLAYERS = 4
_Z_95 = 1.96


class Series(NamedTuple):
    maps: tuple[str, ...]
    sizes: tuple[float, ...]  # where each row of estimates begins
    games: int
    pairs: int  # the most that are played out for a row
    follow_ups: int  # the mover's next turns that `hard` plays, as its estimate counts on them


SERIES = {
    "trans-america": Series(("america", "europe"), (0.05, 0.25, 0.5, 1, 1.5, 2), 80, 400, 0),
    "tramways": Series(("paris", "new-york"), (0.05, 0.5, 1, 2, 4, 7), 40, 300, 2),
}


class Pair(NamedTuple):
    """A faulted turn, played on after both moves."""

    game: int
    estimate: float
    lead: float  # what the better move added to the mover's lead over the others' mean
    own: float  # and to their own score


def weaker_turns(match: Match, number: int) -> Iterator[tuple[State, Seat, Move]]:
    """The turns of a game among `easy`, `normal`, a taker of the first proposal and one of any."""
    rules, chance = match.rules, Random(f"{SEED}/{number}")
    state, _ = rules.start(chance.getrandbits(128))
    while waiting := rules.to_move(state):
        seat = waiting[0]
        view, kind = rules.private_view(state, seat), (seat + number // 2) % PLAYERS
        if kind < 2:
            move = match.computer_move(("easy", "normal")[kind], view, chance)
        else:
            draft = match.draft(view, f"?{chance.randrange(4) * (kind - 2)}")
            move = rules.parse(view, draft.move or "")
        step = rules.apply(state, seat, move)
        if all(event.scene is None for event in step.events):  # as in a review
            yield state, seat, move
        state = step.state


def played_on(
    match: Match, state: State, seat: Seat, move: Move, seed: str, follow_ups: int
) -> tuple[int, ...]:
    """The scores once `normal` has played on to the end, or to the scoring of a round."""
    rules, chances = match.rules, [Random(f"{seed}/{each}") for each in range(PLAYERS)]
    step = rules.apply(state, seat, move)
    while (waiting := rules.to_move(step.state)) and all(e.scene is None for e in step.events):
        mover = waiting[0]
        level = "hard" if mover == seat and follow_ups > 0 else "normal"
        follow_ups -= mover == seat
        move = match.computer_move(level, rules.private_view(step.state, mover), chances[mover])
        step = rules.apply(step.state, mover, move)
    return rules.result(step.state).scores


def measure(series: Series) -> list[list[Pair]]:
    """The pairs of each row. A row takes its share from each game, so no few games fill it."""
    catalog = Catalog.load()
    matches = [catalog.find(map_id).match(PLAYERS, {}) for map_id in series.maps]
    rows: list[list[Pair]] = [[] for _ in series.sizes]
    for number in range(series.games):
        match = matches[number % len(matches)]
        turns = list(enumerate(weaker_turns(match, number)))
        Random(number).shuffle(turns)
        for place, (state, seat, played) in turns:
            view = match.rules.private_view(state, seat)
            opinion = match.reviewer.second_opinion(view, played, Random(place))
            row = bisect_right(series.sizes, opinion.loss) - 1
            if row < 0 or len(rows[row]) >= series.pairs * (number + 1) / series.games:
                continue
            better, worse = (
                played_on(match, state, seat, move, f"{number}/{place}", series.follow_ups)
                for move in (opinion.move, played)
            )
            gains = [new - old for new, old in zip(better, worse, strict=True)]
            own = gains.pop(seat)
            rows[row].append(Pair(number, opinion.loss, own - fmean(gains), own))
    return rows


def ratio(parts: Sequence[tuple[int, float, float]]) -> tuple[float, float]:
    """The sum of the second items over that of the third, and half its 95% interval.

    The first items name games. Turns of one game are not independent, so the error is by game.
    """
    total = sum(weight for _, _, weight in parts)
    mean = sum(value for _, value, _ in parts) / total
    errors = defaultdict[int, float](float)
    for game, value, weight in parts:
        errors[game] += value - mean * weight
    if (games := len(errors)) < 2:
        return mean, inf
    return mean, _Z_95 * sqrt(sum(e * e for e in errors.values()) * games / (games - 1)) / total


def report(sizes: Sequence[float], rows: Sequence[Sequence[Pair]]) -> Iterator[str]:
    yield "| Estimate | Turns | Mean estimate | Real gain in lead | In own score | Scale |"
    yield "|---|--:|--:|--:|--:|--:|"
    for at, (size, row) in enumerate(zip(sizes, rows, strict=True)):
        if not row:
            continue
        figures = (
            ratio([(pair.game, pair.lead, 1) for pair in row]),
            ratio([(pair.game, pair.own, 1) for pair in row]),
            ratio([(pair.game, pair.lead, pair.estimate) for each in rows[at:] for pair in each]),
        )
        span = f"{size:g} to {sizes[at + 1]:g}" if at + 1 < len(sizes) else f"{size:g} or more"
        cells = " | ".join(f"{mean:.2f} ± {reach:.2f}" for mean, reach in figures)
        yield f"| {span} | {len(row)} | {fmean(pair.estimate for pair in row):.2f} | {cells} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=SERIES)
    parser.add_argument("--games", type=int, help="how many games to take turns from")
    parser.add_argument("--pairs", type=int, help="the most turns to play out for a row")
    arguments = parser.parse_args()
    series = SERIES[arguments.game]
    series = series._replace(
        games=arguments.games or series.games, pairs=arguments.pairs or series.pairs
    )
    print(*report(series.sizes, measure(series)), sep="\n")
    print(f"{series.games} games, in {process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
