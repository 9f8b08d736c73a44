"""Where `hard` puts its hub: central to its route, beside track that nobody else will lay."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from trackside.engine.trans_america.computers.evaluation import POINT, TODAY, Evaluation
from trackside.engine.trans_america.computers.forecast import NEVER, Forecast
from trackside.engine.trans_america.computers.grid import Integers
from trackside.engine.trans_america.model.lattice import Junction
from trackside.engine.trans_america.rules.legality import hub_sites
from trackside.engine.trans_america.rules.routes import Routes

_SHORTLIST = 40
# What a point of each is worth, in points of the round.
_DETOUR_TODAY = -0.22  # to take the hub into the route
_DETOUR_LATER = -0.18  # the same, in the futures
_FROM_CITIES = -0.2  # the mean distance to the own cities
_FROM_RIVALS = 0.12  # the distance to the nearest track that the rivals will lay
_LEFT_ALONE = 0.027  # the steps until they reach the hub
_SAVED_WITHIN = {2: 0.48, 4: 0.42}  # the most that so much track saves in the futures
_MAX_DISTANCE, _MAX_STEPS = 9, 20  # beyond these, more distance and more time do not count


class HubSites:
    def __init__(self, outlook: Evaluation, forecast: Forecast) -> None:
        self._outlook, self._board = outlook, outlook.setup.board
        view, trees = outlook.view, outlook.trees
        self._distances = Routes(self._board, view.position.rails, view.seat).distances
        laid = np.pad(forecast.laid, ((0, 0), (0, 1)), constant_values=NEVER)
        self._reached = np.minimum(laid[:, outlook.grid.exit_lines.T].min(axis=1), _MAX_STEPS)
        detours = trees.table[-1] - trees.costs
        self._rough = (
            _worth(_DETOUR_TODAY, detours[None, :, TODAY])
            + _worth(_DETOUR_LATER, detours[:, outlook.futures].T)
            + _worth(_FROM_CITIES, self._distances[outlook.hand])
            + _worth(_LEFT_ALONE, self._reached)
        )

    def best(self) -> Junction:
        index, outlook = self._board.index, self._outlook
        sites = hub_sites(outlook.setup, outlook.view.position)
        sites.sort(key=lambda site: -self._rough[index[site]])
        return max(sites[:_SHORTLIST], key=self.value)

    def value(self, site: Junction) -> int:
        at, trees, futures = self._board.index[site], self._outlook.trees, self._outlook.futures
        away = self._distances[at]
        to_rivals = np.where(self._reached < _MAX_STEPS, away, _MAX_DISTANCE).min(axis=1)
        value = self._rough[at] + _worth(_FROM_RIVALS, np.minimum(to_rivals, _MAX_DISTANCE))
        ends = np.flatnonzero(away <= max(_SAVED_WITHIN))
        costs = np.minimum(trees.costs_once_joined(trees.rooted(at), ends), trees.costs)
        saved = (trees.costs - costs)[:, futures].T
        for reach, weight in _SAVED_WITHIN.items():
            value += _worth(weight, saved[:, away[ends] <= reach]).max()
        return int(value)


def _worth(weight: float, rows: NDArray[np.integer[Any]]) -> Integers:
    """The weighted mean of the rows."""
    worth: Integers = round(POINT * weight) * rows.sum(axis=0, dtype=np.intp) // len(rows)
    return worth
