"""Guessing the others' hands, and their ways of playing, from their hubs and tracks.

Two kinds of rival are imagined. A walker starts on one of its cities and heads for the nearest
one that it lacks. A planner starts anywhere and builds toward its cities in any order.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from trackside.engine.game import Seat
from trackside.engine.trans_america.board import Board
from trackside.engine.trans_america.computers.dice import Dice
from trackside.engine.trans_america.computers.grid import Numbers, grid_of
from trackside.engine.trans_america.lattice import Junction, Line
from trackside.engine.trans_america.moves import LayTracks, Track
from trackside.engine.trans_america.rails import Rails
from trackside.engine.trans_america.routes import Routes
from trackside.engine.trans_america.setup import Setup
from trackside.engine.trans_america.state import Position, SeatView

Weights = NDArray[np.float64]

_HANDS_TRIED = 512
_TRACKS_READ = 24  # the latest of each rival; more could make a likelihood underflow
_JOINED = 30_000  # sorts after every distance
# A walker's, then a planner's: the chance of a track that serves no city of theirs, and how much
# likelier a hub is on one of their cities than on any other junction.
_STRAY = (0.02, 0.2)
_HUB_AT_HOME = (300.0, 10.0)
_HUB_ELSEWHERE = (0.04, 1.0)


@dataclass(frozen=True, slots=True)
class Guesses:
    """Possible deals, each about as likely as any other. The own seat has its true hand."""

    hands: Numbers  # junctions, by guess, seat and card
    walkers: NDArray[np.bool_]  # by guess and seat


@dataclass(frozen=True, slots=True)
class _Clues:
    """What a rival has done, in tables by junction and track."""

    hub: int | None
    distances: NDArray[np.int16]  # from their network, before the track
    odds: Weights  # of that track if they were heading there, against a track at random
    islands: Numbers  # now; a hand that is all on one island would have ended the round


def guess(setup: Setup, view: SeatView, count: int, dice: Dice, *, observant: bool) -> Guesses:
    """Unless it is observant, a player takes no notice of what the others have done."""
    index = setup.board.index
    own = [index[at] for at in setup.junctions_of(view.hand)]
    piles = [
        np.array([index[at] for at in setup.junctions_of(pile) if index[at] not in own])
        for pile in setup.piles.values()
    ]
    hands = np.tile(own, (count, setup.players, 1))
    walkers = np.zeros((count, setup.players), dtype=np.bool_)
    rivals = [seat for seat in range(setup.players) if seat != view.seat]
    anything = np.ones(len(index))
    if not observant:
        for seat in rivals:
            hands[:, seat] = _draw(piles, anything, len(own), count, dice).T
        return Guesses(hands, walkers)

    # A first look at hands drawn blindly finds each rival's likely cities. The second looks
    # mostly at those, and allows for no two players holding the same city.
    clues = {seat: _clues(setup.board, view.position, seat) for seat in rivals}
    blind = _draw(piles, anything, len(own), _HANDS_TRIED, dice)
    held = {seat: _shares(blind, _likelihoods(clues[seat], blind), len(index)) for seat in rivals}
    for seat in rivals:
        free = anything
        for other in rivals:
            if other != seat:
                free = free * (1.02 - held[other])
        favour = held[seat] * free + 0.04
        for pile in piles:
            favour[pile] *= len(pile) / np.cumsum(favour[pile])[-1]
        tried = _draw(piles, favour, len(own), _HANDS_TRIED, dice)
        weights = _likelihoods(clues[seat], tried) * (free / favour)[tried].prod(axis=0)
        kinds, picks = np.divmod(dice.spread(weights.ravel(), count), _HANDS_TRIED)
        hands[:, seat], walkers[:, seat] = tried[:, picks].T, kinds == 0
    return Guesses(hands, walkers)


def _draw(piles: list[Numbers], favour: Weights, size: int, count: int, dice: Dice) -> Numbers:
    """Hands, by card and hand."""
    cards = np.empty((len(piles), count), dtype=np.intp)
    for row, pile, marks in zip(cards, piles, dice.fractions(len(piles), count), strict=True):
        running = np.cumsum(favour[pile])
        row[:] = pile[np.searchsorted(running[:-1], marks * running[-1], side="right")]
    if size == len(piles):
        return cards
    colours = np.argsort(dice.fractions(len(piles), count), axis=0, kind="stable")[:size]
    return np.take_along_axis(cards, colours, axis=0)


def _shares(hands: Numbers, likelihoods: Weights, junctions: int) -> Weights:
    """For each junction, the chance that it is in the hand."""
    weights = likelihoods[0] + likelihoods[1]
    held = np.bincount(hands.ravel(), np.tile(weights, len(hands)), junctions)
    shares: Weights = held / np.cumsum(weights)[-1]
    return shares


def _likelihoods(clues: _Clues, hands: Numbers) -> Weights:
    """For a walker and a planner with each hand, how likely it is that they play so."""
    at_home = (hands == clues.hub).any(axis=0)
    likelihoods = np.where(at_home, np.c_[list(_HUB_AT_HOME)], np.c_[list(_HUB_ELSEWHERE)])
    if clues.hub is None:
        return np.ones_like(likelihoods)
    distances, odds = clues.distances.take(hands, axis=0), clues.odds.take(hands, axis=0)
    goals = (distances == distances.min(axis=0), distances != _JOINED)
    for likelihood, stray, aims in zip(likelihoods, _STRAY, goals, strict=True):
        # The odds are whole numbers, so the order of this sum cannot matter.
        served = (odds * aims).sum(axis=0) / np.maximum(aims.sum(axis=0, dtype=np.int8), 1)
        for chance in (stray + (1 - stray) / 16 * served).T:
            likelihood *= chance
    islands = clues.islands[hands]
    return np.where((islands == islands[0]).all(axis=0), likelihoods * 1e-30, likelihoods)


def _clues(board: Board, position: Position, seat: Seat) -> _Clues:
    laid = tuple(position.rails.owners.items())
    tracks = [
        (position.seat_of(turn), track)
        for turn, move in enumerate(position.moves)
        if isinstance(move, LayTracks)
        for track in move.tracks
    ]
    theirs = [(number, track) for number, (by, track) in enumerate(tracks) if by == seat]
    theirs = theirs[-_TRACKS_READ:]
    distances = np.empty((len(board.junctions), len(theirs)), dtype=np.int16)
    odds = np.empty(distances.shape)
    for column, (number, track) in enumerate(theirs):
        distances[:, column], odds[:, column] = _read_track(board, laid[:number], seat, track)
    islands = np.arange(len(board.junctions))
    for island in position.rails.islands(seat):
        members = [board.index[junction] for junction in island]
        islands[members] = min(members)
    hub: Junction | None = position.hubs.get(seat)
    return _Clues(None if hub is None else board.index[hub], distances, odds, islands)


@lru_cache(maxsize=1024)
def _read_track(
    board: Board, before: tuple[tuple[Line, Seat | None], ...], seat: Seat, track: Track
) -> tuple[NDArray[np.int16], Numbers]:
    """One column of each table of `_Clues`, the odds in sixteenths."""
    grid, rails = grid_of(board), Rails(dict(before))
    table = Routes(board, rails, seat).distances
    away = table[board.index[track.start]]
    inside = away[grid.ends] == 0
    open_lines = (inside[:, 0] != inside[:, 1]) & (grid.prices(rails, seat) == grid.costs)
    ends = grid.ends[open_lines][~inside[open_lines]]
    ways = (table[ends] + grid.costs[open_lines, None] == away).sum(axis=0)
    on_the_way = table[board.index[track.end]] + board.costs[track.line] == away
    odds = on_the_way * 16 * len(ends) // np.maximum(ways, 1)
    return np.where(away == 0, _JOINED, away), odds
