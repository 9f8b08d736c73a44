"""Comparing who can see two channels, so that a private one's game is told of nowhere else.

The bot knows no members, so it allows for one with any set of roles.
"""

from itertools import combinations_with_replacement
from typing import NamedTuple

import discord
from discord.abc import GuildChannel

Channel = GuildChannel | discord.Thread


async def find_channel(guild: discord.Guild, channel_id: int) -> Channel:
    return guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)


async def may_announce(guild: discord.Guild, source_id: int, target_id: int) -> bool:
    """Whether all who can see the target can see the source. Each is a channel or a thread.

    False if either is deleted or hidden from the bot. Other `REQUEST_ERRORS` are raised.
    """
    try:
        source, target = await find_channel(guild, source_id), await find_channel(guild, target_id)
        if isinstance(source, discord.Thread) and source.is_private():
            return source_id == target_id
        return is_as_open(await _with_permissions(source), await _with_permissions(target))
    except (discord.NotFound, discord.Forbidden):
        return False


async def _with_permissions(channel: Channel) -> GuildChannel:
    while isinstance(channel, discord.Thread):
        channel = await find_channel(channel.guild, channel.parent_id)
    return channel


class _RoleView(NamedTuple):
    """What a role says about seeing a channel."""

    granted: bool  # in the whole server
    overwrite: bool | None


def is_as_open(source: GuildChannel, target: GuildChannel) -> bool:
    """Whether all who can see the target can see the source."""
    guild = source.guild
    in_source, in_target = _overwrites(source), _overwrites(target)

    def views_of(role: discord.Role) -> tuple[_RoleView, _RoleView]:
        granted = role.permissions.view_channel
        return _RoleView(granted, in_source.get(role.id)), _RoleView(
            granted, in_target.get(role.id)
        )

    everyone = views_of(guild.default_role)
    kinds = {
        views_of(role)
        for role in guild.roles
        if not (role.is_default() or role.permissions.administrator or role.is_bot_managed())
    }
    # Two roles are enough to tell: one that lets a member in, and one that shuts them out.
    holders = [
        [_sees(everyone[side], [each[side] for each in held]) for side in (0, 1)]
        for held in ((), *combinations_with_replacement(kinds, 2))
    ]
    others = {role.id for role in guild.roles} | {guild.me.id}
    members = [(in_source.get(n), in_target.get(n)) for n in {*in_source, *in_target} - others]
    return all(
        (sees_source if own_source is None else own_source)
        or not (sees_target if own_target is None else own_target)
        for sees_source, sees_target in holders
        for own_source, own_target in {(None, None), *members}
    )


def _overwrites(channel: GuildChannel) -> dict[int, bool | None]:
    return {holder.id: each.view_channel for holder, each in channel.overwrites.items()}


def _sees(everyone: _RoleView, roles: list[_RoleView]) -> bool:
    """Discord's order: the roles' overwrites, of which an allowing one wins; then @everyone's."""
    if said := [each.overwrite for each in roles if each.overwrite is not None]:
        return any(said)
    if everyone.overwrite is not None:
        return everyone.overwrite
    return any(each.granted for each in (everyone, *roles))
