"""What is a user's own: settings, vacation, their games, notes, and being forgotten."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import Any

from discord import ButtonStyle, Embed, app_commands
from discord.app_commands import Choice, Range

from trackside.bot.commands.answering import Manner
from trackside.bot.commands.autocomplete import (
    Clicks,
    Interaction,
    Slash,
    also_in_dms,
    choices,
    value_of,
)
from trackside.bot.views import personal
from trackside.bot.views.controls import Button, Click, number_in
from trackside.bot.views.message import Message
from trackside.engine.words import counted
from trackside.renderer.players import COLOURS, verbatim
from trackside.tables.model.preferences import profile as preferences
from trackside.tables.model.preferences.profile import VACATION_DAYS, Profile
from trackside.tables.model.preferences.time_zones import find_zone, suggest_zones
from trackside.tables.model.table import Caller
from trackside.tables.service import Tables
from trackside.tables.users import MAX_NOTE_LENGTH, Users

_MAX_SETTING_LENGTH = 100


class PersonalActions:
    def __init__(self, tables: Tables, people: Users) -> None:
        self._tables = tables
        self._people = people

    def clicks(self, caller: Caller, click: Click) -> Clicks:
        return {
            "games": (lambda: self.games(caller, number_in(click.text)), Manner.IN_PLACE),
            "erase": (partial(self.notes, caller, ""), Manner.IN_PLACE),
            "forget": (partial(self.forget, caller), Manner.IN_PLACE),
        }

    async def settings(
        self, caller: Caller, zone: str, quiet: str, notices: bool | None, colour: str
    ) -> Message:
        found = await asyncio.to_thread(find_zone, zone[:_MAX_SETTING_LENGTH]) if zone else None
        now = self._tables.clock.now()

        def changed(profile: Profile) -> Profile:
            given: dict[str, Any] = {} if notices is None else {"notices": notices}
            if found:
                given["zone"] = found.zone
            for name, typed, read in (
                ("quiet", quiet, preferences.read_quiet),
                ("colour", colour, preferences.read_colour),
            ):
                if typed:
                    given[name] = read(typed[:_MAX_SETTING_LENGTH])
            return preferences.with_hours_noted(profile, replace(profile, **given), now)

        profile = await self._people.change_profile(caller.user_id, changed)
        return personal.settings(profile, now, found.namesakes if found else ())

    async def vacation(self, caller: Caller, days: int | None) -> Message:
        now = self._tables.clock.now()
        profile = await self._people.change_profile(
            caller.user_id, lambda p: p if days is None else preferences.book_vacation(p, days, now)
        )
        return personal.vacation(profile, now)

    async def games(self, caller: Caller, page: int = 0) -> Message:
        games = await self._people.games(caller.user_id)
        return personal.games(games, caller.user_id, page, self._tables.courier.reaches)

    async def notes(self, caller: Caller, text: str | None) -> Message:
        table_id, note = await self._people.note(caller, text)
        if not note:
            return Message("You have no note on this game. `/notes text:` keeps one.")
        heading = "Your note on this game" + (" is saved." if text else ":")
        erase = Button("Erase it", Click("erase", table_id))
        return Message(heading, rows=[[erase]], embeds=[Embed(description=verbatim(note))])

    async def ask_to_forget(self, caller: Caller) -> Message:
        games = len(await self._people.games(caller.user_id))
        lines = (
            "Erase your id, name, settings, notes and statistics from this bot, in every server? "
            "It cannot be undone.",
            f"You give up your seat in {counted(games, 'game')}." if games else "",
            "-# Past games keep their moves, as played by a former player. "
            "Messages that are posted already stay on Discord.",
        )
        erase = Button("Forget me", Click("forget"), ButtonStyle.danger)
        rows = [[erase, Button("Keep my data", Click("keep"))]]
        return Message("\n".join(filter(None, lines)), rows=rows)

    async def forget(self, caller: Caller) -> Message:
        await self._people.forget(caller)
        return Message("You are forgotten. If you join a game again, you begin afresh.")


def add_commands(slash: Slash, actions: PersonalActions) -> None:
    async def zone_choices(_: Interaction, typed: str) -> list[Choice[str]]:
        zones = await asyncio.to_thread(suggest_zones, value_of(typed)[:_MAX_SETTING_LENGTH])
        return choices(zones.items())

    @slash.tree.command(description="Your time zone, quiet hours, DMs and colour")
    @also_in_dms
    @app_commands.describe(
        timezone="A large city, a country, a zone or an offset: Berlin, Japan, EST, UTC+5:30",
        quiet_hours="Your clocks stand, except in live games: 22-8, 10pm-7:30am, or off",
        turn_dms="Also tell me by DM when my turn comes",
        colour="The colour that you would like in new games",
    )
    @app_commands.autocomplete(timezone=zone_choices)
    @app_commands.choices(colour=[Choice(name=each, value=each) for each in (*COLOURS, "any")])
    async def settings(
        interaction: Interaction,
        timezone: str = "",
        quiet_hours: str = "",
        turn_dms: bool | None = None,
        colour: str = "",
    ) -> None:
        given = value_of(timezone), quiet_hours, turn_dms, colour
        await slash.privately(interaction, lambda caller: actions.settings(caller, *given))

    @slash.tree.command(description="Stop your clocks for some days, in all but live games")
    @also_in_dms
    @app_commands.describe(days=f"From now, of {VACATION_DAYS} a year; 0 ends your vacation")
    async def vacation(interaction: Interaction, days: Range[int, 0] | None = None) -> None:
        await slash.privately(interaction, lambda caller: actions.vacation(caller, days))

    @slash.tree.command(description="Keep a private note on this game, or read it")
    @app_commands.describe(text=f"Your new note, of up to {MAX_NOTE_LENGTH:,} characters")
    async def notes(interaction: Interaction, text: str | None = None) -> None:
        await slash.privately(interaction, lambda caller: actions.notes(caller, text or None))

    slash.without_options("games", "List your games in all servers", actions.games, in_dms=True)
    slash.without_options(
        "forget-me", "Erase all that this bot keeps about you", actions.ask_to_forget, in_dms=True
    )
