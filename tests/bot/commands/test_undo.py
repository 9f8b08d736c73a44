"""Taking a move back."""

import re

import pytest

from tests.support.server import labels


async def snapshot(server):
    return (await server.table()).row.snapshot


async def play_until(server, words):
    """Returns who made the move whose posts say so, and the snapshot before it."""
    while True:
        who, before, posts = server.to_move()[0], await snapshot(server), len(server.posts)
        await server.play_easy()
        if any(words in post.content for post in server.posts[posts:]):
            return who, before


@pytest.mark.parametrize("game_map", ["america", "new-york"])
async def test_a_move_that_showed_nothing_is_taken_back_at_once(server, game_map):
    await server.begin(server.ann, server.bob, map=game_map)
    first, before = server.to_move()[0], await snapshot(server)
    await server.play_suggested()
    told = server.last_post.content.splitlines()[0]
    await server.restart()

    await server.slash(first, "undo")
    assert (await snapshot(server), server.moves(), server.to_move()) == (before, [], [first])
    assert "took back their last move" in server.last_post.content
    assert "no move to take back" in await server.refused(server.slash(first, "undo"))
    log = (await server.slash(server.cat, "log")).content
    assert f"~~{told}~~ (taken back)\n↩️" in log


async def test_once_somebody_has_moved_everybody_else_must_agree(server):
    await server.begin(server.ann, server.bob, server.cat)
    first, second, third = await server.order()
    await server.play("hub E9", "hub I6")
    draft = await server.click(third, server.last_post, "Play")
    await server.slash(first, "undo")
    question = server.last_post
    assert set(server.attempts()[-1]["allowed_mentions"]["users"]) == {second.id, third.id}
    assert "asked already" in await server.refused(server.slash(first, "undo"))
    assert "agreed already" in await server.refused(server.click(first, question, "Agree"))

    await server.click(second, question, "Agree")
    assert "agreed already" in await server.refused(server.click(second, question, "Agree"))
    assert len(server.moves()) == 2
    await server.restart()
    await server.click(third, question, "Agree")
    assert (server.moves(), server.to_move()) == ([], [first])
    assert "no move" in await server.refused(server.slash(second, "undo"))

    await server.play("hub A2", "hub A3")
    assert "took back a move" in (await server.click(third, draft, "Confirm")).content


async def test_one_no_ends_the_question_and_a_move_makes_it_lapse(server):
    await server.begin(server.ann, server.bob, server.cat)
    first, second, third = await server.order()
    await server.play("hub E9", "hub I6")
    await server.slash(first, "undo")
    await server.click(third, server.last_post, "Decline")
    assert not any("Agree" in labels(post) for post in server.posts)
    assert "said no" in await server.refused(server.slash(first, "undo"))

    await server.play("hub A2")
    await server.slash(first, "undo")
    lapsed = server.last_post
    assert re.search("take back their last move:\n.* hub .*E9", lapsed.content)
    lapsed = await server.copy_of(lapsed)
    await server.play_suggested()
    await server.play_suggested()
    await server.slash(first, "undo")
    assert "no longer open" in await server.refused(server.click(second, lapsed, "Agree"))


@pytest.mark.parametrize(
    ("game_map", "shown"),
    [("america", "Round 2"), ("new-york", "Ticket Book"), ("new-york", "Round 1")],
)
async def test_a_deal_or_a_shuffle_needs_consent_and_falls_the_same_again(server, game_map, shown):
    await server.begin(server.ann, server.bob, map=game_map)
    who, before = await play_until(server, shown)
    after, move = await snapshot(server), server.moves()[-1]
    other = server.bob if who is server.ann else server.ann
    dms = len(server.dms(other))

    await server.slash(who, "undo")
    assert labels(server.last_post) == ["Agree", "Decline"]
    assert "Hidden cards have been shown" in server.last_post.content
    await server.click(other, server.last_post, "Agree")
    assert await snapshot(server) == before
    assert len(server.dms(other)) == dms + 1  # the hand as it is again
    log = (await server.slash(server.cat, "log")).content
    assert "(taken back)" in log
    assert "played `" not in log
    assert "Replay" in (await server.slash(server.cat, "replay")).content
    await server.play(move)
    assert await snapshot(server) == after


async def test_an_undo_says_that_it_cancels_a_plan(server, mover):
    await server.play("hub E9", "hub I6")
    await server.play_suggested()
    assert (await server.slash(mover, "undo")).content == "The move is taken back."
    await server.play_suggested()
    await server.slash(mover, "plan", move="route")
    assert "Your plan is cancelled" in (await server.slash(mover, "undo")).content


async def test_the_question_and_the_log_name_no_card_that_goes_back_to_a_hand(server):
    await server.begin(server.ann, server.bob, map="new-york")
    while not (await server.table()).public_view().phase.acting:
        await server.play_easy()
    (who,) = server.to_move()
    await server.play_suggested()
    cards = re.split(r"\W+", server.moves()[-1].partition(" with ")[2])
    await server.play_suggested()
    await server.slash(who, "undo")
    question = server.last_post
    assert "would go too" in question.content
    await server.click(server.people[question.raw_mentions[0]], question, "Agree")

    log = (await server.slash(server.cat, "log")).content.splitlines()
    struck = [line for line in log if line.endswith("(taken back)")]
    assert all(cards)
    assert len(struck) == 2
    assert log[-1].endswith("and all that followed.")
    assert struck[0].split("~~")[1] in question.content
    for text in (question.content, struck[0]):
        assert "`" not in text
        assert not re.search("card|discard| with ", text)
