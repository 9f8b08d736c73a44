"""A server's settings: `/server`."""

from dataclasses import replace
from typing import Any

import discord
from discord import ChannelType, app_commands
from discord.app_commands import AppCommandChannel, Choice, Transform

from trackside.bot.commands.cog import Cog, answered
from trackside.bot.commands.options import pace_choices
from trackside.bot.commands.requests import Request
from trackside.bot.gateway.audience import may_announce
from trackside.bot.gateway.permissions import why_no_threads
from trackside.bot.gateway.threads import games_channel
from trackside.bot.views import server
from trackside.bot.views.message import Message
from trackside.engine.refusal import Refusal
from trackside.tables.model.pace import PACES
from trackside.tables.model.rows import ServerSettings

_FIELDS = {
    "games": "games_channel_id",
    "ping": "ping_role_id",
    "results": "results_channel_id",
    "pace": "pace",
    "tidy": "tidy",
}
_ALL = "everything"
_GONE = "I cannot find that {}, so I do without it. Choose another, or clear it."


class _Channel(app_commands.Transformer[Any]):
    """A channel as Discord sent it. discord.py's own would leave an unknown one unanswered."""

    def __init__(self, *others: ChannelType) -> None:
        self._types = [ChannelType.text, ChannelType.news, *others]

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        return self._types

    async def transform(self, _: discord.Interaction[Any], value: Any, /) -> Any:
        return value


_TEXT, _TEXT_OR_FORUM = _Channel(), _Channel(ChannelType.forum)


class ServerCog(Cog):
    @app_commands.command(description="Show or change how games are run in this server")
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.describe(
        games="A text channel or a forum, in which each new game gets a thread or a post",
        ping="A role to ping when a lobby opens",
        results="A channel for the results of finished games",
        pace="The pace of a game that names none",
        tidy="Shrink old boards to a line, and delete spent reminders (default: yes)",
        clear="A setting to put back as it was at first",
    )
    @app_commands.choices(
        pace=pace_choices(PACES.values()),
        clear=[Choice(name=name, value=name) for name in (*_FIELDS, _ALL)],
    )
    @answered
    async def server(
        self,
        request: Request,
        games: Transform[AppCommandChannel, _TEXT_OR_FORUM] | None = None,
        ping: discord.Role | None = None,
        results: Transform[AppCommandChannel, _TEXT] | None = None,
        pace: str | None = None,
        tidy: bool | None = None,
        clear: str | None = None,
    ) -> Message:
        member = request.check_member()
        if not member.guild_permissions.manage_guild:
            why = "Only somebody with the permission **Manage Server** may use `/server`."
            raise Refusal("not-a-manager", why, "Ask an admin of this server.")
        ids = [each and each.id for each in (games, ping, results)]
        values: dict[str, Any] = dict(zip(_FIELDS, (*ids, pace, tidy), strict=True))
        given = {name: value for name, value in values.items() if value is not None}
        if clear in given:
            why = f"You have asked both to set `{clear}` and to clear it."
            raise Refusal("set-and-cleared", why, "Leave one of the two out.")

        def changed(before: ServerSettings) -> ServerSettings:
            cleared = (field for name, field in _FIELDS.items() if clear in (name, _ALL))
            fields: dict[str, Any] = {field: getattr(ServerSettings(), field) for field in cleared}
            after = replace(before, **fields | {_FIELDS[name]: given[name] for name in given})
            faults = _faults(member.guild, after)
            if why := " ".join(faults[name] for name in given if name in faults):
                raise Refusal("bad-setting", why, "Nothing was changed.")
            return after

        settings = await self.tables.servers.change(request.guild_id, changed)
        faults = await _hidden_results(member.guild, settings) | _faults(member.guild, settings)
        return server.settings(settings, faults)


def _faults(guild: discord.Guild, settings: ServerSettings) -> dict[str, str]:
    """What keeps each setting from working, and how to mend it."""
    games, faults = games_channel(guild, settings), {}
    if settings.games_channel_id:
        faults["games"] = why_no_threads(games) if games else _GONE.format("channel")
    if settings.ping_role_id:
        granted = games.permissions_for(guild.me) if games else guild.me.guild_permissions
        faults["ping"] = _why_no_ping(guild.get_role(settings.ping_role_id), granted)
    if settings.results_channel_id:
        faults["results"] = _why_no_results(guild.get_channel(settings.results_channel_id))
    return {name: fault for name, fault in faults.items() if fault}


def _why_no_ping(role: discord.Role | None, granted: discord.Permissions) -> str:
    if role is None:
        return _GONE.format("role")
    if role.is_default():
        return "That would let any member ping the whole server. Make a role that players opt into."
    if role.mentionable or granted.mention_everyone:
        return ""
    mend = "Switch on **Allow anyone to @mention this role** under Server Settings → Roles."
    return f"I cannot ping {role.mention}. {mend}"


def _why_no_results(channel: discord.abc.GuildChannel | None) -> str:
    if channel is None:
        return _GONE.format("channel")
    if channel.permissions_for(channel.guild.me).send_messages:
        return ""
    mend = "Allow me **View Channel** and **Send Messages** under Edit Channel → Permissions."
    return f"I cannot post in {channel.mention}. {mend}"


async def _hidden_results(guild: discord.Guild, settings: ServerSettings) -> dict[str, str]:
    """A warning if no result of the games channel would be posted."""
    games = guild.get_channel(settings.games_channel_id or 0)
    results = guild.get_channel(settings.results_channel_id or 0)
    if not (games and results) or await may_announce(guild, games.id, results.id):
        return {}
    why = f"Some who can see it may not see {games.mention}, so I post no results of games there."
    return {"results": f"{why} Give both channels the same viewers."}
