"""What the tests of faults share: a real bot that waits less, and a game to disturb."""

import sys

from tests.support.files import sql
from tests.support.standin import begin, play_suggested

_SHORT_PAUSES = {
    "bot.gateway.retries._FIRST_PAUSE_S": 0.05,
    "tables.runtime.outbox._FIRST_PAUSE_S": 0.01,
    "support.tasks._FIRST_PAUSE_S": 0.01,
    # So that a parked channel goes on because of an event, or not at all.
    "tables.runtime.parking._MIN_PAUSE_S": 3600,
    "tables.runtime.parking._PAUSE_IN_DOUBT": 0,
}


def patched_command(constants=(), prelude=""):
    """The command `trackside`, with short pauses and other values for some of its constants."""
    lines = ["from unittest.mock import patch", "from trackside.cli import main", prelude]
    for name, value in (_SHORT_PAUSES | dict(constants)).items():
        lines.append(f"patch('trackside.{name}', {value!r}).start()")
    return sys.executable, "-c", "\n".join([*lines, "main()"])


def stored(query):
    return sql("trackside.db", query)


def owed(channel=None):
    where = f"WHERE recipient_id = {channel.id}" if channel else ""
    return len(stored(f"SELECT 1 FROM outbox {where}"))


def parked(channel):
    return stored(f"SELECT 1 FROM outbox WHERE recipient_id = {channel.id} AND parked_at")


def moves(channel):
    joined = "moves JOIN tables ON id = table_id"
    return len(stored(f"SELECT 1 FROM {joined} WHERE channel_id = {channel.id}"))


async def game_in(stand_in, bot, channel, **options):
    """Its two players, once all its messages have arrived."""
    people = [stand_in.person(name, guild=channel.guild) for name in ("ann", "bob")]
    await begin(channel, *people, map="america", **options)
    await bot.until(lambda: not owed(channel) and all(each.dm.messages for each in people))
    return people


async def play_one_board(bot, channel):
    """A move, which must bring exactly one message."""
    before = len(channel.messages)
    board = await play_suggested(channel)
    await bot.until(lambda: not owed(channel))
    assert channel.messages[before:] == [board]
    assert board.pinged
