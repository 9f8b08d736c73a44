"""No command can be repeated to ping somebody again and again."""

import pytest

from tests.support.clock import HOUR, MINUTE


async def pause_and_resume(server, host):
    await server.slash(host, "pause")
    await server.slash(host, "resume")


async def undo_and_move(server, host):
    await server.slash(host, "undo")
    await server.slash(host, "play", move="hub E9")


async def ask_and_take_it_back(server, host):
    await server.ask_to_end(host)
    await server.click(host, server.last_post, "Decline")
    await undo_and_move(server, host)


@pytest.fixture
async def victim(server):
    """The second player, whose turn it is after the host's first move."""
    await server.begin(server.ann, server.bob)
    if server.to_move() == [server.bob]:
        await server.play("hub I6")
        await server.play("hub E9")
    else:
        await server.play("hub E9")
    await server.slash(server.bob, "settings", turn_dms=True)
    return server.bob


@pytest.mark.parametrize("pester", [pause_and_resume, undo_and_move, ask_and_take_it_back])
async def test_the_pings_and_dms_stop(server, victim, pester):
    first = server.pings_of(victim)
    for _ in range(2):
        await pester(server, server.ann)
    pings, dms = server.pings_of(victim), len(server.dms(victim))
    assert first < pings <= first + 3
    for _ in range(4):
        await pester(server, server.ann)
    assert (server.pings_of(victim), len(server.dms(victim))) == (pings, dms)
    assert server.to_move() == [victim]


async def test_a_ping_that_was_held_back_comes_once_and_later(server, victim):
    await server.slash(victim, "settings", turn_dms=False)
    for _ in range(3):
        await undo_and_move(server, server.ann)
    pings = server.pings_of(victim)
    await server.restart()
    await server.wait(HOUR)
    assert "Your turn" in server.last_post.content
    await server.wait(10 * HOUR)
    assert server.pings_of(victim) == pings + 1


async def test_the_next_turn_is_pinged_as_usual(server, victim):
    for _ in range(3):
        await pause_and_resume(server, server.ann)
    await server.play_suggested()
    pings = server.pings_of(victim)
    await server.play_suggested()
    assert server.pings_of(victim) == pings + 1


async def test_moving_does_not_renew_the_pings_of_an_offer(server, victim):
    for _ in range(5):
        await server.slash(server.ann, "replace", user=server.cat)
        await server.click(server.ann, server.last_post, "Withdraw")
        await undo_and_move(server, server.ann)
    assert server.pings_of(server.cat) == 3


async def test_nobody_runs_out_of_time_while_their_ping_is_held_back(server):
    await server.begin(server.ann, server.bob, pace="live")
    (late,) = server.to_move()
    for _ in range(2):
        await pause_and_resume(server, server.ann)
    await server.wait(9 * MINUTE)
    pings = server.pings_of(late)
    await server.wait(10 * MINUTE)
    assert server.pings_of(late) > pings
    assert not server.moves()
    await server.wait(MINUTE)
    assert len(server.moves()) == 1
