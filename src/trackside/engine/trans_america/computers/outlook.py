"""Weighing turns: what each saves the player in likely futures, less what it saves the rivals."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from trackside.engine.trans_america.computers.beliefs import guess
from trackside.engine.trans_america.computers.dice import Dice
from trackside.engine.trans_america.computers.forecast import NEVER, play_ahead
from trackside.engine.trans_america.computers.grid import WALL, Numbers, Prices, grid_of
from trackside.engine.trans_america.computers.trees import Table, Trees
from trackside.engine.trans_america.computers.tune import T
from trackside.engine.trans_america.legality import Turn
from trackside.engine.trans_america.moves import Track
from trackside.engine.trans_america.setup import Setup
from trackside.engine.trans_america.state import SeatView

POINT = 10_000  # values are whole numbers, in this many parts of a point
_FIRST_TRACKS_TRIED = 8


@dataclass(frozen=True, slots=True)
class Option:
    tracks: tuple[Track, ...]
    value: int
    to_go: int  # on the board as it would then be


class Outlook:
    """One seat's cases: its hand today, its hand in each future, and the rivals' likely hands."""

    def __init__(self, setup: Setup, view: SeatView, dice: Dice, observant: bool = True) -> None:
        self.setup, self.view, self.grid = setup, view, grid_of(setup.board)
        self.futures = futures = int(T["K"])
        self.guesses = guess(setup, view, futures, dice, observant=observant and T["obs"] > 0.5)
        self.forecast = play_ahead(setup, view, self.guesses, dice)
        rails, seat = view.position.rails, view.seat
        self.prices = np.array([self.grid.prices(rails, each) for each in range(setup.players)])
        self.rivals = rivals = [each for each in range(setup.players) if each != seat]
        cases = int(T["M"]) // len(rivals) * len(rivals) if seat in view.position.hubs else 0
        self.rival_seats = np.resize(rivals, cases)
        rival_guesses = np.arange(cases) // len(rivals) % futures
        self.rival_hands = self.guesses.hands[rival_guesses, self.rival_seats]

        laid = self.forecast.laid
        self.first_laid = laid[:, rivals].min(axis=1)
        gifts = self.first_laid < self.forecast.laps[:, None] - int(T["cut"])
        theirs = self.prices[self.rival_seats]
        if T["oppfc"] > 0.5 and cases:
            help_ = laid[rival_guesses] != NEVER
            help_[:, seat] = False
            help_[np.arange(cases), self.rival_seats] = False
            theirs = with_track(theirs, help_.any(axis=1))
        own = self.guesses.hands[0, seat]
        self.trees = Trees(
            self.grid,
            np.vstack([np.tile(own, (1 + futures, 1)), self.rival_hands]),
            np.vstack([self.prices[seat], with_track(self.prices[seat], gifts), theirs]),
        )
        self.weights = np.array(
            [round(POINT * T["now"])]
            + [round(POINT * (1 - T["now"]) / futures)] * futures
            + [-round(POINT * T["harm"] / max(cases, 1))] * cases
        )

    @cached_property
    def turn(self) -> Turn:
        return Turn.of(self.setup, self.view.position, self.view.seat)

    def options(self) -> list[Option]:
        """The promising turns in black track, the best first."""
        turn, index, trees = self.turn, self.setup.board.index, self.trees
        rooted = trees.rooted(index[turn.hub])
        options = self._extended((), rooted, _onward(turn))
        singles = [each for each in options if each.tracks[0].line not in self.grid.board.doubles]
        singles.sort(key=lambda each: -each.value)
        nearest = sorted(singles, key=lambda each: each.to_go)[:3]
        firsts = list(dict.fromkeys(singles[:_FIRST_TRACKS_TRIED] + nearest))
        ends = np.array([index[each.tracks[0].end] for each in firsts], dtype=np.intp)
        grown = trees.grown(rooted, ends)
        pairs = []
        for column, first in enumerate(firsts):
            if first.to_go:
                seconds = _onward(turn.lay(first.tracks[0]))
                pairs += self._extended(first.tracks, grown[:, column], seconds)
        return sorted(pairs + options, key=lambda each: -each.value)

    def rate(self, tracks: tuple[Track, ...]) -> Option:
        index = self.setup.board.index
        rooted = self.trees.rooted(index[self.turn.hub])
        for track in tracks[:-1]:
            rooted = self.trees.grown(rooted, np.array([index[track.end]]))[:, 0]
        return self._extended(tracks[:-1], rooted, tracks[-1:])[0]

    def _extended(
        self, laid: tuple[Track, ...], rooted: Table, tracks: Sequence[Track]
    ) -> list[Option]:
        index, trees = self.setup.board.index, self.trees
        ends = np.array([index[track.end] for track in tracks], dtype=np.intp)
        costs = trees.costs_once_joined(rooted, ends)
        to_go = np.minimum(costs[:, 0], trees.costs[0])
        # The player can only build from its hub, so its own trees must take that in.
        theirs = costs[:, 1 + self.futures :]
        np.minimum(theirs, trees.costs[1 + self.futures :], out=theirs)
        values = -(costs * self.weights).sum(axis=1)
        apart = self._apart[ends]
        for track in laid:
            apart = np.minimum(apart, self._apart[index[track.end]])
        values -= (
            np.minimum(apart, self._apart[index[self.turn.hub]]) * round(POINT * T["join"])
        ).sum(axis=1)
        return [
            Option((*laid, track), value, left)
            for track, value, left in zip(tracks, values.tolist(), to_go.tolist(), strict=True)
        ]

    @cached_property
    def _apart(self) -> Numbers:
        """By junction: how far it is from the nearest rival's network."""
        index, hubs = self.setup.board.index, self.view.position.hubs
        rows = self.turn.routes.distances[[index[hubs[seat]] for seat in self.rivals]]
        return rows.min(axis=0).astype(np.intp)[:, None]


def with_track(prices: Prices, track: np.ndarray) -> Prices:
    return np.where(track & (prices != WALL), np.uint8(0), prices)


def _onward(turn: Turn) -> list[Track]:
    """One track to each junction within reach, on a single line where there is one."""
    tracks: dict[str, Track] = {}
    options = list(turn.options())
    for track in options:
        if track.end not in turn.network and (
            track.end not in tracks or tracks[track.end].line in turn.setup.board.doubles
        ):
            tracks[track.end] = track
    return list(tracks.values()) or options[:1]
