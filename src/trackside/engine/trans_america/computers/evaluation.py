"""What a computer weighs its moves against: its own hand, its futures and the rivals' hands."""

from dataclasses import dataclass

import numpy as np

from trackside.engine.trans_america.computers.beliefs import Floats
from trackside.engine.trans_america.computers.grid import Integers, Prices, grid_of
from trackside.engine.trans_america.computers.steiner_trees import SteinerTrees
from trackside.engine.trans_america.computers.winning_chances import strengths
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import SeatView

POINT = 10_000  # values are whole numbers, in this many parts of a point
TODAY = 0  # the case of the own hand on the board as it is


@dataclass(frozen=True, slots=True)
class Priorities:
    """How much a player cares about each thing, in points."""

    today: float  # a point off its own route as the board is; the rest of 1 goes to its futures
    rivals: float  # a point off every rival's route
    leaders: float = 1  # that is multiplied by this for each point of a rival's score,
    finishers: float = 0  # and grows by this share for each point that they are ahead this round
    joining: float = 0  # the price of being the one who joins its network to all the rivals'
    one_turn_off: float = 0  # for coming within a turn of finishing
    two_turns_off: float = 0


class Evaluation:
    """One batch of Steiner trees and their weights: `TODAY`, the futures, then the rivals."""

    def __init__(
        self, setup: Setup, view: SeatView, temper: Priorities, guesses: Integers, futures: Prices
    ) -> None:
        """Takes whole deals as `guesses`, as in `Guesses.hands`. Either array may be empty."""
        self.setup = setup
        self.view = view
        self.temper = temper
        self.grid = grid = grid_of(setup.board)
        self.hand = np.array([setup.board.index[at] for at in setup.junctions_of(view.hand)])
        self.futures = slice(1, 1 + len(futures))
        self.rivals = slice(1 + len(futures), None)

        rails = view.position.rails
        seats = np.tile(view.rivals, len(guesses))
        self.rival_hands: Integers = guesses[:, view.rivals].reshape(-1, len(self.hand))
        prices = np.array([grid.prices(rails, seat) for seat in range(setup.players)])
        self.rival_prices: Prices = prices[seats]
        # A turn is weighed as a growth of the own network, which must therefore be in one piece
        # for the rivals too. What colours do to them is weighed apart.
        as_if_black = self.rival_prices * (prices[view.seat] != 0)
        self.trees = SteinerTrees(
            grid,
            np.vstack([np.tile(self.hand, (1 + len(futures), 1)), self.rival_hands]),
            np.vstack([prices[view.seat], futures, as_if_black]),
        )

        # What a point of each case's tree is worth to the player.
        self.weights: Integers = np.zeros(len(self.trees.costs), dtype=np.intp)
        self.weights[TODAY] = -round(POINT * temper.today)
        self.weights[self.futures] = -round(POINT * (1 - temper.today) / max(len(futures), 1))
        if len(seats):
            self.weights[self.rivals] = POINT * temper.rivals * self._threats(seats)

    @property
    def to_go(self) -> int:
        return int(self.trees.costs[TODAY])

    def _threats(self, seats: Integers) -> Floats:
        """Each rival case's share of the player's concern."""
        costs = self.trees.costs[self.rivals].astype(np.intp)
        ahead = costs.sum() / len(costs) - costs
        standing = strengths(np.array(self.view.position.scores)[seats], self.temper.leaders)
        threats: Floats = np.maximum(1 + self.temper.finishers * ahead, 0) * standing
        return threats / int(standing.sum())
