"""`/tournament` and its buttons."""

import asyncio
from typing import Any

import discord
from discord import ButtonStyle, app_commands
from discord.app_commands import Range

from trackside.bot.commands.answering import Manner
from trackside.bot.commands.autocomplete import value_of
from trackside.bot.commands.cog import Cog, Services, answered, on_click
from trackside.bot.commands.options import declare_options
from trackside.bot.commands.requests import Interaction, Request, request_of
from trackside.bot.gateway.permissions import check_is_member, why_no_threads
from trackside.bot.gateway.threads import parent_of_threads
from trackside.bot.views import tournaments as views
from trackside.bot.views.controls import Button, Click
from trackside.bot.views.message import Message
from trackside.engine.refusal import Refusal
from trackside.renderer.players import MAX_NAME_LENGTH, plain
from trackside.tables.changes import tournaments as rules
from trackside.tables.model.tournaments.rows import Phase, Tournament

_TIMEOUT_S = 10  # that a command waits for the tournament's post
_NOT_CREATED = "No tournament was created."


class TournamentsCog(Cog):
    group = app_commands.Group(name="tournament", description="Rounds that run by themselves")

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.tournaments = self.tables.tournaments
        self.group.add_command(self._create_command())

    async def _find(self, request: Request) -> Tournament:
        found = await self.tournaments.find(request)
        if request.click.action and request.click.text != str(found.id):
            why = "That button belongs to an earlier tournament."
            raise Refusal("old-game", why, "`/tournament standings` shows this channel's latest.")
        return found

    @group.command(description="Enter this channel's tournament; it brings DMs and pings")
    @answered
    @on_click("enter", Manner.PRIVATE)
    async def join(self, request: Request) -> Message:
        joined = await self.tournaments.join((await self._find(request)).id, request)
        back = " again, from the next round" * bool(joined.rounds)
        return Message(f"You are in **{plain(joined.name)}**{back}. {views.CONSENT}")

    @group.command(name="leave", description="Drop out of the tournament")
    @answered
    @on_click("exit", Manner.PRIVATE)
    async def ask_to_leave(self, request: Request) -> Message:
        found = await self._find(request)
        if found.phase is Phase.SIGN_UP:
            return await self.leave(request)
        rules.leave(found, request)
        question = "Leave the tournament? A game that you are playing counts as coming last."
        return _question(question, views.button("Leave it", "dropout", found, ButtonStyle.danger))

    @on_click("dropout", Manner.IN_PLACE)
    async def leave(self, request: Request) -> Message:
        await self.tournaments.leave((await self._find(request)).id, request)
        return Message("You have left the tournament. `/tournament join` brings you back.")

    @group.command(description="Close the sign-up, and open the first round (organiser)")
    @answered
    @on_click("begin", Manner.PRIVATE)
    async def start(self, request: Request) -> Message:
        await self.tournaments.start((await self._find(request)).id, request)
        return Message("The tournament has begun. I open its tables, round after round.")

    @group.command(description="See every player's place, and this round's tables")
    @answered
    @on_click("standings", Manner.PRIVATE)
    @on_click("ranks", Manner.IN_PLACE)
    async def standings(self, request: Request) -> Message:
        found, director = await self._find(request), self.tables.director
        if director.hindrance(found.id):
            await director.flush(found.id, _TIMEOUT_S)
            found = await self._find(request)
        page, hindrance = request.click.version, director.hindrance(found.id)
        return await asyncio.to_thread(views.full_standings, found, page, hindrance)

    @group.command(description="Get the standings as a CSV file")
    @answered
    async def export(self, request: Request) -> Message:
        return await asyncio.to_thread(views.export, await self._find(request))

    @group.command(description="Take a player out of the tournament, for good (organiser)")
    @app_commands.describe(user="Whom to remove")
    @answered
    async def remove(self, request: Request, user: discord.User) -> Message:
        await self.tournaments.remove((await self._find(request)).id, request, user.id)
        return Message(f"{user.mention} is out of the tournament, and cannot join it again.")

    @group.command(description="Deal a table again that was ended early (organiser)")
    @app_commands.describe(table="Its number in this round")
    @answered
    async def restart(self, request: Request, table: Range[int, 1, rules.MAX_ENTRANTS]) -> Message:
        await self.tournaments.restart((await self._find(request)).id, request, table)
        return Message(f"I deal table {table} again, in a new thread.")

    @group.command(name="cancel", description="Call the tournament off (organiser)")
    @answered
    async def ask_to_cancel(self, request: Request) -> Message:
        found = await self._find(request)
        rules.cancel(found, request)
        question = f"Cancel **{plain(found.name)}**? Its games end, and there is no champion."
        return _question(question, views.button("Cancel it", "calloff", found, ButtonStyle.danger))

    @on_click("calloff", Manner.IN_PLACE)
    async def cancel(self, request: Request) -> Message:
        await self.tournaments.cancel((await self._find(request)).id, request)
        return Message("The tournament is cancelled.")

    async def _check_may_create(self, interaction: Interaction, caller: Request) -> None:
        check_is_member(interaction)
        home = interaction.channel
        if not isinstance(home, discord.TextChannel):
            why = "A tournament needs a text channel, as its games are played in threads."
            raise Refusal("no-threads", why, "Create it in one.")
        parent = await parent_of_threads(self.tables, home)
        if why := caller.hindrance or why_no_threads(parent):
            raise Refusal("missing-permission", why, _NOT_CREATED)
        allowed = interaction.permissions
        named = (await self.tables.servers.settings(caller.guild_id)).games_channel_id == parent.id
        if not (named or allowed.create_public_threads or allowed.administrator):
            why = "A tournament opens threads, so you need **Create Public Threads** here."
            raise Refusal("missing-permission", why, "Ask a server admin.")

    async def _posted(self, new: Tournament, caller: Request) -> Message:
        await self.tables.director.flush(new.id, _TIMEOUT_S)
        if refusal := self.tables.director.hindrance(new.id):
            await self.tournaments.cancel(new.id, caller)
            raise Refusal(refusal.rule, refusal.why, f"{refusal.remedy} {_NOT_CREATED}")
        return Message(
            "The sign-up is open. Press **Join** if you play too, and **Start** when all are in."
        )

    def _create_command(self) -> app_commands.Command[Any, ..., None]:
        catalog = self.tables.catalog
        default_map = catalog.maps[0].info.id

        async def create(
            interaction: Interaction,
            /,
            name: Range[str, 1, MAX_NAME_LENGTH],
            map: str | None = None,
            rounds: Range[int, 1, rules.MAX_ROUNDS] = rules.USUAL_ROUNDS,
            seats: int | None = None,
            pace: str | None = None,
            **options: object,
        ) -> None:
            async def work() -> Message:
                caller, game_map = (
                    request_of(interaction),
                    catalog.find(value_of(map) or default_map),
                )
                await self._check_may_create(interaction, caller)
                given = {key: value for key, value in options.items() if value is not None}
                usual = (await self.tables.servers.settings(caller.guild_id)).pace or ""
                timed = pace or (usual if usual in rules.TIMED_PACES else rules.USUAL_PACE)
                how = name, game_map, given, rounds, seats, timed
                return await self._posted(await self.tournaments.create(caller, *how), caller)

            await self.services.respond(interaction, work, Manner.PRIVATE)

        declare_options(
            create,
            catalog,
            rules.TIMED_PACES.values(),
            name="What it is called",
            map=f"The map, which decides the game (default {default_map})",
            rounds=f"How many games each player has (default {rules.USUAL_ROUNDS})",
            seats=f"Players at a table (default {rules.USUAL_SEATS}, or what the map is best with)",
            pace=f"How long a turn may take (default: the server's, or {rules.USUAL_PACE})",
        )
        return app_commands.command(description="Post a sign-up for a tournament")(create)


def _question(text: str, yes: Button) -> Message:
    return Message(text, rows=[[yes, Button("Never mind", Click("keep"))]])
