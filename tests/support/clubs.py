"""A server's channels and settings, as its admin would arrange them."""

import discord
from simcord.builders import ChannelHandle
from simcord.enums import ChannelType

SEES = discord.PermissionOverwrite(view_channel=True)
BLIND = discord.PermissionOverwrite(view_channel=False)


async def configure(server, **options):
    """The answer to `/server`, as somebody who may use it."""
    if not hasattr(server, "admin"):
        server.admin = server.manager("ada", "administrator")
    return (await server.slash(server.admin, "server", **options)).content


def channel_for(server, name, *viewers):
    """A channel that only these members or roles, and the bot, can see."""
    overwrites = dict.fromkeys((*viewers, server.guild.me), SEES)
    overwrites[server.guild.default_role] = BLIND
    return server.guild.create_text_channel(name, overwrites=overwrites)


async def private_thread(server, *members):
    backend, bot = server.env.backend, server.bot.user
    thread = backend.create_thread(
        server.channel.id, "secret", bot.id, type=ChannelType.PRIVATE_THREAD
    )
    for each in (bot, *members):
        backend.add_thread_member(thread.id, each.id)
    await server.env.settle()
    return ChannelHandle(server.env, server.guild, thread)


async def overwrite(server, channel, holder, **permissions):
    guild = server.bot.get_guild(server.guild.id)
    holder = guild.get_role(holder.id) or await guild.fetch_member(holder.id)
    await guild.get_channel(channel.id).set_permissions(holder, **permissions)
    await server.env.settle()


async def archive(server, thread):
    await server.bot.get_channel(thread.id).edit(archived=True)
    await server.env.settle()
    assert server.bot.get_channel(thread.id) is None


async def delete(server, thing):
    guild = server.bot.get_guild(server.guild.id)
    await (guild.get_role(thing.id) or guild.get_channel(thing.id)).delete()
    await server.finish_work()
