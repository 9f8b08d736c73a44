"""The live board's HTTP server: its routes, its headers, and how it refuses."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from functools import partial
from pathlib import Path
from typing import cast

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic_core import to_json

from trackside import renderer
from trackside.engine.refusal import Refusal
from trackside.support.failures import Unavailable, log_failure
from trackside.tables.service import Tables
from trackside.web import limits
from trackside.web.access import Access, CanSee
from trackside.web.api import Api
from trackside.web.links import Links
from trackside.web.refusals import fault, refusal_lines

log = logging.getLogger(__name__)
# aiohttp quotes a malformed request, which may hold a key.
_PARSER_LOG = logging.getLogger(f"{__name__}.http")
_PARSER_LOG.disabled = True

STATIC = Path(__file__).parent / "static"
_FONTS = Path(renderer.__file__).parent / "fonts"
_TABLE = "/tables/{table:[0-9]{1,15}}/"
_SHUTDOWN_TIMEOUT_S = 2
_BACKLOG = 128  # so many may be accepted before any is turned away
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
        "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}
# A refusal by the game's rules is an answer like any other, with the status 200.
_STATUSES = {
    **dict.fromkeys(("no-key", "bad-key", "expired-key", "revoked-key"), 401),
    **dict.fromkeys(("cannot-see", "only-watching", "no-game"), 403),
    **dict.fromkeys(("too-fast", "too-many-pages"), 429),
    **dict.fromkeys(("busy", "no-connection"), 503),
    "bad-request": 400,
    "too-slow": 408,
    "too-large": 413,
    "fault": 500,
}


@asynccontextmanager
async def serve_board(
    tables: Tables, links: Links, can_see: CanSee, host: str, port: int
) -> AsyncIterator[None]:
    """Serves the live board while it is entered. A port that cannot be used is an `OSError`."""
    api = Api(tables, Access(tables, links, can_see))
    runner = web.AppRunner(
        _application(api),
        access_log=None,
        logger=_PARSER_LOG,
        auto_decompress=False,
        keepalive_timeout=limits.IDLE_TIMEOUT_S,
        shutdown_timeout=_SHUTDOWN_TIMEOUT_S,
    )
    async with AsyncExitStack() as stack:
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        stack.push_async_callback(api.close)
        loop, gate = asyncio.get_running_loop(), partial(_Gate, runner)
        listener = await loop.create_server(gate, host, port, backlog=_BACKLOG)
        stack.enter_context(closing(listener))
        yield


class _Gate(asyncio.Protocol):
    """Hands a new connection to aiohttp, or closes it if there are too many."""

    def __init__(self, runner: web.AppRunner) -> None:
        self._server = runner.server

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        if not self._server or len(self._server.connections) >= limits.MAX_CONNECTIONS:
            transport.close()
            return
        # An answer counts as sent only once no byte of it is left here.
        cast(asyncio.Transport, transport).set_write_buffer_limits(0)
        transport.set_protocol(handler := self._server())
        handler.connection_made(transport)


def _application(api: Api) -> web.Application:
    async def file(path: Path, _: web.Request) -> web.StreamResponse:
        return web.FileResponse(path)

    async def answer(request: web.Request) -> web.StreamResponse:
        return _json(await api.answer(request))

    async def front_door(_: web.Request) -> web.StreamResponse:
        return web.Response(text="This is trackside. In a game's channel, /board has its link.\n")

    app = web.Application(
        middlewares=[_hanging_up, _refusing], client_max_size=limits.MAX_BODY_BYTES
    )
    app.on_response_prepare.append(_add_headers)
    app.add_routes(
        [
            web.get("/", front_door),
            web.get(_TABLE, partial(file, STATIC / "index.html")),
            web.get(f"{_TABLE}events", api.events, allow_head=False),
            web.post(f"{_TABLE}{{verb:{'|'.join(api.verbs)}}}", answer),
            # A route for each, so that no word of a request reaches the disk, or its errors.
            *(
                web.get(f"/{path.parent.name}/{path.name}", partial(file, path))
                for path in (*STATIC.iterdir(), *_FONTS.iterdir())
            ),
        ]
    )
    return app


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    caching = "no-cache" if isinstance(response, web.FileResponse) else "no-store"
    if request.path.startswith("/fonts/") and response.status < 400:
        caching = "max-age=2592000"
    response.headers.update({**_HEADERS, "Cache-Control": caching})


@web.middleware
async def _refusing(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except Refusal as raised:
        refusal = raised
    except web.HTTPRequestEntityTooLarge:
        why = f"A request has at most {limits.MAX_BODY_BYTES:,} bytes."
        refusal = Refusal("too-large", why, "Send just the move.")
    except web.HTTPException:
        raise
    except (TimeoutError, ConnectionError, web.RequestPayloadError):
        refusal = Refusal("too-slow", "The request did not arrive whole.", "Try again.")
    except Exception as error:
        log_failure(log, "A request to the live board failed.", error)
        refusal = fault()
    status = 503 if isinstance(refusal, Unavailable) else _STATUSES.get(refusal.rule, 200)
    told = {"rule": refusal.rule, "lines": refusal_lines(refusal)}
    return _json({"refusal": told}, status)


@web.middleware
async def _hanging_up(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Hangs up on a reader who does not take the answer, which the same task goes on to send."""
    task, transport = asyncio.current_task(), request.transport
    try:
        return await handler(request)
    finally:
        if task and transport:
            timer = task.get_loop().call_later(limits.IO_TIMEOUT_S, task.cancel)
            task.add_done_callback(lambda _: timer.cancel())
            task.add_done_callback(lambda _: transport.abort() if task.cancelled() else None)


def _json(data: object, status: int = 200) -> web.Response:
    return web.Response(body=to_json(data), status=status, content_type="application/json")
