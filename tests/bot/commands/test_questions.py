"""A question's buttons last as long as the question."""

import pytest

from tests.support.clock import MINUTE
from tests.support.server import labels


def showing(server, label):
    return sum(label in labels(post) for post in server.posts)


@pytest.mark.parametrize("command", ["undo", "pause"])
@pytest.mark.parametrize("lapse", ["move", "resign", "end"])
async def test_a_question_that_lapses_loses_its_buttons(server, command, lapse):
    await server.begin(server.ann, server.bob, server.cat)
    await server.play("hub E9", "hub I6", "hub A2")
    while server.to_move() != [server.bob]:
        await server.play_easy()
    await server.slash(server.bob, command)
    assert showing(server, "Agree") == 1
    await server.restart()
    if lapse == "move":
        await server.play_suggested()
    elif lapse == "resign":
        await server.resign(server.cat)
    else:
        await server.end(server.manager())
    assert showing(server, "Agree") == 0
    assert not any("Do you agree?" in post.content for post in server.posts)
    assert sum("is no longer open" in post.content for post in server.posts) == 1


async def test_only_the_latest_offer_of_a_seat_has_buttons(server, mover):
    await server.slash(mover, "replace")
    await server.slash(mover, "replace", user=server.cat)
    assert showing(server, "Take the seat") == 1
    assert "Take the seat" in labels(server.last_post)


async def test_resume_and_take_my_seat_back_go_once_they_are_done(server):
    await server.begin(server.ann, computers=1, pace="live")
    await server.wait(30 * MINUTE)
    assert showing(server, "Take my seat back") == showing(server, "Resume") == 1
    await server.slash(server.ann, "resume")
    assert showing(server, "Take my seat back") == showing(server, "Resume") == 0


async def test_the_invitation_to_a_rematch_goes_when_it_begins(server, mover):
    await server.end(server.ann)
    await server.click(server.ann, server.last_post, "Rematch")
    await server.click(server.bob, server.last_post, "Join the rematch")
    assert showing(server, "Join the rematch") == 1
    await server.slash(server.ann, "start")
    assert showing(server, "Join the rematch") == 0


async def test_a_question_that_an_older_release_posted_loses_them_when_clicked(server, mover):
    await server.slash(server.bob, "pause")
    question = server.last_post
    server.back_to_schema_3()
    await server.restart()
    await server.play("hub E9", "hub I6")
    assert showing(server, "Agree") == 1
    assert "no longer open" in await server.refused(server.click(server.ann, question, "Agree"))
    assert showing(server, "Agree") == 0


async def test_buttons_that_cannot_be_taken_off_hold_up_no_post(server, mover):
    await server.slash(server.bob, "pause")
    path = f"/channels/{server.channel.id}/messages/{server.last_post.id}"
    server.env.inject_error("PATCH", path, status=403, code=50001, times=None)
    await server.play("hub E9", "hub I6")
    await server.play_suggested()
    assert server.sql("SELECT count(*) FROM outbox") == [(0,)]
