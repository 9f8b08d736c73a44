"""The memory of the bot with its workers, busy and then idle. See docs/performance.md.

Run it from the checkout's top folder: python -m benchmarks.memory
"""

import asyncio
import signal
from pathlib import Path

from benchmarks.bots import Bot, Sources, player_of, running, sources, stand_in
from benchmarks.gauges import all_megabytes, print_table, run
from tests.support.load.buttons import by_buttons
from tests.support.standin import to_move, until
from tests.support.standin.world import Channel
from trackside.games.catalog import Catalog
from trackside.support.workers.pool import IDLE_S

MOST_MEGABYTES = 300
BUSY, SUMMED, IDLE = "Most at one time", "… with shared code counted for each process", "Idle"
Figures = dict[str, dict[str, float]]  # by source


async def look_back(channel: Channel) -> None:
    """A review, and then a GIF."""
    person, last = player_of(channel), channel.boards[-1]
    review = await person.click(last, "Review")
    await until(lambda: "⏳" not in review.content)
    gif = await person.click(await person.click(last, "Replay"), "Make a GIF")
    await until(lambda: gif.file(".gif"))


async def use_everything(bot: Bot, catalog: Catalog, turns: int) -> None:
    async def play(map_id: str, most: int) -> Channel:
        channel = await bot.game(map_id, people=1, computers=3, level="hard")
        for _ in range(most):
            if to_move(channel):
                await by_buttons(channel)
        return channel

    largest = {each.game.id: each.info.id for each in catalog.maps}.values()
    finished = [await play(map_id, 1000) for map_id in largest]
    others = (play(each.info.id, turns) for each in catalog.maps)
    await asyncio.gather(*map(look_back, finished), *others)


async def watch(bot: Bot, figures: dict[str, float], cap: float) -> None:
    """Notes the most memory, and kills the bot if that passes the cap."""
    while figures[BUSY] <= cap:
        figures[BUSY] = max(figures[BUSY], all_megabytes(bot.process.pid))
        figures[SUMMED] = max(figures[SUMMED], all_megabytes(bot.process.pid, shared_once=False))
        await asyncio.sleep(0.02)
    bot.process.send(signal.SIGKILL)
    raise MemoryError(f"The bot and its workers took {figures[BUSY]:.0f} MB, and were killed.")


async def measure(
    folder: Path,
    catalog: Catalog,
    compared: Sources | None = None,
    turns: int = 20,
    idle: float = IDLE_S + 5,
) -> Figures:
    figures: Figures = {}
    compared = compared or sources(folder)
    for (name, source), cap in zip(compared.items(), (float("inf"), MOST_MEGABYTES), strict=True):
        async with stand_in() as discord, running(discord, folder / name, source) as bot:
            found = figures[name] = {BUSY: 0.0, SUMMED: 0.0}
            async with asyncio.TaskGroup() as group:
                watching = group.create_task(watch(bot, found, cap))
                await use_everything(bot, catalog, turns)
                watching.cancel()
            await asyncio.sleep(idle)
            found[IDLE] = all_megabytes(bot.process.pid)
    return figures


def report(figures: Figures) -> list[str]:
    """Returns the targets that are missed."""
    before, now = figures.values()
    print_table(
        ("MB", *figures, "Ratio"),
        ((n, f"{before[n]:.0f}", f"{now[n]:.0f}", f"{now[n] / before[n]:.2f}") for n in now),
    )
    return ["memory given back"] * (now[IDLE] > 0.8 * now[BUSY])


if __name__ == "__main__":
    run(measure, report)
