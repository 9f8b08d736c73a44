"""Hands stay with their holders, and names stay text."""

import logging
import re

import pytest

from tests.support.server import Server, check_limits, controls
from tests.support.trans_america import EAST, THIRD, WEST
from trackside.engine.trans_america.game import TransAmerica
from trackside.renderer.trans_america.presenter import TransAmericaPresenter

pytestmark = pytest.mark.real_pictures

MOVES = ["hub E9", "hub I6", "E9-E8 E8=E7", "I6-I7", "E9-E10", "I7-I8 I8-I9"]


async def contents(messages):
    return [
        (
            message.content,
            controls(message),
            [(a.filename, a.description, await a.read()) for a in message.attachments],
        )
        for message in messages
    ]


async def watch(database, catalog, caplog):
    """Plays `MOVES`, with drafts and slips. Returns what others get to see, and the DMs."""
    caplog.clear()
    server = Server(database, catalog)
    await server.start()
    try:
        server.fail_posts(server.bob.user.dm_channel, status=403, code=50007)
        await server.begin(server.ann, server.bob, map="america", vexation=True)
        answers = []
        for move in MOVES:
            (who,) = server.to_move()
            await server.click(who, server.last_post, "My hand")
            await server.click(who, server.last_post, "Play")
            answers.append(await server.slash(who, "play", move="A2-A9"))
            await server.play(move)
            answers.append(await server.slash(server.cat, "board"))
        sent = [{**attempt, "nonce": None} for attempt in server.attempts()]
        public = await contents([*server.posts, *answers]), sent, caplog.messages
        return public, await contents(server.dms(server.ann))
    finally:
        await server.stop()


async def test_with_other_hands_all_that_is_public_stays_the_same(tmp_path, catalog, caplog, deal):
    caplog.set_level(logging.INFO)
    caplog.set_level(logging.DEBUG, "trackside")
    deal(WEST, EAST)
    public, dms = await watch(tmp_path / "one.db", catalog, caplog)
    deal(THIRD, WEST)
    public_again, other_dms = await watch(tmp_path / "two.db", catalog, caplog)

    assert all(public)
    assert public == public_again
    assert dms[0][0] != other_dms[0][0]
    assert dms[0][2][0][2] != other_dms[0][2][0][2]


async def look_on(database, catalog, caplog, game_map, note, plans):
    """All that a spectator can get of a running game, whose players keep a note and a plan."""
    caplog.clear()
    server = Server(database, catalog)
    await server.start()
    try:
        await server.begin(server.ann, server.bob, map=game_map)
        await server.slash(server.cat, "watch")
        first, second = await server.order()
        moves = MOVES[:2] if game_map == "america" else ["pick 1"]
        await server.play(*moves)
        planner = first if server.to_move() == [second] else second
        await server.slash(planner, "notes", text=note)
        assert "Your plan" in (await server.slash(planner, "plan", move=plans)).content
        answers = [await server.slash(server.cat, name) for name in ("board", "log", "games")]
        answers += [await server.slash(server.cat, "replay", move=n) for n in range(len(moves) + 1)]
        answers.append(await server.slash(server.cat, "board", text=True))
        place = "Omaha" if game_map == "america" else "Harlem"
        for shown in ({}, {"places": place}, {"places": place, "close_up": True, "move": 1}):
            assert "posted" in (await server.slash(planner, "show", **shown)).content
        answers += [await server.slash(server.cat, name) for name in ("plan", "notes", "stats")]
        seen = await contents([*server.posts, *answers, *server.dms(server.cat)])
        return seen, caplog.messages
    finally:
        await server.stop()


@pytest.mark.parametrize(
    ("game_map", "plans"),
    [("america", ["route", "I6-I7"]), ("new-york", ["pick 4", "pick 5 or 6"])],
)
async def test_other_plans_notes_and_hands_make_no_difference_to_a_spectator(
    tmp_path, catalog, caplog, deal, game_map, plans
):
    caplog.set_level(logging.DEBUG, "trackside")
    deal(WEST, EAST)
    one = await look_on(tmp_path / "one.db", catalog, caplog, game_map, "north", plans[0])
    deal(THIRD, WEST)
    two = await look_on(tmp_path / "two.db", catalog, caplog, game_map, "south", plans[1])
    assert one == two


async def test_each_player_is_shown_their_own_hand_and_no_other(server, deal):
    deal(WEST, EAST)
    await server.begin(server.ann, server.bob, map="america")
    order = [server.people[seat.user_id] for seat in (await server.table()).row.seats]

    for who, mine, theirs in zip(order, (WEST, EAST), (EAST, WEST), strict=True):
        by_button = await server.click(who, server.last_post, "My hand")
        for message in (*server.dms(who), by_button, await server.slash(who, "hand")):
            for text in (message.content, message.attachments[0].description):
                assert [city for city in WEST + EAST if city in text] == mine
                assert not any(city in text for city in theirs)


@pytest.mark.parametrize(
    ("owner", "method", "logged"),
    [
        (TransAmericaPresenter, "hand", ["Dropped a message of table 1.", "A command failed."]),
        (TransAmerica, "suggest", ["Suggesting moves failed."]),
        (TransAmerica, "computer_move", None),
    ],
)
async def test_a_bug_that_quotes_a_hand_is_logged_without_it(
    server, deal, monkeypatch, caplog, owner, method, logged
):
    def buggy(*_):
        raise KeyError(WEST + EAST)

    deal(WEST, EAST)
    monkeypatch.setattr(owner, method, buggy)
    await server.begin(server.ann, computers=1, map="america")
    await server.slash(server.ann, "hand")
    await server.suggestions(server.ann)
    await server.slash(server.ann, "play", move="hub A2")

    assert re.search(r"in buggy\n.*\n(.*\n)?KeyError\n", caplog.text)
    assert not any(city in caplog.text for city in WEST + EAST)
    retried = ["Work for 1 failed, and will be tried again."] * len(caplog.records)
    server.expected_errors = logged or retried


async def test_names_stay_text_and_only_the_next_player_is_pinged(server):
    nicks = ["@everyone **b** `c` ||s||", f"<@{server.cat.id}>", "# [a](http://b.c) \u202e\\"]
    people = [server.person(f"p{number}", nick=nick) for number, nick in enumerate(nicks)]
    await server.slash(people[0], "new", map="america")
    for person in people[1:]:
        await server.slash(person, "join")
    texts = [server.last_post.content]
    await server.slash(people[0], "start")

    for _ in range(5):
        (mover,) = server.to_move()
        assert server.attempts()[-1]["allowed_mentions"] == {"parse": [], "users": [mover.id]}
        for other in (person for person in people if person is not mover):
            texts.append(await server.refused(server.slash(other, "play", move="hub A2")))
        await server.play_easy()
    texts.append((await server.slash(server.cat, "board")).content)
    await server.end(people[0])

    text = "\n".join(texts + [post.content for post in server.posts])
    assert r"everyone \*\*b\*\* \`c\` \|\|s\|\|" in text
    for live in ("@everyone", server.cat.mention, "**b**", "||", "[a](", "http://", "\u202e"):
        assert live not in text
    for sent in (server.attempts()[0], server.attempts()[-1]):
        assert sent["allowed_mentions"] == {"parse": [], "users": []}


async def test_hostile_names_stay_text_and_fit_in_all_that_a_long_game_says(server):
    people = [
        server.person(f"p{n}", nick=f"{n}@everyone <@1> ||**`__~~\u202e"[:32]) for n in range(9)
    ]
    *players, heir = people
    await server.begin(*players, pace="daily", points=1)
    await server.play("hub A2", "hub A3")
    first = (await server.order())[0]
    for who, name, options in [
        (first, "undo", {}),
        (players[1], "pause", {}),
        (players[2], "vacation", {"days": 1}),
        (players[3], "replace", {"user": heir}),
    ]:
        await server.slash(who, name, **options)
    await server.click(heir, server.last_post, "Take the seat")
    await server.resign(players[4])
    await server.wait(2 * 86400)
    answers = [await server.slash(heir, name) for name in ("games", "log", "board", "replay")]

    assert any("took over" in each.content for each in answers)
    for message in (*answers, *server.posts):
        check_limits(message)
        assert not any(live in message.content for live in ("@everyone", "<@1>", "||", "\u202e"))
