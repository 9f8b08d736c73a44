"""The real process, and a Discord that fails for a while. Nothing is lost, and nothing doubled."""

import os
import time

import pytest

from tests.support.faults import (
    game_in,
    moves,
    owed,
    parked,
    patched_command,
    play_one_board,
    stored,
)
from tests.support.standin import play_suggested, to_move

pytestmark = [
    pytest.mark.skipif(os.name != "posix", reason="sends signals"),
    pytest.mark.usefixtures("forked_processes"),
]

DEFERRAL, ANSWER = ("POST", "/interactions/*"), ("PATCH", "/webhooks/*")
# It asks the stand-in how many shards to run, and does not wait five seconds to log in again.
ASKS_FOR_SHARDS = """
import asyncio, discord
discord.Client.before_identify_hook = lambda *_, **__: asyncio.sleep(0)
make = discord.AutoShardedClient.__init__
discord.AutoShardedClient.__init__ = lambda bot, shard_count, **options: make(bot, **options)
"""


async def stop(bot):
    assert await bot.terminate() == 0
    assert "Traceback" not in bot.log
    assert "made.up" not in bot.log


async def test_a_post_arrives_once_through_every_fault_that_passes(stand_in):
    bot = await stand_in.start_bot(command=patched_command())
    channel, faults = stand_in.channel, stand_in.faults
    await game_in(stand_in, bot, channel)
    post = "POST", channel.messages_path

    for strike, least_pause in (
        (lambda: faults.rate_limit(*post, 0.2), 0.2),
        (lambda: faults.rate_limit(*post, 0.2, scope="global"), 0.2),
        (lambda: faults.rate_limit(*post, 0.2, scope="address"), 1),  # its header's whole seconds
        (lambda: faults.fail(*post, 502, after=True), 1),
        (lambda: faults.fail(*post, 503, times=4), 0.08),
        (lambda: faults.reset(*post, times=4), 0.08),
        (lambda: faults.lose_reply(*post, times=2), 0.02),
    ):
        earlier, fault = len(stand_in.calls_to(*post)), strike()
        await play_one_board(bot, channel)
        tries = stand_in.calls_to(*post)[earlier:]
        assert len(tries) == fault.times + 1
        assert tries[-1].at - tries[-2].at >= least_pause
    assert stand_in.repeats == 3

    other = stand_in.add_channel("other")
    for strike in (
        lambda: faults.hold(*post),
        lambda: faults.fail(*post, 503, times=None),
        lambda: faults.rate_limit(*post, 0.2, times=None),
    ):
        boards, fault = len(channel.boards), strike()
        await play_suggested(channel, wait=False)
        await bot.until(lambda fault=fault: fault.struck)
        await (play_one_board(bot, other) if other.boards else game_in(stand_in, bot, other))
        assert len(channel.boards) == boards
        fault.mend()
        await bot.until(lambda: not owed())
        assert len(channel.boards) == boards + 1
    assert bot.log.count("HTTP 503") <= 2  # a line a minute
    await stop(bot)


async def test_no_lost_reply_doubles_a_lobby_a_dm_a_thread_or_a_part_of_a_long_post(stand_in):
    # Every line of a post is a message of its own.
    split = "patch('trackside.bot.delivery.sender.pages', str.splitlines).start()"
    bot, faults = await stand_in.start_bot(command=patched_command(prelude=split)), stand_in.faults
    ann, bob = stand_in.person("ann", "create_public_threads"), stand_in.person("bob")

    for strike in (faults.lose_reply, faults.reset):
        before, fault = len(stand_in.channels), strike("POST", "/channels/*/threads")
        answer = await ann.slash(stand_in.channel, "new", thread=True)
        (thread,) = list(stand_in.channels.values())[before:]
        assert fault.struck
        assert f"open in <#{thread.id}>" in answer.content
    await bot.until(lambda: not owed())

    channel, seen = stand_in.add_channel("unlucky"), set()

    def lose_the_reply(message):
        seen.add(message.nonce)
        faults.lose_reply("POST", message.channel.messages_path)

    stand_in.on_post.append(lose_the_reply)
    lost = [
        faults.lose_reply("POST", "/users/@me/channels"),
        faults.lose_reply("PATCH", "/channels/*"),
    ]
    for who, command in ((ann, "new"), (bob, "join"), (ann, "start")):
        await who.slash(channel, command)
        await bot.until(lambda: not owed())
    stand_in.on_post.clear()
    assert all(fault.struck for fault in lost)
    assert stand_in.repeats == len(seen) > 10
    assert len(channel.boards) == 1  # the lobby was found again, and gave up its picture
    assert sum("The game has begun" in each.content for each in channel.messages) == 1
    for messages in (ann.dm.messages, bob.dm.messages, channel.messages):
        assert len({(each.nonce[:20], each.content) for each in messages}) == len(messages) > 1

    # The words go through and the picture does not, until Discord has forgotten their nonces.
    before, stand_in.nonce_window = len(channel.messages), 0
    stand_in.set_permissions(channel, attach_files=False)
    await play_suggested(channel, wait=False)
    await bot.until(lambda: parked(channel))
    words = channel.messages[before:]
    stand_in.set_permissions(channel)
    await bot.until(lambda: not owed())
    assert "placed a hub" in words[0].content
    assert channel.messages[before:] == [*words, channel.boards[-1]]
    await stop(bot)


async def test_a_command_is_carried_out_once_and_answered_whatever_is_lost(stand_in):
    bot = await stand_in.start_bot(command=patched_command())
    channel, faults = stand_in.channel, stand_in.faults
    await game_in(stand_in, bot, channel)

    async def play(strike):
        (who,) = to_move(channel)
        move = (await who.autocomplete(channel))[0]["value"]
        return strike(), who.slash(channel, "play", move=move)

    for strike in (
        lambda: faults.reset(*DEFERRAL),
        lambda: faults.lose_reply(*DEFERRAL),
        lambda: faults.rate_limit(*DEFERRAL),
        lambda: faults.reset(*ANSWER, times=2),
        lambda: faults.rate_limit(*ANSWER, scope="address"),
    ):
        played, boards = moves(channel), len(channel.boards)
        fault, interaction = await play(strike)
        assert "You played" in (await interaction).content
        await bot.until(lambda: not owed())
        assert fault.struck == fault.times
        assert (moves(channel), len(channel.boards)) == (played + 1, boards + 1)

    lost = faults.lose_reply(*DEFERRAL), faults.lose_reply(*ANSWER)
    hand = await to_move(channel)[0].click(channel.boards[-1], "My hand")
    await bot.until(lambda: stand_in.calls[-1].status == 200 and lost[1].struck)
    assert hand.ephemeral
    assert len(hand.files) == 1

    # Discord has told them that the command failed, so it must change nothing.
    played, boards = moves(channel), len(channel.boards)
    _, late = await play(lambda: setattr(stand_in.interactions, "expire_next", True))
    await bot.prints("code 10062")
    assert (moves(channel), late.answer) == (played, None)
    assert sum(late.token in call.path for call in stand_in.calls) == 1

    await play(lambda: faults.fail(*ANSWER, 401, 50027, times=None))
    await bot.prints("code 50027")
    await bot.until(lambda: len(channel.boards) == boards + 1)
    assert moves(channel) == played + 1
    await stop(bot)


async def test_a_request_that_hangs_is_given_up_and_made_again(stand_in):
    limits = {
        "bot.gateway.retries.REQUEST_TIMEOUT_S": 2,
        "bot.gateway.retries._SLOWEST_UPLOAD": 10**7,
    }
    bot = await stand_in.start_bot(command=patched_command(limits))
    channel, faults = stand_in.channel, stand_in.faults
    await game_in(stand_in, bot, channel)

    held = faults.hold("POST", channel.messages_path, after=True), faults.hold(*ANSWER)
    await play_one_board(bot, channel)
    assert [fault.struck for fault in held] == [1, 1]
    assert "met TimeoutError" in bot.log

    # It is the request that is timed, and not the wait that Discord asks for.
    faults.rate_limit("POST", channel.messages_path, 2.1, scope="global")
    await play_one_board(bot, channel)
    assert len(stand_in.gateway.identifies) == 1
    await stop(bot)


async def test_the_bot_starts_through_an_outage_and_its_clocks_stand_in_another(stand_in):
    faults, gateway, channel = stand_in.faults, stand_in.gateway, stand_in.channel
    struck = [
        faults.fail("GET", "/users/@me", 503, times=2),
        faults.reset("GET", "/oauth2/applications/@me", times=2),
        faults.fail("GET", "/gateway/bot", 503, times=2),
    ]
    syncing = faults.fail("PUT", "/applications/*", 503, times=None)
    bot = await stand_in.start_bot(command=patched_command(prelude=ASKS_FOR_SHARDS))
    await bot.until(lambda: syncing.struck > 2)
    syncing.mend()
    await bot.until(lambda: stand_in.commands)
    assert [fault.struck for fault in struck] == [2, 2, 2]
    assert bot.log.count("the list of commands failed") == 1
    assert "Unclosed" not in bot.log
    await game_in(stand_in, bot, channel, pace="live")
    await bot.until(lambda: stored("SELECT 1 FROM outages"))

    for cut_off in (gateway.drop, gateway.invalidate):
        gateway.open.clear()
        dialled = gateway.dialled
        cut_off()
        await bot.until(lambda dialled=dialled: gateway.dialled > dialled)
        down_at = time.time()
        gateway.open.set()
        outage = f"SELECT 1 FROM outages WHERE began <= {down_at} AND ended >= {down_at}"
        await bot.until(lambda outage=outage: stored(outage))
        await play_one_board(bot, channel)
    assert (gateway.resumes, len(gateway.identifies)) == (1, 2)
    assert await bot.terminate() == 0


async def test_of_two_quick_taps_the_later_ones_screen_stays(stand_in):
    bot = await stand_in.start_bot(command=patched_command())
    channel = stand_in.channel
    await game_in(stand_in, bot, channel)
    (who,) = to_move(channel)
    draft = await who.click(await who.click(channel.boards[-1], "Play"), "My own move")
    menu = draft.controls[0]
    first, second = menu["options"][:2]

    slow = stand_in.faults.hold(*ANSWER)
    earlier = who.pick(draft, menu["placeholder"], first["label"])
    await bot.until(lambda: slow.struck)
    later = who.pick(draft, menu["placeholder"], second["label"])

    def made(method, tap):
        return any(c.method == method and tap.token in c.path and c.status for c in stand_in.calls)

    await bot.until(lambda: made("POST", later))  # it is acknowledged without waiting
    await who.click(channel.boards[-1], "Play")  # as long as a screen takes, and it is not held up
    slow.mend()
    await bot.until(lambda: made("PATCH", earlier) and made("PATCH", later))
    (confirm,) = (each for each in draft.controls if each.get("label") == "Confirm")
    assert confirm["custom_id"].endswith(second["value"][1:])
    await stop(bot)
