"""A stand-in for Discord on loopback, for driving the real `trackside run` over real sockets.

    async with StandIn() as discord:
        bot = await discord.start_bot(folder / "games.db")
        ann, bob = discord.person("ann"), discord.person("bob")
        await begin(discord.channel, ann, bob, computers=1, map="europe")
        discord.faults.lose_reply("POST", discord.channel.messages_path)
        await play_suggested(discord.channel)
        await bot.kill()

Leaving the block fails if the bot broke one of Discord's limits. It is written from Discord's
documentation, and has never been compared with the real service.
"""

from tests.support.standin.people import Person, begin, play_suggested, to_move
from tests.support.standin.process import Process
from tests.support.standin.service import StandIn
from tests.support.standin.world import TOKEN
from tests.support.waiting import TIMEOUT_S, until

__all__ = [
    "TIMEOUT_S",
    "TOKEN",
    "Person",
    "Process",
    "StandIn",
    "begin",
    "play_suggested",
    "to_move",
    "until",
]
