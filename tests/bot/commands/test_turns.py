"""Making moves by command and by draft, and what a wrong one gets."""

import re

import pytest

from tests.support.server import controls, labels
from tests.support.trans_america import EAST, WEST


@pytest.fixture
async def building(server, deal):
    """Hubs at Omaha and Santa Fe and a track each. Returns who is to move, and who is not."""
    deal(WEST, EAST)
    await server.begin(server.ann, server.bob, map="america")
    await server.play("hub E9", "hub I6", "E9-E8")
    (second,) = server.to_move()
    await server.play("I6-I7")
    return server.to_move()[0], second


def played(server):
    return [move for (move,) in server.sql("SELECT move FROM moves ORDER BY version")]


async def first_proposal(server, who):
    return await server.click(who, server.last_post, "Play")


@pytest.mark.real_pictures
@pytest.mark.parametrize("game_map", ["america", "new-york"])
async def test_a_proposal_takes_two_taps_and_each_of_the_others_three(server, game_map):
    await server.begin(server.ann, server.bob, map=game_map)
    (who,) = server.to_move()
    moves, pictures = [], set()
    for number in "123":
        draft = await server.click(who, server.last_post, "Play")
        (label,) = (each for each in labels(draft) if each.startswith(f"{number} "))
        if number != "1":
            draft = await server.click(who, draft, label)
        pictures.add(await draft.attachments[0].read())
        whole = await server.click(who, draft, "Whole board")
        pictures.add(await whole.attachments[0].read())
        await server.click(who, await server.click(who, whole, "Close-up"), "Confirm")
        moves += server.moves()
        await server.slash(who, "undo")

    assert len(set(moves)) == 3
    assert len(pictures) == 6


async def test_ones_own_move_is_a_tap_away_and_the_proposals_a_tap_back(server, mover):
    proposed = labels(await server.click(mover, server.last_post, "Play"))
    own = await server.own_move(mover)
    assert "Confirm" not in labels(own)
    assert labels(await server.click(mover, own, "Back")) == proposed


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("G7-G8", "must connect to your hub at E9"),
        ("E8-E9", "A line holds one track"),
        ("E9-E10 E8-E7", "one double line, or one or two single lines. `E9-E10` is a double"),
        ("E8-E7 E9-E10", "one double line, or one or two single lines. `E9-E10` is a double"),
        ("E8-E7 E8-F8 E8-F7", "more than two"),
        ("E8=E7", "without Vexation"),
        ("hub E7", "one hub a round"),
        ("choo choo", "`choo choo` is no junction or city"),
        ("@everyone <@1> `**", "no junction or city"),
    ],
)
async def test_an_illegal_move_gets_its_rule_and_a_remedy_that_works(server, building, move, rule):
    mover, _ = building
    why, remedy = (await server.refused(server.slash(mover, "play", move=move))).split("\n")

    assert rule in why
    assert "@" not in why
    await server.play(re.findall("`(.+?)`", remedy)[-1])


async def test_refusals_whose_remedy_is_no_move(server, building):
    mover, other = building
    for who, move, words in [
        (other, "I7-I8", f"not your turn: the game waits for 🔴\u00a0**{mover.name}**.\nYou will"),
        (server.cat, "E8-E7", "no seat in this game.\nYou can watch"),
        (mover, "E8-E25", "no junction E25.\nRow E lies between E1 and E17"),
        (mover, "Z1-Z2", "no junction Z1.\nIts rows go from A to M"),
        (mover, "E8-E6", "neighbouring junctions, and `E8-E6` does not.\nE8 touches"),
        (
            mover,
            "E8-denver",
            "Denver is not in play with 2 players.\nName its junction instead: `F6`",
        ),
        (mover, "pass", "Nobody may pass.\nA turn is"),
        (mover, "E8-E7 " * 900, "A move has at most"),
    ]:
        assert words in await server.refused(server.slash(who, "play", move=move))


async def test_a_turn_brings_one_new_post_that_lists_the_computers_turns_too(server):
    await server.begin(server.ann, computers=2, map="america")
    await server.play("hub omaha")
    posts = len(server.posts)
    await server.play("omaha – e8")

    (post,) = server.posts[posts:]
    assert "**ann** laid `E9-E8`" in post.content
    assert post.content.count("(easy)** laid") == 2
    assert post.content.endswith(f"{server.ann.mention} Your turn: lay track.")


async def test_autocomplete_serves_only_the_mover_and_its_label_plays_too(server, building):
    mover, other = building
    assert await server.suggestions(other) == await server.suggestions(server.cat) == []

    choice = (await server.suggestions(mover, "e8-e7"))[0]
    assert choice["value"] == "E8-E7"
    assert choice["name"].endswith("to go")
    await server.play(choice["name"])
    assert played(server)[-1] == "E8-E7"


async def test_a_draft_by_arrows_changes_nothing_until_it_is_confirmed(server, building):
    mover, _ = building
    before = server.everything()
    draft = await server.own_move(mover)
    assert "Confirm" not in labels(draft)
    assert (
        "Helena `B4` (5), Portland `B1` (9), Winston `I15` (10) and Dallas `K10`" in draft.content
    )
    draft = await server.pick(mover, draft, "where to build from", "E8")
    for button in ("↘️ F8", "Back"):
        draft = await server.click(mover, draft, button)
    draft = await server.pick(mover, draft, "where to build from", "E8")
    draft = await server.click(mover, draft, "⬅️ E7")
    draft = await server.click(mover, draft, "↘️ F7")
    assert server.everything() == before

    await server.click(mover, draft, "Confirm")
    assert played(server)[-1] == "E8-E7 E7-F7"


async def test_a_hub_can_go_on_any_junction_by_menus(server):
    await server.begin(server.ann, server.bob, map="america")
    (who,) = server.to_move()
    draft = await server.own_move(who)
    draft = await server.pick(who, draft, "by row", "Row M")
    draft = await server.pick(who, draft, "row M", "M7")
    await server.click(who, await server.click(who, draft, "➡️ M8"), "Confirm")

    assert played(server) == ["hub M8"]


async def test_of_two_open_drafts_only_the_first_confirmed_plays(server, building):
    mover, _ = building
    first, second = await first_proposal(server, mover), await first_proposal(server, mover)
    await server.click(mover, first, "Confirm")

    assert "already" in await server.refused(server.click(mover, second, "Confirm"))


async def test_a_stale_draft_plays_nothing_on_a_later_turn_where_it_would_be_legal(
    server, building
):
    mover, _ = building
    stale, browsing = await first_proposal(server, mover), await first_proposal(server, mover)
    move = next(c for c in controls(stale) if c["label"] == "Confirm")["custom_id"].split(":")[-1]
    await server.play("E9-F9", "I7-J7")

    assert "already" in await server.refused(server.click(mover, stale, "Confirm"))
    assert "already" in await server.refused(server.click(mover, browsing, "My own move"))
    await server.play(move)


async def test_with_hints_off_nothing_shows_a_route_and_a_game_still_ends(server, deal):
    deal(WEST, EAST)
    await server.begin(server.ann, computers=1, map="america", hints=False, points=1)
    await server.play("hub M7")
    hand = await server.slash(server.ann, "hand")
    draft = await server.click(server.ann, hand, "Play")
    assert not {"Confirm", "My own move"} & {*labels(draft)}
    offered = labels(draft)
    names = [choice["name"] for choice in await server.suggestions(server.ann)]

    shown = " ".join(map(str, (hand.content, draft.content, offered, names)))
    assert "M7" in shown
    assert not re.search("route|to go|cost", shown + server.dms(server.ann)[0].content)
    await server.play_to_the_end()
    assert "is over" in server.last_post.content
    assert "🏆" in server.last_post.content
    assert (await server.record())["options"]["hints"] is False


async def test_a_move_whose_answer_is_lost_still_gets_its_post(server, building):
    mover, other = building
    server.env.inject_error("PATCH", "/webhooks/*", status=404, code=10062)
    await mover.slash(server.channel, "play", move="E8-E7")

    assert "laid `E8-E7`" in server.last_post.content
    assert server.to_move() == [other]


async def test_a_game_that_cannot_be_loaded_says_so_and_can_be_ended(server, building):
    server.sql('UPDATE tables SET snapshot = \'{"deals": [[["Helena"]]]}\'')
    text = await server.refused(server.slash(server.ann, "board"))
    assert "damaged" in text
    assert "Helena" not in text

    await server.end(server.ann)
    assert "lobby is open" in (await server.slash(server.ann, "new")).content
