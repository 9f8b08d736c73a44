"""What idle games cost: 10,000 against 1,000. See docs/performance.md.

Run it from the checkout's top folder: python -m benchmarks.idle
"""

import shutil
from collections import defaultdict
from pathlib import Path
from statistics import median
from time import monotonic

from benchmarks.bots import stand_in
from benchmarks.gauges import cpu_seconds, megabytes, print_table, run
from benchmarks.memory import MOST_MEGABYTES
from tests.support.load.games import Stage, add_idle_games, record_stages, seat_games
from tests.support.load.traffic import Traffic
from trackside.games.catalog import Catalog

MOST_RATIO = 1.2
PEAK, FILE = "Peak memory, MB", "Database, MB"
Figures = dict[int, dict[str, float]]  # by the number of idle games


async def one_life(database: Path, stages: list[Stage], turns: int) -> dict[str, float]:
    async with stand_in() as discord:
        traffic = Traffic(discord, seat_games(database, stages, discord, turns))
        began = monotonic()
        bot = await discord.start_bot(database)
        await traffic.games[0].script[0][0].slash(traffic.games[0].channel, "help")
        figures = {
            "Start to first answer, ms": 1000 * (monotonic() - began),
            "… in CPU time, ms": 1000 * cpu_seconds(bot.pid),
            "Memory after starting, MB": megabytes(bot.pid),
        }
        await traffic.warm_up()
        taken = await traffic.flat_out(turns, at_once=1)
        figures |= {
            "A whole turn, ms": 1000 * median(turn.board for turn in taken),
            "Memory with every map in use, MB": megabytes(bot.pid),
            PEAK: megabytes(bot.pid, peak=True),
        }
        assert await bot.terminate() == 0, bot.log
    return figures | {FILE: _megabytes_of(database)}


def _megabytes_of(file: Path) -> float:
    return file.stat().st_size / 1e6


async def measure(
    folder: Path,
    catalog: Catalog,
    sizes: tuple[int, int] = (1_000, 10_000),
    turns: int = 70,
    lives: int = 3,
) -> Figures:
    stages = await record_stages(folder / "stock.db", catalog, catalog.maps, turns_left=2)
    seen = {size: defaultdict(list) for size in sizes}
    for size in sizes:
        add_idle_games(shutil.copy(folder / "stock.db", folder / f"{size}.db"), stages, size)
    for size in sizes * lives:  # by turns, so that a change in the machine's load meets both
        for name, value in (await one_life(folder / f"{size}.db", stages, turns)).items():
            seen[size][name].append(value)
    return {size: {name: median(each) for name, each in seen[size].items()} for size in sizes}


def report(figures: Figures) -> list[str]:
    """Returns the targets that are missed."""
    few, many = figures.values()
    ratios = {name: many[name] / few[name] for name in few}
    print_table(
        ("Idle games", *(f"{size:,}" for size in figures), "Ratio"),
        ((name, f"{few[name]:,.0f}", f"{many[name]:,.0f}", f"{ratios[name]:.2f}") for name in few),
    )
    missed = [f"within 20%: {n}" for n, ratio in ratios.items() if ratio > MOST_RATIO and n != FILE]
    return missed + [f"under {MOST_MEGABYTES} MB"] * (many[PEAK] >= MOST_MEGABYTES)


if __name__ == "__main__":
    run(measure, report)
