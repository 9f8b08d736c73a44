"""The real process, killed while it opens a round."""

import os

import pytest

from tests.support.faults import owed, patched_command, stored

pytestmark = [
    pytest.mark.skipif(os.name != "posix", reason="sends signals"),
    pytest.mark.usefixtures("forked_processes"),
]


async def test_kills_make_no_table_twice_and_forget_none(stand_in):
    command = patched_command({"tables.runtime.director._TABLE_GAP_S": 0})
    bot, channel = await stand_in.start_bot(command=command), stand_in.channel
    await bot.prints("Ready")
    organiser = stand_in.person("olga", "create_public_threads")
    people = [stand_in.person(f"player{n}") for n in range(8)]
    await organiser.slash(channel, "tournament create", name="Cup", seats=2)
    for person in people:
        await person.slash(channel, "tournament join")

    opening = "POST", f"/channels/{channel.id}/threads"
    aims = (*opening, True), ("PATCH", "/channels/*", False), (*opening, False), (*opening, True)
    for number, (method, path, after) in enumerate(aims):
        held = stand_in.faults.hold(method, path, after)
        if number:
            bot = await stand_in.launch_bot(command=command)
        else:
            await organiser.slash(channel, "tournament start")
        await bot.until(lambda held=held: held.struck)
        await bot.kill()
        held.mend()
    assert len(stored("SELECT 1 FROM tables")) < 4

    bot = await stand_in.start_bot(command=command)
    (post,) = (each for each in channel.messages if "Cup" in each.content)
    await bot.until(lambda: post.content.count("<#") == 4 and not owed())
    threads = [each for each in stand_in.channels.values() if each.parent]
    assert [each.name for each in threads] == [f"Cup · Round 1 · Table {n}" for n in (1, 2, 3, 4)]
    assert stored("SELECT channel_id FROM tables ORDER BY id") == [(each.id,) for each in threads]
    assert [len(each.boards) for each in threads] == [1] * 4
    assert sorted(stored("SELECT user_id FROM seats")) == [(each.id,) for each in people]
    assert all(len(each.dm.messages) == 1 for each in people)
