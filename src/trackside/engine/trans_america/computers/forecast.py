"""Playing the rest of the round ahead, once for each guess at the hands, all in step."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from trackside.engine.trans_america.computers.beliefs import Guesses
from trackside.engine.trans_america.computers.dice import Dice
from trackside.engine.trans_america.computers.grid import Numbers, grid_of
from trackside.engine.trans_america.computers.tune import T
from trackside.engine.trans_america.rails import Rails
from trackside.engine.trans_america.routes import Routes
from trackside.engine.trans_america.setup import Setup
from trackside.engine.trans_america.state import SeatView

NEVER = 99
_MOST_LAPS = 16
_FAR = 0x3FFF  # all ones, so that an OR with it blots out a distance


@dataclass(frozen=True, slots=True)
class Forecast:
    laid: NDArray[np.uint8]  # by guess, seat and line: in which lap of the table, or NEVER
    laps: Numbers  # by guess: how many more laps the round lasts


def play_ahead(setup: Setup, view: SeatView, guesses: Guesses, dice: Dice) -> Forecast:
    """A quick sketch: all seats build at the same moment, and all track counts as black."""
    board, position, grid = setup.board, view.position, grid_of(setup.board)
    rails = Rails(dict.fromkeys(position.rails.owners))
    table = Routes(board, rails, view.seat).distances
    exit_costs = np.append(grid.prices(rails, view.seat), 0)[grid.exit_lines]
    hands, walkers = guesses.hands, guesses.walkers
    count, players, size = hands.shape
    builders = np.arange(count * players)  # one for each guess and seat

    # For each allowance, city and junction: which exits lead there, and the distance if any do.
    cities, goals = np.unique(hands, return_inverse=True)
    goals, to_city = goals.reshape(-1, size), table[cities]
    leads = to_city[:, None] == to_city[:, grid.exit_ends.T] + exit_costs.T
    leads_within = np.array([leads & (exit_costs.T == 1), leads & (exit_costs.T > 0)])
    starts = np.where(leads_within.any(axis=2), to_city << 4, _FAR).astype(np.int16)
    jitter = dice.below(16, count, 1, len(table)).astype(np.int16)
    turnings = dice.below(64, len(builders), 6) + 1

    hubs = np.take_along_axis(hands, dice.below(size, count, players, 1), axis=2)[..., 0]
    for seat, hub in position.hubs.items():
        hubs[:, seat] = board.index[hub]
    away = table[hubs]  # by guess, seat and junction: the distance from that seat's network
    flat_away = away.reshape(len(builders), -1)
    whims = (dice.below(int(T["whim"]), count, players, size) * ~walkers[..., None]).reshape(
        -1, size
    )
    joined = np.zeros((count, players, players), dtype=np.bool_)
    tips = hubs.reshape(-1).copy()
    hand_cells = builders[:, None] * len(table) + hands.reshape(-1, size)
    row_cells = builders.reshape(count, players, 1) * len(table)

    laid = np.full((len(builders), len(grid.lines)), NEVER, dtype=np.uint8)
    laps = np.zeros(count, dtype=np.intp)
    going = np.ones(count, dtype=np.bool_)
    allowance = np.zeros(len(builders), dtype=np.intp)
    for step in range(2 * _MOST_LAPS):
        touching = away.take(row_cells + tips.reshape(count, 1, players)) == 0
        joined |= touching | touching.transpose(0, 2, 1)
        apart = ~joined * np.int16(_FAR)
        if T["ghost"] > 0.5:
            apart[:, :, view.seat] = _FAR
        for seat in range(players):
            np.minimum(away, away[:, seat, None] | apart[:, :, seat, None], out=away)

        to_go = away.take(hand_cells)
        going &= to_go.any(axis=1).reshape(count, players).all(axis=1) | (step == 0)
        if not going.any():
            break
        if step % 2 == 0:
            allowance[:] = 2
            laps += going
        card = np.where(to_go == 0, _FAR, to_go + whims).argmin(axis=1)
        goal, reach = goals[builders, card], np.maximum(allowance - 1, 0)
        choice = starts[reach, goal].reshape(away.shape) | jitter | (away > 0) * np.int16(_FAR)
        start = choice.argmin(axis=2).reshape(-1)
        ways = leads_within[reach, goal, :, start]
        way = (ways * np.roll(turnings, step, axis=0)).argmax(axis=1)
        able = ways[builders, way] & (to_city[goal, start] == to_go[builders, card])
        active = np.flatnonzero(able & (allowance > 0) & going.repeat(players))
        start, way = start[active], way[active]
        laid[active, grid.exit_lines[start, way]] = step // 2
        allowance[active] -= exit_costs[start, way]
        tips[active] = grid.exit_ends[start, way]
        np.minimum(flat_away, table[tips], out=flat_away)
    return Forecast(laid.reshape(count, players, -1), laps)
