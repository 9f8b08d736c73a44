"""A group in three time zones plays for six weeks, with no administrator."""

from collections import Counter
from datetime import datetime
from random import Random
from zoneinfo import ZoneInfo

import pytest

from tests.support.clock import DAY, HOUR
from trackside.bot.delivery.sender import DiscordSender
from trackside.engine.record import replay
from trackside.tables.model.notices import Reminder

# All three change their clocks between 2 March and 13 April 2026, each on another day.
ZONES = {"ann": "America/New_York", "bob": "Europe/Berlin", "cat": "Australia/Sydney"}
ZONES["eve"] = ZONES["cat"]  # who takes over from cat
QUIET = range(22, 24), range(8)


def is_quiet(who, moment):
    hour = datetime.fromtimestamp(moment, ZoneInfo(ZONES[who.name])).hour
    return any(hour in hours for hours in QUIET)


class Group:
    def __init__(self, server, heir, moves_a_day):
        self.heir = heir
        self.server, self.began, self.chance = server, server.clock.now(), Random(6)
        self.moves_a_day = moves_a_day
        self.vacation = 0, 0
        self.todo = [
            (3, self.restart),
            (5, self.miss_a_turn),
            (11, self.go_on_vacation),
            (19, self.be_archived),
            (22, self.resign),
            (25, self.be_down),
            (29, self.be_replaced),
            (35, self.restart),
        ]

    @property
    def day(self):
        return (self.server.clock.now() - self.began) / DAY

    async def play(self):
        server = self.server
        while waiting := server.to_move():
            if self.todo and self.day >= self.todo[0][0]:
                await self.todo.pop(0)[1]()
                continue
            # Slowly enough to last, and now and then slowly enough to be reminded.
            if len(server.moves()) > self.day * self.moves_a_day and self.day < 42:
                await server.wait(self.chance.choice([1, 3, 8, 33]) * HOUR)
            while is_quiet(waiting[0], server.clock.now()) and server.to_move() == waiting:
                await server.wait(HOUR)
            if server.to_move() == waiting:
                await server.play_easy()

    async def restart(self):
        await self.server.restart()

    async def be_down(self):
        moves = self.server.moves()
        await self.server.restart(down_for=3 * DAY)
        await self.server.wait(HOUR)
        assert self.server.moves() == moves

    async def miss_a_turn(self):
        moves = self.server.moves()
        while self.server.moves() == moves:
            await self.server.wait(HOUR)

    async def go_on_vacation(self):
        server = self.server
        self.traveller, moves = server.to_move()[0], server.moves()
        for who in server.to_move():
            await server.slash(who, "vacation", days=5)
        self.vacation = server.clock.now(), server.clock.now() + 5 * DAY
        await server.wait(2 * DAY)
        await server.restart()
        await server.wait(3 * DAY)
        assert server.moves() == moves

    async def be_archived(self):
        bot, thread = self.server.bot, self.server.channel
        await bot.get_channel(thread.id).edit(archived=True)
        await self.server.env.settle()
        assert bot.get_channel(thread.id) is None
        await self.server.wait(12 * HOUR)

    async def resign(self):
        server = self.server
        await server.resign(server.ann)

    async def be_replaced(self):
        server, heir = self.server, self.heir
        await server.slash(server.cat, "replace", user=heir)
        await server.click(heir, server.asking("Take the seat"), "Take the seat")


@pytest.mark.parametrize(
    ("options", "moves_a_day"),
    [({"map": "america", "points": 20}, 2.0), ({"map": "paris"}, 1.7)],
    ids=["trans-america", "tramways"],
)
async def test_a_game_of_six_weeks(server, monkeypatch, options, moves_a_day):
    reminders, tell = [], DiscordSender._send_gently

    async def noting(postman, envelope, message, **how):
        sent = await tell(postman, envelope, message, **how)
        if isinstance(letter := envelope.letter, Reminder):
            reminders.append((letter, server.clock.now()))
        return sent

    monkeypatch.setattr(DiscordSender, "_send_gently", noting)
    people = server.ann, server.bob, server.cat, server.person("eve")
    for who in people:
        await server.slash(who, "settings", timezone=ZONES[who.name], quiet_hours="22-8")
    await server.slash(server.bob, "settings", turn_dms=True)
    await server.slash(server.ann, "new", pace="daily", thread=True, **options)
    server.change_edition(options["map"], 1)  # whose length no tuning changes
    (server.channel,) = server.channel.threads
    for who in people[1:3]:
        await server.slash(who, "join")
    await server.slash(server.ann, "start")

    group = Group(server, people[-1], moves_a_day)
    await group.play()

    assert group.todo == []
    assert 42 <= group.day < 49
    match, record = server.catalog.read_record(await server.record())
    *_, state = replay(match.rules, record)
    assert match.rules.result(state).winners
    assert {"timeout", "resign", "replace"} <= {
        k for (k,) in server.sql("SELECT kind FROM remarks")
    }

    nagging = [(letter, at) for letter, at in reminders if letter.number]
    by_dm = [dm for dm in server.dms(server.bob) if "The game is waiting for you" in dm.content]
    assert len(nagging) == len(server.reminders()) + len(by_dm) >= 5
    assert by_dm
    for letter, at in nagging:
        assert not is_quiet(server.people[letter.user_id], at)
        assert not (
            letter.user_id == group.traveller.id and group.vacation[0] < at < group.vacation[1]
        )
    assert max(Counter(letter for letter, _ in reminders).values()) == 1
