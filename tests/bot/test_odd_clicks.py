"""A click that no screen of this release makes is refused, and is not logged as a bug."""

import pytest

from trackside.bot.chat.controls import Button, Click, Select, option, view_of

UNKNOWN = "not one that I know"


async def post(server, row):
    await server.bot.get_partial_messageable(server.channel.id).send(view=view_of([row]))
    await server.env.settle()
    return server.last_post


@pytest.fixture
async def mover(server):
    await server.begin(server.ann, server.bob, map="america")
    return server.to_move()[0]


async def test_an_odd_button_is_refused(server, mover):
    actions = "maps games log replay agree decline accept withdraw standin quit nonesuch"
    for action in actions.split():
        for text in ("", "offer.x", "-99"):
            odd = await post(server, [Button("Odd", Click(action, 1, 1, text))])
            assert UNKNOWN in await server.refused(server.click(mover, odd, "Odd"))


async def test_an_odd_choice_is_refused(server, mover):
    for action in ("draft", "topic", "maps", "replay", "unplan"):
        for value in (">", ">0.x", ">x.0"):
            click = Click(action, 1, 1, "trans-america" if action == "topic" else "")
            odd = await post(server, Select("Odd", click, [option("Odd", value)]))
            assert UNKNOWN in await server.refused(server.pick(mover, odd, "Odd", "Odd"))


async def test_a_watchers_button_outlives_a_game_that_a_restoring_has_lost(server):
    stop = await post(server, [Button("Stop watching", Click("unwatch", 7))])
    assert "no game" in await server.refused(server.click(server.cat, stop, "Stop watching"))
