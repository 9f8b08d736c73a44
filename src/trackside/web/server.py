"""The live board's HTTP server: its routes, its headers, and how it refuses."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from functools import partial
from pathlib import Path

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
from trackside.web.text import refusal_lines

log = logging.getLogger(__name__)
# aiohttp quotes a malformed request, which may hold a key.
_PARSER_LOG = logging.getLogger(f"{__name__}.http")
_PARSER_LOG.disabled = True

STATIC = Path(__file__).parent / "static"
_FONTS = Path(renderer.__file__).parent / "fonts"
_TABLE = "/tables/{table:[0-9]{1,15}}/"
_SHUTDOWN_TIMEOUT_S = 3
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
        accept = partial(_accept, runner)
        listener = await asyncio.get_running_loop().create_server(accept, host, port, backlog=512)
        stack.enter_context(closing(listener))
        yield


class _TurnedAway(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


def _accept(runner: web.AppRunner) -> asyncio.BaseProtocol:
    server = runner.server
    return (
        server() if server and len(server.connections) < limits.MAX_CONNECTIONS else _TurnedAway()
    )


def _application(api: Api) -> web.Application:
    async def page(_: web.Request) -> web.StreamResponse:
        return web.FileResponse(STATIC / "index.html")

    async def answer(request: web.Request) -> web.StreamResponse:
        return await _send(request, await api.answer(request))

    async def front_door(_: web.Request) -> web.StreamResponse:
        return web.Response(text="This is trackside. In a game's channel, /board has its link.\n")

    app = web.Application(middlewares=[_refusing], client_max_size=limits.MAX_BODY_BYTES)
    app.on_response_prepare.append(_add_headers)
    app.add_routes(
        [
            web.get("/", front_door),
            web.get(_TABLE, page),
            web.get(f"{_TABLE}events", api.events, allow_head=False),
            web.post(f"{_TABLE}{{verb:{'|'.join(api.verbs)}}}", answer),
            web.static("/static", STATIC),
            web.static("/fonts", _FONTS),
        ]
    )
    return app


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    caching = "no-cache" if isinstance(response, web.FileResponse) else "no-store"
    if request.path.startswith("/fonts/"):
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
        refusal = Refusal("fault", "Something went wrong on my side.", "Try again.")
    status = 503 if isinstance(refusal, Unavailable) else _STATUSES.get(refusal.rule, 200)
    told = {"rule": refusal.rule, "lines": refusal_lines(refusal)}
    return await _send(request, {"refusal": told}, status)


async def _send(request: web.Request, data: object, status: int = 200) -> web.StreamResponse:
    """Answers with JSON, and hangs up on a reader who does not take it."""
    response = web.Response(body=to_json(data), status=status, content_type="application/json")
    try:
        async with asyncio.timeout(limits.IO_TIMEOUT_S):
            await response.prepare(request)
            await response.write_eof()
    except (TimeoutError, ConnectionError):
        if request.transport:
            request.transport.abort()
    return response
