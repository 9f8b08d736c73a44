"""The real process, in channels that are closed to it or deleted."""

import asyncio
import json
import os

import pytest

from tests.support.faults import game_in, owed, parked, patched_command, play_one_board, stored
from tests.support.standin import play_suggested, to_move
from tests.support.standin.world import Role, bits

pytestmark = [
    pytest.mark.skipif(os.name != "posix", reason="sends signals"),
    pytest.mark.usefixtures("forked_processes"),
]


async def test_a_parked_channel_says_why_and_goes_on_by_itself(stand_in):
    bot, guild = await stand_in.start_bot(command=patched_command()), stand_in.guild
    channel, other = stand_in.channel, stand_in.add_channel("other")
    thread = stand_in.add_thread("side")
    for each in (channel, thread, other):
        await game_in(stand_in, bot, each)
    await bot.prints("Ready")

    async def park(where, why):
        boards, refused = len(where.boards), stand_in.invalid_requests
        answer = await play_suggested(where, wait=False)
        await bot.until(lambda: parked(where))
        assert why in answer.content
        assert why in (await to_move(where)[0].slash(where, "board")).content
        # The visit brings a try. Once that has failed too, only an event can bring the next.
        await bot.until(lambda: stand_in.invalid_requests >= refused + 2)
        assert len(where.boards) == boards
        return boards + 1

    async def goes_on(where, boards):
        await bot.until(lambda: not owed(where))
        assert len(where.boards) == boards

    for permission in ("View Channel", "Send Messages", "Attach Files"):
        stand_in.set_permissions(channel, **{permission.lower().replace(" ", "_"): False})
        boards = await park(channel, f"**{permission}**")
        stand_in.set_permissions(channel)
        await goes_on(channel, boards)

    stand_in.set_role(guild.bot_role, attach_files=False)
    boards = await park(channel, "A server admin can allow it")
    stand_in.set_role(guild.bot_role, attach_files=True)
    await goes_on(channel, boards)

    stand_in.set_role(guild.bot_role, attach_files=False)
    boards = await park(channel, "**Attach Files**")
    stand_in.give_bot(Role("painter", bits("attach_files")))
    await goes_on(channel, boards)
    stand_in.set_role(guild.bot_role, attach_files=True)

    stand_in.set_thread(thread, archived=True)
    await play_one_board(bot, thread)
    stand_in.set_thread(thread, archived=True, locked=True)
    boards = await park(thread, "A moderator can unlock it")
    await play_one_board(bot, other)
    stand_in.set_thread(thread, locked=False)
    await goes_on(thread, boards)

    held = stand_in.faults.hold("POST", channel.messages_path)
    boards = len(channel.boards) + 1
    await play_suggested(channel, wait=False)
    await bot.until(lambda: held.struck)
    stand_in.remove_bot()
    held.mend()
    await bot.until(lambda: parked(channel))
    stand_in.invite_bot()
    await goes_on(channel, boards)
    assert "📪" not in (await to_move(channel)[0].slash(channel, "board")).content
    assert "Traceback" not in bot.log


async def test_what_is_deleted_or_mended_is_noticed_even_if_the_bot_was_down(stand_in):
    bot = await stand_in.start_bot(command=patched_command())
    names = "live", "parent", "closed", "mended", "offline", "new"
    live, parent, closed, mended, offline, new = map(stand_in.add_channel, names)
    thread, archived = stand_in.add_thread("side"), stand_in.add_thread("asleep", parent)
    spared = stand_in.add_thread("only asleep")
    doomed = live, thread, archived, offline
    players = {
        each: await game_in(stand_in, bot, each) for each in (*doomed, closed, mended, spared)
    }

    def told(channel):
        return all("has been deleted" in each.dm.messages[-1].content for each in players[channel])

    ann, channel = stand_in.person("ann"), stand_in.channel
    await ann.slash(channel, "new")
    stand_in.delete_message(await bot.until(lambda: not owed() and channel.messages[0]))
    await ann.slash(channel, "computer")
    await bot.until(lambda: channel.messages and "🤖" in channel.messages[0].content)

    for each in (archived, spared):
        stand_in.set_thread(each, archived=True)
    for each in (live, thread, parent):
        stand_in.delete_channel(each)
    await bot.until(lambda: told(live) and told(thread) and told(archived))
    for each in (closed, mended):
        stand_in.set_permissions(each, send_messages=False)
        await play_suggested(each, wait=False)
        await bot.until(lambda each=each: parked(each))
    assert await bot.terminate() == 0

    stand_in.delete_channel(offline)
    stand_in.set_permissions(mended)
    # More is owed than Discord takes in a second, and the stand-in minds that.
    await asyncio.sleep(1)  # so that the requests of the last process no longer count
    stand_in.requests_per_second = 50
    readers = [stand_in.person(f"reader {number}") for number in range(30)]
    for reader in readers:
        letter = json.dumps({"kind": "aside", "user_id": reader.id, "text": "Late news."})
        values = f"(1, 1, {reader.id}, '{letter}', '{reader.id}')"
        stored(
            f"INSERT INTO outbox (table_id, private, recipient_id, letter, nonce) VALUES {values}"
        )
    refused = stand_in.invalid_requests
    bot = await stand_in.start_bot(command=patched_command())
    await bot.until(lambda: told(offline) and owed() == owed(closed))
    assert all(len(reader.dm.messages) == 1 for reader in readers)
    for _ in range(50):
        stand_in.set_permissions(closed, send_messages=False)

    _, bob = players[offline]
    await bob.click(await bob.slash(new, "resume"), "Carry on game 1 here")
    await bot.until(lambda: new.boards and not owed(new))
    await play_one_board(bot, new)
    assert stand_in.invalid_requests == refused
    stranded = stored("SELECT channel_id FROM tables WHERE stranded AND paused ORDER BY id")
    assert stranded == [(live.id,), (thread.id,), (archived.id,)]
    assert "Traceback" not in bot.log
