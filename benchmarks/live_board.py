"""Turns with 200 pages open on one game, against the same with none. See docs/performance.md.

Run it from the checkout's top folder: python -m benchmarks.live_board
"""

import asyncio
import shutil
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import mean, median

from benchmarks.bots import stand_in
from benchmarks.gauges import cpu_seconds, ms, print_table, run
from tests.support.live_board import free_port
from tests.support.load.audience import audience
from tests.support.load.games import Stage, record_stages, seat_games
from tests.support.load.traffic import Traffic, Turn
from tests.support.standin import Process, StandIn
from trackside.games.catalog import Catalog
from trackside.games.game import GameMap

MAPS = "america", "paris"
REACH_S = 1
MOST_RATIO = 1.2
WARM_UP = 2  # rounds

# `trackside`, which prints a line whenever it draws a board for a page.
COUNTING = """
import os
from trackside.renderer.presenter import Presenter
import trackside.games.catalog

def counted(draw):
    return lambda *given: (os.write(1, f"<{draw.__name__}>\\n".encode()), draw(*given))[1]

for each in Presenter.__subclasses__():
    each.board, each.private_board = counted(each.board), counted(each.private_board)
import trackside.__main__
"""


@dataclass
class Side:
    """What one bot did in each round."""

    own: list[Turn] = field(default_factory=list)  # in the game that pages may be open on
    other: list[Turn] = field(default_factory=list)  # in another, within the second after
    cpu: list[float] = field(default_factory=list)
    public: list[int] = field(default_factory=list)  # pictures drawn for pages
    private: list[int] = field(default_factory=list)


@dataclass
class Figures:
    alone: Side = field(default_factory=Side)
    watched: Side = field(default_factory=Side)
    reached: list[float] = field(default_factory=list)  # from `/play` to the last page
    scenes: list[int] = field(default_factory=list)  # that every page then had


@dataclass
class Bot:
    discord: StandIn
    process: Process
    traffic: Traffic

    async def links(self, pages: int) -> list[str]:
        """From `/board`, for the first game's players and for as many others as it takes."""
        game = self.traffic.games[0]
        people = [*{person: None for person, _ in game.script}]
        guild = game.channel.guild
        people += (self.discord.person(f"Fan {n}", guild=guild) for n in range(len(people), pages))
        answers = [await person.slash(game.channel, "board") for person in people]
        controls = (control for answer in answers for control in answer.controls)
        return [each["url"] for each in controls if each.get("label") == "Open board"]

    @asynccontextmanager
    async def round(self, side: Side, gap: float, rest: float) -> AsyncIterator[Turn]:
        """A move in each game, `gap` apart, in at least `rest` s. Costs count until exit."""

        async def later() -> Turn:
            await asyncio.sleep(gap)
            return await self.traffic.turn(self.traffic.games[1])

        printed, cpu = len(self.process.log), cpu_seconds(self.process.pid)
        own, other, _ = await asyncio.gather(
            self.traffic.turn(self.traffic.games[0]), later(), asyncio.sleep(rest)
        )
        yield own
        side.own.append(own)
        side.other.append(other)
        side.cpu.append(cpu_seconds(self.process.pid) - cpu)
        side.public.append(self.process.log.count("<board>", printed))
        side.private.append(self.process.log.count("<private_board>", printed))


@asynccontextmanager
async def bot_on(recorded: Path, name: str, stages: list[Stage]) -> AsyncIterator[Bot]:
    database = Path(shutil.copy(recorded, recorded.with_stem(f"{recorded.stem}-{name}")))
    async with stand_in() as discord:
        traffic = Traffic(discord, seat_games(database, stages, discord, 2))
        process = await discord.start_bot(
            database, command=(sys.executable, "-c", COUNTING), TRACKSIDE_WEB_PORT=free_port()
        )
        yield Bot(discord, process, traffic)
        assert "ERROR" not in process.log, process.log


async def measure_map(
    folder: Path, catalog: Catalog, game_map: GameMap, pages: int, rounds: int, rest: float
) -> Figures:
    recorded = folder / f"{game_map.info.id}.db"
    stages = await record_stages(recorded, catalog, [game_map], rounds + WARM_UP + 1, most_stages=2)
    gaps = [rest * (n + 0.5) / rounds for n in range(rounds)]
    Random(1).shuffle(gaps)

    async def without_pages(figures: Figures, gap: float) -> None:
        async with alone.round(figures.alone, gap, rest):
            pass

    async def with_pages(figures: Figures, gap: float) -> None:
        async with watched.round(figures.watched, gap, rest) as turn:
            at, scenes = await caught_up()
        figures.reached.append(at - turn.due)
        figures.scenes.append(scenes)

    async with (
        bot_on(recorded, "alone", stages) as alone,
        bot_on(recorded, "watched", stages) as watched,
    ):
        await alone.links(pages)  # so that the two differ only in the pages
        async with audience(await watched.links(pages)) as caught_up:
            figures = Figures()
            for number, gap in enumerate([0] * WARM_UP + gaps):
                for play in (without_pages, with_pages)[:: 1 if number % 2 else -1]:
                    await play(figures if number >= WARM_UP else Figures(), gap)
    return figures


async def measure(
    folder: Path, catalog: Catalog, pages: int = 200, rounds: int = 40
) -> dict[str, Figures]:
    return {
        f"`{name}`": await measure_map(folder, catalog, catalog.find(name), pages, rounds, REACH_S)
        for name in MAPS
    }


def waits(side: Side) -> dict[str, list[float]]:
    return {
        "First response": [turn.acknowledged for turn in side.own],
        "Answer filled in": [turn.answered for turn in side.own],
        "Board posted": [turn.board for turn in side.own],
        "Another game's first response": [turn.acknowledged for turn in side.other],
        "Another game's answer": [turn.answered for turn in side.other],
    }


def report(figures: dict[str, Figures]) -> list[str]:
    """Returns the targets that are missed."""
    missed, rows = [], []
    for name, each in figures.items():
        if set(each.watched.public) != {1}:
            missed.append(f"one drawing of a move on {name}")
        if max(each.reached) > REACH_S:
            missed.append(f"every page within {REACH_S} s on {name}")
        for wait, alone in waits(each.alone).items():
            watched = waits(each.watched)[wait]
            ratio, of_means = median(watched) / median(alone), mean(watched) / mean(alone)
            times = (f"{median(times) * 1000:.1f} ms" for times in (alone, watched))
            rows.append((name, wait, *times, f"{ratio:.2f}", f"{of_means:.2f}"))
            if ratio >= MOST_RATIO:
                missed.append(f"{wait.lower()} within a fifth on {name}")
    costs = {
        "Public pictures drawn for a move, most": lambda each: max(each.watched.public),
        "Players' own pictures, most": lambda each: max(each.watched.private),
        "From `/play` to the last page, median": lambda each: ms(median(each.reached)),
        "… slowest": lambda each: ms(max(each.reached)),
        "The bot's CPU time for the pages, a move": lambda each: ms(
            mean(each.watched.cpu) - mean(each.alone.cpu)
        ),
    }
    print_table(
        ("", *figures), ((name, *map(cost, figures.values())) for name, cost in costs.items())
    )
    print_table(("Map", "From `/play` to", "No pages", "With pages", "Ratio", "Of means"), rows)
    return missed


if __name__ == "__main__":
    run(measure, report)
