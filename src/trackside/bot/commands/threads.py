"""Opening a thread for a game."""

from contextlib import suppress

import discord

from trackside.bot.commands.requests import Interaction
from trackside.bot.gateway.permissions import check_can_host
from trackside.bot.gateway.retries import REQUEST_ERRORS, cause_of, retry
from trackside.bot.views.controls import cut
from trackside.engine.refusal import Refusal

_REMEDY = "Leave `thread` out, to play here."
_TRIES = 4


async def open_thread(interaction: Interaction, name: str) -> int:
    channel, granted = interaction.channel, interaction.app_permissions
    if not isinstance(channel, discord.TextChannel):
        raise Refusal("no-threads", "A thread can be opened only in a text channel.", _REMEDY)
    check_can_host(granted, in_thread=True)
    if not (granted.create_public_threads or granted.administrator):
        why = "I cannot open a thread here without the permission **Create Public Threads**."
        raise Refusal("missing-permission", why, f"A server admin can allow it. {_REMEDY}")
    kind = (
        discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
    )
    name, asked = cut(name, 100), False

    async def find_or_open() -> discord.Thread:
        nonlocal asked
        # It takes no nonce, and a request whose reply was lost may have opened one.
        for each in await channel.guild.active_threads() if asked else ():
            ours = (each.owner_id, each.parent_id) == (interaction.client.user.id, channel.id)
            if ours and each.name == name and each.id > interaction.id:
                return each
        asked = True
        return await channel.create_thread(name=name, type=kind, auto_archive_duration=10080)

    try:
        thread = await retry("open a thread", find_or_open, _TRIES)
    except REQUEST_ERRORS as error:
        why = f"Discord would not open a thread ({cause_of(error)})."
        raise Refusal("no-threads", why, f"Try again later. {_REMEDY}") from None
    with suppress(*REQUEST_ERRORS):  # their first ping adds them anyway
        await thread.add_user(interaction.user)
    return thread.id
