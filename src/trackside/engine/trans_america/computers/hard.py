"""The `hard` computer player, and its opinion of others' moves."""

from functools import cached_property
from math import ceil
from random import Random

from trackside.engine.game import Opinion
from trackside.engine.trans_america.advice.comparison import compare
from trackside.engine.trans_america.computers.beliefs import guess
from trackside.engine.trans_america.computers.colours import best_coloured, revalued
from trackside.engine.trans_america.computers.ending import better_to_wait
from trackside.engine.trans_america.computers.evaluation import POINT, Evaluation, Priorities
from trackside.engine.trans_america.computers.forecast import NEVER, play_ahead
from trackside.engine.trans_america.computers.grid import grid_of, with_track
from trackside.engine.trans_america.computers.hubs import HubSites
from trackside.engine.trans_america.computers.random_arrays import RandomArrays
from trackside.engine.trans_america.computers.turn_search import RatedTurn, TurnSearch
from trackside.engine.trans_america.model.lattice import Line
from trackside.engine.trans_america.model.moves import LayTracks, Move, PlaceHub
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import SeatView
from trackside.engine.trans_america.rules.legality import check_move

_PRIORITIES = Priorities(
    today=0.25,
    rivals=0.45,
    leaders=1.1,
    finishers=0.125,
    joining=0.7,
    one_turn_off=1.15,
    two_turns_off=0.35,
)
_FUTURES = 16
_RIVAL_HANDS = 15
_MIN_FORESIGHT = 0.2  # of the rest of the round


def choose(setup: Setup, view: SeatView, chance: Random) -> Move:
    return _Analysis(setup, view, chance).best()


def second_opinion(setup: Setup, view: SeatView, played: Move, chance: Random) -> Opinion[Move]:
    played = check_move(setup, view.position, view.seat, played)
    analysis = _Analysis(setup, view, chance)
    best = analysis.best()
    loss = max(analysis.value(best) - analysis.value(played), 0) / POINT
    reasons = compare(setup, view, played, best, analysis.laid_by_rivals()) if loss else ()
    return Opinion(best, loss, str(best), reasons, str(played))


class _Analysis:
    """Guesses at the hands, the round played ahead with each, and the moves weighed by them."""

    def __init__(self, setup: Setup, view: SeatView, chance: Random) -> None:
        dice = RandomArrays(chance)
        self._placing = view.seat not in view.position.hubs
        self._guesses = guess(setup, view, _FUTURES, dice)
        self._forecast = forecast = play_ahead(setup, view, self._guesses, dice)
        # Each future stops at a random moment, so track that is due soon is relied on most.
        foresight = 1 - (1 - _MIN_FORESIGHT) * dice.fractions(_FUTURES)
        gifts = forecast.laid < (forecast.steps * foresight)[:, None]
        futures = with_track(grid_of(setup.board).prices(view.position.rails, view.seat), gifts)
        deals = 0 if self._placing else ceil(_RIVAL_HANDS / len(view.rivals))
        self._outlook = Evaluation(setup, view, _PRIORITIES, self._guesses.hands[:deals], futures)

    @cached_property
    def _sites(self) -> HubSites:
        return HubSites(self._outlook, self._forecast)

    @cached_property
    def _planner(self) -> TurnSearch:
        return TurnSearch(self._outlook)

    def best(self) -> Move:
        return PlaceHub(self._sites.best()) if self._placing else LayTracks(self._plan().tracks)

    def value(self, move: Move) -> int:
        if isinstance(move, PlaceHub):
            return self._sites.value(move.at)
        plan = self._planner.rate(move.tracks)
        if plan.tracks != move.tracks:
            (plan,) = revalued(self._outlook, plan, [move.tracks])
        return plan.value

    def laid_by_rivals(self) -> dict[Line, float]:
        """For each line, the share of the futures in which a rival lays it."""
        shares = (self._forecast.laid < NEVER).mean(axis=0).tolist()
        return dict(zip(self._outlook.grid.lines, shares, strict=True))

    def _plan(self) -> RatedTurn:
        outlook, plans = self._outlook, self._planner.plans()
        finishing = [plan for plan in plans if not plan.to_go]
        others = [plan for plan in plans if plan.to_go]
        if not finishing:
            # The most direct plan is often a gift to the rivals, but not in colour.
            direct = min(others, key=lambda plan: plan.to_go)
            return best_coloured(outlook, list(dict.fromkeys([others[0], direct])))
        finish = best_coloured(outlook, finishing[:2])
        wait = next((plan for plan in others if plan.to_go <= outlook.to_go), None)
        if wait and better_to_wait(outlook, self._guesses, self._forecast, finish, wait):
            return wait
        return finish
