"""The log, the replay and the slider, in a usual game and a long one. See docs/performance.md.

Run it from the checkout's top folder: python -m benchmarks.history
"""

import asyncio
import json
import shutil
from collections.abc import Awaitable, Callable
from pathlib import Path

from benchmarks.bots import Bot, Sources, player_of, running, sources, stand_in
from benchmarks.gauges import ms, print_table, run
from tests.support.live_board import Page, browser, free_port
from tests.support.standin.world import Channel
from trackside.games.catalog import Catalog
from trackside.web.limits import REQUESTS_PER_S

MOST_RATIO = 1.5
FIRST = "The first look, after a start"
Figures = dict[tuple[str, str], list[float]]  # by source and step: in each game


async def cost_of(bot: Bot, step: Callable[[int], Awaitable[object]], times: int) -> float:
    before = bot.cpu
    for number in range(times):
        await step(number)
    return (bot.cpu - before) / times


async def steps_in(bot: Bot, channel: Channel, times: int) -> dict[str, float]:
    person = player_of(channel)
    board = await person.slash(channel, "board")
    costs = {FIRST: await cost_of(bot, lambda _: person.slash(channel, "log"), 1)}
    log, replay = [await person.slash(channel, name) for name in ("log", "replay")]
    for name, message, labels in (("log", log, ("First", "Last")), ("replay", replay, ("Next",))):
        costs[f"A step of `/{name}`"] = await cost_of(
            bot,
            lambda n, shown=message, keys=labels: person.click(shown, keys[n % len(keys)]),
            times,
        )
    for link in (each["url"] for each in board.controls if "url" in each):
        async with browser() as session:

            async def slide(number: int, page: Page = Page(session, link)) -> None:  # noqa: B008
                assert "board" in await page.get("scene", number=number)
                await asyncio.sleep(1 / REQUESTS_PER_S)

            await slide(0)
            costs["A step of the slider"] = await cost_of(bot, slide, times)
    return costs


async def measure(
    folder: Path,
    catalog: Catalog,
    compared: Sources | None = None,
    points: tuple[int, int] = (9, 99),
    times: int = 40,
) -> tuple[list[int], Figures]:
    compared, figures = compared or sources(folder), Figures()
    async with stand_in() as discord:
        async with running(discord, folder / "games", next(iter(compared.values()))) as bot:
            channels = [await bot.finished_game("america", points=each) for each in points]
        for name, source in compared.items():
            files = shutil.copytree(folder / "games", folder / name)
            async with running(discord, files, source, TRACKSIDE_WEB_PORT=free_port()) as bot:
                for channel in channels:
                    for step, cost in (await steps_in(bot, channel, times)).items():
                        figures.setdefault((name, step), []).append(cost)
    records = (json.loads(channel.boards[-1].file(".json").content) for channel in channels)
    return [len(record["moves"]) for record in records], figures


def report(measured: tuple[list[int], Figures]) -> list[str]:
    """Returns the targets that are missed."""
    lengths, figures = measured
    ratios = {key: long / max(usual, 0.001) for key, (usual, long) in figures.items()}
    print_table(
        ("", "Code", *(f"{length:,} moves" for length in lengths), "Ratio"),
        (
            (step, name, *map(ms, costs), f"{ratios[name, step]:.1f}")
            for (name, step), costs in figures.items()
        ),
    )
    now = [*figures][-1][0]
    return [s for (name, s), r in ratios.items() if name == now and s != FIRST and r > MOST_RATIO]


if __name__ == "__main__":
    run(measure, report)
