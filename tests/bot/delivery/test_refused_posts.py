"""What Discord refuses to show: a new lobby, or a picture."""

import discord
import pytest

from tests.support.server import labels

pytestmark = pytest.mark.quick

UPLOADS = [
    (403, 400001, "limited uploads"),
    (413, 40005, "too large"),
    (400, 20009, "content filter"),
    (400, 50035, "code 50035"),
]


@pytest.mark.parametrize(("status", "code"), [(403, 50001), (403, 50013), (400, 200000)])
async def test_a_lobby_that_cannot_be_posted_is_not_opened(server, status, code):
    server.fail_posts(status=status, code=code, times=1)
    answer = (await server.slash(server.ann, "new")).content
    assert "no lobby was opened" in answer
    assert "trying again" not in answer
    assert server.sql("SELECT count(*) FROM tables") == [(0,)]
    assert "The lobby is open" in (await server.slash(server.ann, "new")).content
    assert "Join" in labels(server.last_post)


async def test_in_a_private_thread_the_remedy_is_to_mention_the_bot(server):
    channel = server.bot.get_channel(server.channel.id)
    thread = await channel.create_thread(name="ours", type=discord.ChannelType.private_thread)
    await thread.add_user(discord.Object(server.ann.id))
    await server.env.settle()
    server.channel = server.channel.threads[-1]
    server.fail_posts(status=403, code=50001, times=None)
    assert "Mention me here" in (await server.slash(server.ann, "new")).content


@pytest.mark.parametrize("thread", [False, True])
async def test_a_server_that_added_only_the_commands_gets_the_link(server, monkeypatch, thread):
    monkeypatch.setattr(server.bot, "get_guild", lambda _: None)
    refusal = await server.refused(server.slash(server.ann, "new", thread=thread))
    assert "added my commands, but not me" in refusal
    assert "scope=bot" in refusal


async def test_a_rematch_that_cannot_be_posted_leaves_the_last_game_in_place(server, mover):
    await server.end(server.ann)
    server.fail_posts(status=403, code=50001, times=None)
    assert "no lobby" in (await server.click(server.ann, server.last_post, "Rematch")).content
    assert "ended early" in (await server.slash(server.ann, "board")).content


@pytest.mark.parametrize(("status", "code", "why"), UPLOADS)
async def test_a_board_whose_picture_is_refused_goes_with_its_ping(
    server, mover, status, code, why
):
    _, second = await server.order()
    server.fail_posts(status=status, code=code, times=1)
    await server.play("hub E9")
    post = server.last_post
    assert why in post.content
    assert not post.attachments
    assert "Play" in labels(post)
    assert server.attempts()[-1]["allowed_mentions"]["users"] == [second.id]


@pytest.mark.parametrize(("status", "code", "why"), UPLOADS)
async def test_a_draft_whose_picture_is_refused_still_works(server, mover, status, code, why):
    server.env.inject_error("PATCH", "/webhooks/*", status=status, code=code, times=1)
    draft = await server.click(mover, server.last_post, "Play")
    assert why in draft.content
    assert not draft.attachments
    assert draft.components


async def test_an_answer_whose_text_is_refused_too_does_not_think_for_ever(server, mover):
    server.env.inject_error("PATCH", "/webhooks/*", status=400, code=200000, times=2)
    assert "Discord refused my answer" in (await server.slash(mover, "board")).content


async def test_nobody_is_invited_to_a_rematch_whose_lobby_was_refused(server, mover):
    await server.end(server.ann)
    last = server.last_post
    server.fail_posts(status=400, code=200000, times=1)
    assert "no lobby" in (await server.click(server.ann, last, "Rematch")).content
    assert server.last_post.id == last.id


@pytest.mark.parametrize("refusals", [1, 2])
async def test_the_last_post_keeps_its_record_if_it_can_and_says_which(server, mover, refusals):
    server.fail_posts(status=403, code=400001, times=refusals)
    await server.end(server.manager())
    post, kept = server.last_post, refusals == 1
    assert len(post.attachments) == ("record is attached" in post.content) == kept
    assert post.content.count("could not upload") == refusals
