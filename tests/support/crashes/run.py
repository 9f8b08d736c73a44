"""A whole run: games at several tables, kill after kill, and then the audit."""

import asyncio
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from tests.support.crashes import killer
from tests.support.crashes.ledger import Audit, Cup, fingerprint
from tests.support.crashes.players import Players
from tests.support.live_board import browser, free_port
from tests.support.standin import TIMEOUT_S, StandIn, until


@dataclass
class Outcome:
    audits: list[Audit]
    cups: list[Cup]
    places: Counter  # where the kills fell
    repeats: int  # messages that were sent again, and stopped by their nonce
    errors: list[str]  # in the bot's logs

    @property
    def findings(self):
        return sum((each.findings() for each in self.audits + self.cups), Counter())


async def run_crashes(folder, catalog, lineups, aims, seed, most_spared=12, nonce_window=180):
    """A kill for each aim. Each lineup plays game after game, and finishes its last in peace.

    The seed fixes the kills' aim, but not the deals, nor how the games' turns interleave.
    """
    database, chance, kills = folder / "trackside.db", Random(seed), 0
    limits = {"answer_window": TIMEOUT_S, "nonce_window": nonce_window, "requests_per_second": None}
    launching = {"TRACKSIDE_WEB_PORT": free_port()}
    async with StandIn(**limits) as discord, browser(force_close=True) as session:
        discord.keep_only_fingerprints(fingerprint)
        players = Players(discord, session)
        kill_points = killer.KillPoints(database, players.ledgers)

        async def keep_playing(lineup, chance):
            await players.play(lineup, chance)
            while kills < len(aims):
                await players.play(lineup, chance)

        async with asyncio.TaskGroup() as tables:
            for lineup in lineups:
                tables.create_task(keep_playing(lineup, Random(chance.random())))
            for aim in aims:
                bot = await discord.launch_bot(database, **launching)
                await killer.kill(discord, bot, aim, chance, most_spared)
                await until(lambda: not discord.gateway.connected)
                kill_points.examine()
                kills += 1
            await discord.launch_bot(database, **launching)

        audits = [await asyncio.to_thread(Audit, ledger, catalog) for ledger in players.ledgers]
        # A game's last hands may follow its record. If they never come, the audit says so.
        with suppress(TimeoutError):
            await until(lambda: all(audit.all_arrived for audit in audits))
        assert await discord.processes[-1].terminate() == 0
        logs = (line for life in discord.processes for line in life.log.splitlines())
        errors = [line for line in logs if " ERROR " in line or "Traceback" in line]
        return Outcome(audits, players.cups, kill_points.places, discord.repeats, errors)
