"""Tramways played in the players' own notation, from the start or from a staged position."""

import json
from dataclasses import replace
from random import Random

import pytest

from tests.support.catalog import in_edition, shipped
from trackside.engine.game import play_text
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.model.state import Book, Phase
from trackside.engine.tramways.notation.parser import read_intent
from trackside.engine.tramways.rules.actions import rails
from trackside.engine.tramways.rules.working_position import WorkingPosition

FILLER = "strip calm"  # so that no hand runs empty, which would have moves made for it
FILLERS = (231, 232, 233, 234, 235)
BOOK = (236, 237)


def document(map_id, edition=1):
    return json.loads(in_edition(map_id, edition).source)


def town_document(**changes):
    """The smallest sound map for two, with a hill, a park and a canal.

       A B C D E F G H I J K L
    1  R R . . ^ . - . . . L L     home, fair
    2  . . . . . . - . . . . .
    3  . 1 . . C . - . 2 . . .     shop
    4  . . . . . . ~ . . . # .
    5  I . . 3 . . - . . . . R     mill, villa
    6  . . . . . . - . . . . .
    7  4 . 5 . 6 . - 7 . 8 . 9
    8  . . . . . . - . . . . .
    9  10. 11. 12. - . . . . .
    """
    buildings = {
        "home": ("residence", "A1 B1"),
        "fair": ("leisure", "K1 L1"),
        "shop": ("commerce", "E3"),
        "mill": ("industry", "A5"),
        "villa": ("residence", "L5"),
    }
    parcels = ["B3", "I3", "D5", "A7", "C7", "E7", "H7", "J7", "L7", "A9", "C9", "E9"]
    return {
        "id": "town",
        "game": "tramways",
        "max_players": 2,
        "supply": {"2": {"residence": 1, "leisure": 1, "industry": 1}},
        "terrain": ["....^.-.....", *["......-....."] * 2, "......~...#.", *["......-....."] * 5],
        "sites": [
            *({"id": k, "kind": kind, "spaces": at.split()} for k, (kind, at) in buildings.items()),
            *(
                {"id": number, "kind": "parcel", "spaces": [at], "card": "strip residence rail1"}
                for number, at in enumerate(parcels, 1)
            ),
        ],
        **changes,
    }


def map_of(source):
    return shipped().from_source(json.dumps(source))


class Game:
    def __init__(self, game_map, players, seed=1, options=None):
        self.match = game_map.match(players, options or {})
        self.rules = self.match.rules
        self.board = self.rules.board
        self.state, events = self.rules.start(seed)
        self.events = list(events)
        self.moves = []

    @property
    def position(self):
        return self.state.position

    @property
    def seat(self):
        return self.position.to_move[0]

    @property
    def view(self):
        return self.state.view(self.seat)

    def player(self, seat=0):
        return self.position.players[seat]

    def standing(self, seat=0):
        """HP, money, and steps on the stress track."""
        player = self.player(seat)
        return player.hp, player.money, player.stress

    def hand(self, seat=0):
        return [card for card in self.state.hands[seat] if card not in FILLERS]

    def play(self, *moves, seat=None):
        for text in moves:
            step = play_text(self.rules, self.state, self.seat if seat is None else seat, text)
            self.state = step.state
            self.events += step.events
            self.moves.append(self.rules.write(step.played))
        return self

    def play_until(self, phase, round_number=None):
        chance = Random(0)
        while self.position.phase is not phase or round_number not in (None, self.position.round):
            self.play(self.rules.write(self.rules.computer_move("easy", self.view, chance)))
        return self

    def refusal(self, text, seat=None):
        with pytest.raises(Refusal) as raised:
            play_text(self.rules, self.state, self.seat if seat is None else seat, text)
        return raised.value

    def broken_rule(self, text, seat=None):
        return self.refusal(text, seat).rule

    def written(self, text):
        """How a typed move would go into the record, without playing it."""
        return self.rules.write(play_text(self.rules, self.state, self.seat, text).played)

    def stage(self, **fields):
        self.state = replace(self.state, position=replace(self.position, **fields))
        return self

    def stage_player(self, seat=0, **fields):
        players = list(self.position.players)
        players[seat] = replace(players[seat], **fields)
        return self.stage(players=tuple(players))

    def hold(self, seat, *cards):
        hands = list(self.state.hands)
        hands[seat] = cards
        self.state = replace(self.state, hands=tuple(hands))
        return self.stage_player(seat, hand_size=len(cards))

    def turn_of(self, seat):
        return self.stage(queue=(seat,) * 9)

    def lay(self, seat, *links):
        """Puts links on the board, for no cards and no worker."""
        for words in links:
            before = self.player(seat).workers
            self.stage_player(seat, workers=1)
            deed = read_intent(self.board, self.state.view(seat), f"build {words}").aim
            rails.need_build(self.board, self.position, seat, deed)
            turn = WorkingPosition(self.board, self.position, seat)
            rails.build(turn, deed)
            self.state = replace(self.state, position=turn.position)
            self.stage_player(seat, workers=before)
        return self


def opening(map_id, players, seed=1, edition=1):
    return Game(in_edition(map_id, edition), players, seed)


def town_in(edition, *hands, **position):
    """The town, staged under an edition's rules but with the first's numbers, which are frozen."""
    deck = {"numbers": document("paris")["deck"]["numbers"]}
    return staged(town_document(edition=edition, deck=deck), *hands, **position)


def staged(map_id, *hands, phase=Phase.LAST_ACTIONS, edition=1, options=None, **position):
    """Round 1, with seat 0 to move again and again. Cards count from 201, through all hands."""
    source = map_id
    if isinstance(map_id, str):
        source = town_document(edition=edition) if map_id == "town" else document(map_id, edition)
    faces = [[face for face in hand.split(",") if face.strip()] for hand in hands]
    cards = [face for hand in faces for face in hand]
    deck = {**source.get("deck", {}), "development": cards + [FILLER] * (40 - len(cards))}
    game_map = map_of({**source, "deck": deck})
    players = max(len(hands), game_map.info.min_players)
    game, ids = Game(game_map, players, options=options), iter(range(201, 231))
    faces += [[]] * (players - len(faces))
    held = tuple((*(next(ids) for _ in hand), FILLERS[seat]) for seat, hand in enumerate(faces))
    game.state = replace(game.state, hands=held, books=(BOOK,), refills=("leisure",) * 6)
    for seat, hand in enumerate(held):
        game.stage_player(seat, hand_size=len(hand))
    queue = (0,) * 9 if phase.acting else tuple(range(players))
    defaults = {"round": 1, "queue": queue, "offer": (), "books": (Book(BOOK[0], len(BOOK)),)}
    return game.stage(phase=phase, **{**defaults, **position})
