"""Finding the best turns: what each saves the player, less what it saves the rivals."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from trackside.engine.trans_america.computers.evaluation import POINT, TODAY, Evaluation
from trackside.engine.trans_america.computers.grid import Integers
from trackside.engine.trans_america.computers.steiner_trees import CostTable
from trackside.engine.trans_america.model.moves import Track
from trackside.engine.trans_america.rules.routes import Routes

_BEST_FIRST_TRACKS = 4
_DIRECT_FIRST_TRACKS = 2  # also tried: those that shorten today's route most
_KEPT = 3  # of the turns that begin alike
_FINISHING = 2  # points: it denies every rival a turn


@dataclass(frozen=True, slots=True)
class RatedTurn:
    tracks: tuple[Track, ...]
    value: int  # only differences mean anything
    to_go: int  # on the board as it would then be


@dataclass(frozen=True, slots=True)
class _PartialTurn:
    """The start of a turn: no track yet, or one."""

    tracks: tuple[Track, ...]
    rooted: CostTable
    away: NDArray[np.int16]  # by junction: how far from the network


class TurnSearch:
    """Searches for one seat's turns, all in black track."""

    def __init__(self, outlook: Evaluation) -> None:
        self._outlook, self._grid, self._trees = outlook, outlook.grid, outlook.trees
        board, view, temper = outlook.setup.board, outlook.view, outlook.temper
        self._distances = Routes(board, view.position.rails, view.seat).distances
        self._prices = self._grid.prices(view.position.rails, view.seat)
        hubs = {seat: board.index[hub] for seat, hub in view.position.hubs.items()}
        self._rival_hubs = [hubs[seat] for seat in view.rivals]
        self._reaches = self._distances[self._rival_hubs] == 0  # by rival and junction
        hub = hubs[view.seat]
        self._root = _PartialTurn((), self._trees.rooted(hub), self._distances[hub])
        near, nearer = temper.two_turns_off, temper.one_turn_off
        by_to_go = [nearer + _FINISHING, nearer, nearer, near, near, 0]
        self._bonuses = np.array([round(POINT * points) for points in by_to_go])

    def plans(self) -> list[RatedTurn]:
        """The promising turns, the best first. If any turn would finish, one of these does."""
        starts, ends, costs = self._exits(self._root, allowance=2)
        values, to_go = self._weigh(self._root, ends)
        plans = self._best(self._root, starts, ends, values, to_go)

        singles = np.flatnonzero((costs == 1) & (to_go > 0))
        singles = singles[np.argsort(-values[singles], kind="stable")]
        best, rest = singles[:_BEST_FIRST_TRACKS], singles[_BEST_FIRST_TRACKS:]
        rest = rest[np.argsort(to_go[rest], kind="stable")]
        firsts = np.append(best, rest[: max(_DIRECT_FIRST_TRACKS, int((to_go[rest] == 1).sum()))])
        for stem in self._stems(starts[firsts], ends[firsts]):
            next_starts, next_ends, _ = self._exits(stem, allowance=1)
            plans += self._best(stem, next_starts, next_ends, *self._weigh(stem, next_ends))
        return sorted(plans, key=lambda plan: -plan.value)

    def rate(self, tracks: tuple[Track, ...]) -> RatedTurn:
        """Rates any legal turn whose tracks point away from the network."""
        board = self._grid.board
        starts, ends = np.array([[board.index[t.start], board.index[t.end]] for t in tracks]).T
        stem = self._stems(starts[:1], ends[:1])[0] if len(tracks) == 2 else self._root
        values, to_go = self._weigh(stem, ends[-1:])
        black = tuple(Track(track.start, track.end) for track in tracks)
        return RatedTurn(black, int(values[0]), int(to_go[0]))

    def _exits(self, stem: _PartialTurn, allowance: int) -> tuple[Integers, Integers, Integers]:
        """The start, end and cost of the cheapest track to each junction within reach."""
        grid = self._grid
        inside = (stem.away == 0)[grid.ends]
        lines = np.flatnonzero((inside[:, 0] != inside[:, 1]) & (self._prices <= allowance))
        lines = lines[np.argsort(grid.costs[lines], kind="stable")]
        outer = inside[lines, 0].astype(np.intp)
        ends, first = np.unique(grid.ends[lines, outer], return_index=True)
        lines, outer = lines[first], outer[first]
        return grid.ends[lines, 1 - outer], ends, grid.costs[lines].astype(np.intp)

    def _stems(self, starts: Integers, ends: Integers) -> list[_PartialTurn]:
        grown = self._trees.grown(self._root.rooted, ends)
        away = np.minimum(self._root.away, self._distances[ends])
        return [
            _PartialTurn((self._track(start, end),), grown[:, number], away[number])
            for number, (start, end) in enumerate(zip(starts, ends, strict=True))
        ]

    def _weigh(self, stem: _PartialTurn, ends: Integers) -> tuple[Integers, Integers]:
        """The value of one more track to each of these ends, and what it leaves to go."""
        outlook, temper = self._outlook, self._outlook.temper
        costs = self._trees.costs_once_joined(stem.rooted, ends)
        # A tree may ignore the player's network. Its own are not valued so, as that would leave
        # it nothing to aim for from a hub that lies off its route.
        needed = np.minimum(costs, self._trees.costs)
        costs[:, outlook.rivals] = needed[:, outlook.rivals]
        to_go = needed[:, TODAY].astype(np.intp)
        joined = self._reaches[:, ends] | (stem.away[self._rival_hubs, None] == 0)
        values = (
            costs @ outlook.weights
            + self._bonuses.take(to_go, mode="clip")
            - joined.sum(axis=0) * round(POINT * temper.joining / len(joined))
        )
        return values, to_go

    def _best(
        self,
        stem: _PartialTurn,
        starts: Integers,
        ends: Integers,
        values: Integers,
        to_go: Integers,
    ) -> list[RatedTurn]:
        """The best few turns, with the most direct and the best that does not finish."""
        order = np.argsort(-values, kind="stable")
        direct = order[np.argsort(to_go[order], kind="stable")[:1]]
        kept = dict.fromkeys([*order[:_KEPT], *direct, *order[to_go[order] > 0][:1]])
        return [
            RatedTurn(
                (*stem.tracks, self._track(starts[i], ends[i])), int(values[i]), int(to_go[i])
            )
            for i in kept
        ]

    def _track(self, start: int, end: int) -> Track:
        junctions = self._grid.board.junctions
        return Track(junctions[start], junctions[end])
