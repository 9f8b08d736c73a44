"""What counts against a player's clock, and what the computer does when it runs out."""

from dataclasses import replace

import pytest

from tests.support.clock import DAY, HOUR, MINUTE
from tests.support.host import ANN, BOB
from trackside.tables.model.preferences.profile import book_vacation

pytestmark = pytest.mark.quick


async def test_a_tramways_stand_in_takes_the_whole_turn(host):
    _, second = await host.begin(ANN, BOB, pace="live", map="new-york")
    await host.wait(10 * MINUTE)
    assert {seat for (seat,) in host.sql("SELECT seat FROM moves")} == {0}
    assert await host.to_move() == [second]


async def test_after_a_crash_the_outage_is_counted_from_the_last_heartbeat(host):
    await host.begin(ANN, BOB, pace="daily")
    due = await host.deadline()
    await host.wait(5 * HOUR + 30 * MINUTE)
    host.tables.scheduler._started = False  # so that stopping leaves no word
    await host.restart(down_for=9 * DAY)

    assert await host.deadline() == due + 9 * DAY + 30 * MINUTE


@pytest.mark.parametrize(("gone", "slept"), [(4 * MINUTE, 4 * MINUTE), (8 * HOUR, 0)])
async def test_a_machine_that_slept_or_froze_times_nobody_out(host, gone, slept):
    await host.begin(ANN, BOB, pace="live")
    host.clock.time += gone
    host.clock.slept += slept
    host.tables.scheduler.go()  # as its gateway comes back
    await host.wait(10 * MINUTE - 1)
    assert host.moves() == []
    await host.wait(1)
    assert len(host.moves()) == 1


async def test_a_game_that_cannot_be_loaded_holds_up_no_other_games_clock(host):
    await host.begin(ANN, BOB, pace="live")
    host.sql("UPDATE tables SET snapshot = '{}'")
    await host.begin(replace(ANN, channel_id=11), replace(BOB, channel_id=11), pace="live")
    await host.wait(10 * MINUTE)
    assert host.sql("SELECT table_id FROM moves") == [(2,)]


async def test_a_live_clock_that_stood_in_the_last_release_starts_anew(host):
    first, _ = await host.begin(ANN, BOB, pace="daily")
    now = host.clock.now()
    await host.tables.users.change_profile(first.user_id, lambda old: book_vacation(old, 14, now))
    await host.wait(DAY)
    host.sql("UPDATE tables SET pace = 'live'")
    host.back_to_schema_3()
    await host.restart()
    await host.wait(9 * MINUTE)
    assert not host.moves()
    await host.wait(MINUTE)
    assert len(host.moves()) == 1
