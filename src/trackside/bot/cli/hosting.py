"""`trackside run` and `trackside demo`. Discord's library is imported only when they need it."""

import asyncio
import logging
from contextlib import suppress
from importlib.util import find_spec
from typing import Annotated

import typer

from trackside.bot.cli.common import load_catalog
from trackside.bot.settings import Settings
from trackside.engine.refusal import Refusal


def run() -> None:
    """Connect to Discord and host games. Prints the invite link."""
    from trackside.bot.chat.hosting import host

    settings = Settings.load()
    _log_from(logging.INFO)
    with suppress(KeyboardInterrupt):
        asyncio.run(host(settings, load_catalog(settings)))


def demo(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the address in a browser.")] = True,
) -> None:
    """Play the real bot in a browser, on this machine alone. Needs no token."""
    if find_spec("simcord") is None:
        raise Refusal(
            "no-demo",
            "The demo needs simcord, which is not installed.",
            "In a checkout, run `make demo`, or install with `pipx install --force '.[demo]'`.",
        )
    from trackside.bot.chat.demo import run_demo

    _log_from(logging.ERROR)
    with suppress(KeyboardInterrupt):
        asyncio.run(run_demo(load_catalog(), port, browser))


def _log_from(level: int) -> None:
    # Never DEBUG: at that level the libraries log whole messages and rows, hands included.
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
