"""`/plan`, from the command to the moves that it makes."""

import pytest

from tests.support.clock import MINUTE
from tests.support.server import labels, menu
from tests.support.trans_america import EAST, WEST
from trackside.engine.refusal import Refusal
from trackside.engine.trans_america.plans.planner import TransAmericaPlanner
from trackside.tables.changes import plans
from trackside.tables.model.table import Caller


@pytest.fixture
async def players(server, deal):
    deal(WEST, EAST)
    await server.begin(server.ann, server.bob, map="america", pace="live")
    return await server.order()


async def test_queued_moves_play_after_a_restart_and_share_the_post(server, players):
    first, second = players
    await server.slash(second, "plan", move="hub I6; I6-I7")
    await server.restart()
    posts = len(server.posts)
    await server.play("hub E9", "E9-E8")

    assert server.moves() == ["hub E9", "hub I6", "E9-E8", "I6-I7"]
    assert len(server.posts) == posts + 2
    assert all(sent["allowed_mentions"]["users"] == [first.id] for sent in server.attempts()[-2:])
    await server.play("E8-E7")
    assert server.to_move() == [second]


async def test_a_plan_that_was_due_at_a_stop_is_followed_after_it(server, players):
    await server.slash(players[1], "plan", move="hub I6")
    await server.bot.tables._thinking.stop()
    await server.play("hub E9")
    assert server.moves() == ["hub E9"]
    await server.restart()
    assert server.moves() == ["hub E9", "hub I6"]


async def test_a_move_that_is_no_longer_legal_stops_the_plan_and_only_its_player_hears_why(
    server, players
):
    _, second = players
    await server.play("hub E9", "hub E7")
    await server.slash(second, "plan", move="E7-E8")
    await server.play("E9-E8 E8-E7")

    assert server.to_move() == [second]
    assert "plan" not in server.last_post.content
    assert "Your plan has stopped" in server.dms(second)[-1].content
    for private in (server.slash(second, "plan"), server.click(second, server.last_post, "Play")):
        assert "Your plan has stopped" in (await private).content
    await server.play_suggested()
    assert "stopped" not in (await server.slash(second, "plan")).content


async def test_a_plan_that_a_move_stopped_is_whole_again_when_that_is_undone(server, players):
    first, second = players
    await server.play("hub E9", "hub E7")
    await server.slash(second, "plan", move="E7-E8; E7-E6")
    await server.play("E9-E8 E8-E7")
    await server.slash(first, "undo")
    await server.play("E9-E10", "E10-E11")
    assert server.moves()[2:] == ["E9-E10", "E7-E8", "E10-E11", "E7-E6"]


async def test_a_route_plays_many_turns_and_expires_with_the_round(server, players):
    _, second = players
    await server.play("hub omaha")
    shown = await server.slash(second, "plan", move="hub chicago; route")
    assert "begins now" in shown.content
    assert shown.attachments
    returns = 0
    while "Round 2" not in server.last_post.content:
        if server.to_move() == [second]:
            returns += 1
            (best, *_) = await second.autocomplete(server.channel, "plan", "move", "")
            await server.slash(second, "plan", move=best["name"])
        else:
            await server.play_suggested()

    assert returns <= len(server.moves()) // 2 // 3
    assert len(server.dms(second)) <= 2 + returns
    assert "no plan" in (await server.slash(second, "plan")).content
    assert server.to_move() == [second]


async def test_orders_are_seen_added_and_cancelled_with_buttons(server, players):
    _, second = players
    screen = await server.slash(second, "plan", move="hub I6; I6-I7; I7-I8")
    stale = await server.slash(second, "plan")
    _, second_order, third = (each["label"] for each in menu(screen, "Cancel one")["options"])
    screen = await server.pick(second, screen, "Cancel one", third)
    assert "I7-I8" not in screen.content
    assert "has changed" in (await server.pick(second, stale, "Cancel one", second_order)).content
    screen = await server.click(second, screen, "Cancel the plan")
    assert "no plan" in screen.content

    screen = await server.click(second, screen, labels(screen)[0])
    assert labels(screen) == ["Cancel the plan"]
    await server.play("hub A2")
    assert len(server.moves()) == 2
    await server.slash(second, "plan", move="route Omaha")
    assert "no plan" in (await server.slash(second, "plan", move="Cancel")).content


async def test_after_confirm_one_tap_keeps_building(server, players):
    first, second = players
    plan = await server.click(first, await server.confirm_first(first), "Keep building for me")
    assert "Your plan" in plan.content
    for _ in range(3):
        await server.confirm_first(second)
        assert server.to_move() == [second]
    assert len(server.moves()) == 7


async def test_play_out_of_turn_plans_a_route_to_a_chosen_city(server, players):
    first, second = players
    await server.play("hub E9", "hub K14")
    screen = await server.click(second, server.last_post, "Play")
    assert "not your turn" in screen.content
    city = menu(screen, "city")["options"][1]["label"]
    assert city in (await server.pick(second, screen, "city", city)).content
    await server.confirm_first(first)
    assert (len(server.moves()), server.to_move()) == (4, [first])


async def test_an_offer_of_an_earlier_turn_adds_nothing_and_gives_way_to_fresh_ones(
    server, players
):
    first, second = players
    old = await server.confirm_first(first)
    for who in (second, first):
        await server.confirm_first(who)
    before = server.everything()
    fresh = await server.click(first, old, "Keep building for me")
    assert "nothing was added" in fresh.content
    assert server.everything() == before
    assert "Your plan" in (await server.click(first, fresh, "Keep building for me")).content


@pytest.mark.parametrize("where", ["dm", "turn's dm", "draft", "plan"])
async def test_a_stopped_plan_continues_once_from_wherever_it_says_so(server, players, where):
    first, second = players
    await server.slash(second, "settings", turn_dms=where == "turn's dm")
    await server.play("hub E9", "hub E7")
    await server.slash(second, "plan", move="E7-E8")
    await server.play("E9-E8 E8-E7")
    said = server.dms(second)[-1]
    assert sum("has stopped" in dm.content for dm in server.dms(second)) == 1
    if where == "draft":
        said = await server.click(second, server.last_post, "Play")
    elif where == "plan":
        said = await server.slash(second, "plan")
    assert "Your plan has stopped" in said.content

    await server.click(second, said, "Continue")
    assert (len(server.moves()), server.to_move()) == (4, [first])
    before = server.everything()
    again = await server.click(second, server.dms(second)[-1], "Continue")
    assert "nothing has changed" in again.content
    assert server.everything() == before


async def test_a_bug_in_the_offers_does_not_hide_that_the_move_was_played(
    server, players, monkeypatch
):
    monkeypatch.setattr(TransAmericaPlanner, "menus", lambda *_: {}["bug"])
    assert not (await server.confirm_first(players[0])).components
    server.expected_errors = ["No plan could be offered at table 1."]


async def test_what_cannot_be_planned_changes_nothing(server, players):
    for typed in ("route Atlantis", "hub Z99", "E9-E8 " * 200, "@everyone"):
        assert "@" not in await server.refused(server.slash(players[1], "plan", move=typed))


async def test_a_plan_waits_out_a_pause_and_an_undoing_cancels_it(server, players):
    first, second = players
    await server.slash(server.ann, "pause")
    await server.slash(first, "plan", move="hub E9; E9-E8")
    assert server.moves() == []
    await server.slash(second, "resume")
    assert server.moves() == ["hub E9"]

    await server.slash(first, "undo")
    await server.wait(MINUTE)
    assert server.moves() == []
    assert "no plan" in (await server.slash(first, "plan")).content


async def test_a_bug_in_a_plan_leaves_the_turn_to_its_player(server, players, monkeypatch, caplog):
    def buggy(*_):
        raise KeyError(EAST)

    await server.slash(players[1], "plan", move="hub I6")
    monkeypatch.setattr(TransAmericaPlanner, "follow", buggy)
    await server.play("hub E9")
    assert server.to_move() == [players[1]]
    assert EAST[0] not in caplog.text
    server.expected_errors = ["A plan at table 1 failed, and is dropped."]


async def test_ranked_picks_and_a_highest_bid_in_tramways(server):
    await server.begin(server.ann, server.bob, map="new-york")
    first, second = await server.order()
    wanted = (await server.table()).public_view().offer[:6]
    await server.slash(second, "plan", move="pick " + " or ".join(map(str, wanted)))
    await server.play(f"pick {wanted[0]}")
    while server.to_move() == [first] and len(server.moves()) < 3:
        await server.play_easy()
    position = (await server.table()).public_view()
    taken = [int(site) for site in position.parcels_of(1)]
    assert taken == [card for card in wanted if position.owners.get(str(card)) != 0][: len(taken)]
    assert taken

    while "Round 1" not in server.last_post.content:
        await server.play_easy()
    (bidder,) = server.to_move()
    await server.slash(first if bidder is second else second, "plan", move="bid up to 2")
    await server.play("bid 1")
    assert server.moves()[-1].startswith("bid 2")


async def acting(server):
    """Plays on to New York's first action, and returns who takes it and who is next."""
    await server.begin(server.ann, server.bob, map="new-york", edition=1)
    while not (await server.table()).public_view().phase.acting:
        await server.play_easy()
    (first,) = server.to_move()
    return first, server.bob if first is server.ann else server.ann


async def test_an_offered_action_is_taken_only_on_the_terms_that_it_showed(server):
    first, second = await acting(server)
    shown = await server.click(second, server.last_post, "Play")
    then = menu(shown, "Action")["options"]
    await server.confirm_first(first)
    assert menu(await server.slash(second, "plan"), "Action")["options"] != then

    before = server.everything()
    fresh = await server.pick(second, shown, "Action", then[0]["label"])
    assert "nothing was added" in fresh.content
    assert "played at once" in fresh.content
    assert server.everything() == before


async def test_an_offer_whose_phase_has_passed_with_no_move_of_ones_own_is_stale(server):
    _, second = await acting(server)
    table = await server.table()
    seat = table.find_seat(second.id)
    caller = Caller(server.guild.id, server.channel.id, second.id, second.name)
    seen = plans.stamp(table, seat, plans.offer_for(table, seat))
    with pytest.raises(Refusal, match="moved on since"):
        plans.add(table, caller, "pass", seen)
    with pytest.raises(Refusal, match="no such move left"):
        plans.add(table, caller, "pass")


async def test_a_rivals_plan_makes_no_difference_to_a_receipt(server):
    first, second = await acting(server)
    plain = await server.confirm_first(first)
    seen = plain.content, labels(plain)
    await server.slash(first, "undo")
    await server.slash(second, "plan", move="admin auto")
    receipt = await server.confirm_first(first)
    assert (receipt.content, labels(receipt)) == seen


async def test_continue_plays_only_the_way_on_that_its_own_message_gave(server, players):
    _, second = players
    await server.play("hub E9", "hub E7")
    await server.slash(second, "plan", move="E7-E8")
    await server.play("E9-E8 E8-E7")
    server.sql("UPDATE seats SET plan = json_set(plan, '$.onward', 'E7-E6') WHERE plan NOTNULL")
    answer = await server.click(second, server.dms(second)[-1], "Continue")
    assert ("nothing has changed" in answer.content, len(server.moves())) == (True, 3)
