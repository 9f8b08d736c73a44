"""Many games played as people play, ever faster, up to Discord's limit. See docs/performance.md.

Run it from the checkout's top folder: python -m benchmarks.load
"""

import asyncio
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random
from time import monotonic

from benchmarks.bots import Bot, resign, running, stand_in
from benchmarks.gauges import all_megabytes, ms, percentile, print_table, run
from tests.support.live_board import Page, browser, free_port
from tests.support.load.audience import OpenPage
from tests.support.load.buttons import by_buttons, by_typing
from tests.support.load.games import Game, record_stages, seat_games
from tests.support.standin import to_move
from tests.support.standin.interactions import Interaction
from tests.support.standin.people import next_board
from tests.support.standin.world import Channel
from trackside.games.catalog import Catalog

DISCORDS_LIMIT, PROMPT_S = 50, 0.5
RATES = 3, 6, 9, 12, 13, 14, 15, 16  # people's turns a second
WAYS = partial(by_buttons, look_around=False), by_buttons, by_typing
SHARES = 5, 3, 2
THINKING_S = 0.3, 1.5  # before each click


@dataclass
class Step:
    """A stretch of time with one rate of turns."""

    rate: float
    answers: list[float] = field(default_factory=list)  # seconds until each was filled in
    boards: list[float] = field(default_factory=list)  # from a move to the next call for one
    turns: float = 0  # a second, as are the next two
    requests: float = 0  # that count toward Discord's limit
    cpu: float = 0
    megabytes: float = 0
    at_limit: float = 0  # the share of seconds with as many requests as Discord allows


async def settle_in(bot: Bot, game: Game, number: int) -> list[str]:
    """Gives a game its first board, and its share of what costs more. Returns links for pages."""
    channel, earlier = game.channel, {*game.channel.messages}
    mover, move = game.script[0]
    people = list({person: None for person, _ in game.script})
    await mover.slash(channel, "play", move=move)
    await next_board(channel, earlier)
    for person in people if number % 2 else ():
        await person.slash(channel, "settings", turn_dms=True)
    fans = [
        bot.discord.person(f"Fan {n}", guild=channel.guild) for n in range(3 * (number % 5 == 0))
    ]
    for fan in fans:
        await fan.slash(channel, "watch")
    if number % 4 == 0:
        await resign(channel, next(each for each in people if each not in to_move(channel)))
    boards = [await each.slash(channel, "board") for each in (mover, *fans[:1]) if number % 10 == 5]
    return [control["url"] for board in boards for control in board.controls if "url" in control]


async def play(bot: Bot, free: list[Channel], step: Step, seconds: float, chance: Random) -> None:
    """An open loop: turns begin at random moments, whether or not the bot keeps up."""

    async def turn(channel: Channel) -> None:
        asked = []

        async def timed(interaction: Interaction) -> object:
            answer = await interaction
            asked.append(interaction.sent_at)
            step.answers.append(interaction.answered_at - interaction.sent_at)
            await asyncio.sleep(chance.uniform(*THINKING_S))
            return answer

        board = await chance.choices(WAYS, SHARES)[0](channel, note=timed)
        step.boards.append(board.sent_at - asked[-1])
        if to_move(channel):
            free.append(channel)

    began, cpu, begun = monotonic(), bot.cpu, 0
    # Their number is not left to chance, which could carry a step past the next one's rate.
    moments = sorted(chance.uniform(0, seconds) for _ in range(round(step.rate * seconds)))
    async with asyncio.TaskGroup() as group:
        for moment in moments:
            await asyncio.sleep(began + moment - monotonic())
            if free:
                group.create_task(turn(free.pop(0)))
                begun += 1
        await asyncio.sleep(began + seconds - monotonic())
        ended = monotonic()
        step.turns, step.cpu = begun / (ended - began), (bot.cpu - cpu) / (ended - began)
    # Without the first sixth, in which few turns have come to their Confirm.
    since = began + (ended - began) / 6
    calls = (call for call in bot.discord.calls if since <= call.at < ended)
    by_second = Counter(int(call.at - since) for call in calls if call.is_limited)
    step.requests = by_second.total() / (ended - since)
    step.at_limit = sum(count >= DISCORDS_LIMIT for count in by_second.values()) / (ended - since)
    step.megabytes = all_megabytes(bot.process.pid)


async def measure(
    folder: Path,
    catalog: Catalog,
    games: int = 200,
    rates: tuple[float, ...] = RATES,
    seconds: float = 40,
) -> list[Step]:
    stages = await record_stages(folder / "trackside.db", catalog, catalog.maps, turns_left=25)
    steps, chance = [], Random(1)
    async with stand_in() as discord, browser() as session:
        seated = seat_games(folder / "trackside.db", stages, discord, games)
        async with running(discord, folder, TRACKSIDE_WEB_PORT=free_port()) as bot:
            links = [await settle_in(bot, game, number) for number, game in enumerate(seated)]
            pages = [OpenPage(Page(session, link)) for each in links for link in each]
            for page in pages:
                await page.open()
            await bot.settle()
            free = [game.channel for game in seated if to_move(game.channel)]
            for rate in rates:
                await play(bot, free, step := Step(rate), seconds, chance)
                steps.append(step)
                if step.requests >= DISCORDS_LIMIT or percentile(step.answers, 0.5) > PROMPT_S:
                    break
            for page in pages:
                page.close()
    return steps


def report(steps: list[Step]) -> list[str]:
    """Returns the targets that are missed."""
    print_table(
        (
            *("Turns a second", "Requests a second", "Seconds at the limit"),
            *("Answers", "Median", "99%"),
            *("Next board: median", "99%", "Cores busy", "MB"),
        ),
        (
            (
                *(f"{each.turns:.1f}", f"{each.requests:.1f}", f"{each.at_limit:.0%}"),
                len(each.answers),
                *(ms(percentile(each.answers, share)) for share in (0.5, 0.99)),
                *(ms(percentile(each.boards, share)) for share in (0.5, 0.99)),
                *(f"{each.cpu:.2f}", f"{each.megabytes:.0f}"),
            )
            for each in steps
        ),
    )
    prompt = (each.requests for each in steps if percentile(each.answers, 0.99) <= PROMPT_S)
    return [f"{DISCORDS_LIMIT} requests a second"] * (max(prompt, default=0) < DISCORDS_LIMIT)


if __name__ == "__main__":
    run(measure, report)
