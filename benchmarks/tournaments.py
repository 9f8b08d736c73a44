"""Repeats against random pairing, and opening 32 tables. See docs/performance.md."""

import asyncio
import sys
from bisect import bisect_left
from collections import Counter
from itertools import islice
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory
from time import monotonic

from benchmarks.bots import running, stand_in
from tests.support.tournaments import repeats, started, with_chance_results
from trackside.games.catalog import Catalog
from trackside.tables.changes.tournaments import next_round

SAMPLES = 50
FIELDS = (8, 4, 3), (16, 4, 4), (17, 4, 4), (32, 4, 5), (128, 4, 7), (128, 8, 7)


def pairing() -> None:
    game_map = Catalog.load().find("america")
    print("| Players | Seats | Rounds | Repeats | At random | Most first seats | At random |")
    print("|--:|--:|--:|--:|--:|--:|--:|")
    for players, seats, rounds in FIELDS:
        signed_up, found = started(game_map, players, rounds=rounds, seats=seats), []
        for seed in range(SAMPLES):
            tournament, chance, ours, theirs = signed_up, Random(seed), [], []
            for _ in range(rounds):
                tournament = next_round(tournament, game_map.info, (), chance)
                tournament = with_chance_results(tournament, chance)
                shuffled = iter(chance.sample(range(players), players))
                for table in tournament.tables.values():
                    ours.append(table.players)
                    theirs.append(tuple(islice(shuffled, len(table.players))))
            firsts = (max(Counter(t[0] for t in tables).values()) for tables in (ours, theirs))
            found.append((repeats(ours), repeats(theirs), *firsts))
        means = " | ".join(f"{mean(column):.1f}" for column in zip(*found, strict=True))
        print(f"| {players} | {seats} | {rounds} | {means} |")


async def opening(folder: str) -> bool:
    """The real process on the stand-in, which fails it for any broken limit."""
    async with stand_in(limit=50) as discord, running(discord, Path(folder)) as started_bot:
        bot, channel = started_bot.process, discord.channel
        await bot.prints("Ready")
        organiser = discord.person("olga", "create_public_threads")
        people = [discord.person(f"player {n}") for n in range(128)]
        await organiser.slash(channel, "tournament create", name="Cup", seats=4)
        for person in people:
            await person.slash(channel, "tournament join")
        began = monotonic()
        await organiser.slash(channel, "tournament start")
        for person in people:
            await bot.until(lambda person=person: person.dm.messages)
        threads = [each for each in discord.channels.values() if each.parent]
        await bot.until(lambda: all(each.boards for each in threads))
        times = [call.at for call in discord.calls if call.is_limited and call.at >= began]
        busiest = max(bisect_left(times, at + 1) - n for n, at in enumerate(times))
        print(
            f"{len(threads)} tables in {monotonic() - began:.0f} s and {len(times)} requests, "
            f"at most {busiest} in a second; {discord.invalid_requests} were refused."
        )
        return len(threads) == 32 and not discord.invalid_requests


if __name__ == "__main__":
    pairing()
    with TemporaryDirectory() as folder:
        sys.exit(not asyncio.run(opening(folder)))
