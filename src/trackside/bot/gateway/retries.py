"""Retries and timeouts of requests to Discord."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from types import SimpleNamespace
from typing import TypeVar, cast

import aiohttp
import discord
import tenacity

from trackside.support.backoff import pause_after

Result = TypeVar("Result")

log = logging.getLogger(__name__)

REQUEST_ERRORS = discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError
UNKNOWN_CHANNEL = 10003  # the only proof that one has been deleted
TOO_MANY_EDITS = 30046  # of messages that are over an hour old

REQUEST_TIMEOUT_S = 20  # seconds for Discord to begin its reply, besides those for uploading
_SLOWEST_UPLOAD = 8000  # bytes a second, which is 64 kbit/s
_FIRST_PAUSE_S = 0.25
_MAX_PAUSE_S = 120

# aiohttp would end any request after 5 minutes, and discord.py has no way to ask for longer.
# An interaction can be answered for 15.
aiohttp.client.DEFAULT_TIMEOUT = aiohttp.ClientTimeout(total=15 * 60, sock_connect=30)  # type: ignore[misc]


def code_of(error: Exception) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def is_transient(error: Exception) -> bool:
    """Whether the error may pass by itself. The request may still have taken effect."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return True


def is_safe_to_repeat(error: Exception) -> bool:
    """Whether the error may pass by itself, and the request surely had no effect."""
    limited = isinstance(error, discord.HTTPException) and error.status == 429
    return limited or isinstance(error, aiohttp.ClientConnectorError)


def cause_of(error: Exception) -> str:
    """The error's status or kind. Its own text may hold an interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


def ban_seconds(error: Exception) -> float:
    """How long Cloudflare has banned all our requests for, in a 429 of its own; else 0."""
    if not isinstance(error, discord.HTTPException) or error.status != 429:
        return 0
    headers = getattr(error.response, "headers", {})
    asked = str(headers.get("Retry-After", ""))
    return int(asked) if asked.isdecimal() and "Via" not in headers else 0


async def retry(
    deed: str,
    request: Callable[[], Awaitable[Result]],
    tries: int | None,
    again: Callable[[Exception], bool] = is_transient,
) -> Result:
    """Makes a request up to `tries` times, or without end, for as long as `again` says so."""

    def pause(state: tenacity.RetryCallState) -> float:
        usual = pause_after(state.attempt_number, _FIRST_PAUSE_S, _MAX_PAUSE_S)
        return max(usual, ban_seconds(_error_of(state)))

    def warn(state: tenacity.RetryCallState) -> None:
        cause = cause_of(_error_of(state))
        log.warning("Could not %s: %s. Trying again in %g s.", deed, cause, state.upcoming_sleep)

    try:
        return await request()  # setting tenacity up would take a tenth of every request's time
    except REQUEST_ERRORS as error:
        first_failure = [error]

    async def attempt() -> Result:
        """Begins with that failure, so that tenacity counts it and decides on it."""
        if first_failure:
            raise first_failure.pop()
        return await request()

    retrying = tenacity.AsyncRetrying(
        retry=tenacity.retry_if_exception(lambda e: isinstance(e, REQUEST_ERRORS) and again(e)),
        stop=tenacity.stop_never if tries is None else tenacity.stop_after_attempt(tries),
        wait=pause,
        before_sleep=warn,
        reraise=True,
    )
    return await retrying(attempt)


def _error_of(state: tenacity.RetryCallState) -> Exception:
    return cast(Exception, state.outcome and state.outcome.exception())


def request_timeouts() -> aiohttp.TraceConfig:
    """Makes a request that hangs raise `TimeoutError`. The more it sends, the longer it may take.

    A timeout around a whole call would not do: discord.py, if it is cancelled while it sits out a
    global rate limit, never sends anything again.
    """

    async def begin(_: object, request: SimpleNamespace, __: object) -> None:
        request.timeout = await asyncio.timeout(REQUEST_TIMEOUT_S).__aenter__()

    async def extend(
        _: object, request: SimpleNamespace, sent: aiohttp.TraceRequestHeadersSentParams
    ) -> None:
        # By size, and not from the last chunk, which may still wait behind megabytes in buffers.
        size = int(sent.headers.get("Content-Length", 0))
        with suppress(RuntimeError):  # the request is over
            request.timeout.reschedule(request.timeout.when() + size / _SLOWEST_UPLOAD)

    async def end(_: object, request: SimpleNamespace, outcome: object) -> None:
        error = getattr(outcome, "exception", None)
        await request.timeout.__aexit__(error and type(error), error, None)

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(begin)
    trace.on_request_headers_sent.append(extend)
    trace.on_request_end.append(end)
    trace.on_request_exception.append(end)
    return trace
