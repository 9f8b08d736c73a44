"""Practice games, in the bot's DM."""

import pytest

from tests.support.server import labels
from trackside.bot.commands.practice import practice_button
from trackside.tables.model.table import Caller


async def table_of(server, who):
    return await server.tables.venues.find(Caller(0, who.user.dm_channel.id, who.id, ""))


def close_dms(server, who, **fault):
    server.fail_posts(who.user.dm_channel, status=403, code=50007, **fault)


@pytest.mark.parametrize(("map_id", "computers"), [("america", 1), ("north-america", 4)])
async def test_the_button_starts_a_game_against_easy_in_the_dm(server, map_id, computers):
    offer = await server.forge([practice_button(map_id, "Practise")])
    answer = await server.click(server.ann, offer, "Practise")

    assert f"/@me/{server.ann.user.dm_channel.id}" in answer.content
    seats = (await table_of(server, server.ann)).row.seats
    assert [seat.level for seat in seats if not seat.user_id] == ["easy"] * computers
    assert "Play" in labels(server.dms(server.ann)[-1])
    assert server.posts == [offer]
    assert "practice game going" in await server.refused(
        server.click(server.ann, offer, "Practise")
    )


async def test_the_button_works_in_the_dm(server):
    offer = await server.forge([practice_button("america", "Practise")])
    copy = await server.copy_of(offer, server.ann.user.dm_channel)
    assert (await server.click(server.ann, copy, "Practise")).content.endswith("has begun.")


async def test_closed_dms_leave_nothing_behind(server):
    offer = await server.forge([practice_button("america", "Practise")])
    close_dms(server, server.ann)
    answer = await server.click(server.ann, offer, "Practise")

    assert "cannot send you DMs" in answer.content
    assert "`/new`" in answer.content
    for rows in ("tables", "seats", "outbox", "dm_channels"):
        assert not server.sql(f"SELECT * FROM {rows}")
    assert not server.bot.outbox.is_parked(server.ann.user.dm_channel.id)
    assert "has begun" in (await server.click(server.ann, offer, "Practise")).content
