"""What the players of a game did and were sent, set against what its record says they were owed.

Nothing here reads the bot's database.
"""

import json
from collections import Counter
from dataclasses import dataclass, field
from hashlib import sha256
from io import BytesIO

from PIL import Image

from tests.support.standin import to_move
from trackside.engine.game import play_text
from trackside.engine.refusal import Refusal

_OWED = "board.png", "hand.png"


def fingerprint(png):
    """A hash of the pixels, as two processes may compress equal pictures differently."""
    return sha256(Image.open(BytesIO(png)).tobytes()).digest()


@dataclass(eq=False)
class Attempt:
    person: object
    move: str  # as typed, or the text of a draft
    interaction: object
    way: str

    @property
    def confirmed(self):
        answer = self.interaction.answer
        done = "it begins now" if self.way == "plan" else "You played"
        return answer is not None and done in answer.content

    @property
    def in_doubt(self):
        """The bot died before it answered, so the move may have been played, or not."""
        return self.interaction.answer is None


@dataclass
class Ledger:
    channel: object
    people: list  # in a tournament, all its players
    watchers: list = field(default_factory=list)
    plans: bool = False  # its one person takes the first suggestion of `/plan` whenever asked
    attempts: list[Attempt] = field(default_factory=list)

    @property
    def boards(self):
        """In a practice game, those that ask for a move are the player's own."""
        return [m for m in self.channel.messages if any(f.name in _OWED for f in m.first_files)]

    @property
    def to_move(self):
        if not self.channel.recipient:
            return to_move(self.channel)
        return self.people if "Your turn" in self.boards[-1].content else []

    @property
    def record(self):
        files = (message.file(".json") for message in reversed(self.channel.messages))
        return next(filter(None, files), None)


@dataclass
class Cup:
    discord: object
    channel: object
    tables: int  # in all its rounds

    @property
    def threads(self):
        return [each for each in self.discord.channels.values() if each.parent is self.channel]

    @property
    def endings(self):
        return [each for each in self.channel.messages if "is over" in each.content]

    def findings(self):
        tables, names = len(self.threads), len({each.name for each in self.threads})
        wrong = {
            "tournaments with a table lost or doubled": not tables == names == self.tables,
            "tournaments not ended once": len(self.endings) != 1,
        }
        return +Counter(wrong)


class Audit:
    """Replays a finished game's record, and draws every board and hand that it called for."""

    def __init__(self, ledger, catalog):
        self.ledger = ledger
        match, record = catalog.read_record(json.loads(ledger.record.content))
        self._rules, self._presenter = rules, _ = match.rules, match.presenter
        self._match, self._planner = match, match.map.game.planner(rules)
        self._people = {
            record.names.index(each.name): each
            for each in ledger.people
            if each.name in record.names
        }
        self.owed = {ledger.channel: [], **{each.dm: [] for each in self._people.values()}}
        self.owed |= {each.dm: self.owed[ledger.channel] for each in ledger.watchers}
        self.turns = []  # at which a person was asked: the state before, the seat and the move
        self._orders, self._not_as_planned = (), 0
        # A practice game's post has the public board, if its turn is played before it is sent.
        self._late = {}  # that picture, and the hand that it stands for

        state, events = rules.start_recorded(record.model_extra), rules.start(0)[1]
        for written in record.moves:
            seat = rules.author(state, written)
            asked = seat in self._people
            if asked and ledger.plans:
                asked = self._follow_plan(state, seat, written)
            if asked:
                self.turns.append((state, seat, written))
            self._owe(state, events, asked)
            step = play_text(rules, state, seat, written)
            state, events = step.state, step.events
            if any(event.new_hands for event in events):  # a plan ends with its round
                self._orders = ()
        self._owe(state, events, asked=False)
        assert not rules.to_move(state), "The record stops before the game's end."

    def _follow_plan(self, state, seat, written):
        """Checks a move against the plan. Returns whether its person had to give a new one."""
        planner, view = self._planner, self._rules.private_view(state, seat)
        outcome = planner.follow(view, self._orders) if self._orders else None
        if asked := not (outcome and outcome.move):
            outcome = planner.follow(view, planner.add(view, (), planner.suggest(view, ())[0].text))
        self._orders = outcome.rest
        played = play_text(self._rules, state, seat, outcome.move).played
        self._not_as_planned += self._rules.write(played) != written
        return asked

    def _owe(self, state, events, asked):
        rules, view, channel = self._rules, self._rules.public_view(state), self.ledger.channel
        views = [event.scene for event in events if event.scene not in (None, view)]
        # Computers' and plans' moves share a later board.
        shown = asked and self._people.keys() >= {*rules.to_move(state)}
        if not rules.to_move(state) or (shown and not channel.recipient):
            views.append(view)
        self.owed[channel] += (_pictures([self._presenter.picture(v)]) for v in views)
        if channel.recipient:
            seats = self._people.keys() if shown else ()
        else:
            seats = {seat for event in events for seat in event.new_hands} & self._people.keys()
        for seat in seats:
            hand = self._presenter.hand_pictures(rules.private_view(state, seat))
            self.owed[self._people[seat].dm].append(_pictures(hand))
            if channel.recipient:
                self._late[_pictures([self._presenter.picture(view)])] = _pictures(hand)

    def findings(self):
        """How often each thing went wrong. It is empty if all is well."""
        unplanned = +Counter({"moves not as planned": self._not_as_planned})
        return self._moves() + unplanned + self._deliveries() + self._tidying()

    def _tidying(self):
        """A kill may leave a board that should have shrunk, but must never take one that stays."""
        posts = self.ledger.boards
        kept = (each for each in posts if "is over" in each.content or each is posts[-1])
        return +Counter({"boards wrongly shrunk": sum(not each.files for each in kept)})

    @property
    def all_arrived(self):
        return not self._deliveries().keys() & {"boards lost", "hands lost"}

    def _deliveries(self):
        found = Counter()
        for place, owed in self.owed.items():
            is_hands = place is not self.ledger.channel and place.recipient in self._people.values()
            kind = "hands" if is_hands else "boards"
            pictures = (
                tuple(file.content for file in message.first_files if file.name in _OWED)
                for message in place.messages
                if kind == "boards" or str(self.ledger.channel.id) in message.content
            )
            arrived = [self._late.get(each, each) for each in pictures if each]
            found[f"{kind} lost"] += (Counter(owed) - Counter(arrived)).total()
            for extra in (Counter(arrived) - Counter(owed)).elements():
                found[f"{kind} doubled" if extra in owed else f"{kind} not owed"] += 1
            found[f"{kind} out of order"] += owed != arrived and sorted(owed) == sorted(arrived)
            nonces = [message.nonce for message in place.messages]
            found["nonces posted twice"] += len(nonces) - len({*nonces})
        return +found

    def _moves(self):
        """The record must hold the confirmed attempts in order, and else only those in doubt."""
        reached = {0}  # how many of the record's turns the attempts so far can account for
        for attempt in self.ledger.attempts:
            played = {turn + 1 for turn in reached if self._explains(attempt, turn)}
            if attempt.confirmed and not played:
                return Counter(["games with a confirmed move out of place"])
            if attempt.confirmed or attempt.in_doubt:
                reached = played if attempt.confirmed else reached | played
        return Counter({"games with a move that nobody made": len(self.turns) not in reached})

    def _explains(self, attempt, turn):
        if turn == len(self.turns):
            return False
        state, seat, written = self.turns[turn]
        try:
            move, view = attempt.move, self._rules.private_view(state, seat)
            if attempt.way == "plan":
                return move == self._planner.suggest(view, ())[0].text
            if attempt.way != "typing":
                move = self._match.draft(view, move).move or ""
            played = play_text(self._rules, state, seat, move).played
        except Refusal:
            return False
        return self._people[seat] is attempt.person and self._rules.write(played) == written


def _pictures(pictures):
    return tuple(fingerprint(picture.png) for picture in pictures)
