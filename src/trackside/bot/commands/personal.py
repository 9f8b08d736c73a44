"""What is a user's own: `/settings`, `/vacation`, `/games`, `/notes` and `/forget-me`."""

import asyncio
from dataclasses import replace
from typing import Any

from discord import ButtonStyle, Embed, app_commands
from discord.app_commands import Choice, Range

from trackside.bot.commands.answering import Manner
from trackside.bot.commands.autocomplete import (
    choices,
    value_of,
)
from trackside.bot.commands.cog import Cog, also_in_dms, answered, on_click
from trackside.bot.commands.requests import Interaction, Request
from trackside.bot.views import game_list, personal
from trackside.bot.views.controls import Button, Click, number_in
from trackside.bot.views.message import Message
from trackside.engine.words import counted
from trackside.renderer.players import COLOURS, verbatim
from trackside.tables.model.preferences.profile import (
    VACATION_DAYS,
    book_vacation,
    read_colour,
    with_hours_noted,
)
from trackside.tables.model.preferences.quiet_hours import read_quiet
from trackside.tables.model.preferences.time_zones import find_zone, suggest_zones
from trackside.tables.model.rows import Profile
from trackside.tables.users import MAX_NOTE_LENGTH

_MAX_SETTING_LENGTH = 100


class PersonalCog(Cog):
    @app_commands.command(description="Your time zone, quiet hours, DMs, reminders and colour")
    @also_in_dms
    @app_commands.describe(
        timezone="A large city, a country, a zone or an offset: Berlin, Japan, EST, UTC+5:30",
        quiet_hours="Your clocks stand, except in live games: 22-8, 10pm-7:30am, or off",
        turn_dms="Also send me each turn by DM, to play from there",
        reminders="Remind me once when my time is getting short",
        colour="The colour that you would like in new games",
    )
    @app_commands.choices(colour=[Choice(name=each, value=each) for each in (*COLOURS, "any")])
    @answered
    async def settings(
        self,
        request: Request,
        timezone: str = "",
        quiet_hours: str = "",
        turn_dms: bool | None = None,
        colour: str = "",
        reminders: bool | None = None,
    ) -> Message:
        zone, now = value_of(timezone)[:_MAX_SETTING_LENGTH], self.tables.clock.now()
        found = await asyncio.to_thread(find_zone, zone) if zone else None

        def changed(profile: Profile) -> Profile:
            given: dict[str, Any] = {} if turn_dms is None else {"notices": turn_dms}
            if reminders is not None:
                given["reminders"] = reminders
            if found:
                given["zone"] = found.zone
            if quiet_hours:
                given["quiet"] = read_quiet(quiet_hours[:_MAX_SETTING_LENGTH])
            if colour:
                given["colour"] = read_colour(colour[:_MAX_SETTING_LENGTH])
            return with_hours_noted(profile, replace(profile, **given), now)

        profile = await self.tables.users.change_profile(request.user_id, changed)
        return personal.settings(profile, now, found.namesakes if found else ())

    @settings.autocomplete("timezone")
    async def _zones(self, _: Interaction, typed: str) -> list[Choice[str]]:
        zones = await asyncio.to_thread(suggest_zones, value_of(typed)[:_MAX_SETTING_LENGTH])
        return choices(zones.items())

    @app_commands.command(description="Stop your clocks for some days, in all but live games")
    @also_in_dms
    @app_commands.describe(days=f"From now, of {VACATION_DAYS} a year; 0 ends your vacation")
    @answered
    async def vacation(self, request: Request, days: Range[int, 0] | None = None) -> Message:
        now = self.tables.clock.now()
        profile = await self.tables.users.change_profile(
            request.user_id, lambda p: p if days is None else book_vacation(p, days, now)
        )
        return personal.vacation(profile, now)

    @app_commands.command(description="List your games in all servers, and your practice game")
    @also_in_dms
    @answered
    @on_click("games", Manner.IN_PLACE)
    async def games(self, request: Request) -> Message:
        page = number_in(request.click.text) if request.click.action else 0
        games = await self.tables.users.games(request.user_id)
        reaches = self.services.outbox.reaches
        return await asyncio.to_thread(game_list.games, games, request.user_id, page, reaches)

    @app_commands.command(description="Keep a private note on this game, or read it")
    @app_commands.describe(text=f"Your new note, of up to {MAX_NOTE_LENGTH:,} characters")
    @also_in_dms
    @answered
    @on_click("erase", Manner.IN_PLACE)
    async def notes(self, request: Request, text: str | None = None) -> Message:
        table_id, new = await self.table_id(request), "" if request.click.action else text or None
        if not (note := await self.tables.users.note_on(table_id, request, new)):
            return Message("You have no note on this game. `/notes text:` keeps one.")
        heading = "Your note on this game" + (" is saved." if text else ":")
        erase = Button("Erase it", Click("erase", table_id))
        return Message(heading, rows=[[erase]], embeds=[Embed(description=verbatim(note))])

    @app_commands.command(name="forget-me", description="Erase all that this bot keeps about you")
    @also_in_dms
    @answered
    async def ask_to_forget(self, request: Request) -> Message:
        tables = await self.tables.users.games(request.user_id)
        games = sum(request.user_id in t.row.users and not t.row.venue.is_dm for t in tables)
        lines = (
            "Erase your id, name, settings, notes, lessons, statistics and practice games from "
            "this bot, in every server? It cannot be undone.",
            f"You give up your seat in {counted(games, 'game')}." if games else "",
            "-# Past games keep their moves, as played by a former player. "
            "Messages that are posted already stay on Discord.",
        )
        erase = Button("Forget me", Click("forget"), ButtonStyle.danger)
        rows = [[erase, Button("Keep my data", Click("keep"))]]
        return Message("\n".join(filter(None, lines)), rows=rows)

    @on_click("forget", Manner.IN_PLACE)
    async def forget(self, request: Request) -> Message:
        await self.tables.users.forget(request)
        return Message("You are forgotten. If you join a game again, you begin afresh.")
