"""What earlier releases stored. scripts/make_upgrade_fixture.py adds a folder for each schema."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import discord

from trackside.tables.runtime.outbox import Outbox

FOLDER = Path(__file__).parents[1] / "fixtures"
FIXTURES = sorted(FOLDER.glob("schema-*"), key=lambda path: int(path.name.split("-")[1]))
_SNOWFLAKE = re.compile(r"\b\d{19}\b")


def write_database(path, folder, new_ids=None):
    """The fixture as a real file, with some of Discord's ids replaced."""
    for each in path.parent.glob(f"{path.name}*"):
        each.unlink()
    path.touch(mode=0o600)
    with closing(sqlite3.connect(path)) as db:
        db.executescript(_read(folder / "database.sql", new_ids or {}))
    return path


def facts_of(folder, new_ids=None):
    return json.loads(_read(folder / "games.json", new_ids or {}))


def record_of(folder, name):
    return json.loads(_read(folder / "records" / f"{name}.json", {}))


def _read(path, new_ids):
    text = path.read_text(encoding="utf-8")
    return _SNOWFLAKE.sub(lambda old: str(new_ids.get(int(old[0]), old[0])), text)


class Upgraded:
    """Today's bot, started on an earlier one's database, with the same channels and people."""

    def __init__(self, server, folder):
        self.server = server
        self.folder = folder

    async def start(self):
        server, facts = self.server, facts_of(self.folder)
        new_ids = {facts["guild"]: server.guild.id}
        self.people = {who.name: who for who in server.people.values()}
        for name, old in facts["people"].items():
            who = self.people[name] = self.people.get(name) or server.person(name)
            new_ids |= {old["id"]: who.id, old["dms"]: who.user.dm_channel.id}
        self._channels = {name: server.guild.create_text_channel(name) for name in facts["games"]}
        for name, game in facts["games"].items():
            new_ids[game["channel"]] = self._channels[name].id
            if "parent" in game:  # of a tournament's thread
                self.parent = server.guild.create_text_channel("parent")
                new_ids[game["parent"]] = self.parent.id
        self._games = facts_of(self.folder, new_ids)["games"]
        await server.close_tables()
        write_database(server.database, self.folder, new_ids)
        # simcord allows a restart five seconds, too few to draw all that is owed.
        with patch.object(Outbox, "resume"):
            await server.restart()
        await server.bot.outbox.resume()
        await server.wait(600)  # for the next try at what was parked
        await server.finish_work()

    def visit(self, wanted=lambda game: True):
        """Each game's name and facts, with the server turned to its channel."""
        found = {name: game for name, game in self._games.items() if wanted(game)}
        assert found
        for name, game in found.items():
            self.server.channel = self._channels[name]
            yield name, game

    def player(self, game, seat):
        return self.people[game["seats"][seat]]

    async def click(self, who, custom_id):
        """Presses a button that has the id which the earlier bot gave it."""
        view = discord.ui.View().add_item(discord.ui.Button(label="Old", custom_id=custom_id))
        view.stop()
        await self.server.bot.get_partial_messageable(self.server.channel.id).send(view=view)
        await self.server.env.settle()
        return await self.server.click(who, self.server.channel.last_message, "Old")
