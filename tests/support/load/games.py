"""A database full of games under way, each with its next moves worked out beforehand.

One real game is played on each map, and its rows are copied at many stages, whatever their columns.
"""

import sqlite3
from collections import defaultdict, deque
from contextlib import closing
from dataclasses import dataclass
from random import Random

from tests.support.standin.world import snowflake
from trackside.tables.model.table import Caller
from trackside.tables.runtime.delivery import Delivery
from trackside.tables.service import Tables

PLAYERS = 4
_NAMES = ("Ann", "Bob", "Cat", "Dan")
_GAMES_IN_A_SERVER = 20


@dataclass
class Game:
    game_map: object
    channel: object
    script: deque  # who plays what, from here to the end


@dataclass
class Stage:
    """A game between two moves."""

    game_map: object
    rows: dict  # by the name of their table
    script: list  # user ids, and their moves


class _NullSender:
    async def deliver(self, envelope):
        return Delivery.DELIVERED


async def record_stages(database, catalog, maps, turns_left, seed=1, most_stages=30):
    """Stages from all through a game on each map, the maps taking turns."""
    tables, by_map = await Tables.open(database, catalog, lambda: seed), []
    tables.start_delivery(_NullSender())
    try:
        for channel, game_map in enumerate(maps, 1):
            callers = {n: Caller(1, channel, n, name) for n, name in enumerate(_NAMES, 1)}
            host, *others = callers.values()
            table_id = (await tables.open_table(host, game_map, {})).row.id
            for caller in others:
                await tables.join(table_id, caller)
            table = (await tables.start(table_id, host)).table
            script = _script(table, Random(seed))
            last = len(script) - turns_left
            wanted = {last * (n + 1) // most_stages for n in range(most_stages)}
            by_map.append([])
            for played, (user, move) in enumerate(script[:last], 1):
                await tables.play(table_id, callers[user], move)
                if played in wanted:
                    await tables.settle()
                    by_map[-1].append(
                        Stage(game_map, _rows(database, table.row.id), script[played:])
                    )
            Random(seed + channel).shuffle(by_map[-1])
    finally:
        await tables.close()
    return [stage for together in zip(*by_map, strict=False) for stage in together]


def _script(table, chance):
    rules, state, script = table.match.rules, table.state, []
    while waiting := rules.to_move(state):
        seat, level = waiting[0], table.map.game.levels[0]
        move = table.match.computer_move(level, rules.private_view(state, seat), chance)
        step = rules.apply(state, seat, move)
        script.append((table.row.seats[seat].user_id, rules.write(step.played)))
        state = step.state
    return script


def _rows(database, table_id):
    with closing(sqlite3.connect(database)) as db:
        db.row_factory = sqlite3.Row
        belonging = db.execute(
            "SELECT m.name FROM sqlite_master m, pragma_table_info(m.name) c"
            " WHERE m.type = 'table' AND c.name = 'table_id'"
        )
        keys = {"tables": "id"} | {name: "table_id" for (name,) in belonging}
        return {
            name: [*map(dict, db.execute(f"SELECT * FROM {name} WHERE {key} = ?", (table_id,)))]
            for name, key in keys.items()
        }


def seat_games(database, stages, discord, games):
    """Games whose channels and players are on the stand-in, and have had DMs already."""
    seated, places = [], []
    for number in range(games):
        if number % _GAMES_IN_A_SERVER == 0:
            guild = discord.add_guild(f"Club {number}")
        stage, channel = stages[number % len(stages)], discord.add_channel("table", guild)
        names = (_name_in_game(name, number) for name in _NAMES)
        people = {n: discord.person(name, guild=guild) for n, name in enumerate(names, 1)}
        script = deque((people[user], move) for user, move in stage.script)
        seated.append(Game(stage.game_map, channel, script))
        users = {n: (person.id, person.dm.id) for n, person in people.items()}
        places.append((stage, guild.id, channel.id, users))
    _copy(database, places)
    return seated


def add_idle_games(database, stages, games):
    """Games that only the database knows of."""

    def place(number):
        users = {n: (snowflake(), snowflake()) for n in range(1, PLAYERS + 1)}
        return stages[number % len(stages)], 2 + number // _GAMES_IN_A_SERVER, snowflake(), users

    _copy(database, map(place, range(games)))


def _name_in_game(name, number):
    """Of a seat and its person, or the bot would rename it. Games must not share lettering."""
    return f"{name} {number}"


def _copy(database, places):
    with closing(sqlite3.connect(database)) as db, db:
        (first,) = db.execute("SELECT max(id) + 1 FROM tables").fetchone()
        for number, (stage, guild, channel, users) in enumerate(places):
            table, copies = first + number, defaultdict(list)
            for name, rows in stage.rows.items():
                fixed = {"table_id": table, "guild_id": guild, "channel_id": channel}
                fixed |= {"id": table if name == "tables" else None, "lobby_message_id": None}
                copies[name] = [_moved(row, fixed, users) for row in rows]
            for seat in copies["seats"]:
                seat["name"] = _name_in_game(seat["name"], number)
            copies["dm_channels"] = [{"user_id": u, "channel_id": dm} for u, dm in users.values()]
            for name, rows in copies.items():
                if rows:
                    values = ", ".join(f":{column}" for column in rows[0])
                    columns = values.replace(":", "")
                    db.executemany(f"INSERT INTO {name} ({columns}) VALUES ({values})", rows)


def _moved(row, fixed, users):
    people = {key: users[row[key]][0] for key in ("user_id", "host_id") if row.get(key)}
    return row | {key: value for key, value in fixed.items() if key in row} | people
