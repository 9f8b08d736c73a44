"""Retrying the login while Discord is down."""

import aiohttp
import discord

from trackside.bot.gateway.retries import REQUEST_ERRORS, is_transient, retry

_TRIES_IF_NOBODY_ANSWERS = 8  # over half a minute; then a setting is the likelier cause


class RetryingClient(discord.AutoShardedClient):
    """Retries the requests that come before the gateway, which discord.py retries by itself."""

    async def login(self, token: str) -> None:
        """Logs in over HTTP. That is not rationed, as logging in to the gateway is."""
        log_in, unanswered = super().login, 0

        async def attempt() -> None:
            try:
                await log_in(token)
            except REQUEST_ERRORS:
                await self.http.close()  # the next try opens a session of its own
                self.http.connector = discord.utils.MISSING
                raise

        def again(error: Exception) -> bool:
            nonlocal unanswered
            if isinstance(error, aiohttp.ClientConnectorCertificateError):
                return False  # only the host can mend that
            unanswered += isinstance(error, aiohttp.ClientConnectorError)
            remote = self.application is None  # after that comes `setup_hook`
            return remote and is_transient(error) and unanswered < _TRIES_IF_NOBODY_ANSWERS

        await retry("log in", attempt, tries=None, again=again)

    async def launch_shards(self) -> None:
        launch = super().launch_shards

        async def attempt() -> None:
            try:
                await launch()
            except discord.GatewayNotFound as error:  # its cause says whether it will pass
                raise error.__cause__ or error from None

        await retry("ask for the gateway", attempt, tries=None)
