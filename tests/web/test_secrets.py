"""All that a page receives is the same, byte for byte, whatever is hidden from it."""

import json
from contextlib import suppress
from dataclasses import replace

import pytest

from tests.support.host import ANN, BOB, CAT, MANAGER
from tests.support.waiting import until
from trackside.engine.draft import Draft
from trackside.engine.game import play_text
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.model.state import Phase
from trackside.tables.changes import plans
from trackside.tables.model.codec import encode
from trackside.web import feed, views

pytestmark = pytest.mark.real_pictures

STAGES = {
    "hubs": ("america", lambda view: view.moves),
    "track": ("america", lambda view: len(view.moves) > 5),
    "second round": ("america", lambda view: view.round and view.moves),
    **{
        phase.value: ("new-york", lambda view, phase=phase: view.phase is phase)
        for phase in Phase
        if phase is not Phase.OVER
    },
}


async def everything(site, who):
    """From a server that has just started, and so remembers nothing."""
    await site.start()
    page = await site.page(who)
    stream = await page.events()
    scenes = stream.latest["table"]["scenes"]
    assert scenes
    answers = [await page.ask("scene", number=n) for n in range(scenes + 1)]
    answers += [await page.ask("log"), first := await page.ask("step")]
    if not first.rule:
        step = first.data
        choices = [*step["proposals"], *step["keys"], *step["targets"]][:3]
        for text in (step["suggest"] or "", "nonsense", *(each["text"] for each in choices)):
            answers.append(await page.ask("step", text=text, decision=step["decision"]))
        answers.append(await page.ask("step", tap=[500, 400], decision=step["decision"]))
    answers += [await page.ask(verb, text="x", number=0) for verb in ("confirm", "plan", "unplan")]
    answers.append(await page.ask("continue"))
    return [*stream.blocks, *((each.status, each.body) for each in answers)]


def other_cities(table, _, seats):
    state, hands = table.state, list(table.state.hands)
    for seat, source in zip(seats, [*seats[1:], seats[0]], strict=True):
        hands[seat] = state.hands[source]
    return replace(state, deals=(*state.deals[:-1], tuple(hands)), seed=state.seed + 1)


def other_cards(table, log, seats):
    """Other hands and decks, and other shuffles too, as the scenes are made from those."""
    state, rules = table.state, table.match.rules

    def seen_with(shuffles):
        at = rules.start_recorded({"shuffles": shuffles})
        return [at.position] + [
            (at := play_text(rules, at, move.seat, move.move).state).position for move in log
        ]

    shuffles = rules.chance(state)["shuffles"]
    seen = seen_with(shuffles)
    for name, order in shuffles.items():
        tried = shuffles | {name: [*order[:-2], *order[:-3:-1]]}
        with suppress(Refusal):
            shuffles = tried if seen_with(tried) == seen else shuffles
    shuffles = {name: tuple(order) for name, order in shuffles.items()}
    assert shuffles != state.chance.shuffles

    hands, decks = list(state.hands), [deck[::-1] for deck in state.decks]
    pool = [card for seat in seats for card in (*hands[seat], *decks[seat])]
    pool += state.auction_deck
    for seat in seats:
        hands[seat] = tuple(sorted(pool.pop() for _ in hands[seat]))
        decks[seat] = tuple(pool.pop() for _ in decks[seat])
    assert tuple(hands) != state.hands or not state.auction_deck  # no hand is secret till then
    return replace(
        state,
        hands=tuple(hands),
        decks=tuple(decks),
        chance=replace(state.chance, seed=state.chance.seed + 1, shuffles=shuffles),
        books=tuple((*book[:1], *book[:0:-1]) for book in state.books),
        auction_deck=tuple(pool),
        refills=state.refills[::-1],
    )


async def change_secrets(host, seats):
    table = await host.table()
    change = other_cities if table.map.info.id == "america" else other_cards
    state = change(table, await host.tables.log(table), seats)
    host.sql("UPDATE tables SET snapshot = ?", encode(type(state), state))
    assert (await host.table()).state == state != table.state


async def make_plan(host, who):
    """Whether there was an order to give."""
    table = await host.table()
    view = table.private_view(table.find_seat(who.user_id))
    for choice in plans.planner_of(table).suggest(view, ()):
        with suppress(Refusal):
            return bool(await host.do(who, "plan", choice.text))
    return False


@pytest.mark.parametrize("stage", STAGES)
async def test_a_spectator_and_a_rival_get_the_same_whatever_is_hidden(host, site, stage):
    map_id, reached = STAGES[stage]
    people = await host.begin(ANN, BOB, CAT, map=map_id, pace="live")
    while not reached((await host.table()).public_view()):
        await host.play_easy()
    while len(await host.to_move()) > 1:
        await host.play_easy()
    (mover,) = await host.to_move()
    waiter, planner = (each for each in people if each != mover)

    for who in (mover, waiter, MANAGER):
        before = await everything(site, who)
        await change_secrets(host, [n for n, each in enumerate(people) if each != who])
        plan = json.dumps({"round": 0, "orders": [f"{stage} {who.name}"], "stopped": who.name})
        host.sql("UPDATE seats SET plan = ? WHERE user_id = ?", plan, planner.user_id)
        assert plans.orders_of(await host.table(), people.index(planner))
        assert await everything(site, who) == before


@pytest.mark.parametrize("map_id", ["america", "new-york"])
@pytest.mark.parametrize("leak", ["table", "scene", "picture", "plan"])
async def test_a_leak_would_be_noticed(host, site, monkeypatch, map_id, leak):
    people = await host.begin(ANN, BOB, CAT, map=map_id)
    _, reached = STAGES["hubs" if map_id == "america" else "auction"]
    while not reached((await host.table()).public_view()):
        await host.play_easy()
    position, scene_json = views._position, views.scene_json

    def picture(table):
        view, presenter = table.private_view(1), table.match.presenter
        cards = views.rows_json(presenter.own_cards(view, Draft("")), presenter)
        return feed.event("board", [presenter.private_board(view, Draft("")).png.hex(), cards])

    def replayed(history, number):
        return scene_json(history, number) | {"": history.table.state.hands}

    target, leaking = {
        "table": ("views._position", lambda t, *rest: position(t, *rest) | {"": t.state.hands}),
        "scene": ("api.scene_json", replayed),
        "picture": ("feed._picture", picture),
        "plan": ("feed.stamp_of", lambda table, _: 1 + len(plans.orders_of(table, 2))),
    }[leak]
    monkeypatch.setattr(f"trackside.web.{target}", leaking)
    who = people[0] if leak == "plan" else MANAGER
    if leak == "plan":
        while people[2] in await host.to_move() or not await make_plan(host, people[2]):
            await host.play_easy()
    before = await everything(site, who)
    await (host.do(people[2], "cancel_plan") if leak == "plan" else change_secrets(host, [0, 1, 2]))
    assert await everything(site, who) != before


async def test_a_rivals_planning_sends_nothing(host, site):
    first, second, third = await host.begin(ANN, BOB, CAT, pace="live")
    streams = [await (await site.page(who)).events() for who in (first, second, MANAGER, third)]
    *others, own = streams
    before = [[*each.blocks] for each in others]
    for deed in (("plan", "hub omaha"), ("cancel_plan",)):
        await host.wait(1.5)
        count = len(own.blocks)
        await host.do(third, *deed)
        await until(lambda count=count: len(own.blocks) > count)
        for each in others:
            await each.quiet()
    assert [each.blocks for each in others] == before
