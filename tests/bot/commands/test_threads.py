"""Opening a thread or a forum's post without an interaction."""

import pytest

from trackside.bot.gateway.permissions import why_no_threads
from trackside.bot.gateway.threads import open_thread_in


@pytest.mark.parametrize("kind", ["create_text_channel", "create_forum_channel"])
async def test_a_thread_is_found_again_after_a_restart_unless_it_is_older(server, kind):
    parent = getattr(server.guild, kind)("games")
    await server.env.settle()
    assert not why_no_threads(server.bot.get_channel(parent.id))
    first = await open_thread_in(server.bot.get_channel(parent.id), "Table 1", parent.id)
    await server.restart()
    channel = server.bot.get_channel(parent.id)

    assert (await open_thread_in(channel, "Table 1", parent.id, look_first=True)).id == first.id
    await open_thread_in(channel, "Table 2", parent.id, look_first=True)
    await open_thread_in(channel, "Table 1", first.id, look_first=True)
    assert [each.name for each in parent.threads] == ["Table 1", "Table 2", "Table 1"]
