"""A click that no screen of this release makes is refused, and is not logged as a bug."""

import pytest

from trackside.bot.views.controls import Button, Click, Select, option

pytestmark = pytest.mark.quick

UNKNOWN = "not one that I know"


async def test_an_odd_button_is_refused(server, mover):
    actions = "maps games log replay agree decline accept withdraw standin quit nonesuch"
    for action in actions.split():
        for text in ("", "offer.x", "-99"):
            odd = await server.forge([Button("Odd", Click(action, 1, 1, text))])
            assert UNKNOWN in await server.refused(server.click(mover, odd, "Odd"))


async def test_an_odd_choice_is_refused(server, mover):
    for action in ("draft", "topic", "maps", "replay", "unplan"):
        for value in (">", ">0.x", ">x.0"):
            click = Click(action, 1, 1, "trans-america" if action == "topic" else "")
            odd = await server.forge(Select("Odd", click, [option("Odd", value)]))
            assert UNKNOWN in await server.refused(server.pick(mover, odd, "Odd", "Odd"))


async def test_a_watchers_button_outlives_a_game_that_a_restoring_has_lost(server):
    stop = await server.forge([Button("Stop watching", Click("unwatch", 7))])
    assert "no game" in await server.refused(server.click(server.cat, stop, "Stop watching"))
