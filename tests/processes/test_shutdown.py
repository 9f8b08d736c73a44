"""SIGTERM finishes what is in hand, and waits for nothing for ever."""

import os
import signal
from pathlib import Path

import pytest

from tests.support.faults import game_in, moves, owed, patched_command
from tests.support.standin import TIMEOUT_S, begin, play_suggested, to_move

pytestmark = [
    pytest.mark.skipif(os.name != "posix", reason="sends signals"),
    pytest.mark.usefixtures("forked_processes"),
]

NEVER = """
import asyncio
async def never(*_):
    print("waiting for ever", flush=True)
    await asyncio.Future()
patch("trackside.tables.runtime.computers.Computers.step", never).start()
patch("trackside.bot.commands.turns.TurnsCog.table_anywhere", never).start()
"""
ENDLESS_FILM = """
from functools import partial
from trackside.tables.runtime.reviews import Reviews
job, run = partial(exec, "import time; open('drawing', 'w'); time.sleep(999)"), Reviews._run
patch.object(Reviews, "_run", lambda reviews, *_: run(reviews, job)).start()
"""


def bounds(seconds):
    times = {"bot.client.COMMANDS_TIMEOUT_S": seconds, "bot.client.OUTBOX_TIMEOUT_S": seconds}
    return times | {
        "app.SHUTDOWN_TIMEOUT_S": TIMEOUT_S,
        "bot.commands.draining._REPLY_TIMEOUT_S": TIMEOUT_S,
    }


async def test_a_move_in_hand_is_played_answered_and_posted_and_a_new_one_is_turned_away(stand_in):
    bot = await stand_in.start_bot(command=patched_command(bounds(TIMEOUT_S), NEVER))
    channel, solo, faults = stand_in.channel, stand_in.add_channel("solo"), stand_in.faults
    ann, _ = await game_in(stand_in, bot, channel)
    for command in ("new", "computer", "start"):
        await ann.slash(solo, command)
    await ann.slash(solo, "play", move="hub omaha")
    await bot.prints("waiting for ever")

    deferral, post = (
        faults.hold("POST", "/interactions/*"),
        faults.hold("POST", channel.messages_path),
    )
    playing = to_move(channel)[0].slash(channel, "play", move="hub omaha")
    await bot.until(lambda: deferral.struck)
    bot.send(signal.SIGTERM)
    while "restarting" not in (answer := await ann.slash(channel, "help")).content:
        pass
    assert "Try again in a moment" in answer.content
    deferral.mend()
    assert "You played" in (await playing).content
    await bot.until(lambda: post.struck)
    assert "restarting" in (await ann.slash(channel, "end")).content
    post.mend()

    assert await bot.wait() == 0
    assert "(Omaha)" in channel.boards[-1].content
    assert (moves(channel), owed()) == (1, 0)
    assert "Stopped." in bot.log
    assert "Traceback" not in bot.log


async def test_what_cannot_be_finished_in_time_is_left_for_the_next_start(stand_in):
    bot, channel = (
        await stand_in.start_bot(command=patched_command(bounds(0.2), NEVER)),
        stand_in.channel,
    )
    ann, bob = stand_in.person("ann"), stand_in.person("bob")
    await begin(channel, ann, bob, map="america")
    await bot.until(lambda: not owed())
    stand_in.faults.fail("POST", channel.messages_path, 503, times=None)
    await play_suggested(channel, wait=False)
    stuck = ann.slash(channel, "hand")
    await bot.prints("waiting for ever")

    assert await bot.terminate() == 0
    assert "I had to restart before I had finished" in stuck.answer.content
    assert (moves(channel), owed()) == (1, 1)
    assert "Stopped." in bot.log
    assert "Traceback" not in bot.log


async def test_a_gif_that_is_being_drawn_is_given_up_and_its_asker_is_told(stand_in):
    bot = await stand_in.start_bot(command=patched_command(bounds(0.2), ENDLESS_FILM))
    channel = stand_in.channel
    ann, bob = await game_in(stand_in, bot, channel)
    await ann.click(await ann.slash(channel, "end"), "End the game")
    await bot.until(lambda: "Do you agree?" in channel.messages[-1].content)
    await bob.click(channel.messages[-1], "Agree")
    drawing = ann.click(await ann.slash(channel, "replay"), "Make a GIF")
    await bot.until(Path("drawing").exists)

    assert await bot.terminate() == 0
    assert "I had to restart before I had finished" in drawing.answer.content
    assert "Stopped." in bot.log
    assert "ERROR" not in bot.log
