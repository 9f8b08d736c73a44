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
from tests.support.standin import TIMEOUT_S, Process, StandIn, begin
from tests.support.standin.world import Channel

ROOT = Path(__file__).parents[1]
RELEASE = "b634725"
NAMES = "Ann", "Bob", "Cat", "Dan"

Sources = dict[str, Path]  # the `src` folders to compare, by name: the baseline, then this one


def sources(folder: Path) -> Sources:
    archive = subprocess.check_output(["git", "-C", ROOT, "archive", RELEASE, "src"])
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder / RELEASE)
    return {RELEASE: folder / RELEASE / "src", "Now": ROOT / "src"}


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

    async def settle(self, quiet: float = 0.15) -> None:
        """Waits until the bot has made no request for that many seconds."""
        while (left := self.discord.calls[-1].at + quiet - monotonic()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(left)


@asynccontextmanager
async def running(
    folder: Path, source: Path = ROOT / "src", limit: int | None = None, **settings: object
) -> AsyncIterator[Bot]:
    """A bot whose files are in a folder. A late answer is let through, so that it can be timed."""
    folder.mkdir(exist_ok=True)  # noqa: ASYNC240
    async with StandIn(answer_window=TIMEOUT_S, requests_per_second=limit) as discord:
        process = await discord.start_bot(folder / "trackside.db", PYTHONPATH=source, **settings)
        yield Bot(discord, process)
        assert "ERROR" not in process.log, process.log
        assert await process.terminate() == 0, process.log
