"""Tramways through real commands and clicks."""

import json
import re
from collections import deque
from dataclasses import replace

import pytest

from tests.support.server import check_limits, labels, menu, menus
from tests.support.tramways import document, town_document
from trackside.engine.draft import Choice
from trackside.engine.plan import PlanMenus
from trackside.engine.record import replay
from trackside.engine.tramways.game import Tramways
from trackside.engine.tramways.model.state import Phase
from trackside.engine.tramways.plans.planner import TramwaysPlanner
from trackside.games.catalog import Catalog
from trackside.maps.files import read_json
from trackside.tables.model.codec import encode


async def position(server):
    return (await server.table()).public_view()


async def play_until(server, phase):
    while (await position(server)).phase is not phase:
        await server.play_easy()


async def check_ending(server):
    match, record = server.catalog.read_record(await server.record())
    (state,) = deque(replay(match.rules, record), maxlen=1)
    result, lines = match.rules.result(state), server.last_post.content.splitlines()
    trophy = next(line for line in lines if "🏆" in line)

    assert state.position == await position(server)
    assert [n for n, name in enumerate(record.names) if name in trophy] == list(result.winners)
    for name, total in zip(record.names, result.scores, strict=True):
        line = next(line for line in lines if name in line and "in play" in line)
        assert f"**{total}**" in line
        assert all(part in line for part in ("link", "for $", "for stress"))
    for post in server.posts:
        check_limits(post)
    assert server.sql("SELECT * FROM outbox") == []
    return record


@pytest.mark.real_pictures
async def test_a_game_on_paris_by_commands_with_a_restart_in_an_auction(server):
    await server.begin(server.ann, server.bob, computers=1, map="paris")
    await play_until(server, Phase.AUCTION)
    bid = next(c["value"] for c in await server.suggestions(server.to_move()[0], "bid"))
    await server.slash(server.to_move()[0], "play", move=bid)
    before = await position(server)
    assert before.phase is Phase.AUCTION
    assert any(player.bid for player in before.players)

    await server.restart()

    assert await position(server) == before
    while server.to_move():
        await server.play_suggested()
    await check_ending(server)
    first_hand, *redrawn = server.dms(server.ann)
    assert len(redrawn) == 5
    limit = (await server.table()).map.board.numbers.hand_limit
    assert len(re.findall(r"^`\d+` \w", first_hand.content, re.MULTILINE)) == limit
    (picture,) = first_hand.attachments
    assert f"Your hand of {limit} cards" in picture.description
    assert "Your Parcels are ringed" in picture.description
    *rounds, result = server.boards()
    assert len(rounds) == 6
    assert all(f"Round {n}" in post.content for n, post in enumerate(rounds, 1))
    assert [post.id for post in server.posts if post.components] == [result.id]


async def play_by_buttons(server, who):
    """Prefers the action buttons to the suggestions, and takes the first of each menu."""
    draft = await server.own_move(who)
    while "Confirm" not in labels(draft):
        wanted = [key for key in ("Move a passenger", "Build rails") if key in labels(draft)]
        if wanted or not menus(draft):
            draft = await server.click(who, draft, [*wanted, *labels(draft)][0])
        else:
            first = menus(draft)[0]
            draft = await server.pick(
                who, draft, first["placeholder"], first["options"][0]["label"]
            )
    assert "You played" in (await server.click(who, draft, "Confirm")).content


@pytest.mark.real_pictures
async def test_a_game_on_new_york_by_buttons_alone(server):
    await server.slash(server.ann, "new", map="new-york")
    await server.click(server.ann, server.last_post, "Add easy computer")
    await server.click(server.ann, server.last_post, "Start")
    while server.to_move():
        await play_by_buttons(server, server.ann)

    record = await check_ending(server)
    assert {"pick", "bid", "build", "trip"} <= {move.split()[0] for move in record.moves}


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.quick
async def test_two_players_finish_administration_in_either_order(server, first):
    await server.begin(server.ann, server.bob, map="new-york", edition=1)
    while len(server.to_move()) < 2:
        await server.play_easy()
    round_number = (await position(server)).round
    quick, slow = server.to_move()[first], server.to_move()[1 - first]
    early_draft = await server.click(slow, server.last_post, "Play")

    await server.slash(quick, "play", move="admin keep")
    assert server.to_move() == [slow]
    assert (await position(server)).round == round_number
    assert "not your turn" in (await server.slash(quick, "play", move="admin keep")).content

    assert "You played" in (await server.click(slow, early_draft, "Confirm")).content
    assert (await position(server)).round == round_number + 1
    assert [len(server.dms(who)) for who in (quick, slow)] == [round_number + 1] * 2


async def test_a_long_list_of_parcels_is_paged(server, tmp_path):
    source = document("paris")
    source["id"] = "big-paris"
    source["sites"] += [
        {"id": 60 + row, "kind": "parcel", "spaces": [f"K{row}"], "card": "strip rail1 leisure"}
        for row in (3, 11, 13)
    ]
    (tmp_path / "big.json").write_text(json.dumps(source))
    server.catalog = Catalog.load(tmp_path)
    await server.restart()
    await server.begin(server.ann, server.bob, server.cat, map="big-paris")
    who = server.to_move()[0]
    draft = await server.own_move(who)
    first_page = [option["label"] for option in menu(draft, "on offer")["options"]]
    later = next(n for n in (63, 71, 73, 13) if not any(f"Parcel {n}" in x for x in first_page))

    assert len(await server.suggestions(who)) == 25
    label = f"Take Parcel {later}" + " (Passy)" * (later == 13)
    draft = await server.pick(who, draft, "on offer", label)
    assert f"a pick of Parcel {later}" in (await server.click(who, draft, "Confirm")).content


async def test_a_running_game_keeps_its_cards_and_numbers(server, tmp_path):
    path = tmp_path / "town.json"
    path.write_text(json.dumps(town_document(deck={"numbers": {"money": 9}})))
    server.catalog = Catalog.load(tmp_path)
    await server.restart()
    await server.begin(server.ann, server.bob, map="town")
    path.unlink()
    server.catalog = Catalog.load(tmp_path)
    await server.restart()
    await server.play_suggested()

    ((stored,),) = server.sql("SELECT source FROM maps")
    assert len(json.loads(stored)["deck"]["development"]) == 20
    assert "$9" in server.last_post.attachments[0].description


async def test_paris_does_not_start_with_two(server):
    await server.slash(server.ann, "new", map="paris")
    await server.slash(server.bob, "join")

    assert "Paris is for 3–5 players" in (await server.slash(server.ann, "start")).content


async def test_new_york_has_no_fifth_seat(server):
    await server.slash(server.ann, "new", map="new-york")
    for _ in range(3):
        await server.slash(server.ann, "computer")

    assert "New York is for 2–4 players" in (await server.slash(server.bob, "join")).content


async def test_another_games_option_is_refused(server):
    answer = await server.slash(server.ann, "new", map="paris", vexation=True)

    assert "no option `vexation`" in answer.content
    assert server.posts == []


@pytest.mark.quick
async def test_an_illegal_move_says_what_is_missing_and_changes_nothing(server):
    await server.begin(server.ann, server.bob, map="new-york")
    await play_until(server, Phase.FIRST_ACTION)
    before = server.everything()

    answer = await server.slash(server.to_move()[0], "play", move="trip harlem times square")

    assert "No trip leads from Harlem to Times Square" in answer.content
    assert "Build a link first" in answer.content
    assert server.everything() == before


async def test_the_rules_have_topics_and_a_key_to_the_icons(server):
    page = await server.slash(server.ann, "rules", map="paris")
    key = await server.pick(server.ann, page, "topics", "Cards and icons")

    assert "Tramways" in page.content
    assert (await key.attachments[0].read()).startswith(b"\x89PNG")
    assert not (await server.pick(server.ann, key, "topics", "Building rails")).attachments


@pytest.mark.real_pictures
async def test_a_large_hand_and_many_routes_stay_within_discords_limits(server, request):
    kept = read_json(request.config.rootpath / "tests/games/paris-5-players.json")
    match, record = server.catalog.read_record(kept)
    late = [s for s in replay(match.rules, record) if s.position.phase.acting][-1]
    await server.begin(*map(server.person, "abcde"), map="paris", edition=match.map.info.edition)
    table = await server.table()
    who = server.people[table.row.seats[0].user_id]
    hand = tuple(range(201, 215))
    crowded = replace(late.position, queue=(0, 0), passengers=("javel",))

    parallel = (replace(k, owner=n) for k in crowded.links if k.end for n in range(5))
    crowded = replace(crowded, links=tuple(parallel))

    async def open_draft(position):
        state = replace(late, position=position, hands=(hand, *late.hands[1:]))
        server.sql("UPDATE tables SET snapshot = ?", encode(type(state), state))
        return await server.own_move(who)

    draft = await server.click(who, await open_draft(crowded), "Move a passenger")
    draft = await server.pick(who, draft, "Destination", "Move Javel → Samaritaine")
    assert "(1/" in menu(draft, "Go another way")["placeholder"]
    assert "(1/" in menu(draft, "Pay another way")["placeholder"]
    assert len((await server.slash(who, "hand")).attachments) == 1

    draft = await open_draft(replace(crowded, phase=Phase.ADMINISTRATION, round=5, queue=(0, 1)))
    assert "(1/" in menu(draft, "Change what")["placeholder"]
    draft = await server.pick(who, draft, "Change what", "Discard 214")
    assert "Discard 214" in draft.content


async def test_autocomplete_and_plans_call_a_rival_by_their_colour(server, monkeypatch):
    offered = (Choice("Trip", "take money", "the 2nd player gets 1 HP"),)
    monkeypatch.setattr(Tramways, "suggest", lambda *_: offered)
    monkeypatch.setattr(TramwaysPlanner, "suggest", lambda *_: offered)
    monkeypatch.setattr(TramwaysPlanner, "menus", lambda *_: PlanMenus(offered[0].detail))
    await server.begin(server.ann, server.bob, server.cat, map="paris")
    (who,), second = server.to_move(), (await position(server)).order[1]
    named = f"{(await server.table()).cast[second].livery.name} gets 1 HP"

    for command in ("play", "plan"):
        (choice,) = await who.autocomplete(server.channel, command, "move", "")
        assert named in choice["name"]
    assert named in (await server.slash(who, "plan")).content
