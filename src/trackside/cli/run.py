"""`trackside run` and `trackside demo`. Discord's library is imported only when they need it."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from importlib.util import find_spec
from typing import Annotated

import typer

from trackside.cli.common import load_catalog
from trackside.cli.logs import start_logging
from trackside.engine.refusal import Refusal
from trackside.renderer.disk_cache import FOLDER_VARIABLE
from trackside.settings import Settings
from trackside.support.cores import pin_to_one_core
from trackside.support.files import beside
from trackside.support.memory import tune_memory

# Seconds for which a thread may keep the interpreter. At Python's 5 ms, a move waits behind a
# picture at each of its trips to the database.
_SWITCH_INTERVAL_S = 0.002


def run() -> None:
    """Connect to Discord and host games. Prints the invite link."""
    # Until the bot is up and has something in hand, SIGTERM is as quiet as Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        from trackside.app import host

        settings = Settings.load()
        start_logging(settings.trackside_log_level or "INFO", settings.discord_token)
        sys.setswitchinterval(_SWITCH_INTERVAL_S)
        os.environ[FOLDER_VARIABLE] = str(beside(settings.trackside_db, "-cache"))
        catalog = load_catalog(settings)
        pin_to_one_core()
        tune_memory()
        with asyncio.Runner(loop_factory=_new_loop) as runner:
            runner.run(host(settings, catalog))


def _new_loop() -> asyncio.AbstractEventLoop:
    """uvloop's, which spends less on each request, wherever it runs."""
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


def demo(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the address in a browser.")] = True,
    dm: Annotated[
        str | None, typer.Option(metavar="MAP", help="Play a server's game on this map by DM.")
    ] = None,
    practice: Annotated[
        bool, typer.Option("--practice", help="Play a practice game in your DM with the bot.")
    ] = False,
) -> None:
    """Play the real bot in a browser, on this machine alone. Needs no token."""
    if find_spec("simcord") is None:
        raise Refusal(
            "no-demo",
            "The demo needs simcord, which is not installed.",
            "In a checkout, run `make demo`, or install with `pipx install --force '.[demo]'`.",
        )
    from trackside.demo.server import run_demo

    start_logging("ERROR")
    with suppress(KeyboardInterrupt):
        asyncio.run(run_demo(load_catalog(), port, browser, dm, practice))
