"""Databases, buttons and records of earlier releases, in today's bot."""

from collections import deque
from random import Random

import pytest

from tests.support.old_releases import FIXTURES, FOLDER, Upgraded, facts_of, record_of
from trackside.engine.record import replay
from trackside.games.catalog import Catalog
from trackside.web.links import Links

every_schema = pytest.mark.parametrize("folder", FIXTURES, ids=lambda folder: folder.name)
clubs = pytest.mark.parametrize("folder", [FOLDER / "clubs-of-schema-9"], ids=["9"])

NEARLY_OVER = ("america-mid-round", "new-york-last-round")


@pytest.fixture
async def upgraded(server, folder):
    upgraded = Upgraded(server, folder)
    await upgraded.start()
    return upgraded


def last_state(rules, record):
    return deque(replay(rules, record), maxlen=1)[0]


def hands(rules, state, game):
    return [list(rules.private_view(state, seat).hand) for seat in range(len(game["seats"]))]


def awaits_computer(game):
    return any("(easy)" in game["seats"][seat] for seat in game["to_move"])


@every_schema
async def test_nothing_is_lost_and_what_was_left_undone_is_done(server, upgraded, folder):
    for name, game in upgraded.visit():
        table = await server.table()
        assert table.row.status == game["status"], name
        assert [seat.name for seat in table.row.seats] == game["seats"], name
        for number, seat in enumerate(table.row.seats):
            assert seat.level or seat.user_id == upgraded.player(game, number).id, name
        if awaits_computer(game):
            before = record_of(folder, name)["moves"]
            assert server.moves()[: len(before)] == before != server.moves(), name
            assert server.to_move(), name
        elif "hands" in game:
            record = await server.bot.tables.reviews.record(table)
            assert record.moves == record_of(folder, name)["moves"], name
            assert hands(table.match.rules, table.state, game) == game["hands"], name
            assert table.row.waiting == game["to_move"], name

    for name, game in upgraded.visit(lambda game: game["owed_to"]):
        dan = next(who for who in upgraded.people.values() if who.id in game["owed_to"])
        assert len(server.dms(dan)) == game["owed_to"].count(dan.id), name
        # The first two rewrite the lobby, so they may share a message. From schema 9, two more
        # post and retire a call to start, which is out of date.
        shared = 2 if folder in FIXTURES[:5] else 4
        assert len(server.posts) >= game["owed_to"].count(game["channel"]) - shared, name
        assert server.to_move() == [upgraded.player(game, seat) for seat in game["to_move"]], name
    assert server.sql("SELECT count(*) FROM outbox") == [(0,)]


@every_schema
async def test_buttons_that_were_posted_before_still_work(server, upgraded, folder):
    for name, game in upgraded.visit(lambda game: game["status"] == "lobby"):
        await upgraded.click(server.cat, game["buttons"]["Join"])
        await upgraded.click(server.ann, game["buttons"]["Start"])
        assert len((await server.table()).row.seats) == 3, name
        await server.play_suggested()

    for name, game in upgraded.visit(lambda game: game.get("draft")):
        who = upgraded.player(game, game["draft"]["seat"])
        if name.endswith(("later-round", "first-action")):
            assert (await upgraded.click(who, game["buttons"]["Play"])).components, name
            assert (await upgraded.click(who, game["buttons"]["My hand"])).attachments, name
        assert "You played" in (await upgraded.click(who, game["draft"]["confirm"])).content, name
        assert server.moves() == [*record_of(folder, name)["moves"], game["draft"]["plays"]], name

    reviews = server.sql("SELECT * FROM reviews")
    for name, game in upgraded.visit(lambda game: game["status"] == "finished"):
        if "Review" in game["buttons"]:
            review = await upgraded.click(server.ann, game["buttons"]["Review"])
            assert "turns" in review.content, name
            assert server.sql("SELECT * FROM reviews") == reviews != []


@every_schema
async def test_every_game_can_be_played_to_its_end(server, upgraded):
    """The last turns of some go through the bot. The rest go on from the snapshot, undrawn."""
    for name, game in upgraded.visit(lambda game: game["status"] == "playing"):
        if name in NEARLY_OVER:
            await upgraded.click(
                upgraded.player(game, game["to_move"][0]), game["draft"]["confirm"]
            )
            await server.play_to_the_end()
            assert "🏆" in server.last_post.content, name
        table = await server.table()
        rules, state, moves, chance = table.match.rules, table.state, server.moves(), Random(name)
        while seats := rules.to_move(state):
            move = rules.computer_move("easy", rules.private_view(state, seats[0]), chance)
            step = rules.apply(state, seats[0], move)
            state = step.state
            moves.append(rules.write(step.played))

        # The old log and the new moves make one legal game, so the snapshot was read rightly.
        replayed = last_state(rules, table.match.record(state, moves))
        assert rules.public_view(replayed) == rules.public_view(state), name
        assert rules.result(state).winners, name


@every_schema
def test_records_replay_to_the_same_hands_and_scores(catalog, folder):
    begun = {name: game for name, game in facts_of(folder)["games"].items() if "hands" in game}
    assert len(begun) == len(list((folder / "records").iterdir())) > 0
    for name, game in begun.items():
        match, record = catalog.read_record(record_of(folder, name))
        state = last_state(match.rules, record)
        assert hands(match.rules, state, game) == game["hands"], name
        assert list(match.rules.result(state).scores) == game["scores"], name


@pytest.mark.parametrize(
    ("name", "scores"), [("two-isles", [0, 8]), ("my-york", [65, 72]), ("harbour", [36, 36])]
)
def test_a_hosts_own_maps_load_and_their_records_replay(name, scores):
    catalog = Catalog.load(FOLDER / "own-maps" / "maps")
    match, record = catalog.read_record(record_of(FOLDER / "own-maps", f"{name}-0-1"))
    assert sorted(match.rules.result(last_state(match.rules, record)).scores) == scores


@pytest.mark.parametrize("folder", FIXTURES[2:], ids=lambda folder: folder.name)
async def test_what_a_long_game_stores_is_whole(server, upgraded):
    ((_, game),) = upgraded.visit(lambda game: "fay" in game["seats"])
    fay = upgraded.people["fay"]
    assert "`Asia/Tokyo`" in (await server.slash(fay, "settings")).content
    assert "28 of" in (await server.slash(fay, "vacation")).content
    assert "Go west" in (await server.slash(fay, "notes")).embeds[0].description
    assert "Your plan" in (await server.slash(upgraded.player(game, 0), "plan")).content
    assert "Time runs out" in (await server.slash(fay, "board")).content
    log = (await server.slash(fay, "log")).content
    assert all(
        words in log for words in ("⚪\u00a0**fay**", "from", "**hal**", "placed a hub at A2")
    )
    await server.slash(upgraded.player(game, 0), "undo")
    assert server.moves() == []
    assert "took back" in server.dms(server.cat)[-1].content


@pytest.mark.parametrize("folder", FIXTURES[5:], ids=lambda folder: folder.name)
async def test_what_a_club_stores_is_whole(server, upgraded):
    ((_, game),) = upgraded.visit(lambda game: "link" in game)
    kim, table = upgraded.people["kim"], await server.table()
    assert (
        "3 days a turn"
        in (await server.slash(server.manager("ada", "administrator"), "server")).content
    )
    assert "is the champion" in (await server.slash(kim, "tournament standings")).content
    assert " 2 of " in (await server.slash(kim, "learn")).content
    assert "Friday" in (await server.slash(kim, "games")).content
    links = await Links.open(server.tables, "https://games.example.org")
    grant = await links.read(game["link"].partition("#")[2], table.row.id)
    assert grant.seat_at(table) == game["seats"].index("kim")


@clubs
async def test_an_invitation_a_kick_and_a_sign_up_still_hold(server, upgraded):
    ((_, game),) = upgraded.visit(lambda game: game["status"] == "lobby")
    join = game["buttons"]["Join"]
    assert "for good" in (await upgraded.click(server.cat, join)).content
    assert "are invited" in (await upgraded.click(server.person("eve"), join)).content
    await upgraded.click(server.bob, join)
    assert await server.order() == [server.ann, server.bob]

    await server.slash(server.cat, "tournament join")
    await server.slash(upgraded.people["lee"], "tournament start")
    await server.wait(60)
    server.channel = server.channel.threads[-1]
    assert set(await server.order()) == {server.bob, server.cat}


@clubs
async def test_a_running_tournament_goes_on_to_its_next_round(server, upgraded):
    ((_, game),) = upgraded.visit(lambda game: "parent" in game)
    await upgraded.click(upgraded.player(game, game["to_move"][0]), game["draft"]["confirm"])
    await server.play_to_the_end()
    await server.wait(60)
    (server.channel,) = upgraded.parent.threads
    assert "Round 2" in server.channel.name
    assert set(await server.order()) == {server.ann, server.bob}


@clubs
async def test_a_plan_a_spectators_link_and_a_practice_game_are_whole(server, upgraded):
    ((_, game),) = upgraded.visit(lambda game: "planner" in game)
    table, links = await server.table(), await Links.open(server.tables, "https://example.org")
    grant = await links.read(game["spectator's link"].partition("#")[2], table.row.id)
    assert (grant.user_id, grant.seat_at(table)) == (upgraded.people["ned"].id, None)

    assert "`pass`" in (await server.slash(upgraded.people[game["planner"]], "plan")).content

    played = await server.cat.user.slash("play", move="hub H8")
    assert "You played" in played.response.content
