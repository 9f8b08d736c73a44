"""No way of restarting gets the token reset, and a few hundred quick restarts cost nothing."""

from bisect import bisect_left
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from tests.support.files import files_limited_to
from trackside.bot.gateway.login_budget import FREE, PAUSE, Allowance, LoginBudget
from trackside.bot.gateway.login_ledger import LoginLedger

DAY = 24 * 60 * 60
DATABASE = Path("games.db")


class Killed(Exception):
    pass


class Machine:
    """A clock, on which every start is a new process that has only the disk to go by."""

    def __init__(self):
        self.now = 1e9
        self.logins = []
        self.killed_after = DAY

    async def sleep(self, seconds):
        self.now += min(seconds, self.killed_after)
        if seconds > self.killed_after:
            raise Killed

    async def silent(self):
        return None

    async def counting(self):
        """As Discord does, by days that begin at fixed times."""
        used = len(self.logins) - bisect_left(self.logins, self.now // DAY * DAY)
        return Allowance(used, 1000 - used, DAY - self.now % DAY, shards=1)

    async def start(self, ask, database=DATABASE):
        budget = LoginBudget(LoginLedger(database), lambda: self.now, self.sleep)
        await budget.wait(ask)
        assert await budget.spend(ask)
        self.logins.append(self.now)
        return budget

    @property
    def busiest_day(self):
        return max(bisect_left(self.logins, t + DAY) - n for n, t in enumerate(self.logins))


@pytest.fixture
def machine(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)  # thousands of them
    return Machine()


async def test_quick_restarts_are_not_slowed_until_there_have_been_400(machine):
    for _ in range(FREE):
        await machine.start(machine.silent)
    assert machine.now == 1e9

    await machine.start(machine.silent)
    assert machine.now == 1e9 + PAUSE
    machine.now += DAY
    await machine.start(machine.silent)
    assert machine.now == 1e9 + PAUSE + DAY


async def test_no_loop_of_crashes_and_lost_sessions_passes_the_limit(machine):
    chance = Random(1)
    while machine.now < 1e9 + 2.5 * DAY:
        machine.killed_after = chance.choice([1, *[DAY] * 5])
        with suppress(Killed):
            budget = await machine.start(machine.silent)
            while chance.random() < 0.5 and await budget.spend(machine.silent):
                machine.logins.append(machine.now)
        machine.now += chance.random()

    assert 850 < machine.busiest_day <= 900


async def test_discords_own_count_holds_a_bot_whose_disk_is_wiped_at_every_start(machine):
    for _ in range(1200):
        await machine.start(machine.counting)
        LoginLedger(DATABASE)._file.unlink()
    by_day = [int(login // DAY) for login in machine.logins]
    assert FREE < max(map(by_day.count, set(by_day))) <= 900


async def test_it_waits_for_the_new_day_when_others_have_used_the_logins(machine):
    machine.logins = [machine.now] * 995
    await machine.start(machine.counting)
    assert 0 <= machine.now - (1e9 // DAY + 1) * DAY <= 1


async def test_a_login_that_cannot_be_counted_is_paid_for(machine):
    with files_limited_to(0):
        budget = await machine.start(machine.silent)
        may_log_in_again = await budget.spend(machine.silent)
    assert (machine.now, may_log_in_again) == (1e9 + PAUSE, False)


def test_the_ledger_outlives_damage_and_a_clock_that_is_set_back():
    ledger = LoginLedger(DATABASE)
    ledger._file.write_bytes(b"\xff\x00\n5\n1000000000\n9000000000\n")
    ledger.note(1e9)
    assert len(ledger.today(1e9)) == 3
    assert ledger.today(1e9 + DAY + 1) == []
