"""The CPU time of a turn as people take it, against the last release. See docs/performance.md.

Run it from the checkout's top folder: python -m benchmarks.turn
"""

from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path

from benchmarks.bots import Bot, Sources, running, sources, stand_in
from benchmarks.gauges import ms, print_table, run
from tests.support.load.buttons import by_buttons, by_typing
from tests.support.standin import to_move
from tests.support.standin.world import Channel
from trackside.games.catalog import Catalog

MAPS = "america", "paris"
WATCHERS = 25
BUTTONS, WATCHED = "My hand, Play, a click or two, Confirm", f"… with {WATCHERS} watchers"
Turn = Callable[[Channel], Awaitable[object]]
WAYS: dict[str, Turn] = {
    BUTTONS: by_buttons,
    WATCHED: by_buttons,
    "Play and Confirm, or the fewest clicks": partial(by_buttons, look_around=False),
    "My hand, four autocompletes, `/play`": by_typing,
}
MOST_RATIOS = {BUTTONS: 0.5, WATCHED: 0.25}
Figures = dict[tuple[str, str], dict[str, float]]  # by map and way, then by source


async def cost_of(bot: Bot, map_id: str, way: str, most_turns: int) -> tuple[float, int]:
    """The CPU time of a new game's turns, and their number."""
    channel, turns = await bot.game(map_id), 0
    for number in range(WATCHERS * (way == WATCHED)):
        await bot.discord.person(f"Fan {number}", guild=channel.guild).slash(channel, "watch")
    await bot.settle()
    before = bot.cpu
    while to_move(channel) and turns < most_turns:
        await WAYS[way](channel)
        await bot.settle(0.05 if way == WATCHED else 0)
        turns += 1
    await bot.settle()
    return bot.cpu - before, turns


async def measure(
    folder: Path,
    catalog: Catalog,
    compared: Sources | None = None,
    maps: tuple[str, ...] = MAPS,
    most_turns: int = 150,
) -> Figures:
    figures: Figures = {}
    async with AsyncExitStack() as stack:
        bots = {}
        for name, source in (compared or sources(folder)).items():
            discord = await stack.enter_async_context(stand_in())
            bots[name] = await stack.enter_async_context(running(discord, folder / name, source))
        for map_id in maps:
            for bot in bots.values():
                await cost_of(bot, map_id, BUTTONS, most_turns // 2)  # fills the caches
            for way in WAYS:
                for name, bot in bots.items():
                    most = 1 + most_turns // 3 if way == WATCHED else most_turns
                    cpu, turns = await cost_of(bot, map_id, way, most)
                    figures.setdefault((map_id, way), {})[name] = cpu / turns
    return figures


def report(figures: Figures) -> list[str]:
    """Returns the targets that are missed."""
    rows, missed = [], []
    for (map_id, way), costs in figures.items():
        before, now = costs.values()
        rows.append((f"`{map_id}`", way, ms(before), ms(now), f"{now / before:.2f}"))
        if now > before * MOST_RATIOS.get(way, 1):
            missed.append(f"{way} on {map_id}")
    print_table(("Map", "A turn", *costs, "Ratio"), rows)
    return missed


if __name__ == "__main__":
    run(measure, report)
