"""Turns on 30 maps in rotation, and a map's first picture after a start. See docs/performance.md.

Run it from the checkout's top folder: python -m benchmarks.many_maps
"""

import json
from pathlib import Path
from string import ascii_lowercase

from benchmarks.bots import Sources, player_of, running, sources, stand_in
from benchmarks.gauges import ms, print_table, run
from tests.support.load.buttons import by_buttons
from trackside.games.catalog import Catalog

MOST_FOR_MANY, MOST_FOR_FIRST = 2, 0.2
ONE, MANY = "A turn, with all games on one map", "… each on its own map"
Figures = dict[str, dict[str, float]]  # by source, then by what is measured


def write_maps(folder: Path, catalog: Catalog, count: int) -> list[str]:
    """Copies of America in which every city has another name, so that they share no lettering."""
    folder.mkdir()
    for number in range(count):
        document = json.loads(catalog.find("america").source) | {"id": f"copy-{number}"}
        for city in document["cities"]:
            city["name"] += "".join(ascii_lowercase[each] for each in divmod(number, 26))
            city.pop("aliases", None)
        (folder / f"{number}.json").write_text(json.dumps(document))
    return [f"copy-{number}" for number in range(count)]


async def rotation(folder: Path, source: Path, maps: Path, ids: list[str], laps: int) -> float:
    """The CPU time of a turn in games that take turns, after each has had one."""
    async with stand_in() as discord, running(discord, folder, source, TRACKSIDE_MAPS=maps) as bot:
        channels = [await bot.game(map_id, people=2) for map_id in ids]
        for lap in range(1 + laps):
            if lap == 1:
                before = bot.cpu
            for channel in channels:
                await by_buttons(channel, look_around=False)
        await bot.settle()
        return (bot.cpu - before) / (laps * len(ids))


async def first_pictures(folder: Path, source: Path, catalog: Catalog) -> dict[str, float]:
    """The CPU time of `/board` in a game on each map, as the first picture after a restart."""
    costs = {}
    async with stand_in() as discord:
        async with running(discord, folder, source) as bot:
            channels = {each.info.id: await bot.game(each.info.id) for each in catalog.maps}
        for map_id, channel in channels.items():
            async with running(discord, folder, source) as bot:
                await player_of(channel).slash(channel, "games")
                await bot.settle()
                before = bot.cpu
                assert (await player_of(channel).slash(channel, "board")).files
                costs[f"First picture of `{map_id}`"] = bot.cpu - before
    return costs


async def measure(
    folder: Path, catalog: Catalog, compared: Sources | None = None, count: int = 30, laps: int = 3
) -> Figures:
    ids, figures = write_maps(maps := folder / "maps", catalog, count), {}
    for name, source in (compared or sources(folder)).items():
        figures[name] = {
            ONE: await rotation(folder / f"{name} one", source, maps, ids[:1] * count, laps),
            MANY: await rotation(folder / f"{name} many", source, maps, ids, laps),
            **await first_pictures(folder / f"{name} first", source, catalog),
        }
    return figures


def report(figures: Figures) -> list[str]:
    """Returns the targets that are missed."""
    before, now = figures.values()
    ratios = {name: now[name] / max(before[name], 0.01) for name in now}
    rows = ((name, ms(before[name]), ms(now[name]), f"{ratios[name]:.2f}") for name in now)
    print_table(("", *figures, "Ratio"), rows)
    missed = [name for name in now if name not in (ONE, MANY) and ratios[name] > MOST_FOR_FIRST]
    return missed + ["twice one map's"] * (now[MANY] > MOST_FOR_MANY * now[ONE])


if __name__ == "__main__":
    run(measure, report)
