"""A seeded walk through every command, at any time, on the layer below Discord.

Set `TRACKSIDE_WALKS` to a number of seeds for a longer search.
"""

import os
import re
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from itertools import count
from random import Random

import pytest

from tests.support.clock import DAY, HOUR, MINUTE, ManualClock
from trackside.engine.record import replay
from trackside.engine.refusal import Refusal
from trackside.tables.changes import plans
from trackside.tables.model import history
from trackside.tables.model.codec import decode
from trackside.tables.model.notices import HandNotice, Post, PrivateNotice, Reminder
from trackside.tables.model.pace import PACES
from trackside.tables.model.preferences import profile
from trackside.tables.model.rows import Status
from trackside.tables.model.table import Caller, Table
from trackside.tables.runtime.delivery import Delivery
from trackside.tables.service import Tables

STEPS = 150
SEEDS = range(int(os.environ.get("TRACKSIDE_WALKS", "4")))
USERS = [Caller(1, 10, 7_000_000 + n, f"user{n}", manages_channel=n == 5) for n in range(6)]


class Walk:
    def __init__(self, path, catalog, seed):
        self.path, self.catalog = path, catalog
        self.chance, self.seeds = Random(seed), count(seed)
        self.map_name = ("america", "new-york")[seed % 2]
        self.pace = list(PACES)[(seed + seed // len(PACES)) % len(PACES)]
        self.clock = ManualClock()
        self.delivered = []
        self.pings = Counter()  # of the latest step, by table and user
        self.notices = set()  # likewise
        self.reminders = set()
        self.done = Counter()

    async def deliver(self, envelope):
        self.delivered.append(envelope)
        return Delivery.DELIVERED

    async def open(self):
        self.tables = await Tables.open(
            self.path, self.catalog, partial(next, self.seeds), 1, self.clock
        )
        self.people = self.tables.users
        await self.tables.resume()
        await self.tables.start_delivery(self).resume()

    async def begin(self):
        game_map = self.catalog.find(self.map_name)
        host, *others = self.chance.sample(USERS, self.chance.randint(2, 3))
        self.table_id = (await self.tables.open_table(host, game_map, {}, self.pace)).row.id
        for other in others:
            await self.do(other, "join")
        if self.chance.random() < 0.4:
            await self.do(host, "add_computer", "easy")
        await self.do(host, "start")

    async def do(self, who, verb, *more):
        await getattr(self.tables, verb)(self.table_id, who, *more)

    async def step(self, table):
        weights = {
            self.move: 30,
            self.wait: 8,
            self.plan: 6,
            self.answer: 12,
            self.resume: 6,
            self.undo: 4,
            self.offer: 3,
            self.pause: 1,
            self.settings: 2,
            self.vacation: 1,
            self.watch: 1,
            self.restart: 1,
            self.resign: 0.4,
            self.forget: 0.4,
            self.leave_server: 0.3,
            self.end: 0.5,
        }
        (deed,) = self.chance.choices(list(weights), list(weights.values()))
        seated = [each for each in USERS if each.user_id in table.row.users]
        with suppress(Refusal):
            await deed(table, self.chance.choice(USERS + 3 * seated))
            self.done[deed.__name__] += 1

    async def move(self, table, _):
        seat = self.chance.choice(table.row.waiting)
        if user_id := table.row.seats[seat].user_id:
            rules = table.match.rules
            move = rules.computer_move("easy", table.private_view(seat), self.chance)
            who = next(each for each in USERS if each.user_id == user_id)
            await self.do(who, "play", rules.write(move))

    async def wait(self, *_):
        turn = PACES[self.pace].limit or 3 * DAY
        await self.clock.advance(turn * self.chance.choice((0.3, 1, 1, 3)), self.tables.settle)

    async def plan(self, table, who):
        seat = plans.seat_to_plan(table, who)
        view, orders = table.private_view(seat), plans.orders_of(table, seat)
        if (offered := plans.planner_of(table).suggest(view, orders)) and len(orders) < 3:
            await self.do(who, "plan", self.chance.choice(offered).text)
        else:
            await self.do(who, "cancel_plan")

    async def answer(self, table, who):
        if not table.row.motions:
            return
        motion, agrees = self.chance.choice(table.row.motions), self.chance.random() < 0.8
        if motion.kind != "offer":
            await self.do(who, "vote", motion.kind, motion.seat, table.row.version, agrees)
        else:
            deed = self.chance.choice(("take_seat", "give_to_computer", "withdraw_offer"))
            await self.do(self.chance.choice(USERS), deed, motion.seat)

    async def resume(self, _, who):
        await self.do(who, "resume_game")

    async def undo(self, table, who):
        await self.do(who, "undo")

    async def offer(self, table, who):
        seat = self.chance.choice(("", *table.colours))
        to = self.chance.choice((None, None, self.chance.choice(USERS).user_id))
        await self.do(who, "offer_seat", seat, to)

    async def pause(self, _, who):
        await self.do(who, "pause")

    async def settings(self, _, who):
        zone = self.chance.choice(("UTC", "Europe/Berlin", "America/New_York"))
        quiet = self.chance.choice((None, (22 * 60, 8 * 60), (2 * 60 + 30, 18 * 60)))
        notices = self.chance.random() < 0.5
        await self.people.change_profile(
            who.user_id, lambda old: replace(old, zone=zone, quiet=quiet, notices=notices)
        )

    async def vacation(self, _, who):
        days, now = self.chance.choice((0, 0, 1, 3)), self.clock.now()
        await self.people.change_profile(
            who.user_id, lambda old: profile.book_vacation(old, days, now)
        )

    async def watch(self, _, who):
        each_turn = self.chance.random() < 0.5
        await self.tables.watch(self.table_id, who.user_id, each_turn)

    async def restart(self, table, _):
        await self.tables.close()
        self.clock.time += self.chance.choice((MINUTE, 5 * HOUR, 9 * DAY))
        await self.open()
        await self.tables.settle()
        after = await self.tables.load(table.row.id)
        assert used(after) == pytest.approx(used(table)), "the outage counted against somebody"

    async def resign(self, _, who):
        await self.do(who, "resign")

    async def leave_server(self, table, who):
        await self.tables.note_left_server(table.row.id, who.user_id)

    async def forget(self, _, who):
        await self.people.forget(who)
        await self.tables.settle()
        with closing(sqlite3.connect(self.path)) as db:
            kept = "\n".join(db.iterdump())
        assert not re.search(rf"(?<![\w.]){who.user_id}\b|{who.name}", kept)

    async def end(self, table, who):
        await self.do(who, "end", table.row.version)

    def check_letters(self):
        for envelope in self.delivered:
            table, letter = envelope.table, envelope.letter
            if isinstance(letter, HandNotice):
                view = decode(table.match.rules.private_type, letter.view)
                assert view.seat == table.find_seat(letter.user_id)
            elif isinstance(letter, PrivateNotice):
                assert letter.user_id in table.row.users
            elif isinstance(letter, Reminder) and letter.number:
                assert not table.times.resting(letter.user_id)
                key = letter.user_id, letter.waiting_since, letter.number
                assert key not in self.reminders
                self.reminders.add(key)
            elif isinstance(letter, Post) and letter.waiting:
                self.pings.update((table.row.id, user) for user in letter.pings)
            elif isinstance(letter, Reminder):
                self.notices.add((table.row.id, letter.user_id))
        self.delivered.clear()

    def check_table(self, before, table):
        row = table.row
        # Whoever takes a seat back from a computer has a new clock, with its own reminders.
        timed = {seat.user_id for seat in row.seats if seat.clock}
        self.reminders = {key for key in self.reminders if key[0] in timed}
        assert row.due_at is None or row.due_at > self.clock.now()
        if not row.status.is_open:
            assert (row.waiting, row.due_at, row.motions) == ([], None, ())
            return
        assert tuple(row.waiting) == tuple(sorted(table.match.rules.to_move(table.state)))
        assert row.host_id in row.users
        assert not row.news, "news is held back, though nothing is about to move"
        if row.paused:
            return
        for number in row.waiting:
            seat, pace = row.seats[number], PACES[row.pace]
            assert seat.present
            if not seat.pinged:  # they have been pinged often, so the next is held back
                assert len(seat.pings) >= 2
                assert row.due_at
                continue
            assert seat.clock.used < (pace.limit or float("inf"))
            assert row.due_at or (not pace.limit and seat.clock.reminders == len(pace.reminders))
            pings = self.pings[row.id, seat.user_id]
            if (
                before is None
                or before.row.id != row.id
                or turn_of(before, number) != turn_of(table, number)
            ):
                assert pings or (row.id, seat.user_id) in self.notices, (
                    "a turn began without a ping"
                )
            elif before.row.seats[number].pinged:
                assert not pings, "a turn was announced twice"

    async def check_story(self, table):
        *_, state = replay(table.match.rules, await self.tables.reviews.record(table))
        assert table.match.rules.public_view(state) == table.public_view()
        log = await self.tables.log(table)
        assert history.scenes(table, log)[-1].view == table.public_view()


def used(table):
    return [seat.clock.used for seat in table.row.seats if seat.clock]


def turn_of(table, number):
    """What a ping is for. Coming back, and the end of a pause, are each worth another."""
    seat = table.row.seats[number]
    return table.row.paused, seat.user_id, seat.present, seat.waiting_since


@pytest.mark.parametrize("seed", SEEDS)
async def test_whatever_people_do_somebody_can_play_on(
    tmp_path, catalog, caplog, monkeypatch, seed
):
    monkeypatch.setattr(Table, "stand_in", "easy")  # which needs no worker
    walk = Walk(tmp_path / "trackside.db", catalog, seed)
    await walk.open()
    try:
        table = None
        for _ in range(STEPS):
            before = table
            if table and table.row.status is Status.PLAYING:
                await walk.step(table)
            else:
                await walk.begin()
            await walk.tables.settle()
            table = await walk.tables.venues.find(USERS[0])
            walk.pings.clear()
            walk.notices.clear()
            walk.check_letters()
            walk.check_table(before, table)
            changed = before is None or table.row != before.row
            if changed and (not table.row.status.is_open or table.row.version % 10 == 0):
                await walk.check_story(table)
        await walk.check_story(table)
        await walk.people.standings(1, table.map.game.id)
    finally:
        await walk.tables.close()
    assert walk.done["move"]
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
