"""Whether deserted tables and GIFs hold up a player or a review. See docs/performance.md.

Run it from the checkout's top folder: python -m benchmarks.queues
"""

import asyncio
import shutil
from math import inf
from pathlib import Path
from statistics import mean
from time import monotonic

import psutil

from benchmarks.bots import Bot, Sources, player_of, resign, running, sources, stand_in
from benchmarks.gauges import ms, print_table, run
from tests.support.load.buttons import by_buttons
from tests.support.standin import Person, to_move, until
from tests.support.standin.world import Channel
from trackside.games.catalog import Catalog

MOST_RATIO = 1.5
HARD = {"people": 1, "computers": 3, "level": "hard"}
Figures = dict[str, dict[str, list[float]]]  # by source and wait: on a quiet bot, and a busy one


async def ask_for_gifs(person: Person, games: list[Channel]) -> None:
    """One user asks for each game's GIF, every second."""
    replays = [await person.slash(channel, "replay") for channel in games]
    while True:
        for replay in replays:
            await person.click(replay, "Make a GIF")
        await asyncio.sleep(1)


async def waits(bot: Bot, reviewed: list[Channel], turns: int) -> dict[str, float]:
    """From Confirm until the player's next turn, and from Review until it is whole."""
    channel, clicks, waited, reviews = await bot.game("america", points=99, **HARD), [], [], []
    for _ in range(turns):
        board = await by_buttons(channel, False, lambda click: clicks.append(click) or click)
        waited.append(board.sent_at - clicks[-1].sent_at)
    for game in reviewed:
        began, review = monotonic(), await player_of(game).click(game.boards[-1], "Review")
        try:
            await until(lambda shown=review: "⏳" not in shown.content)
        except TimeoutError:
            reviews = [inf]
            break
        reviews.append(monotonic() - began)
    return {"A player, for three `hard`": mean(waited[1:]), "A review": mean(reviews)}


async def written_for_a_stranger(bot: Bot) -> int:
    """The bytes that `/forget-me` writes for somebody who has never played."""
    person, process = bot.discord.person("Stranger"), psutil.Process(bot.process.pid)
    await bot.settle()
    question, before = await person.slash(bot.discord.channel, "forget-me"), process.io_counters()
    await person.click(question, "Forget me")
    return process.io_counters().write_chars - before.write_chars


async def measure(
    folder: Path,
    catalog: Catalog,
    compared: Sources | None = None,
    tables: int = 40,
    games: int = 4,
    turns: int = 30,
) -> tuple[Figures, dict[str, int]]:
    compared, figures, written = compared or sources(folder), Figures(), {}
    async with stand_in() as discord:
        async with running(discord, folder / "games", next(iter(compared.values()))) as bot:
            finished = [await bot.game("america", people=1, computers=3) for _ in range(games)]
            for channel in finished:
                while to_move(channel):
                    await by_buttons(channel, look_around=False)
            deserted = [await bot.game("america", **HARD) for _ in range(tables)]
        fan = discord.person("Fan")
        for channel in finished:
            channel.guild.members[fan] = []
        for name, source in compared.items():
            for busy in (False, True):
                files = shutil.copytree(folder / "games", folder / f"{name} {busy}")
                async with running(discord, files, source) as bot:
                    if busy:
                        await asyncio.gather(*map(resign, deserted))
                    else:
                        written[name] = await written_for_a_stranger(bot)
                    asking = asyncio.create_task(ask_for_gifs(fan, finished * busy))
                    for wait, seconds in (await waits(bot, finished, turns)).items():
                        figures.setdefault(name, {}).setdefault(wait, []).append(seconds)
                    assert asking.cancel(), asking.result()
    return figures, written


def report(measured: tuple[Figures, dict[str, int]]) -> list[str]:
    """Returns the targets that are missed."""
    figures, written = measured
    print_table(
        ("The wait of", "Code", "Quiet", "Busy", "Ratio"),
        (
            (wait, name, ms(quiet), ms(busy) if busy < inf else "Timed out", f"{busy / quiet:.2f}")
            for name, each in figures.items()
            for wait, (quiet, busy) in each.items()
        ),
    )
    sizes = (f"{size / 1000:,.0f} KB" for size in written.values())
    print_table(("", *written), [("Written for a stranger's `/forget-me`", *sizes)])
    *_, now = figures.values()
    return [wait for wait, (quiet, busy) in now.items() if busy > MOST_RATIO * quiet]


if __name__ == "__main__":
    run(measure, report)
