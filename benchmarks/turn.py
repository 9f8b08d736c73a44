"""The CPU time of a turn as people take it, against the last release. See docs/performance.md.

Run it from the checkout's top folder: python -m benchmarks.turn
"""

from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from statistics import mean

from benchmarks.bots import Bot, Sources, running, sources, stand_in
from benchmarks.gauges import ms, print_table, run
from tests.support.load.buttons import by_buttons, by_typing
from tests.support.standin import to_move
from tests.support.standin.world import Channel
from trackside.games.catalog import Catalog

MAPS = "america", "paris"
WATCHERS = 25
TURNS_IN_A_ROW = 5
BUTTONS, WATCHED = "My hand, Play, a click or two, Confirm", f"… with {WATCHERS} watchers"
Turn = Callable[[Channel], Awaitable[object]]
WAYS: dict[str, Turn] = {
    BUTTONS: by_buttons,
    WATCHED: by_buttons,
    "Play and Confirm, or the fewest clicks": partial(by_buttons, look_around=False),
    "My hand, four autocompletes, `/play`": by_typing,
}
MOST_RATIOS = {BUTTONS: 0.5, WATCHED: 0.25}
Figures = dict[tuple[str, str], list[dict[str, float]]]  # by map and way, game, and source


async def open_game(bot: Bot, map_id: str, watchers: int) -> Channel:
    channel = await bot.game(map_id)
    for number in range(watchers):
        await bot.discord.person(f"Fan {number}", guild=channel.guild).slash(channel, "watch")
    await bot.settle()
    return channel


async def costs_of(bots: dict[str, Bot], map_id: str, way: str, most: int) -> dict[str, float]:
    """The CPU time of a turn of a new game on each bot.

    The bots take a few turns each in rotation, as the machine's speed drifts.
    """
    watchers = WATCHERS * (way == WATCHED)
    channels = {name: await open_game(bot, map_id, watchers) for name, bot in bots.items()}
    before, turns = {name: bot.cpu for name, bot in bots.items()}, dict.fromkeys(bots, 0)
    for start in range(0, most, TURNS_IN_A_ROW):
        for name, bot in bots.items():
            while to_move(channels[name]) and turns[name] < min(start + TURNS_IN_A_ROW, most):
                await WAYS[way](channels[name])
                await bot.settle(0.05 if watchers else 0)
                turns[name] += 1
    for bot in bots.values():
        await bot.settle()
    return {name: (bot.cpu - before[name]) / turns[name] for name, bot in bots.items()}


async def measure(
    folder: Path,
    catalog: Catalog,
    compared: Sources | None = None,
    maps: tuple[str, ...] = MAPS,
    most_turns: int = 150,
    games: int = 5,
) -> Figures:
    figures: Figures = {}
    async with AsyncExitStack() as stack:
        bots = {}
        for name, source in (compared or sources(folder)).items():
            discord = await stack.enter_async_context(stand_in())
            bots[name] = await stack.enter_async_context(running(discord, folder / name, source))
        for map_id in maps:
            await costs_of(bots, map_id, BUTTONS, most_turns // 2)  # fills the caches
            for way in WAYS:
                most = 1 + most_turns // 3 if way == WATCHED else most_turns
                figures[map_id, way] = [
                    await costs_of(bots, map_id, way, most)
                    for _ in range(games if way == BUTTONS else 1)
                ]
    return figures


def report(figures: Figures) -> list[str]:
    """Returns the targets that are missed."""
    rows, missed = [], []
    for (map_id, way), games in figures.items():
        before, now = (mean(game[name] for game in games) for name in games[0])
        each = " ".join(f"{new / old:.2f}" for old, new in map(dict.values, games))
        rows.append((f"`{map_id}`", way, ms(before), ms(now), f"{now / before:.2f}", each))
        if now > before * MOST_RATIOS.get(way, 1):
            missed.append(f"{way} on {map_id}")
    print_table(("Map", "A turn", *games[0], "Ratio", "In each game"), rows)
    return missed


if __name__ == "__main__":
    run(measure, report)
