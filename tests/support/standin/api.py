"""What every HTTP request passes through: the token, the rate limit, the faults and the log."""

import json
import socket
import struct
from collections import deque
from dataclasses import dataclass, field
from time import monotonic

from aiohttp import web

from tests.support.standin.faults import CutOff
from tests.support.standin.limits import ApiError, Violation
from tests.support.standin.world import TOKEN

PREFIX = "/api/v10"
_MOST_INVALID, _INVALID_WINDOW = 10_000, 600


@dataclass
class Call:
    method: str
    path: str
    json: object = field(repr=False)
    at: float = field(default_factory=monotonic)
    status: int | None = None  # while it is under way, and if it was cut off
    code: int = 0

    @property
    def is_limited(self):
        """Whether it counts toward the 50 a second, as all do but answers to interactions."""
        return not self.path.startswith(("/interactions/", "/webhooks/"))


class Api:
    def __init__(self, discord):
        self._discord = discord
        self._last_second = deque()
        self._invalid = deque()

    def route(self, method, path, handler):
        """A handler is given the JSON, the uploads and the path's parts, and returns JSON."""

        async def serve(request):
            try:
                return await self._serve(request, handler)
            except (CutOff, ConnectionError):
                reset(request.transport)
                return web.Response()

        return web.route(method, PREFIX + path, serve)

    async def _serve(self, request, handler):
        discord = self._discord
        body, uploads = await _read(request)
        call = Call(request.method, request.path.removeprefix(PREFIX), body)
        discord.calls.append(call)
        parts = {k: int(v) if v.isdecimal() else v for k, v in request.match_info.items()}
        try:
            if call.is_limited:
                self._admit(request, call.at)
            await discord.faults.strike(call.method, call.path, after=False)
            reply = handler(body or dict(request.query), uploads, **parts)
            await discord.faults.strike(call.method, call.path, after=True)
        except ApiError as error:
            return self._refuse(call, error)
        except CutOff:
            raise
        except Exception as error:
            discord.violations.append(f"{call.method} {call.path}: the stand-in met {error!r}")
            raise
        call.status = 204 if reply is None else 200
        return _response(call.status, reply)

    def _admit(self, request, now):
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            raise ApiError(401, 0, "401: Unauthorized")
        most = self._discord.requests_per_second
        if most and _count_since(self._last_second, now - 1) >= most:
            wait = self._last_second[0] + 1 - now
            raise Violation(429, 0, f"rate: more than {most} requests a second", wait, "global")
        self._last_second.append(now)

    def _refuse(self, call, error):
        call.status, call.code = error.status, error.code
        violations = self._discord.violations
        if isinstance(error, Violation):
            violations.append(f"{call.method} {call.path}: {error}")
        if error.status in (401, 403, 429):
            self._discord.invalid_requests += 1
            self._invalid.append(call.at)
            if _count_since(self._invalid, call.at - _INVALID_WINDOW) == _MOST_INVALID:
                violations.append("So many invalid requests get the address banned.")
        body, headers = {"message": str(error), "code": error.code}, {}
        if error.status == 429:
            wait = error.retry_after or 0.1
            body |= {"retry_after": wait, "global": error.scope == "global"}
            headers["Retry-After"] = str(int(wait) + 1)
        response = _response(error.status, body, headers)
        if error.scope == "address":
            del response.headers["Via"]
        return response


def reset(transport):
    """Closing without lingering sends a TCP reset."""
    if transport and not transport.is_closing():
        no_lingering = socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0)
        transport.get_extra_info("socket").setsockopt(*no_lingering)
        transport.abort()


def _count_since(times, start):
    while times and times[0] <= start:
        times.popleft()
    return len(times)


async def _read(request):
    if request.content_type == "application/json":
        return await request.json(), []
    body, uploads = None, []
    if request.content_type == "multipart/form-data":
        async for part in await request.multipart():
            content = b""
            while not part.at_eof():
                content += await part.read_chunk(2**20)
            if part.name == "payload_json":
                body = json.loads(content)
            else:
                uploads.append((part.filename, content))
    return body, uploads


def _response(status, body, headers=()):
    # discord.py reads JSON only under exactly this content type, and a 429 only with a Via.
    headers = {"Via": "1.1 google", **dict(headers)}
    if body is None:
        return web.Response(status=status, headers=headers)
    content = json.dumps(body).encode()
    return web.Response(
        status=status, body=content, content_type="application/json", headers=headers
    )
