"""The requests that a page makes. Each carries its link's key, and only calls the tables."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated

from aiohttp import web
from pydantic import BaseModel, Field, ValidationError

from trackside.engine.refusal import Refusal
from trackside.tables.model.receipts import Played
from trackside.tables.model.table import Caller, Table
from trackside.tables.service import Tables
from trackside.web import limits
from trackside.web.access import Access, seat_of
from trackside.web.feed import Feeds
from trackside.web.job_queue import JobQueue
from trackside.web.links import Grant
from trackside.web.steps import StepAsked, caller_at, step_json
from trackside.web.stream import Streams
from trackside.web.text import lines
from trackside.web.views import Json, log_json, scene_json

_Number = Annotated[int, Field(ge=0, le=2**32)]
_Pixel = Annotated[float, Field(ge=-1e5, le=1e5)]


class Body(BaseModel):
    """The fields of any request. Each reads only its own."""

    text: str = ""  # a draft, or orders
    version: _Number = 0  # the table's, when the step was made
    decision: _Number = 0
    stamp: _Number = 0  # of a plan, as is its fingerprint
    fingerprint: str = ""
    number: _Number | None = None  # of a scene, or of an order
    tap: tuple[_Pixel, _Pixel] | None = None


class Api:
    def __init__(self, tables: Tables, access: Access) -> None:
        self._tables = tables
        self._access = access
        self._feeds = Feeds(tables)
        self._streams = Streams(self._feeds, access, tables.clock)
        self._jobs = JobQueue(limits.MAX_WAITING_JOBS)
        self._verbs: dict[str, Callable[[Grant, Table, Body], Awaitable[Json]]] = {
            "scene": self._scene,
            "log": self._log,
            "step": self._step,
            "confirm": self._confirm,
            "plan": self._plan,
            "continue": self._continue,
            "unplan": self._unplan,
        }

    @property
    def verbs(self) -> list[str]:
        return [*self._verbs]

    async def close(self) -> None:
        await self._feeds.close()
        await self._access.close()
        self._jobs.close()

    async def events(self, request: web.Request) -> web.StreamResponse:
        grant, _ = await self._admit(request)
        return await self._streams.serve(request, grant)

    async def answer(self, request: web.Request) -> Json:
        async with asyncio.timeout(limits.IO_TIMEOUT_S):
            sent = await request.read()
        grant, table = await self._admit(request)
        try:
            body = Body.model_validate_json(sent)
        except ValidationError:
            why = "That is no request of the live board."
            raise Refusal("bad-request", why, "Reload the page.") from None
        return await self._verbs[request.match_info["verb"]](grant, table, body)

    async def _admit(self, request: web.Request) -> tuple[Grant, Table]:
        key = request.headers.get("Authorization", "").removeprefix("Bearer").strip()
        return await self._access.admit(key, int(request.match_info["table"]))

    async def _scene(self, grant: Grant, table: Table, body: Body) -> Json:
        history = await self._feeds.histories.of(table)
        return await self._jobs.run(partial(scene_json, history, body.number or 0))

    async def _log(self, grant: Grant, table: Table, body: Body) -> Json:
        history = await self._feeds.histories.of(table)
        return {
            "log": await self._jobs.run(lambda: history.derived("log", partial(log_json, history)))
        }

    async def _step(self, grant: Grant, table: Table, body: Body) -> Json:
        asked = StepAsked(body.text, body.decision, body.tap)
        return await self._jobs.run(partial(step_json, table, seat_of(grant, table), asked))

    async def _confirm(self, grant: Grant, table: Table, body: Body) -> Json:
        _check_version(table, body)
        done = await self._tables.confirm(*_asking(grant, table), body.text, body.version)
        told, presenter = done.told, done.table.match.presenter
        assert isinstance(told, Played)
        move = await asyncio.to_thread(presenter.describe, told.view, told.move)
        return {"lines": lines(f"You played {move}.")}

    async def _plan(self, grant: Grant, table: Table, body: Body) -> Json:
        await self._tables.plan(*_asking(grant, table), body.text, body.stamp)
        return {"lines": lines("That is in your plan. Nobody else sees it.")}

    async def _continue(self, grant: Grant, table: Table, body: Body) -> Json:
        _check_version(table, body)
        await self._tables.continue_plan(*_asking(grant, table), body.version, body.fingerprint)
        return {"lines": lines("Your plan goes on.")}

    async def _unplan(self, grant: Grant, table: Table, body: Body) -> Json:
        await self._tables.cancel_plan(*_asking(grant, table), body.number, body.fingerprint)
        return {"lines": lines("That is out of your plan.")}


def _check_version(table: Table, body: Body) -> None:
    """Refuses a version that is yet to come, as after a restoring: it would never go stale."""
    if body.version > table.row.version:
        why = "This page is ahead of the game, so nothing was played."
        raise Refusal("stale", why, "Reload the page.")


def _asking(grant: Grant, table: Table) -> tuple[int, Caller]:
    return table.row.id, caller_at(table, seat_of(grant, table))
