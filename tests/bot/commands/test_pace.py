"""Deadlines, reminders and stand-ins, on a clock that the test moves."""

import discord
import pytest

from tests.support.clock import DAY, HOUR, MINUTE
from tests.support.server import deadline_in, labels


async def begin(server, pace, **options):
    await server.begin(server.ann, server.bob, pace=pace, **options)
    return await server.order()


async def reminders_within(server, hours):
    """The hours at which they came."""
    came = []
    for hour in range(1, hours + 1):
        earlier = len(server.reminders())
        await server.wait(HOUR)
        came += [hour] * (len(server.reminders()) - earlier)
    return came


@pytest.mark.parametrize(
    ("pace", "limit"), [("live", 10 * MINUTE), ("daily", DAY), ("relaxed", 3 * DAY)]
)
async def test_a_computer_plays_one_turn_at_the_deadline_and_no_sooner(server, pace, limit):
    first, second = await begin(server, pace)
    assert deadline_in(server.last_post) == server.clock.now() + limit
    assert "Quiet" not in server.last_post.content
    await server.wait(limit - 1)
    assert server.moves() == []

    await server.wait(1)
    assert len(server.moves()) == 1
    assert "ran out of time" in server.last_post.content
    assert deadline_in(server.last_post) == server.clock.now() + limit
    assert server.to_move() == [second]
    await server.play_suggested()
    assert server.to_move() == [first]
    await server.play_suggested()


async def test_with_no_clock_one_reminder_comes_and_nobody_is_timed_out(server):
    await server.begin(server.ann, server.bob)
    assert "<t:" not in server.last_post.content
    assert await reminders_within(server, 15 * 24) == [48]
    assert "my only reminder" in server.last_post.content
    assert server.attempts()[-1]["allowed_mentions"]["users"] == [server.to_move()[0].id]
    assert server.sql("SELECT due_at FROM tables") == [(None,)]
    assert server.moves() == []


@pytest.mark.parametrize(("pace", "hours", "at"), [("daily", 23, [18]), ("relaxed", 71, [60])])
async def test_one_reminder_comes_when_time_is_short_unless_it_is_turned_off(
    server, pace, hours, at
):
    _, second = await begin(server, pace)
    shown = await server.slash(second, "settings", reminders=False)
    assert "**Reminders:** none" in shown.content
    assert await reminders_within(server, hours) == at
    await server.play_easy()
    assert await reminders_within(server, hours + 1) == []
    assert "ran out of time" in server.last_post.content


async def test_after_three_in_a_row_the_computer_keeps_the_seat_until_it_is_taken_back(server):
    away, other = await begin(server, "live")

    async def miss(turns):
        for _ in range(turns):
            assert server.to_move() == [away]
            await server.wait(10 * MINUTE)
            await server.play_suggested()

    await miss(2)
    await server.play_suggested()
    await server.play_suggested()
    await miss(3)
    assert server.to_move() == [other]
    assert "`/resume`" in await server.refused(server.slash(away, "play", move="A2-A3"))
    assert (await server.table()).row.host_id == other.id

    await server.restart()
    dms = len(server.dms(away))
    await server.click(away, server.asking("Take my seat back"), "Take my seat back")
    assert "Your cities" in server.dms(away)[dms].content
    await server.play_suggested()
    assert server.to_move() == [away]


async def test_a_game_that_everybody_has_left_pauses_rather_than_play_itself_out(server):
    await server.begin(server.ann, computers=1, pace="live")
    await server.wait(DAY)
    moves = server.moves()
    assert "No person is left" in server.last_post.content
    assert len(moves) <= 5

    await server.click(server.ann, server.last_post, "Resume")
    assert server.to_move() == [server.ann]
    assert server.moves() == moves


async def test_when_all_are_to_move_at_once_each_has_a_clock_of_their_own(server):
    prompt, late, away = server.ann, server.bob, server.cat
    await server.begin(prompt, late, away, map="paris", pace="daily")
    while (phase := (await server.table()).public_view().phase) != "administration":
        # Thriftily, as somebody with no cards left has nothing to administer.
        thrifty = "take money" if phase.acting else "pass" if phase == "auction" else None
        await (server.play(thrifty) if thrifty else server.play_easy())
    assert len(server.to_move()) == 3
    await server.slash(away, "vacation", days=2)
    await server.wait(5 * HOUR)
    await server.slash(prompt, "plan", move="admin auto")
    assert set(server.to_move()) == {late, away}
    assert server.attempts()[-1]["allowed_mentions"]["users"] == []

    assert await reminders_within(server, 19) == [13]
    assert [sent["allowed_mentions"]["users"] for sent in server.reminders()] == [[late.id]]
    assert server.to_move() == [away]
    assert deadline_in(server.last_post) == server.clock.now() + 2 * DAY


async def test_time_in_which_the_bot_was_stopped_counts_against_nobody(server):
    await begin(server, "daily")
    due = deadline_in(server.last_post)
    await server.wait(5 * HOUR + 30 * MINUTE)
    await server.restart(down_for=9 * DAY)

    assert deadline_in(await server.slash(server.cat, "board")) == due + 9 * DAY
    await server.wait(18 * HOUR + 30 * MINUTE - 1)
    assert (server.moves(), len(server.reminders())) == ([], 1)
    await server.wait(1)
    assert len(server.moves()) == 1


async def test_a_player_who_could_not_be_pinged_is_not_timed_out(server):
    await begin(server, "daily")
    server.fail_posts(status=403, code=50013, times=10_000)
    await server.play_suggested()
    await server.wait(3 * DAY)
    assert len(server.moves()) == 1


async def test_in_quiet_hours_the_clock_stands_and_no_phone_rings(server):
    for who in (server.ann, server.bob):
        await server.slash(who, "settings", timezone="Tokyo", quiet_hours="23-9")
    await begin(server, "daily")  # at 21:00 in Tokyo
    assert deadline_in(server.last_post) == server.clock.now() + 44 * HOUR
    assert "Quiet hours do not count" in server.last_post.content
    assert not server.attempts()[-1].get("flags")

    assert await reminders_within(server, 43) == [38]
    await server.wait(HOUR + 7 * HOUR)  # a timeout at 17:00, and then it is midnight
    await server.play_suggested()
    assert server.attempts()[-1]["flags"] == discord.MessageFlags(suppress_notifications=True).value


async def test_a_change_of_quiet_hours_leaves_the_time_that_has_passed_as_it_was(server):
    for who in (server.ann, server.bob):
        await server.slash(who, "settings", quiet_hours="12-22")
    first, _ = await begin(server, "daily")
    await server.wait(5 * HOUR)
    await server.slash(first, "settings", quiet_hours="off")

    await server.wait(DAY - 1)
    assert server.moves() == []
    await server.wait(1)
    assert len(server.moves()) == 1


async def test_quiet_hours_cannot_be_pushed_ahead_for_ever(server):
    for hours in ("11-1", "23-13", "11-1"):
        await server.slash(server.ann, "settings", quiet_hours="1-2")
        await server.slash(server.ann, "settings", quiet_hours=hours)
        await server.wait(12 * HOUR)
    for change in ({"quiet_hours": "23-13"}, {"timezone": "Auckland"}):
        assert "3 times" in await server.refused(server.slash(server.ann, "settings", **change))
    assert "none" in (await server.slash(server.ann, "settings", quiet_hours="off")).content
    server.clock.time += 6 * DAY
    assert "23:00" in (await server.slash(server.ann, "settings", quiet_hours="23-13")).content


async def test_a_vacation_stops_the_clocks_of_all_games_and_the_tables_see_its_limit(server):
    channels = [server.channel, server.guild.create_text_channel("second")]
    for server.channel in channels:
        await server.begin(server.ann, computers=1, pace="daily")
    await server.wait(5 * HOUR)
    await server.slash(server.ann, "vacation", days=10)

    for server.channel in channels:
        assert "20 of this year's 30 days left" in server.last_post.content
        board = await server.slash(server.cat, "board")
        assert "on vacation until" in board.content
        assert deadline_in(board) == server.clock.now() + 10 * DAY + 19 * HOUR
    assert "30 days" in await server.refused(server.slash(server.ann, "vacation", days=31))
    await server.wait(2.5 * DAY)
    assert server.reminders() == []

    await server.slash(server.ann, "vacation", days=0)
    assert "back from vacation, with 27 of" in server.last_post.content
    assert await reminders_within(server, 14) == [13]


async def test_turn_notices_and_reminders_come_by_dm_to_those_who_ask(server):
    first, second = await begin(server, "daily")
    await server.slash(second, "settings", turn_dms=True)
    await server.play_suggested()
    await server.wait(18 * HOUR)

    _, notice, reminder = server.dms(second)
    assert "Your turn: place your hub" in notice.content
    assert f"/channels/{server.guild.id}/{server.channel.id}" in notice.content
    assert deadline_in(notice) == deadline_in(reminder) == deadline_in(server.last_post)
    assert server.reminders() == []
    await server.play_suggested()
    assert len(server.dms(first)) == 1


async def test_reminders_go_to_the_channel_if_dms_are_closed(server):
    for who in (server.ann, server.bob):
        await server.slash(who, "settings", turn_dms=True)
        server.fail_posts(who.user.dm_channel, status=403, code=50007, times=99)
    await begin(server, "daily")
    assert await reminders_within(server, 18) == [18]
    assert "Play" in labels(server.last_post)


@pytest.mark.parametrize(("pace", "life"), [("none", 7 * DAY), ("live", 2 * HOUR)])
async def test_a_lobby_closes_once_nobody_has_come_or_gone_for_long(server, pace, life):
    await server.slash(server.ann, "new", pace=pace)
    await server.wait(life - MINUTE)
    await server.slash(server.bob, "join")
    await server.restart(down_for=30 * DAY)
    await server.wait(life - MINUTE)
    assert "Join" in labels(server.posts[0])

    await server.wait(MINUTE)
    assert "This lobby is closed" in server.last_post.content
    assert "The lobby is open" in (await server.slash(server.cat, "new")).content


@pytest.mark.parametrize(
    ("command", "options"),
    [("settings", {"quiet_hours": "11:00-21:00"}), ("vacation", {"days": 14})],
)
async def test_a_live_clock_runs_in_quiet_hours_and_on_vacation(server, command, options):
    await server.slash(server.ann, "new", pace="live")
    assert "even in quiet hours and on vacation" in server.last_post.content
    await server.slash(server.bob, "join")
    await server.slash(server.ann, command, **options)
    await server.slash(server.ann, "start")
    await server.slash(server.bob, command, **options)
    assert len(server.sql("SELECT * FROM profiles")) == 2
    for moves in (1, 2):
        assert deadline_in(server.last_post) == server.clock.now() + 10 * MINUTE
        assert "🏖️" not in server.last_post.content
        await server.wait(10 * MINUTE)
        assert len(server.moves()) == moves
