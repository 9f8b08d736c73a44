"""Choosing when to kill the bot, and finding out afterwards what it was in the middle of."""

import asyncio
import shutil
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.standin import TIMEOUT_S
from tests.support.standin.faults import CutOff

_DEFERRAL, _ANSWER = ("POST", "/interactions/*"), ("PATCH", "/webhooks/*")
_POST = ("POST", "/channels/*/messages")
# The request to wait for, whether it takes effect first, and the longest pause after it.
AIMS = {
    "just after a deferral": (*_DEFERRAL, True, 0.01),
    "as an answer is sent": (*_ANSWER, False, 0),
    "as an answer arrives": (*_ANSWER, True, 0),
    "as a post is sent": (*_POST, False, 0),
    "as a post arrives": (*_POST, True, 0),
    "just after a post": (*_POST, True, 0.01),
    "as a board is shrunk": ("PATCH", "/channels/*/messages/*", True, 0),
    "at any time in play": (*_DEFERRAL, True, 1),
    "while starting": ("GET", "/users/@me", True, 0.1),
}


async def kill(discord, bot, aim, chance, most_spared):
    """Lets some of the requests that it is aimed at pass, and kills the bot at the next."""
    method, path, after, longest = AIMS[aim]
    spared = 0 if aim == "while starting" else chance.randint(0, most_spared)
    pause, reached = chance.uniform(0, longest), asyncio.Event()

    async def effect():
        if fault.struck > spared:
            reached.set()
            if not pause:
                await bot.wait()
                raise CutOff

    fault = discord.faults.on(method, path, effect, after, times=None)
    with suppress(TimeoutError):  # the players will say what they are waiting for
        await asyncio.wait_for(reached.wait(), TIMEOUT_S)
    await asyncio.sleep(pause)
    assert bot.returncode is None, f"The bot ended by itself:\n{bot.log}"
    await bot.kill()
    fault.mend()


class KillPoints:
    """Counts where kills fell. As several games are played at once, one can fall in many places."""

    def __init__(self, database, ledgers):
        self.places = Counter()
        self._database, self._ledgers = database, ledgers
        self._moves = Counter()  # each user's, as of the last kill
        self._seen = set()

    def examine(self):
        # A copy, because opening the file would recover it, which is the next start's job.
        with TemporaryDirectory() as folder:
            for file in (self._database, Path(f"{self._database}-wal")):
                if file.exists():
                    shutil.copy(file, folder)
            with closing(sqlite3.connect(Path(folder, self._database.name))) as db:
                assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
                ready = db.execute("SELECT 1 FROM sqlite_master WHERE name = 'outbox'").fetchall()
                places = {*self._among_moves(db), *self._among_letters(db)} if ready else ()
        self.places.update(places or ["with nothing in hand"])

    def _among_moves(self, db):
        query = "SELECT user_id, count(*) FROM moves JOIN seats USING (table_id, seat) GROUP BY 1"
        stored = Counter(dict(db.execute(query).fetchall()))
        attempts = (each for ledger in self._ledgers for each in ledger.attempts)
        recent = [each for each in attempts if each not in self._seen]
        self._seen.update(recent)
        self._moves.update(each.person.id for each in recent if each.confirmed)
        for user in (each.person.id for each in recent if each.in_doubt):
            committed = stored[user] > self._moves[user]
            yield "between commit and answer" if committed else "between a move and its commit"
        self._moves = stored
        if db.execute(
            "SELECT 1 FROM seats WHERE level NOTNULL AND waiting_since NOTNULL"
        ).fetchone():
            yield "on a computer's turn"

    def _among_letters(self, db):
        places = (
            place
            for each in self._ledgers
            for place in (each.channel, *(p.dm for p in each.people + each.watchers))
        )
        posted = {message.nonce for place in places for message in place.messages}
        for private, nonce in db.execute("SELECT private, nonce FROM outbox"):
            what = "a DM" if private else "a post"
            yield (
                f"between {what} and its row's removal"
                if nonce in posted
                else f"between commit and {what}"
            )
