"""Guessing the others' hands, and their ways of playing, from their hubs and tracks.

Two kinds of rival are imagined. A walker starts on one of its cities and heads for the nearest
one that it lacks. A planner starts anywhere and builds toward its cities in any order.
"""

from dataclasses import dataclass
from functools import lru_cache
from math import prod

import numpy as np
from numpy.typing import NDArray

from trackside.engine.game import Seat
from trackside.engine.trans_america.computers.grid import Integers, grid_of
from trackside.engine.trans_america.computers.random_arrays import RandomArrays
from trackside.engine.trans_america.model.board import Board
from trackside.engine.trans_america.model.lattice import Line
from trackside.engine.trans_america.model.moves import LayTracks, Track
from trackside.engine.trans_america.model.rails import Rails
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import SeatView
from trackside.engine.trans_america.rules.routes import Routes

Floats = NDArray[np.float64]

_HANDS_TRIED = 256
_TRACKS_READ = 24  # the latest of each rival; more could make a likelihood underflow
_JOINED = 30_000  # sorts after every distance
_EVEN_ODDS, _BEST_ODDS = 16, 4000  # odds are whole numbers, so that no sum depends on its order
_MIN_SHARE = 0.02  # keeps the first pass from ruling out a city
# A walker's, then a planner's: the chance of a track that serves no city of theirs; and the weight
# of a hand that has the city under their hub, and of one that has not.
_STRAY_TRACK_CHANCE = np.array([[0.02], [0.2]])
_HUB_AT_HOME = np.array([[300.0], [10.0]])
_HUB_ELSEWHERE = np.array([[0.04], [1.0]])


@dataclass(frozen=True, slots=True)
class Guesses:
    """Possible deals, each about as likely as any other. The own seat has its true hand."""

    hands: Integers  # junctions, by guess, seat and card
    walkers: NDArray[np.bool_]  # by guess and seat


@dataclass(frozen=True, slots=True)
class _Evidence:
    """What a rival has done, in tables by junction and track."""

    hub: int | None
    distances: NDArray[np.int16]  # from their network, before the track
    odds: NDArray[np.int16]  # of that track if they were heading there, against a track at random
    islands: Integers  # now; a hand that is all on one island would have ended the round


def guess_blindly(setup: Setup, view: SeatView, count: int, dice: RandomArrays) -> Guesses:
    """Draws hands for the rivals at random, taking no notice of what they have done."""
    own, piles = _cards(setup, view)
    evenly = np.ones(len(setup.board.junctions))
    hands = _draw(piles, evenly, len(own), count * setup.players, dice).T
    hands = hands.reshape(count, setup.players, -1)
    hands[:, view.seat] = own
    return Guesses(hands, np.zeros((count, setup.players), dtype=np.bool_))


def guess(setup: Setup, view: SeatView, count: int, dice: RandomArrays) -> Guesses:
    """Draws likely hands for the rivals, by importance sampling in two passes.

    The first weighs hands drawn blindly, to find each rival's likely cities. The second draws
    mostly from those, and shuns the cities that another rival probably holds.
    """
    own, piles = _cards(setup, view)
    evenly = np.ones(len(setup.board.junctions))
    clues = _evidence(setup.board, view)
    blind = _draw(piles, evenly, len(own), _HANDS_TRIED, dice)
    held = {seat: _shares(blind, _likelihoods(clues[seat], blind), len(evenly)) for seat in clues}
    hands = np.tile(own, (count, setup.players, 1))
    walkers = np.zeros((count, setup.players), dtype=np.bool_)
    for seat in clues:
        free = prod(
            (1 + _MIN_SHARE - held[other] for other in clues if other != seat), start=evenly
        )
        favour = held[seat] * free + 2 * _MIN_SHARE
        for pile in piles:
            favour[pile] /= favour[pile].cumsum()[-1] / len(pile)
        tried = _draw(piles, favour, len(own), _HANDS_TRIED, dice)
        weights = _likelihoods(clues[seat], tried) * prod((free / favour)[tried])
        kinds, picks = np.divmod(dice.spread(weights.ravel(), count), _HANDS_TRIED)
        hands[:, seat], walkers[:, seat] = tried[:, picks].T, kinds == 0
    return Guesses(hands, walkers)


def _cards(setup: Setup, view: SeatView) -> tuple[list[int], list[Integers]]:
    """The own hand, and what is left of each colour."""
    index = setup.board.index
    piles = [
        np.array([index[setup.cities[name].at] for name in pile if name not in view.hand])
        for pile in setup.piles.values()
    ]
    return [index[at] for at in setup.junctions_of(view.hand)], piles


def _draw(
    piles: list[Integers], favour: Floats, size: int, count: int, dice: RandomArrays
) -> Integers:
    """Draws hands, as an array by card and hand."""
    cards = np.empty((len(piles), count), dtype=np.intp)
    for row, pile, marks in zip(cards, piles, dice.fractions(len(piles), count), strict=True):
        running = favour[pile].cumsum()
        row[:] = pile[running[:-1].searchsorted(marks * running[-1], side="right")]
    if size == len(piles):
        return cards
    colours = np.argsort(dice.fractions(len(piles), count), axis=0, kind="stable")[:size]
    return np.take_along_axis(cards, colours, axis=0)


def _shares(hands: Integers, likelihoods: Floats, junctions: int) -> Floats:
    """For each junction, the chance that it is in the hand."""
    weights = likelihoods[0] + likelihoods[1]
    held = np.bincount(hands.ravel(), np.tile(weights, len(hands)), junctions)
    shares: Floats = held / np.cumsum(weights)[-1]
    return shares


def _likelihoods(clues: _Evidence, hands: Integers) -> Floats:
    """For a walker and a planner with each hand, how likely it is that they play so."""
    if clues.hub is None:
        return np.ones((2, hands.shape[1]))
    likelihoods = np.where((hands == clues.hub).any(axis=0), _HUB_AT_HOME, _HUB_ELSEWHERE)
    if not clues.odds.size:
        return likelihoods
    distances, odds = clues.distances.take(hands, axis=0), clues.odds.take(hands, axis=0)
    aims = np.array([distances == distances.min(axis=0), distances != _JOINED])
    choices = np.maximum(aims.view(np.int8).sum(axis=1, dtype=np.int8), 1)
    served = (odds * aims).sum(axis=1, dtype=np.int16) / choices
    chances = (
        _STRAY_TRACK_CHANCE[..., None] + (1 - _STRAY_TRACK_CHANCE[..., None]) / _EVEN_ODDS * served
    )
    likelihoods *= chances.cumprod(axis=2)[..., -1]
    islands = clues.islands[hands]
    # Not 0, so that something is left to draw if every hand tried is finished.
    return np.where((islands == islands[0]).all(axis=0), likelihoods * 1e-60, likelihoods)


def _evidence(board: Board, view: SeatView) -> dict[Seat, _Evidence]:
    """What each rival's hub and tracks say of their hand."""
    position = view.position
    laid = tuple(position.rails.owners.items())
    tracks = [
        (position.seat_of(turn), track)
        for turn, move in enumerate(position.moves)
        if isinstance(move, LayTracks)
        for track in move.tracks
    ]
    clues = {}
    for seat in view.rivals:
        theirs = [(number, track) for number, (by, track) in enumerate(tracks) if by == seat]
        theirs = theirs[-_TRACKS_READ:]
        distances, odds = np.empty((2, len(board.junctions), len(theirs)), dtype=np.int16)
        for column, (number, track) in enumerate(theirs):
            distances[:, column], odds[:, column] = _read_track(board, laid[:number], seat, track)
        islands = np.arange(len(board.junctions))
        for island in position.rails.islands(seat):
            members = [board.index[junction] for junction in island]
            islands[members] = min(members)
        hub = board.index[position.hubs[seat]] if seat in position.hubs else None
        clues[seat] = _Evidence(hub, distances, odds, islands)
    return clues


@lru_cache(maxsize=512)
def _read_track(
    board: Board, before: tuple[tuple[Line, Seat | None], ...], seat: Seat, track: Track
) -> tuple[NDArray[np.int16], Integers]:
    """One column of the distances and the odds of `_Evidence`."""
    grid, rails = grid_of(board), Rails(dict(before))
    table = Routes(board, rails, seat).distances
    away = table[board.index[track.start]]
    inside = away[grid.ends] == 0
    open_lines = (inside[:, 0] != inside[:, 1]) & (grid.prices(rails, seat) == grid.costs)
    ends = grid.ends[open_lines][~inside[open_lines]]
    ways = (table[ends] + grid.costs[open_lines, None] == away).sum(axis=0)
    on_the_way = table[board.index[track.end]] + board.costs[track.line] == away
    odds = on_the_way * _EVEN_ODDS * len(ends) // np.maximum(ways, 1)
    return np.where(away == 0, _JOINED, away), np.minimum(odds, _BEST_ODDS)
