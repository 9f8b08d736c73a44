"""`/health` and `/metrics`, for whoever watches the bot. Neither names a person or a server."""

import asyncio
import logging
import math
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack
from typing import Self

import discord
from aiohttp import web
from prometheus_client import CollectorRegistry, Counter, Gauge, ProcessCollector, generate_latest

from trackside.engine.refusal import Refusal
from trackside.ops.database_check import MIN_FREE_BYTES
from trackside.settings import Settings
from trackside.tables.maintenance import Figures, figures_of

log = logging.getLogger(__name__)

_LOOPBACK = "127.0.0.1"
_TICK = 0.25  # seconds
_LAG_WINDOW = 60  # seconds
_FROM_THE_DATABASE = {
    "lobbies": ("open_lobbies", "Lobbies that are open."),
    "games": ("open_games", "Games that are being played."),
    "moves": ("moves_stored", "Moves of all the games in the database."),
    "letters_owed": ("letters_owed", "Messages that Discord has not yet taken."),
    "bytes_used": ("database_bytes", "The size of the database."),
    "bytes_free": ("disk_free_bytes", "Room on the database's disk."),
}


class Monitor:
    """Serves both pages while it is entered, if TRACKSIDE_METRICS_PORT is set."""

    def __init__(
        self, settings: Settings, client: Callable[[], discord.AutoShardedClient | None]
    ) -> None:
        self._current_client = client
        self._settings = settings
        self._lags = deque([0.0], maxlen=int(_LAG_WINDOW / _TICK))
        self._one_at_a_time = asyncio.Lock()
        self._trouble = _TroubleCounter()
        self._running = AsyncExitStack()

    async def __aenter__(self) -> Self:
        if (port := self._settings.trackside_metrics_port) is None:
            return self
        host, app = self._settings.trackside_metrics_host or _LOOPBACK, web.Application()
        app.add_routes([web.get("/health", self._health), web.get("/metrics", self._metrics)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            await runner.cleanup()
            why = f"The metrics cannot be served on {host}, port {port}: {error.strerror}."
            remedy = "Stop what uses it, or change TRACKSIDE_METRICS_PORT or its _HOST."
            raise Refusal("bad-setting", why, remedy) from None
        self._running.push_async_callback(runner.cleanup)
        self._running.callback(asyncio.create_task(self._time_the_loop()).cancel)
        logging.root.addHandler(self._trouble)
        self._running.callback(logging.root.removeHandler, self._trouble)
        log.info("Serving /health and /metrics on %s, port %d.", host, port)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._running.aclose()

    async def _time_the_loop(self) -> None:
        clock = asyncio.get_running_loop().time
        while True:
            due = clock() + _TICK
            await asyncio.sleep(_TICK)
            self._lags.append(max(0, clock() - due))

    @property
    def _connected(self) -> bool:
        if (client := self._current_client()) is None or not client.is_ready():
            return False
        return not any(shard.is_closed() for shard in client.shards.values())

    async def _figures(self) -> Figures | None:
        # Through a connection of its own, so that no turn waits for the counting.
        async with self._one_at_a_time:
            try:
                return await asyncio.to_thread(figures_of, self._settings.trackside_db)
            except Refusal:
                return None

    async def _health(self, _: web.Request) -> web.Response:
        figures = await self._figures()
        parts = {
            "gateway": self._connected,
            "database": figures is not None,
            "disk": figures is None or figures.bytes_free >= MIN_FREE_BYTES,
        }
        well = all(parts.values())
        return web.json_response({"ok": well, **parts}, status=200 if well else 503)

    async def _metrics(self, _: web.Request) -> web.Response:
        registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        registry.register(self._trouble.counter)
        for name, meaning, value in self._gauges(await self._figures()):
            Gauge(name, meaning, namespace="trackside", registry=registry).set(value)
        headers = {"Content-Type": "text/plain; version=0.0.4; charset=utf-8"}
        return web.Response(body=generate_latest(registry), headers=headers)

    def _gauges(self, figures: Figures | None) -> Iterator[tuple[str, str, float]]:
        client = self._current_client()
        yield "gateway_up", "Whether every shard is connected.", self._connected
        if client and math.isfinite(latency := client.latency):
            yield "gateway_latency_seconds", "From a heartbeat to its answer.", latency
        yield "servers", "Servers that the bot is in.", len(client.guilds if client else ())
        yield "loop_lag_seconds", "The event loop's worst delay in a minute.", max(self._lags)
        yield "database_up", "Whether the database can be read.", figures is not None
        for field, (name, meaning) in _FROM_THE_DATABASE.items() if figures else ():
            yield name, meaning, getattr(figures, field)


class _TroubleCounter(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        meaning = "Warnings and errors in the log."
        self.counter = Counter("trackside_logged", meaning, ["level"], registry=None)
        for level in ("warning", "error"):
            self.counter.labels(level)

    def emit(self, record: logging.LogRecord) -> None:
        self.counter.labels("error" if record.levelno >= logging.ERROR else "warning").inc()
