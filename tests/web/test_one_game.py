"""A page and Discord play the same game."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from tests.support.host import ANN, BOB, CAT, MANAGER
from tests.support.live_board import words
from trackside.engine.refusal import Refusal
from trackside.tables.model.pace import PACES
from trackside.web import feed
from trackside.web.refusals import refusal_lines
from trackside.wording import history

MAPS = "america", "new-york"


async def refused(host, page, verb, **fields):
    before = host.dump()
    answer = await page.ask(verb, **fields)
    await host.tables.settle()
    assert host.dump() == before
    return answer.rule


@pytest.mark.parametrize("map_id", MAPS)
async def test_a_move_on_the_page_is_stored_and_posted_as_any_other(host, site, map_id):
    async def game(on_page):
        host.seeds, host.notices = iter([1]), []
        await host.begin(ANN, BOB, CAT, map=map_id)
        for _ in range(12):
            page = await site.page(who := (await host.to_move())[0])
            move = await page.suggestion()
            if on_page:
                assert words((await page.get("confirm", **move))["lines"]).startswith("You played")
                await host.tables.settle()
            else:
                await host.do(who, "confirm", move["text"], move["version"])
        result = sorted(map(repr, host.notices)), await host.tables.log(await host.table())
        await host.do(MANAGER, "end", 1)
        return result

    notices, log = await game(on_page=True)
    assert len(notices) > len(log) == 12
    assert (notices, log) == await game(on_page=False)


@pytest.mark.parametrize("map_id", MAPS)
async def test_a_doubled_or_stale_confirm_plays_nothing(host, site, map_id):
    await host.begin(ANN, BOB, map=map_id)
    for played in range(1, 13):  # so that a seat also moves twice in a row
        page = await site.page((await host.to_move())[0])
        move = await page.suggestion()
        ahead = move | {"version": move["version"] + 1}
        assert await refused(host, page, "confirm", **ahead) == "stale"
        answers = await asyncio.gather(*(page.ask("confirm", **move) for _ in range(3)))
        assert sorted(each.rule or "" for each in answers) == ["", "stale", "stale"]
        await host.tables.settle()
        assert await refused(host, page, "confirm", **move) == "stale"
        assert len(host.moves()) == played


async def test_a_confirm_from_before_an_undoing_is_stale(host, site):
    first, _ = await host.begin(ANN, BOB)
    page = await site.page(first)
    await page.get("confirm", **(move := await page.suggestion()))
    await host.do(first, "undo")
    assert await refused(host, page, "confirm", **move) == "stale"
    await page.get("confirm", **await page.suggestion())
    assert len(host.moves()) == 1


async def test_a_plan_is_made_cancelled_and_carried_on(host, site):
    _, second = await host.begin(ANN, BOB)
    await host.play("hub E9", "hub E7")
    page = await site.page(second)

    async def plan():
        return (await page.get("step"))["plan"]

    empty = await plan()
    await page.get("plan", text="E7-E6", stamp=empty["stamp"])
    assert await refused(host, page, "plan", text="E7-E6", stamp=empty["stamp"]) == "stale"
    assert (
        await refused(host, page, "unplan", number=0, fingerprint=empty["fingerprint"]) == "stale"
    )
    made = await plan()
    assert len(made["orders"]) == 1
    await page.get("unplan", number=0, fingerprint=made["fingerprint"])
    assert await plan() == empty

    await page.get("plan", text="E7-E8", stamp=empty["stamp"])
    await host.play("E9-E8 E8-E7")
    step = await page.get("step")
    assert "Your plan has stopped" in words(step["plan"]["stopped"])
    onward = {"version": step["version"], "fingerprint": step["plan"]["onward"]}
    assert await refused(host, page, "continue", **onward | {"version": 99}) == "stale"
    await page.get("continue", **onward)
    await host.tables.settle()
    assert len(host.moves()) == 4
    assert await refused(host, page, "continue", **onward) == "stale"


@pytest.mark.parametrize("map_id", MAPS)
@pytest.mark.parametrize("text", ["", "**x**", "hub Z99", "E7-E8", "x" * 501])
async def test_a_refusal_is_the_one_that_discord_gets(host, site, map_id, text):
    await host.begin(ANN, BOB, map=map_id)
    who = (await host.to_move())[0]
    with pytest.raises(Refusal) as raised:
        await host.do(who, "confirm", text, 1)
    answer = await (await site.page(who)).ask("confirm", text=text, version=1)
    assert (answer.rule, answer.why) == (raised.value.rule, words(refusal_lines(raised.value)))


async def test_a_move_by_any_route_reaches_every_page_and_is_drawn_once(host, site, monkeypatch):
    drawn, picture = [], feed._picture
    monkeypatch.setattr(feed, "_picture", lambda t: drawn.append(t.row.version) or picture(t))
    await host.begin(ANN, BOB, computers=1, pace="live")
    streams = [await (await site.page(who)).events() for who in (ANN, BOB, CAT, CAT, MANAGER)]

    async def on_page():
        page = await site.page((await host.to_move())[0])
        await page.get("confirm", **await page.suggestion())

    async def by_plan():
        await host.do((await host.to_move())[0], "plan", "route")

    async def by_the_clock():
        await host.wait(await host.deadline() - host.clock.now() + 1)

    for route in (host.play_easy, on_page, by_the_clock, by_plan):
        stamps, played = [each.latest["you"]["stamp"] for each in streams], len(host.moves())
        await route()
        await host.tables.settle()
        assert len(host.moves()) > played
        log = (await (await site.page(CAT)).get("log"))["log"]
        for stream, stamp in zip(streams, stamps, strict=True):
            await stream.until(lambda now, log=log: now["table"]["log"] == log)
            assert stamp is None or stream.latest["you"]["stamp"] != stamp
    assert len(drawn) == len(set(drawn))
    assert drawn[-1] == (await host.table()).row.version


@pytest.mark.parametrize("map_id", MAPS)
@pytest.mark.parametrize("seed", range(3))
async def test_the_history_that_is_added_to_equals_a_replay(host, monkeypatch, map_id, seed):
    chance, known, openings, scenes = Random(seed), None, [], history.scenes
    monkeypatch.setattr(history, "scenes", lambda *a: openings.append(len(a) > 2) or scenes(*a))
    people = await host.begin(ANN, BOB, map=map_id, pace="live")
    spare, last, kept = CAT, people[0], history.Histories(host.tables)

    for number in range(70):
        seat = chance.randrange(2)
        with suppress(Refusal):
            match chance.choices(range(6), (16, 2, 1, 1, 1, 1))[0]:
                case 0:
                    last = (await host.to_move())[0]
                    await host.play_easy()
                case 1:
                    await host.do(last, "undo")
                case 2:
                    await host.do(MANAGER, "pause")
                    await host.do(people[seat], "resume_game")
                case 3:
                    await host.tables.users.note_name(replace(people[seat], name=f"n{number}"))
                case 4:
                    await host.do(people[seat], "offer_seat")
                    await host.do(spare, "take_seat", seat)
                    people[seat], spare = spare, people[seat]
                case 5:
                    await host.wait(PACES["live"].limit + 1)
                    for each in people:
                        await host.do(each, "resume_game")
        table = await host.table()
        if not table.row.waiting:
            break
        if chance.random() < 0.7:
            log = await host.tables.log(table)
            known, whole = history.history_of(table, log, known), history.history_of(table, log)
            assert known.scenes == whole.scenes != ()
            assert (await kept.of(table)).scenes == whole.scenes
    assert sum(openings) > 10


@pytest.mark.parametrize("damage", ["snapshot = '{}'", "rules_version = 999"])
async def test_a_game_that_cannot_be_loaded_says_so(host, site, damage):
    first, _ = await host.begin(ANN, BOB)
    page = await site.page(first)
    host.sql(f"UPDATE tables SET {damage}")
    for answer in (
        await page.events(),
        await page.ask("step"),
        await page.ask("confirm", version=1),
    ):
        assert answer.status == 200
        assert "load" in answer.why


async def test_a_game_that_cannot_be_replayed_goes_on_without_its_history(host, site):
    _, second = await host.begin(ANN, BOB)
    await host.play_easy()
    host.sql("UPDATE moves SET move = 'no such move'")
    page = await site.page(second)
    stream = await page.events()
    assert (stream.latest["table"]["scenes"], await page.get("log")) == (0, {"log": []})
    assert (await page.ask("scene")).rule == "no-such-move"
    await page.get("confirm", **await page.suggestion())
    await stream.until(lambda now: now["table"]["waiting"][0]["seat"] == 0)


async def test_a_lobby_has_no_board_yet(host, site):
    host.table_id = (await host.tables.open_table(ANN, host.catalog.find("america"), {})).row.id
    assert (await (await site.page(ANN)).events()).rule == "not-started"
