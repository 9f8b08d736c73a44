"""`/learn`, by its commands and buttons."""

import re

import pytest

from tests.support.server import check_limits, labels, menus
from trackside.bot.views.controls import Button, Click
from trackside.engine.draft import MAX_DRAFT_LENGTH
from trackside.games import GAMES

TAUGHT = [game.id for game in GAMES if game.lesson]
MAX_TAPS, MAX_WORDS = 24, 1100


async def tap(server, who, message, *buttons):
    for label in buttons:
        message = await server.click(who, message, label)
    return message


async def solve(server, who, step):
    outcome = await tap(server, who, step, *["Show me"] * ("Show me" in labels(step)), "Confirm")
    assert "✅" in outcome.content
    return outcome


@pytest.mark.real_pictures
@pytest.mark.parametrize("game", TAUGHT)
async def test_a_whole_lesson_ends_in_a_game_against_easy(server, game):
    page, done = await server.slash(server.ann, "learn", game=game), 0
    while "Skip" in labels(page):
        done += 1
        assert f" {done} of " in page.content
        assert page.attachments
        page = await server.click(server.ann, await solve(server, server.ann, page), "Next")
    assert server.posts == []
    assert server.sql("SELECT * FROM tables") == []

    assert "has begun" in (await server.click(server.ann, page, "Play the easy computer")).content
    (table,) = await server.tables.users.games(server.ann.id)
    assert (table.map.game.id, table.row.venue.is_dm) == (game, True)
    assert {seat.level for seat in table.row.seats} == {None, "easy"}
    if game == "trans-america":
        assert table.row.options["points"] < 13
        assert f"only {table.row.options['points']} points" in page.content


@pytest.mark.parametrize("game", TAUGHT)
async def test_a_lesson_is_short_enough_for_five_minutes(server, game):
    pages = [await server.slash(server.ann, "learn", game=game)]
    while "Skip" in labels(pages[-1]):
        for label in (*["Show me"] * ("Show me" in labels(pages[-1])), "Confirm", "Next"):
            pages.append(await server.click(server.ann, pages[-1], label))
    words = sum(bool(re.search(r"\w", word)) for page in pages for word in page.content.split())
    assert "You can play" in pages[-1].content
    assert len(pages) <= MAX_TAPS  # one on each, with the last page's for a game
    assert words <= MAX_WORDS


async def test_a_step_tells_only_the_ticked_move_and_none_of_the_turns_headings(server):
    page = await server.slash(server.ann, "learn", game="tramways")
    assert re.search(r"\*\*1 Link.*Cards played.*Cards pay for it", page.content, re.DOTALL)
    assert not re.search("Action 1 of 3|In hand|Why|2 Take", page.content)
    assert "2 Take" in (await server.click(server.ann, page, "2 Take $2")).content


@pytest.mark.parametrize("game", TAUGHT)
async def test_every_steps_task_is_just_above_its_few_buttons(server, game):
    page = await server.slash(server.ann, "learn", game=game)
    while "Skip" in labels(page):
        assert page.content.splitlines()[-1].startswith("🎯")
        assert len(page.components) <= 3 + ("Show me" in labels(page))
        page = await server.click(server.ann, page, "Skip")


async def test_another_legal_move_gets_a_word_and_another_try(server):
    step = await server.slash(server.ann, "learn", game="tramways")
    own = await tap(server, server.ann, step, "My own move")
    money = next(label for label in labels(own) if label.startswith("Take $"))
    again = await tap(server, server.ann, own, money, "Confirm")
    assert "is always allowed" in again.content
    assert "Nothing is played" in again.content
    assert " 1 of " in (await server.slash(server.ann, "learn")).content

    outcome = await tap(server, server.ann, again, "Confirm")
    assert "**ann** linked Homes and Zoo" in outcome.content


async def test_a_move_can_be_built_from_the_menus_and_seen_on_the_whole_board(server):
    step = await server.slash(server.ann, "learn", game="tramways")
    own = await tap(server, server.ann, step, "Whole board", "Close-up", "My own move")
    link = next(o["label"] for o in menus(own)[0]["options"] if o["value"] == "=build homes zoo")
    draft = await server.pick(server.ann, own, "Suggestions", link)
    assert "✅" in (await server.click(server.ann, draft, "Confirm")).content


async def test_back_skip_and_start_again(server):
    page = await server.slash(server.ann, "learn", game="trans-america")
    assert "Previous" not in labels(page)
    for label, number in (("Skip", 2), ("Skip", 3), ("Previous", 2)):
        page = await server.click(server.ann, page, label)
        assert f" {number} of " in page.content
    page = await tap(server, server.ann, page, "Confirm", "Start again")
    assert " 1 of " in page.content
    text = page.content
    assert (await tap(server, server.ann, page, "My own move", "Read again")).content == text


async def test_a_lesson_and_its_buttons_outlast_a_restart(server):
    await tap(server, server.ann, await server.slash(server.ann, "learn", game="tramways"), "Skip")
    await solve(server, server.ann, await server.slash(server.ann, "learn", game="trans-america"))
    draft = await server.slash(server.ann, "learn")
    await server.restart()

    assert "Trans America · 2 of" in (await server.slash(server.ann, "learn")).content
    assert "✅" in (await tap(server, server.ann, draft, "Confirm")).content
    assert "Tramways · 2 of" in (await server.slash(server.ann, "learn", game="tramways")).content
    assert "Tramways · 2 of" in (await server.slash(server.ann, "learn")).content
    assert "Tramways · 1 of" in (await server.slash(server.bob, "learn", game="Tramways")).content


async def test_without_a_game_it_asks_or_takes_the_channels(server):
    choice = await server.slash(server.ann, "learn")
    assert labels(choice) == ["Trans America", "Tramways"]
    page = await tap(server, server.ann, choice, "Tramways", "Confirm", "Other games")
    assert "You are at step 2" in page.content

    await server.slash(server.bob, "new", map="paris")
    assert "Tramways · 1 of" in (await server.slash(server.cat, "learn")).content
    offered = await server.cat.autocomplete(server.channel, "learn", "game", "AMER")
    assert [choice["value"] for choice in offered] == ["trans-america"]


async def test_a_finished_lesson_is_not_resumed_unasked(server):
    page = await server.slash(server.ann, "learn", game="trans-america")
    while "Skip" in labels(page):
        page = await server.click(server.ann, page, "Skip")
    assert "Done." in (await server.slash(server.ann, "learn")).content


async def test_a_lesson_leaves_the_channels_game_alone(server, mover):
    def all_but_lessons():
        rows, posts = server.everything()
        return [row for row in rows if not row.startswith('INSERT INTO "lessons"')], posts

    before = all_but_lessons()
    await solve(server, mover, await server.slash(mover, "learn"))
    assert all_but_lessons() == before


async def test_it_works_in_the_bots_dm(server):
    page = (await server.ann.user.slash("learn", game="tramways")).response
    check_limits(page)
    outcome = await solve(server, server.ann, page)
    assert outcome.id == page.id


async def test_the_lobby_and_the_rules_lead_to_it(server):
    await server.slash(server.ann, "new", map="new-york")
    lobby = server.last_post
    for message in (lobby, await server.slash(server.bob, "rules")):
        page = await server.click(server.bob, message, "Learn to play")
        assert "Tramways · 1 of" in page.content
    assert server.last_post.content == lobby.content


async def test_being_forgotten_erases_the_progress(server):
    for who in (server.ann, server.bob):
        await server.slash(who, "learn", game="tramways")
    await server.forget(server.ann)
    assert server.sql("SELECT user_id FROM lessons") == [(server.bob.id,)]


async def test_an_unknown_game_and_odd_buttons_are_refused(server):
    assert "no game" in await server.refused(server.slash(server.ann, "learn", game="chess"))
    for click in (
        Click("step", text="chess"),
        Click("hint", version=99, text="tramways"),
        Click("try", text="tramways @nonesuch"),
        Click("tried", text="tramways"),
        Click("practice", text="america points=0"),
        Click("tried", text="trans-america A1-A2"),
    ):
        odd = await server.forge([Button("Odd", click)])
        await server.refused(server.click(server.ann, odd, "Odd"))


@pytest.mark.parametrize("game", TAUGHT)
def test_the_longest_draft_fits_a_lessons_button(game):
    click = Click("tried", 0, 99, f"{game} {'x' * MAX_DRAFT_LENGTH}")
    assert len(click.custom_id("b", 24)) <= 100
