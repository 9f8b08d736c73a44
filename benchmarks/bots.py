"""The real bot on the stand-in: this checkout's, and a release's to compare it with."""

import asyncio
import subprocess
import tarfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from time import monotonic

from benchmarks.gauges import cpu_seconds
from tests.support.load.buttons import by_buttons
from tests.support.standin import TIMEOUT_S, Person, Process, StandIn, begin
from tests.support.standin.world import Channel

ROOT = Path(__file__).parents[1]
HERE = ROOT / "src"
RELEASE = "b634725"
NAMES = "Ann", "Bob", "Cat", "Dan"

Sources = dict[str, Path]  # the `src` folders to compare, by name: the baseline, then this one


def sources(folder: Path) -> Sources:
    archive = subprocess.check_output(["git", "-C", ROOT, "archive", RELEASE, "src"])
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder / "release")
    return {RELEASE: folder / "release" / "src", "Now": HERE}


@dataclass
class Bot:
    discord: StandIn
    process: Process

    @property
    def cpu(self) -> float:
        return cpu_seconds(self.process.pid)

    async def game(self, map_id: str, people: int = 4, **options: object) -> Channel:
        """A channel in a server of its own, where new people have just begun a game."""
        number = len(self.discord.guilds)
        guild = self.discord.add_guild(f"Club {number}")
        channel = self.discord.add_channel("table", guild)
        players = [self.discord.person(f"{name} {number}", guild=guild) for name in NAMES[:people]]
        await begin(channel, *players, map=map_id, **options)
        return channel

    async def finished_game(self, map_id: str, **options: object) -> Channel:
        """A game that computers have played out, after its one person took a turn and resigned."""
        channel = await self.game(map_id, people=1, computers=3, **options)
        await by_buttons(channel, look_around=False)
        await resign(channel)
        while not channel.boards[-1].file(".json"):  # noqa: ASYNC110 (it may take minutes)
            await asyncio.sleep(0.1)
        return channel

    async def settle(self, quiet: float = 0.15) -> None:
        """Waits until the bot has made no request for that many seconds."""
        while (left := self.discord.calls[-1].at + quiet - monotonic()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(left)


def player_of(channel: Channel) -> Person:
    return next(each for each in channel.guild.members if isinstance(each, Person))


async def resign(channel: Channel, person: Person | None = None) -> None:
    person = person or player_of(channel)
    await person.click(await person.slash(channel, "resign"), "Resign")


@asynccontextmanager
async def stand_in(limit: int | None = None) -> AsyncIterator[StandIn]:
    """One that lets a late answer through, so that it can be timed."""
    async with StandIn(answer_window=TIMEOUT_S, requests_per_second=limit) as discord:
        discord.keep_only_fingerprints()
        yield discord


@asynccontextmanager
async def running(
    discord: StandIn, folder: Path, source: Path = HERE, **settings: object
) -> AsyncIterator[Bot]:
    """A bot whose files are in a folder."""
    folder.mkdir(exist_ok=True)  # noqa: ASYNC240
    process = await discord.start_bot(folder / "trackside.db", PYTHONPATH=source, **settings)
    yield Bot(discord, process)
    assert await process.terminate() == 0, process.log
    assert "ERROR" not in process.log, process.log
