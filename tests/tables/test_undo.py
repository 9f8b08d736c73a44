"""Taking a move back: who is asked, and what it does to the clock and the record."""

import pytest

from tests.support.clock import MINUTE
from tests.support.host import ANN, BOB

pytestmark = pytest.mark.quick


async def test_moving_and_undoing_wins_no_time(host):
    first, _ = await host.begin(ANN, BOB, pace="live")
    due = await host.deadline()
    await host.wait(8 * MINUTE)
    await host.play("hub E9")
    await host.do(first, "undo")
    assert await host.deadline() == due
    await host.wait(3 * MINUTE)
    assert len(host.reminders()) == 1


async def test_undoing_does_not_renew_the_reminders(host):
    first, _ = await host.begin(ANN, BOB, pace="live")
    await host.play("hub E9")
    for _ in range(5):
        await host.wait(8 * MINUTE)
        await host.do(first, "undo")
        await host.do(first, "play", "hub E9")
    assert len(host.reminders()) == 2


async def test_somebody_who_is_away_is_still_asked_about_their_own_move(host):
    first, second = await host.begin(ANN, BOB, pace="live")
    await host.play("hub E9", "hub I6")
    await host.wait(60 * MINUTE)
    assert await host.refused(first, "undo") == "away"
    await host.do(first, "resume_game")
    await host.do(first, "undo")
    question = host.notices[-1]
    assert question.pings == (second.user_id,)
    await host.do(second, "vote", "undo", question.seat, question.version, True)
    assert host.moves() == []


async def test_computers_have_no_say(host):
    await host.begin(ANN, computers=2)
    before = (await host.table()).row.snapshot
    await host.play_easy()
    assert (await host.do(ANN, "undo")).row.snapshot == before


async def test_the_record_of_a_game_with_undoing_has_only_what_stands(host):
    await host.begin(ANN, computers=1, points=1)
    await host.play("hub A2")
    await host.do(ANN, "undo")
    while await host.to_move():
        await host.play_easy()

    assert (await host.tables.record(await host.table())).moves == host.moves()
    assert "hub A2" not in host.moves()
    assert await host.refused(ANN, "undo") == "game-over"
    assert host.sql("SELECT * FROM undo_points") == []
