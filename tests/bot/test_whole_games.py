"""Whole games of Trans America, through real commands and clicks."""

from collections import deque

import pytest

from tests.support.server import labels
from trackside.engine.record import replay


async def check_ending(server):
    """The last post names the record's winners, and the log holds the record's moves."""
    match, record = server.catalog.read_record(await server.record())
    (state,) = deque(replay(match.rules, record), maxlen=1)
    winners = match.rules.result(state).winners
    trophy = next(line for line in server.last_post.content.splitlines() if "🏆" in line)

    assert winners
    assert [n for n, name in enumerate(record.names) if name in trophy] == list(winners)
    assert labels(server.last_post) == ["Rematch", "Review", "Replay", "Log"]
    assert [
        move for (move,) in server.sql("SELECT move FROM moves ORDER BY version")
    ] == record.moves
    assert server.sql("SELECT status FROM tables") == [("finished",)]
    assert server.sql("SELECT * FROM outbox") == []
    return record


@pytest.mark.real_pictures
async def test_a_game_by_commands(server):
    await server.begin(server.ann, server.bob, computers=1, map="america", points=7)
    while server.to_move():
        posts = len(server.posts)
        await server.play_suggested()
        assert len(server.posts) > posts

    record = await check_ending(server)
    assert len(record.deals) > 1
    for person in (server.ann, server.bob):
        hands = [deal[record.names.index(person.name)] for deal in record.deals]
        for hand, dm in zip(hands, server.dms(person), strict=True):
            assert all(city in dm.content for city in hand)
            assert (await dm.attachments[0].read()).startswith(b"\x89PNG")
    reveals = [post for post in server.posts if "is over" in post.content]
    for deal, post in zip(record.deals, reveals, strict=True):
        assert all(city in post.content for hand in deal for city in hand)
        assert "lacked" in post.attachments[0].description
    assert [post.id for post in server.boards()] == [post.id for post in reveals]


async def play_by_buttons(server, board):
    who = server.to_move()[0]
    draft = await server.click(who, board, "Play")
    if colouring := [label for label in labels(draft) if "olour" in label and label[0].isalpha()]:
        draft = await server.click(who, draft, colouring[0])
    assert "Preview of" in draft.attachments[0].description
    assert "You played" in (await server.click(who, draft, "Confirm")).content


@pytest.mark.real_pictures
@pytest.mark.quick
async def test_a_game_by_buttons_alone_with_a_restart(server):
    await server.slash(server.ann, "new", map="europe", points=2, vexation=True)
    lobby = server.last_post
    await server.click(server.bob, lobby, "Join")
    await server.click(server.ann, lobby, "Add easy computer")
    await server.click(server.ann, lobby, "Start")
    oldest_board = await server.copy_of(server.last_post)
    for _ in range(5):
        await play_by_buttons(server, server.boards()[-1])

    who = server.to_move()[0]
    draft = await server.click(who, server.last_post, "Play")
    draft = await server.click(who, draft, labels(draft)[1])
    await server.restart()
    assert "You played" in (await server.click(who, draft, "Confirm")).content
    await play_by_buttons(server, oldest_board)

    while server.to_move():
        await play_by_buttons(server, server.last_post)
    record = await check_ending(server)
    assert any("=" in move for move in record.moves)


async def test_a_game_with_closed_dms(server):
    dm = server.ann.user.dm_channel
    server.env.inject_error(
        "POST", f"/channels/{dm.id}/messages", status=403, code=50007, times=None
    )
    await server.begin(server.ann, computers=2, points=10)

    notice = next(post for post in server.posts if "takes no DMs" in post.content)
    assert "My hand" in labels(notice)
    hand = await server.click(server.ann, notice, "My hand")
    while server.to_move():
        await server.play_suggested()

    record = await check_ending(server)
    assert len(record.deals) > 1
    assert all(city in hand.content for city in record.deals[0][record.names.index("ann")])
    assert server.dms(server.ann) == []
    assert sum("takes no DMs" in post.content for post in server.posts) == 1
