"""Whole games through the tables' verbs. As a program, it says whether discord.py was loaded."""

import asyncio
import json
import sys
from pathlib import Path
from random import Random

from trackside.games.catalog import Catalog
from trackside.tables.model.table import Caller
from trackside.tables.model.updates import GameEnded
from trackside.tables.service import Tables


async def play_a_game(tables, game_map, channel):
    """Three people, each playing as the weakest computer would. Returns the table's id."""
    people = {n: Caller(1, channel, n, f"player {n}") for n in (1, 2, 3)}
    host, *others = people.values()
    table_id = (await tables.open_table(host, game_map, {})).row.id
    for other in others:
        await tables.join(table_id, other)
    table, chance = (await tables.start(table_id, host)).table, Random(1)
    while table.row.waiting:
        seat, match = table.row.waiting[0], table.match
        move = match.computer_move(game_map.game.levels[0], table.private_view(seat), chance)
        mover = people[table.row.seats[seat].user_id]
        table = (await tables.play(table_id, mover, match.rules.write(move))).table
    return table_id


async def main(database):
    catalog, updates, found = Catalog.load(), [], {}
    tables = await Tables.open(database, catalog, seeds=lambda: 1)
    tables.subscribe(updates.append)
    try:
        for channel, game in enumerate(catalog.games, 1):
            game_map = next(each for each in catalog.maps if each.game is game)
            table = await tables.load(await play_a_game(tables, game_map, channel))
            ends = [each.table.row.id for each in updates if isinstance(each, GameEnded)]
            found[game.id] = {
                "status": table.row.status,
                "winners": table.match.rules.result(table.state).winners,
                "ends": ends.count(table.row.id),
            }
    finally:
        await tables.close()
    print(json.dumps({"games": found, "discord": "discord" in sys.modules}))


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
