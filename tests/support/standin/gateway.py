"""The gateway: one shard's session, which can be dropped, resumed or invalidated."""

import asyncio
import json
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.support.standin import payloads
from tests.support.standin.api import reset
from tests.support.standin.world import TOKEN, snowflake

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME = 0, 1, 2, 6
_INVALID_SESSION, _HELLO, _HEARTBEAT_ACK = 9, 10, 11
_AUTHENTICATION_FAILED = 4004
_MOST_IDENTIFIES = 1000


class Gateway:
    def __init__(self, discord):
        self.identifies = []  # what each said
        self.logins_elsewhere = 0  # today's IDENTIFYs that it did not see
        self.logins_reset_after = 86_400  # seconds, as it tells the bot
        self.dialled = 0
        self.resumes = 0
        self.heartbeats = 0
        self.heartbeat_interval = 41.25
        self.close_code = None  # if set, the answer to IDENTIFY
        self.open = asyncio.Event()  # clear it to keep the bot waiting for HELLO
        self.open.set()
        self._discord = discord
        self._session = None
        self._events = []  # all of the session's, for a RESUME to replay
        self._line = None  # the transport and the queue of the socket that has the session

    @property
    def connected(self):
        return self._line is not None

    def offer(self):
        """The reply to `GET /gateway/bot`."""
        left = max(0, _MOST_IDENTIFIES - len(self.identifies) - self.logins_elsewhere)
        limit = {"total": _MOST_IDENTIFIES, "remaining": left, "max_concurrency": 1}
        limit["reset_after"] = int(1000 * self.logins_reset_after)
        return {"url": self._discord.gateway_url, "shards": 1, "session_start_limit": limit}

    def dispatch(self, name, data):
        event = {"op": _DISPATCH, "t": name, "s": len(self._events) + 1, "d": data}
        self._events.append(json.dumps(event))
        if self._line:
            self._line[1].put_nowait(self._events[-1])

    def drop(self):
        """Resets the socket. What happens meanwhile is replayed when the bot resumes."""
        line, self._line = self._line, None
        if line:
            reset(line[0])

    def invalidate(self):
        """Ends the session. What happens before the next IDENTIFY is never told."""
        line, self._line, self._session = self._line, None, None
        if line:
            line[1].put_nowait(_frame(_INVALID_SESSION, False))

    async def serve(self, request):
        self.dialled += 1
        await self.open.wait()
        socket, outgoing = web.WebSocketResponse(compress=False), asyncio.Queue()
        await socket.prepare(request)
        line = request.transport, outgoing
        outgoing.put_nowait(_frame(_HELLO, {"heartbeat_interval": self.heartbeat_interval * 1000}))
        writer = asyncio.create_task(_write(socket, outgoing))
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT and (code := self._hear(line, **frame.json())):
                    await socket.close(code=code)
        finally:
            writer.cancel()
            if self._line is line:
                self._line = None
        return socket

    def _hear(self, line, op, d):
        """Returns a code if the socket is to be closed."""
        if op == _HEARTBEAT:
            self.heartbeats += 1
            line[1].put_nowait(_frame(_HEARTBEAT_ACK))
        elif op == _IDENTIFY:
            self.identifies.append(d)
            if len(self.identifies) + self.logins_elsewhere > _MOST_IDENTIFIES:
                self._discord.violations.append("So many IDENTIFYs get the token reset.")
            if d["token"] != TOKEN or self.close_code:
                return self.close_code or _AUTHENTICATION_FAILED
            self._begin(line)
        elif op == _RESUME and d["session_id"] == self._session:
            self.resumes += 1
            self._line = line
            for event in self._events[d["seq"] :]:
                line[1].put_nowait(event)
            self.dispatch("RESUMED", {})
        elif op == _RESUME:
            line[1].put_nowait(_frame(_INVALID_SESSION, False))
        return None

    def _begin(self, line):
        discord = self._discord
        self._line, self._session, self._events = line, str(snowflake()), []
        ready = {
            **{"v": 10, "shard": [0, 1], "user": payloads.user(discord.bot)},
            **{"session_id": self._session, "resume_gateway_url": discord.gateway_url},
            "application": payloads.application(discord.bot),
            "guilds": [{"id": str(each.id), "unavailable": True} for each in discord.joined],
        }
        self.dispatch("READY", ready)
        for guild in discord.joined:
            self.announce(guild, unavailable=False)

    def announce(self, guild, **more):
        """GUILD_CREATE. Without `unavailable`, it means that the bot has just joined."""
        channels = self._discord.channels_of(guild)
        data = payloads.guild_create(guild, channels, self._discord.bot)
        self.dispatch("GUILD_CREATE", data | more)


def _frame(op, data=None):
    return json.dumps({"op": op, "d": data})


async def _write(socket, outgoing):
    with suppress(ConnectionError):
        while True:
            await socket.send_str(await outgoing.get())
