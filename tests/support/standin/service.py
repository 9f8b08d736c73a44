"""The stand-in as a server on loopback, and the processes that are pointed at it."""

import os
from pathlib import Path

from aiohttp import web

from tests.support.standin.api import PREFIX, Api
from tests.support.standin.community import Community
from tests.support.standin.faults import Faults
from tests.support.standin.interactions import Interactions
from tests.support.standin.process import TRACKSIDE, Process
from tests.support.standin.resources import Resources
from tests.support.standin.world import TOKEN


class StandIn(Community):
    """The limits are Discord's, in seconds, and can be changed at any time."""

    def __init__(self, answer_window=3, token_life=900, nonce_window=180, requests_per_second=50):
        super().__init__()
        self.answer_window = answer_window
        self.token_life = token_life
        self.nonce_window = nonce_window  # Discord says only "a few minutes"
        self.requests_per_second = requests_per_second  # None lifts the limit
        self.commands = []  # as last synced
        self.calls = []  # every HTTP request
        self.violations = []
        self.invalid_requests = 0  # replies of 401, 403 or 429
        self.repeats = 0  # messages that their nonce kept from being posted again
        self.faults = Faults()
        self.interactions = Interactions(self)
        self.processes = []

    async def __aenter__(self):
        api, app = Api(self), web.Application()
        routes = [*self.interactions.routes(), *Resources(self).routes()]
        app.add_routes([web.get("/gateway", self.gateway.serve)])
        app.add_routes([api.route(*route) for route in routes])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.api_base, self.gateway_url = f"http://{address}{PREFIX}", f"ws://{address}/gateway"
        return self

    async def __aexit__(self, failure, *_):
        for process in self.processes:
            await process.kill()
        self.faults.mend()
        self.gateway.open.set()
        await self._runner.cleanup()
        if failure is None:
            assert not self.violations, f"Discord's limits were broken: {self.violations[:10]}"

    @property
    def settings(self):
        """What points trackside at the stand-in."""
        return {
            "DISCORD_TOKEN": TOKEN,
            "TRACKSIDE_API_BASE": self.api_base,
            "TRACKSIDE_GATEWAY_URL": self.gateway_url,
        }

    async def launch(self, *arguments, command=TRACKSIDE, cwd=None, **settings):
        """Starts any subcommand, and does not wait. Keywords are environment variables."""
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("TRACKSIDE_")}
        env = inherited | self.settings | {name: str(value) for name, value in settings.items()}
        self.processes.append(await Process.start(*arguments, command=command, cwd=cwd, env=env))
        return self.processes[-1]

    async def launch_bot(self, database="trackside.db", **launching):
        """Starts `trackside run` in the database's folder."""
        database = _absolute(database)
        launching = {"cwd": database.parent, "TRACKSIDE_DB": database} | launching
        return await self.launch("run", **launching)

    async def start_bot(self, database="trackside.db", **launching):
        """As `launch_bot`, and waits until it is connected."""
        before = len(self.gateway.identifies)
        bot = await self.launch_bot(database, **launching)
        await bot.until(lambda: len(self.gateway.identifies) > before and self.gateway.connected)
        return bot

    def calls_to(self, method, path):
        return [call for call in self.calls if (call.method, call.path) == (method, path)]


def _absolute(path):
    return Path(path).absolute()
