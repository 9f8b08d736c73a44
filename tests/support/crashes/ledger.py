"""What the players of a game did and were sent, set against what its record says they were owed.

Nothing here reads the bot's database.
"""

import json
from collections import Counter
from dataclasses import dataclass, field
from hashlib import sha256
from io import BytesIO

from PIL import Image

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
        return answer is not None and "You played" in answer.content

    @property
    def in_doubt(self):
        """The bot died before it answered, so the move may have been played, or not."""
        return self.interaction.answer is None


@dataclass
class Ledger:
    channel: object
    people: list  # in a tournament, all its players
    watchers: list = field(default_factory=list)
    attempts: list[Attempt] = field(default_factory=list)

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
        self._match = match
        self._people = {
            record.names.index(each.name): each
            for each in ledger.people
            if each.name in record.names
        }
        self.owed = {ledger.channel: [], **{each.dm: [] for each in self._people.values()}}
        self.owed |= {each.dm: self.owed[ledger.channel] for each in ledger.watchers}
        self.turns = []  # the people's: the state before, the seat and the move

        state = rules.start_recorded(record.model_extra)
        self._owe(state, rules.start(0)[1])
        for written in record.moves:
            seat = rules.author(state, written)
            if seat in self._people:
                self.turns.append((state, seat, written))
            step = play_text(rules, state, seat, written)
            self._owe(state := step.state, step.events)
        assert not rules.to_move(state), "The record stops before the game's end."

    def _owe(self, state, events):
        rules, view = self._rules, self._rules.public_view(state)
        views = [event.scene for event in events if event.scene not in (None, view)]
        if self._people.keys() >= {*rules.to_move(state)}:  # computers' moves share a later board
            views.append(view)
        self.owed[self.ledger.channel] += (_pictures([self._presenter.picture(v)]) for v in views)
        for seat in {seat for event in events for seat in event.new_hands} & self._people.keys():
            hand = self._presenter.hand_pictures(rules.private_view(state, seat))
            self.owed[self._people[seat].dm].append(_pictures(hand))

    def findings(self):
        """How often each thing went wrong. It is empty if all is well."""
        return self._moves() + self._deliveries() + self._tidying()

    def _tidying(self):
        """A kill may leave a board that should have shrunk, but must never take one that stays."""
        posts = self.ledger.channel.boards
        kept = (each for each in posts if "is over" in each.content or each is posts[-1])
        return +Counter({"boards wrongly shrunk": sum(not each.files for each in kept)})

    @property
    def all_arrived(self):
        return not self._deliveries().keys() & {"boards lost", "hands lost"}

    def _deliveries(self):
        found = Counter()
        for place, owed in self.owed.items():
            kind = "hands" if place.recipient in self._people.values() else "boards"
            pictures = (
                tuple(file.content for file in message.first_files if file.name in _OWED)
                for message in place.messages
                if kind == "boards" or str(self.ledger.channel.id) in message.content
            )
            arrived = [*filter(None, pictures)]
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
            if attempt.way != "typing":
                move = self._match.draft(view, move).move or ""
            played = play_text(self._rules, state, seat, move).played
        except Refusal:
            return False
        return self._people[seat] is attempt.person and self._rules.write(played) == written


def _pictures(pictures):
    return tuple(fingerprint(picture.png) for picture in pictures)
