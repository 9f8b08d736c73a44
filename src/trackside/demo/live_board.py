"""The live board in the demo: its server, and keeping simcord's page in step with it."""

import asyncio
import socket
from contextlib import suppress

import simcord
from simcord.preview import Preview

from trackside.tables.model.table import Table
from trackside.tables.model.updates import TableChanged, Update
from trackside.tables.service import Tables
from trackside.web.links import Links

LOOPBACK = "127.0.0.1"


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as listener:
        return int(listener.getsockname()[1])


class Follower:
    """Prints the host's link as each game begins, and shows the board's moves in the channel."""

    def __init__(self, tables: Tables, links: Links) -> None:
        self._tables = tables
        self._links = links
        self._changed: asyncio.Queue[Table] = asyncio.Queue()
        tables.subscribe(self._note)

    def _note(self, update: Update) -> None:
        if isinstance(update, TableChanged):
            self._changed.put_nowait(update.table)

    async def run(self, page: Preview) -> None:
        begun = set()
        while table := await self._changed.get():
            row = table.row
            if row.snapshot and row.id not in begun and row.host_id in row.users:
                begun.add(row.id)
                print(f"Your board: {await self._links.url_for(table, row.host_id)}", flush=True)
            if self._changed.empty():
                await self._tables.settle()
                with suppress(simcord.SetupError):  # a click is under way, which refreshes it
                    await page.refresh()
