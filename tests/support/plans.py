"""One seat's plan, kept beside a game as the bot keeps it."""

import pytest

from trackside.engine.game import play_text
from trackside.engine.refusal import Refusal


class Plan:
    def __init__(self, game, typed="", seat=0):
        self.game, self.seat, self.orders = game, seat, ()
        self.planner = game.match.map.game.planner(game.rules)
        if typed:
            self.add(typed)

    @property
    def view(self):
        return self.game.rules.private_view(self.game.state, self.seat)

    def add(self, typed):
        self.orders = self.planner.add(self.view, self.orders, typed)
        return self

    def refusal(self, typed):
        with pytest.raises(Refusal) as raised:
            self.add(typed)
        return raised.value

    def cancel(self, number):
        self.orders = self.orders[: number - 1] + self.orders[number:]
        return self

    def suggestions(self, typed=""):
        return [choice.text for choice in self.planner.suggest(self.view, self.orders, typed)]

    @property
    def outline(self):
        return self.planner.outline(self.view, self.orders)

    def follow(self):
        outcome = self.planner.follow(self.view, self.orders)
        self.orders, self.onward = outcome.rest, outcome.onward
        if outcome.move:
            game = self.game
            game.state = play_text(game.rules, game.state, self.seat, outcome.move).state
        return outcome

    def move(self):
        outcome = self.follow()
        assert outcome.move, outcome
        return outcome.move

    def stop(self):
        outcome = self.follow()
        assert outcome.stopped, outcome
        assert outcome.move is None
        return outcome.stopped

    def waits(self):
        outcome = self.follow()
        return not outcome.move and not outcome.stopped
