"""What the bot needs to be allowed, and the link that asks for it."""

from typing import Any

import discord

from trackside.engine.refusal import Refusal
from trackside.engine.words import listed

INVITE_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
    send_messages_in_threads=True,
    pin_messages=True,
)
_ADMIN_CAN_ALLOW = "A server admin can allow it under Edit Channel → Permissions."


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=INVITE_PERMISSIONS)


def missing_permissions(granted: discord.Permissions, in_thread: bool) -> list[str]:
    """The permissions that a game needs and lacks, by the names that Discord shows."""
    needed = {"View Channel": granted.view_channel}
    if in_thread:
        needed["Send Messages in Threads"] = granted.send_messages_in_threads
    else:
        needed["Send Messages"] = granted.send_messages
    needed["Attach Files"] = granted.attach_files
    return [name for name, held in needed.items() if not (held or granted.administrator)]


def check_can_host(granted: discord.Permissions, in_thread: bool) -> None:
    if missing := _missing_in_words(granted, in_thread):
        raise Refusal(
            "missing-permission",
            f"I cannot host a game here without the permission {missing}.",
            f"{_ADMIN_CAN_ALLOW} Or use another channel.",
        )


def check_is_member(interaction: discord.Interaction[Any]) -> None:
    """Refuses a server that has added the bot's commands, but not the bot."""
    if interaction.client.get_guild(interaction.guild_id or 0) is None:
        why = "This server has added my commands, but not me, so I cannot post a game here."
        link = invite_link(interaction.application_id)
        raise Refusal("not-a-member", why, f"A server admin can [invite me](<{link}>).")


def why_cannot_post(channel: object, granted: discord.Permissions) -> str:
    """Why the bot cannot post there, and who can mend that; or nothing."""
    in_thread = isinstance(channel, discord.Thread)
    if missing := _missing_in_words(granted, in_thread):
        return f"I cannot post here without the permission {missing}. {_ADMIN_CAN_ALLOW}"
    if getattr(channel, "locked", False) and not (granted.manage_threads or granted.administrator):
        return "I cannot post here, as this thread is locked. A moderator can unlock it."
    return ""


def why_no_threads(channel: discord.TextChannel | discord.ForumChannel) -> str:
    """Why the bot cannot host games in threads of a channel, and how to mend that; or nothing."""
    granted = channel.permissions_for(channel.guild.me)
    # discord.py takes Attach Files from whoever cannot post in the channel itself.
    granted.attach_files = discord.abc.GuildChannel.permissions_for(
        channel, channel.guild.me
    ).attach_files
    missing = missing_permissions(granted, in_thread=True)
    forum = isinstance(channel, discord.ForumChannel)
    if not (granted.send_messages if forum else granted.create_public_threads):
        missing.append("Create Posts" if forum else "Create Public Threads")
    cannot = f"I cannot open games in {channel.mention}"
    if missing:
        named = listed(f"**{name}**" for name in missing)
        return f"{cannot} without the permission {named}. {_ADMIN_CAN_ALLOW}"
    if isinstance(channel, discord.ForumChannel) and channel.flags.require_tag:
        mend = "A server admin can switch that off under Edit Channel → Tags."
        return f"{cannot}, as it requires a tag on each post. {mend}"
    return ""


def _missing_in_words(granted: discord.Permissions, in_thread: bool) -> str:
    missing = [f"**{name}**" for name in missing_permissions(granted, in_thread)]
    return listed(missing) if missing else ""
