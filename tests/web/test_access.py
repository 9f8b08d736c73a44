"""Who may do what with which link, on every route and on a stream that is open already."""

import asyncio
import re
from dataclasses import replace
from functools import partial

import pytest

from tests.support.host import ANN, BOB, CAT, MANAGER
from tests.support.waiting import until
from trackside.tables.changes import plans, relocate
from trackside.web import access, server
from trackside.web.api import Api
from trackside.web.links import LINK_LIFETIME_S

ROUTES = "events", "scene", "log", "step", "confirm", "plan", "continue", "unplan"
OPEN_TO_ALL = {"/", "/tables/{table}/"}


def nothing(rule):
    return (rule,) * len(ROUTES)


def public_and(*own):
    return None, None, None, *own


WATCHING = public_and(*["only-watching"] * 5)
# For each route the rule that refuses, or for `step` the mode. Then what an open stream does.
# The seat's plan has stopped, so that `continue` has something to do.
CASES = {
    "to move": (public_and("move", None, None, None, None), "keeps"),
    "out of turn": (public_and("plan", "stale", None, "stale", None), "keeps"),
    "spectator": (WATCHING, "keeps"),
    "missing": (nothing("no-key"), None),
    "altered": (nothing("bad-key"), None),
    "other table's": (nothing("bad-key"), None),
    "expired": (nothing("expired-key"), "ends"),
    "renewed": (nothing("revoked-key"), "ends"),
    "forgotten": (nothing("revoked-key"), "ends"),
    "seat changed hands": (WATCHING, "degrades"),
    "seat taken back": (WATCHING, "degrades"),
    "resigned": (WATCHING, "degrades"),
    "cannot see": (nothing("cannot-see"), "ends"),
    "channel deleted": (nothing("cannot-see"), "ends"),
    "no answer for a while": (public_and("move", None, None, None, None), "keeps"),
    "no answer for an hour": (nothing("no-connection"), "ends"),
    "paused": (public_and("look", "paused", None, None, None), "keeps"),
    "over": (public_and("look", *["game-over"] * 4), "keeps"),
    "away": (public_and("look", *["away"] * 4), "keeps"),
}
STATUSES = {
    **dict.fromkeys(("no-key", "bad-key", "expired-key", "revoked-key"), 401),
    **dict.fromkeys(("only-watching", "cannot-see"), 403),
    "no-connection": 503,
}


async def bring_about(case, site, page, who, rival):
    host = site.host
    match case:
        case "missing":
            page.key = ""
        case "altered":
            page.key = page.key.replace(".1.", ".0.", 1)
        case "other table's":
            own = host.table_id
            elsewhere = replace(who, channel_id=11)
            await host.begin(elsewhere, replace(rival, channel_id=11))
            page.key, host.table_id = (await site.page(who)).key, own
        case "expired":
            host.clock.time += LINK_LIFETIME_S
        case "renewed":
            await host.tables.links.revoke(host.table_id, who.user_id)
            await site.page(who)
        case "forgotten":
            await host.tables.users.forget(who)
        case "seat changed hands" | "seat taken back":
            for giver, taker in [(who, CAT), (CAT, who)][: 1 + ("back" in case)]:
                await host.do(giver, "offer_seat")
                await host.do(taker, "take_seat", 1)
        case "resigned":
            await host.do(who, "resign")
        case "cannot see" | "no answer for a while" | "no answer for an hour":
            site.sees[who.user_id] = False if case == "cannot see" else None
            host.clock.time += access.TRUSTED_S if "hour" in case else access.RECHECK_S
        case "channel deleted":
            gone = partial(relocate.note_channel_deleted, channel_id=who.channel_id)
            await host.tables._transactions.change_stored(host.table_id, gone)
        case "paused":
            await host.do(MANAGER, "pause")
        case "over":
            await host.do(MANAGER, "end", 1)
        case "away":
            host.sql("UPDATE seats SET level = 'easy', missed = 3 WHERE user_id = ?", who.user_id)
    await host.tables.settle()


async def test_every_route_is_in_the_table(host, site):
    api = Api(host.tables, None)
    paths = {each.canonical for each in server._application(api).router.resources()}
    paths = {path for path in paths if not re.fullmatch(r"/(static|fonts)/[\w.-]+", path)}
    assert paths == {*OPEN_TO_ALL, "/tables/{table}/events", "/tables/{table}/{verb}"}
    assert {"events", *api.verbs} == {*ROUTES}


async def begin_with_a_stopped_plan(host):
    first, second = await host.begin(ANN, BOB)
    await host.play("hub E9", "hub E7")
    await host.do(second, "plan", "E7-E8")
    await host.play("E9-E8 E8-E7")
    return first, second


@pytest.mark.parametrize("case", CASES)
async def test_who_may_do_what(host, site, case):
    expected, fate = CASES[case]
    found = []
    for route in ROUTES:
        if not found or (found[-1] is None and ROUTES.index(route) > 4):  # the last one acted
            if found:
                host.sql("UPDATE tables SET status = 'ended'")
                site.sees.clear()
                await site.start()
            first, second = await begin_with_a_stopped_plan(host)
            mover = await site.page(second)
            step, move = await mover.get("step"), await mover.suggestion()
            page = await site.page({"out of turn": first, "spectator": CAT}.get(case, second))
            stream = await page.events()
            seat = stream.latest["you"]["seat"]
            await bring_about(case, site, page, second, first)
            await check_fate(stream, fate, seat)

        fields = {
            "confirm": move,
            "plan": {"text": "route", "stamp": await stamp_for(host, case)},
            "continue": {"version": step["version"], "fingerprint": step["plan"]["onward"]},
        }.get(route, {})
        before = host.dump()
        answer = await (page.events() if route == "events" else page.ask(route, **fields))
        await host.tables.settle()
        assert answer.status == STATUSES.get(answer.rule, 200)
        found.append(answer.rule or (answer.data["mode"] if route == "step" else None))
        if answer.rule or route in ROUTES[:4]:
            assert host.dump() == before
        elif route != "unplan":
            assert host.dump() != before
    assert tuple(found) == expected


async def stamp_for(host, case):
    table, seat = await host.table(), 0 if case == "out of turn" else 1
    return plans.stamp(table, seat, plans.offer_for(table, seat))


async def check_fate(stream, fate, seat):
    if fate == "ends":
        await until(lambda: stream.ended)
    elif fate == "degrades":
        await stream.until(lambda now: "board" in now)
        assert stream.latest["you"] == {"seat": None, "stamp": None}
    elif fate == "keeps":
        await stream.quiet()
        assert stream.latest["you"]["seat"] == seat
    stream.close()


async def test_discord_is_asked_once_for_a_persons_pages_and_again_after_five_minutes(host, site):
    await host.begin(ANN, BOB)
    page = await site.page(CAT)
    stream, *_ = await asyncio.gather(*(page.events() for _ in range(4)))
    host.clock.time += access.RECHECK_S - 1
    await stream.quiet()
    assert site.asked == [CAT.user_id]
    site.sees[CAT.user_id] = False
    host.clock.time += 1
    assert (await page.ask("log")).rule == "cannot-see"
    del site.sees[CAT.user_id]
    host.clock.time += access.RECHECK_S
    assert (await page.ask("log")).rule is None
    assert len(site.asked) == 3


async def test_a_silent_discord_holds_up_no_move_and_admits_no_stranger(host, site, monkeypatch):
    first, _ = await host.begin(ANN, BOB)
    page = await site.page(first)
    stream = await page.events()
    monkeypatch.setattr(access, "_TIMEOUT_S", 0.01)
    site.sees = dict.fromkeys((first.user_id, CAT.user_id), asyncio.Future())
    host.clock.time += access.RECHECK_S
    await until(lambda: len(site.asked) == 2)
    await page.get("confirm", **await page.suggestion())
    await stream.until(lambda now: now["table"]["scenes"] == 2)
    assert (await (await site.page(CAT)).events()).rule == "no-connection"
    assert site.asked.count(first.user_id) == 2
