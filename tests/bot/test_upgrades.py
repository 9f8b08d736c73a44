"""Databases, buttons and records of earlier releases, in today's bot."""

from collections import deque
from random import Random

import pytest

from tests.support.old_releases import FIXTURES, Upgraded, facts_of, record_of
from trackside.engine.record import replay
from trackside.web.links import Links

every_schema = pytest.mark.parametrize("folder", FIXTURES, ids=lambda folder: folder.name)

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
