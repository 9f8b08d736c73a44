"""Slow work stays out of the quick lane, where it would hold up other tables' moves."""

import pytest

from trackside.bot.commands import turns
from trackside.support import executor
from trackside.support.executor import Lane
from trackside.tables.model import history

pytestmark = pytest.mark.quick


def lanes_of(monkeypatch, owner, name):
    lanes, real = [], getattr(owner, name)

    def noting(*args, **kwargs):
        lanes.append(executor._lane.get())
        return real(*args, **kwargs)

    monkeypatch.setattr(owner, name, noting)
    return lanes


async def test_a_whole_game_is_played_again_in_the_lane_of_whoever_asks(server, mover, monkeypatch):
    await server.slash(mover, "settings", turn_dms=True)
    await server.play("hub E9")
    await server.slash(mover, "plan", move="E9-E8")
    await server.play("hub I6")
    lanes = lanes_of(monkeypatch, history, "since_last_turn")

    await server.play("I6-I7")
    await server.click(mover, server.last_post, "Play")

    assert lanes == [Lane.BACKGROUND, Lane.USUAL]


async def test_a_receipt_is_quick_unless_it_may_draw_a_plan(server, monkeypatch):
    await server.begin(server.ann, server.bob, map="new-york")
    while (await server.table()).public_view().phase != "auction":
        await server.play_easy()
    lanes = lanes_of(monkeypatch, turns, "after_move")
    (first,) = server.to_move()
    await server.slash(server.bob if first is server.ann else server.ann, "plan", move="take money")

    for _ in range(2):
        await server.confirm_first(server.to_move()[0])

    assert lanes == [Lane.QUICK, Lane.USUAL]
