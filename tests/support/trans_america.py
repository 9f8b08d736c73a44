"""Trans America played in the players' own notation, and small boards to play it on."""

import json
from dataclasses import replace

import pytest

from tests.support.catalog import shipped
from trackside.engine.game import play_text
from trackside.engine.refusal import Refusal
from trackside.engine.trans_america.model.moves import PlaceHub
from trackside.engine.trans_america.rules.legality import Turn, hub_sites

WEST = ["Helena", "Portland", "Winston", "Dallas", "Omaha"]
EAST = ["Chicago", "Medford", "New York", "Phoenix", "Santa Fe"]
THIRD = ["Bismarck", "Sacramento", "Charleston", "Memphis", "St. Louis"]


def grid(rows, columns):
    return [f"{row}{column}" for row in rows for column in range(1, columns + 1)]


def tiny_document(**changes):
    """Four rows of six. Red cities lie in the west and blue ones in the east.

    A1  A2  A3  A4  A5  A6       Ash A1     Elm  A3
      B1  B2  B3  B4  B5  B6     Birch B1   Fir  B6
    C1  C2  C3  C4  C5  C6       Cedar C1   Gum  C4
      D1  D2  D3  D4  D5  D6     Date D1    Holly D6
    """
    cities = {
        "red": {"Ash": "A1", "Birch": "B1", "Cedar": "C1", "Date": "D1"},
        "blue": {"Elm": "A3", "Fir": "B6", "Gum": "C4", "Holly": "D6"},
    }
    return {
        "id": "tiny",
        "junctions": grid("ABCD", 6),
        "doubles": {"river": ["A4-A5", "B4-B5", "A5-B4", "C5-B4", "C4-C5", "D4-D5", "C5-D4"]},
        "cities": [
            {"name": name, "color": colour, "at": at}
            for colour, pile in cities.items()
            for name, at in pile.items()
        ],
        **changes,
    }


def map_of(document):
    return shipped().from_source(json.dumps(document))


class Game:
    def __init__(self, game_map, *deals, **options):
        self.match = game_map.match(len(deals[0]), options)
        self.rules = self.match.rules
        self.setup = self.rules.setup
        self.state = self.rules.start_recorded({"deals": list(deals)})
        self.moves = []
        self.events = []

    @property
    def position(self):
        return self.state.position

    @property
    def view(self):
        return self.rules.private_view(self.state, self.position.to_move)

    def play(self, *moves):
        for text in moves:
            step = play_text(self.rules, self.state, self.position.to_move, text)
            self.state = step.state
            self.events += step.events
            self.moves.append(self.rules.write(step.played))
        return self

    def refusal(self, text, seat=None):
        seat = self.position.to_move if seat is None else seat
        with pytest.raises(Refusal) as raised:
            play_text(self.rules, self.state, seat, text)
        return raised.value

    def broken_rule(self, text, seat=None):
        return self.refusal(text, seat).rule

    def written(self, text):
        """How a typed move would go into the record, without playing it."""
        return str(play_text(self.rules, self.state, self.position.to_move, text).played)


def america(*moves, hands=(WEST, EAST), **options):
    return Game(shipped().find("america"), list(hands), **options).play(*moves)


def tiny(*deals, **options):
    """Each deal is written as "Ash Elm, Date Holly"."""
    hands = [[hand.split() for hand in deal.split(",")] for deal in deals]
    return Game(map_of(tiny_document()), *hands, **options)


def random_move(rules, view, chance):
    """A legal move that is often aimless, and often coloured where it may be."""
    setup = rules.setup
    if view.seat not in view.position.hubs:
        return PlaceHub(chance.choice(hub_sites(setup, view.position)))
    turn = Turn.of(setup, view.position, view.seat)
    tracks = [chance.choice(list(turn.options()))]
    if chance.random() < 0.8:
        tracks = rules.computer_move("easy", view, chance).tracks
    for track in tracks:
        coloured = replace(track, coloured=True)
        turn = turn.lay(coloured if chance.random() < 0.4 and turn.allows(coloured) else track)
    return turn.move
