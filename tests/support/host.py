"""The tables without Discord: one table, played through the verbs on a clock that a test moves."""

import sqlite3
from contextlib import closing
from itertools import count
from random import Random

import pytest

from tests.support.clock import ManualClock
from trackside.engine.refusal import Refusal
from trackside.tables.model.notices import Reminder
from trackside.tables.model.table import Caller
from trackside.tables.model.turn_clocks import deadline
from trackside.tables.runtime.delivery import Delivery
from trackside.tables.service import Tables

ANN, BOB, CAT = (Caller(1, 10, n, name) for n, name in enumerate(("ann", "bob", "cat"), 100))
MANAGER = Caller(1, 10, 103, "max", manages_channel=True)
_PEOPLE = {each.user_id: each for each in (ANN, BOB, CAT, MANAGER)}


def easy_move(table, user_id):
    """What the weakest computer would play in a user's seat, as they would type it."""
    rules, view = table.match.rules, table.private_view(table.find_seat(user_id))
    return rules.write(rules.computer_move(table.map.game.levels[0], view, Random(0)))


class Harness:
    """What tests with and without Discord share: the database, the clock and the seeds."""

    def __init__(self, database, catalog, seed=1):
        self.database = database
        self.catalog = catalog
        self.seeds = count(seed)
        self.workers = 2
        self.clock = ManualClock()

    async def open_tables(self):
        self.tables = await Tables.open(
            self.database, self.catalog, self._seed, self.workers, self.clock
        )

    def _seed(self):
        self.last_seed = next(self.seeds)
        return self.last_seed

    async def wait(self, seconds):
        await self.clock.advance(seconds, self.tables.settle)

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.database)) as db, db:
            return db.execute(statement, values).fetchall()

    def dump(self):
        with closing(sqlite3.connect(self.database)) as db:
            return list(db.iterdump())

    def back_to_schema_3(self):
        """Makes the database what the last release would have left of the same games."""
        with closing(sqlite3.connect(self.database)) as db:
            db.executescript(
                "DROP TABLE role_pings; DROP INDEX finished_tables;"
                "DROP TABLE tournaments; DROP INDEX one_table_in_a_slot;"
                "DROP TABLE servers; ALTER TABLE tables DROP COLUMN terms;"
                "DROP INDEX tables_by_opener; ALTER TABLE tables DROP COLUMN opened_by;"
                "DROP TABLE links; DROP TABLE link_secret; ALTER TABLE moves DROP COLUMN planned;"
                "DROP TABLE lessons; DROP TABLE posts; ALTER TABLE seats DROP COLUMN last_decision;"
                "DROP TABLE recounts; DROP TABLE questions; DROP INDEX standings_by_user;"
                "ALTER TABLE seats DROP COLUMN username; ALTER TABLE seats DROP COLUMN pings;"
                "ALTER TABLE seats DROP COLUMN excused; ALTER TABLE moves DROP COLUMN own;"
                "PRAGMA user_version = 3;"
            )


class Host(Harness):
    """Calls the verbs of the table that was begun last, and keeps the notices that are sent."""

    async def start(self):
        self.notices = []
        await self._open()

    async def _open(self):
        await self.open_tables()
        await self.tables.resume()
        await self.tables.start_delivery(self).resume()
        await self.tables.settle()

    async def restart(self, down_for=0):
        await self.tables.close()
        self.clock.time += down_for
        await self._open()

    async def deliver(self, envelope):
        self.notices.append(envelope.letter)
        return Delivery.DELIVERED

    async def do(self, who, verb, *arguments):
        """Returns what the verb stored, once all that follows from it is done."""
        committed = await getattr(self.tables, verb)(self.table_id, who, *arguments)
        await self.tables.settle()
        return committed

    async def refused(self, who, verb, *arguments):
        """The rule by which a verb is refused, which must change nothing."""
        await self.tables.settle()  # or a notice that is still being sent would change the file
        before = self.dump()
        with pytest.raises(Refusal) as raised:
            await self.do(who, verb, *arguments)
        assert self.dump() == before
        return raised.value.rule

    async def begin(self, host, *others, computers=0, map="america", pace="none", **options):
        """Starts a game, and returns the people in the order of their seats."""
        opened = await self.tables.open_table(host, self.catalog.find(map), options, pace)
        self.table_id = opened.row.id
        for other in others:
            await self.do(other, "join")
        for _ in range(computers):
            await self.do(host, "add_computer", "easy")
        seats = (await self.do(host, "start")).row.seats
        return [_PEOPLE[seat.user_id] for seat in seats if seat.user_id]

    async def table(self):
        return await self.tables.load(self.table_id)

    async def to_move(self):
        row = (await self.table()).row
        return [_PEOPLE[row.seats[seat].user_id] for seat in row.waiting]

    async def play(self, *moves):
        for move in moves:
            await self.do((await self.to_move())[0], "play", move)

    async def play_easy(self):
        await self.play(easy_move(await self.table(), (await self.to_move())[0].user_id))

    async def deadline(self):
        """That of the one seat which is to move."""
        table = await self.table()
        (seat,) = table.row.waiting
        return deadline(table.row, table.row.seats[seat], table.times)

    def moves(self):
        query = "SELECT move FROM moves WHERE table_id = ? AND NOT undone ORDER BY version"
        return [move for (move,) in self.sql(query, self.table_id)]

    def reminders(self):
        return [each for each in self.notices if isinstance(each, Reminder) and each.number]
