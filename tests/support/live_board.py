"""The live board on loopback, and pages that ask it as a browser's would."""

import asyncio
import json
import socket
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

import aiohttp

from tests.support.waiting import TIMEOUT_S, until
from trackside.web.links import Links
from trackside.web.server import serve_board

LOOPBACK = "127.0.0.1"


def free_port():
    with socket.create_server((LOOPBACK, 0)) as taken:
        return taken.getsockname()[1]


def words(lines):
    return "\n".join("".join(text for text, _ in spans) for _, spans in lines)


@dataclass
class Answer:
    status: int
    headers: object
    body: bytes

    @property
    def data(self):
        return json.loads(self.body)

    @property
    def rule(self):
        """That of a refusal, which must hold nothing else; or None."""
        if "refusal" not in self.data:
            assert self.status == 200
            return None
        assert (self.data.keys(), self.data["refusal"].keys()) == ({"refusal"}, {"rule", "lines"})
        return self.data["refusal"]["rule"]

    @property
    def why(self):
        return words(self.data["refusal"]["lines"])


class Stream:
    """A page's events, which are read as they come."""

    rule = None

    def __init__(self, response):
        self.status, self.headers = response.status, response.headers
        self.blocks = []
        self.heartbeats = 0
        self.latest = {}
        self._response = response
        self._reader = asyncio.create_task(self._read())

    async def _read(self):
        rest = b""
        try:
            async for chunk in self._response.content.iter_any():
                *blocks, rest = (rest + chunk).split(b"\n\n")
                for block in blocks:
                    name, data = block.removeprefix(b"event: ").split(b"\ndata: ")
                    if name == b"heartbeat":
                        self.heartbeats += 1
                    else:
                        self.blocks.append(block)
                        self.latest[name.decode()] = json.loads(data)
        except aiohttp.ClientError:
            pass

    @property
    def ended(self):
        return self._reader.done()

    async def until(self, condition):
        await until(lambda: condition(self.latest) or self.ended)
        assert condition(self.latest)

    async def filled(self):
        await self.until(lambda now: "table" in now and (now["you"]["stamp"] or "board" in now))
        return self

    async def quiet(self):
        """Waits for two heartbeats, by when all that was due has come."""
        beats = self.heartbeats + 2
        await self.until(lambda _: self.heartbeats >= beats)

    def close(self):
        self._response.close()


class Page:
    def __init__(self, session, link):
        self.session = session
        self.address, _, self.key = link.partition("#")

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.key}"}

    async def send(self, verb, body):
        async with self.session.post(self.address + verb, data=body, headers=self.headers) as got:
            return Answer(got.status, got.headers, await got.read())

    async def ask(self, verb, **fields):
        return await self.send(verb, json.dumps(fields))

    async def get(self, verb, **fields):
        """The answer's data, which must be no refusal."""
        answer = await self.ask(verb, **fields)
        assert answer.rule is None, answer.why
        return answer.data

    async def events(self):
        """A `Stream` that has had its first events, or the `Answer` that refuses one."""
        got = await self.session.get(f"{self.address}events", headers=self.headers)
        if got.content_type == "text/event-stream":
            return await Stream(got).filled()
        return Answer(got.status, got.headers, await got.read())

    async def suggestion(self):
        """The fields with which Confirm would play the first suggested move."""
        step = await self.get("step")
        if not step["confirm"]:
            text = step["suggest"] or step["proposals"][0]["text"]
            step = await self.get("step", text=text, decision=step["decision"])
        return {"text": step["confirm"], "version": step["version"]}

    def raw(self, verb="events", body=None):
        """A request's bytes."""
        path = self.address.split("/", 3)[3]
        head = f"{'GET' if body is None else 'POST'} /{path}{verb} HTTP/1.1"
        length = "" if body is None else f"Content-Length: {len(body)}\r\n"
        key = f"Authorization: Bearer {self.key}"
        return f"{head}\r\nHost: a\r\n{key}\r\n{length}\r\n{body or ''}".encode()


def browser(**connecting):
    connector = aiohttp.TCPConnector(limit=0, **connecting)
    return aiohttp.ClientSession(
        connector=connector, timeout=aiohttp.ClientTimeout(sock_read=TIMEOUT_S)
    )


class Site:
    """Serves a `Host`'s tables, and stands in for Discord's word on who can see a channel."""

    def __init__(self, host, session):
        self.host, self.session = host, session
        self.port = free_port()
        self.url = f"http://{LOOPBACK}:{self.port}"
        self.sees = {}  # by user: False, None for no answer, or a future. Others can see.
        self.asked = []
        self._serving = AsyncExitStack()

    async def start(self):
        await self.stop()
        self.links = await Links.open(self.host.tables, self.url)
        board = serve_board(self.host.tables, self.links, self._can_see, LOOPBACK, self.port)
        await self._serving.enter_async_context(board)

    async def stop(self):
        await self._serving.aclose()

    async def _can_see(self, guild_id, channel_id, user_id):
        self.asked.append(user_id)
        answer = self.sees.get(user_id, True)
        return await answer if asyncio.isfuture(answer) else answer

    async def page(self, who):
        return Page(self.session, await self.links.url_for(await self.host.table(), who.user_id))


@asynccontextmanager
async def site_of(host):
    async with browser() as session:
        site = Site(host, session)
        await site.start()
        try:
            yield site
        finally:
            await site.stop()
