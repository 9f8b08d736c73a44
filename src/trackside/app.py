"""The running program: it owns the tables, and starts and stops both front ends."""

import asyncio
import logging
import os
import signal
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from functools import partial
from importlib.metadata import distributions
from typing import Any

import discord

from trackside.bot.client import DiscordBot
from trackside.bot.gateway.connection import reaching_discord, redirect, token_of
from trackside.bot.gateway.login_budget import LoginBudget, allowance_of
from trackside.bot.gateway.login_ledger import LoginLedger
from trackside.bot.gateway.permissions import invite_link
from trackside.bot.gateway.visibility import can_see_if_known
from trackside.games.catalog import Catalog
from trackside.settings import Settings
from trackside.support.executor import StaggeredExecutor
from trackside.support.failures import log_failure
from trackside.tables.service import Tables
from trackside.web.access import CanSee
from trackside.web.links import Links

log = logging.getLogger(__name__)

SHUTDOWN_TIMEOUT_S = 25  # to finish the answers and posts that are under way
_THREADS = 6  # on any number of cores: they share one interpreter, and each may hold a picture


class _HostedBot(DiscordBot):
    def __init__(
        self, tables: Tables, settings: Settings, budget: LoginBudget, links: Links | None = None
    ) -> None:
        # Left to choose its shards, discord.py would ignore the gateway that it is given.
        shards = 1 if settings.trackside_gateway_url else None
        super().__init__(
            tables,
            shard_count=shards,
            privacy_url=settings.privacy_url,
            board_link=links.url_for if links else None,
        )
        self._budget = budget
        self.out_of_logins = asyncio.Event()

    async def serve(self, token: str) -> None:
        await self.login(token)
        print(f"Invite the bot to a server: {invite_link(self.application_id or 0)}", flush=True)
        await self._budget.wait(partial(allowance_of, self))
        await self.connect()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await super().before_identify_hook(shard_id, initial=initial)
        if not await self._budget.spend(partial(allowance_of, self)):
            # The socket would not stay open for so long a pause, so the bot is started afresh.
            self.out_of_logins.set()
            await asyncio.Future()

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        if event == "interaction":
            _log_interaction(args[0])
        elif event == "ready":
            log.info("Ready. Servers: %d.", len(self.guilds))
        super().dispatch(event, *args, **kwargs)


def _log_interaction(interaction: discord.Interaction[Any]) -> None:
    """Logs only what was asked for: its options and a button's full id may betray a hand."""
    data: dict[str, Any] = dict(interaction.data or {})
    asked = data.get("name") or ":".join(data.get("custom_id", "").split(":")[:2])
    log.debug("In channel %s: %s %r.", interaction.channel_id, interaction.type.name, asked)


async def host(settings: Settings, catalog: Catalog) -> None:
    """Runs the bot until SIGTERM or SIGINT."""
    asyncio.get_running_loop().set_default_executor(StaggeredExecutor(_THREADS))
    token = token_of(settings)
    redirect(settings)
    database = settings.trackside_db
    release = next((each.version for each in distributions(name="trackside")), "from source")
    log.info("trackside %s, with the database %s.", release, database.absolute())
    budget = LoginBudget(LoginLedger(database))
    bot: _HostedBot | None = None
    with _stop_signals() as stop:
        async with AsyncExitStack() as closing:
            if settings.trackside_metrics_port is not None:
                from trackside.ops.metrics import Monitor  # only if wanted, which saves memory

                await closing.enter_async_context(Monitor(settings, lambda: bot))
            tables = await Tables.open(database, catalog, workers=settings.trackside_workers)
            closing.push_async_callback(tables.close)
            tables.scheduler.stand()  # until a client is connected
            await tables.resume()
            links = await _serve_board(
                settings, tables, lambda *asked: can_see_if_known(bot, *asked), closing
            )
            while not stop.is_set() and (bot is None or bot.out_of_logins.is_set()):
                if bot:
                    await tables.resume_computers()
                bot = _HostedBot(tables, settings, budget, links)
                with reaching_discord():
                    await _run(bot, token, stop, closing)
    log.info("Stopped.")


async def _serve_board(
    settings: Settings, tables: Tables, can_see: CanSee, closing: AsyncExitStack
) -> Links | None:
    """Starts the live board if it is switched on. If that fails, the bot runs without it."""
    host, port, url = settings.trackside_web_host, settings.trackside_web_port, settings.web_url
    if not (port and url):
        return None
    from trackside.web.server import serve_board  # only if wanted, which saves memory

    try:
        links = await Links.open(tables, url)
        await closing.enter_async_context(serve_board(tables, links, can_see, host, port))
    except Exception as error:
        what = f"The live board cannot be served on {host}, port {port}, so it is off."
        log_failure(log, f"{what} `trackside doctor` checks its settings.", error)
        return None
    log.info("Serving the live board on %s, port %d, for %s.", host, port, url)
    return links


async def _run(bot: _HostedBot, token: str, stop: asyncio.Event, closing: AsyncExitStack) -> None:
    """Runs one client. The tables are closed with it, unless another is to follow."""
    await bot.__aenter__()  # not `async with`, whose closing has no bound
    serving = asyncio.create_task(bot.serve(token))
    ends = [asyncio.create_task(each.wait()) for each in (stop, bot.out_of_logins)]
    try:
        await asyncio.wait([serving, *ends], return_when=asyncio.FIRST_COMPLETED)
    finally:
        overdue = f"What was in hand was not finished in {SHUTDOWN_TIMEOUT_S} s."
        timer = asyncio.get_running_loop().call_later(SHUTDOWN_TIMEOUT_S, _leave_at_once, overdue)
        last = stop.is_set() or not bot.out_of_logins.is_set()
        try:
            # Again if need be: discord.py swallows a cancellation that finds it reconnecting.
            while running := [task for task in (serving, *ends) if task.cancel()]:
                await asyncio.wait(running, timeout=1)
            if last:
                await bot.tables.stand_down()
            await bot.close()
            if last:
                await closing.aclose()
        finally:
            timer.cancel()
    if not serving.cancelled():
        serving.result()


def _leave_at_once(why: str) -> None:
    """Exits as in a crash, which is safe. An orderly exit would wait for any stuck thread."""
    log.warning("%s Stopping now; the next start takes up what is left.", why)
    os._exit(0)


@contextmanager
def _stop_signals() -> Iterator[asyncio.Event]:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def on_signal(number: signal.Signals) -> None:
        # Not a second SIGTERM: `timeout`, `make` and others pass on one that we had already.
        if stop.is_set() and number is signal.SIGINT:
            _leave_at_once("Interrupted again.")
        log.info("Finishing what is in hand, on %s.", number.name)
        stop.set()

    numbers = signal.SIGTERM, signal.SIGINT
    with suppress(NotImplementedError):  # on Windows, Ctrl-C cancels `host`, which closes too
        for number in numbers:
            loop.add_signal_handler(number, on_signal, number)
    try:
        yield stop
    finally:
        with suppress(NotImplementedError):
            for number in numbers:
                loop.remove_signal_handler(number)
