"""Simulating the rest of the round, once for each guess at the hands, all at once."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from trackside.engine.trans_america.computers.beliefs import Guesses
from trackside.engine.trans_america.computers.grid import Integers, grid_of
from trackside.engine.trans_america.computers.random_arrays import RandomArrays
from trackside.engine.trans_america.model.rails import Rails
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import SeatView
from trackside.engine.trans_america.rules.routes import Routes

NEVER = 99
_MAX_LAPS = 16
# How much further than the nearest city a planner may go first, and the player itself.
_RIVAL_NOISE, _OWN_NOISE = 8, 20
_JITTER_BITS = 4
_FAR = 0x3FFF  # all ones, so that an OR with it blots out a distance


@dataclass(frozen=True, slots=True)
class Forecast:
    """When rivals lay each line, and when one finishes, in steps: two to a lap of the table."""

    laid: NDArray[np.uint8]  # by guess and line: the step at which a rival lays it, or NEVER
    steps: Integers  # by guess: how long until a rival finishes, in whole laps


def play_ahead(setup: Setup, view: SeatView, guesses: Guesses, dice: RandomArrays) -> Forecast:
    """Simulates the round roughly: all seats build at once, and all track counts as black."""
    simulation = _Simulation(setup, view, guesses, dice)
    count, players, _ = guesses.hands.shape
    rivals = np.arange(players) != view.seat
    laid = np.full((count * players, len(simulation.grid.lines)), NEVER, dtype=np.uint8)
    steps = np.zeros(count, dtype=np.intp)
    going = np.ones(count, dtype=np.bool_)
    for step in range(2 * _MAX_LAPS):
        to_go = simulation.to_go()
        if step:
            going &= to_go.any(axis=1).reshape(count, players)[:, rivals].all(axis=1)
        if not going.any():
            break
        if step % 2 == 0:
            simulation.allowance = 2 * going.repeat(players)
            steps += 2 * going
        builders, lines = simulation.build(to_go, step)
        laid[builders, lines] = step
    return Forecast(laid.reshape(count, players, -1)[:, rivals].min(axis=1), steps)


class _Simulation:
    """The builders, one for each guess and seat, and how far each one's network has come."""

    def __init__(self, setup: Setup, view: SeatView, guesses: Guesses, dice: RandomArrays) -> None:
        self.grid = grid = grid_of(setup.board)
        rails = Rails(dict.fromkeys(view.position.rails.owners))
        self._distances = distances = Routes(setup.board, rails, view.seat).distances
        count, players, size = guesses.hands.shape
        hands = guesses.hands.reshape(-1, size)
        self._builders = np.arange(len(hands))
        self.allowance: Integers = np.zeros(len(hands), dtype=np.intp)

        # By allowance, city and junction: the exits that lead there, and the distance if any do.
        cities, goals = np.unique(hands, return_inverse=True)
        self._goals, to_city = goals.reshape(hands.shape), distances[cities]
        self._exit_costs = costs = np.append(grid.prices(rails, view.seat), 0)[grid.exit_lines.T]
        onward = to_city.take(grid.exit_ends.T, axis=1) + costs.astype(np.int16)
        leads = (to_city[:, None] == onward) & (costs > 0)
        self._leads = np.array([np.zeros_like(leads), leads & (costs == 1), leads])
        self._starts = np.where(self._leads.any(axis=2), to_city << _JITTER_BITS, _FAR)

        # Chance, to choose among ways that are equally short and cities that are nearly so.
        jitter = dice.below(1 << _JITTER_BITS, count, len(distances)).astype(np.int16)
        self._jitter = jitter.repeat(players, axis=0)
        self._turnings = dice.below(64, len(hands) + 2 * _MAX_LAPS, 6) + 1
        noise = np.where(guesses.walkers, 0, _RIVAL_NOISE)
        noise[:, view.seat] = _OWN_NOISE
        self._whims = (dice.fractions(*hands.shape) * noise.reshape(-1, 1)).astype(np.int16)

        hubs = hands[self._builders, dice.below(size, len(hands))].reshape(count, players)
        for seat, hub in view.position.hubs.items():
            hubs[:, seat] = setup.board.index[hub]
        self._tips = hubs.reshape(-1)  # the junction that each reached last
        self._away = distances[self._tips]  # by builder and junction: how far from their network
        self._rows = self._builders[:, None] * len(distances)
        self._hand_cells = self._rows + hands
        self._joined = np.zeros((count, players, players), dtype=np.bool_)

    def to_go(self) -> NDArray[np.int16]:
        """The distance left by builder and card, once networks that touch are merged."""
        count, players, _ = self._joined.shape
        tips = self._rows.reshape(count, players, 1) + self._tips.reshape(count, 1, players)
        touching = self._away.take(tips) == 0
        self._joined |= touching | touching.transpose(0, 2, 1)
        apart = ~self._joined * np.int16(_FAR)
        away = self._away.reshape(count, players, -1)
        away[:] = (away[:, None] | apart[..., None]).min(axis=2)
        return self._away.take(self._hand_cells)

    def build(self, to_go: NDArray[np.int16], step: int) -> tuple[Integers, Integers]:
        """Each builder who can lays one track toward a city. Returns them and their lines."""
        builders, grid = self._builders, self.grid
        card = np.where(to_go == 0, _FAR, to_go + self._whims).argmin(axis=1)
        goal = self._goals[builders, card]
        outside = (self._away > 0) * np.int16(_FAR)
        starts = self._starts[self.allowance, goal] | self._jitter | outside
        start = starts.argmin(axis=1)
        able = np.flatnonzero(starts[builders, start] >> _JITTER_BITS == to_go[builders, card])
        start = start[able]
        ways = self._leads[self.allowance[able], goal[able], :, start]
        way = (ways * self._turnings[able + step]).argmax(axis=1)
        self.allowance[able] -= self._exit_costs[way, start]
        self._tips[able] = grid.exit_ends[start, way]
        np.minimum(self._away, self._distances[self._tips], out=self._away)
        return able, grid.exit_lines[start, way]
