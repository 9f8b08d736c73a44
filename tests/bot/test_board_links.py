"""Open board: who gets it and where, and that nothing else depends on it."""

import logging

import discord
import pytest

from tests.support.host import easy_move
from tests.support.server import check_limits, controls, labels, links
from trackside.bot.views.controls import Button, Click, Select, option, view_of
from trackside.engine.refusal import Refusal
from trackside.tables.model.hours import HOUR
from trackside.tables.model.table import Caller
from trackside.web.links import Links

OPEN = "Open board"


@pytest.fixture
async def server(server):
    await server.switch_on_links()
    return server


async def holder(server, message):
    """The user and the seat that a message's one link is for."""
    check_limits(message)
    (url,) = links(message)
    assert OPEN in labels(message)
    address, key = url.split("#")
    table_id = int(address.removeprefix(f"{server.web_url}/tables/").removesuffix("/"))
    grant = await server.links.read(key, table_id)
    return grant.user_id, grant.seat_at(await server.tables.load(table_id))


async def begin(server, **options):
    """Begins a game whose players take their turns by DM, and returns them in order."""
    for who in (server.ann, server.bob):
        await server.slash(who, "settings", turn_dms=True)
    await server.begin(server.ann, server.bob, **{"map": "america", **options})
    return await server.order()


async def shut_out(server, who):
    member = await server.bot.get_guild(server.guild.id).fetch_member(who.id)
    await server.bot.get_channel(server.channel.id).set_permissions(member, view_channel=False)
    await server.env.settle()


async def test_each_private_screen_has_its_readers_own_link(server):
    first, second = await begin(server)
    draft = await server.click(first, server.last_post, "Play")
    for screen in (
        await server.slash(first, "board"),
        await server.slash(first, "board", text=True),
        await server.slash(first, "hand"),
        draft,
        await server.click(first, draft, "My own move"),
    ):
        assert await holder(server, screen) == (first.id, 0)
    for screen in (
        await server.click(second, server.last_post, "Play"),
        await server.slash(second, "plan"),
    ):
        assert await holder(server, screen) == (second.id, 1)
    assert await holder(server, await server.confirm_first(first)) == (first.id, 0)


async def test_the_hand_the_turn_and_its_reminder_have_it_by_dm(server):
    _, second = await begin(server, pace="daily")
    await server.play_easy()
    await server.wait(18 * HOUR)
    hand, turn, reminder = server.dms(second)
    await server.restart()
    for message in (hand, turn, reminder, await server.click(second, turn, "Play")):
        assert await holder(server, message) == (second.id, 1)


async def test_a_reminder_in_the_channel_has_none(server):
    for who in (server.ann, server.bob):
        server.fail_posts(who.user.dm_channel, status=403, code=50007, times=99)
    await begin(server, pace="daily")
    await server.wait(18 * HOUR)
    assert server.reminders()
    assert server.web_url not in str(server.attempts())


async def test_a_player_who_cannot_see_the_channel_gets_none_by_dm(server):
    await server.slash(server.ann, "new", pace="daily")
    await server.slash(server.bob, "join")
    await server.slash(server.bob, "settings", turn_dms=True)
    await shut_out(server, server.bob)
    await server.slash(server.ann, "start")
    if server.to_move() == [server.ann]:
        await server.play_easy()
    await server.wait(18 * HOUR)
    assert [links(message) for message in server.dms(server.bob)] == [[], [], []]
    assert server.sql("SELECT DISTINCT user_id FROM links") == [(server.ann.id,)]


async def test_a_spectator_gets_one_only_if_they_can_see_the_channel(server, monkeypatch):
    await begin(server)
    assert await holder(server, await server.slash(server.cat, "board")) == (server.cat.id, None)
    await server.slash(server.cat, "watch")
    assert [links(message) for message in server.dms(server.cat)] == [[]]

    # simcord lets nobody type in a channel that is hidden from them.
    monkeypatch.setattr(discord.Interaction, "permissions", discord.Permissions.none())
    assert not links(await server.slash(server.person("dan"), "board"))


async def test_a_lobby_and_a_lesson_have_none(server):
    await server.slash(server.ann, "new")
    for options in ({}, {"text": True}):
        assert not links(await server.slash(server.ann, "board", **options))
    assert not links(await server.slash(server.ann, "learn"))
    assert "not begun" in await server.refused(server.slash(server.ann, "board", new_link=True))
    assert not server.sql("SELECT * FROM links")


async def test_a_practice_games_latest_post_has_it_and_tidying_takes_it_off(server):
    ann = server.ann
    await ann.user.slash("new", map="america")
    await server.click(ann, server.dms(ann)[-1], "Start")
    for _ in range(2):
        table = await server.tables.venues.find(Caller(0, ann.user.dm_channel.id, ann.id, ""))
        await ann.user.slash("play", move=easy_move(table, ann.id))
    await server.finish_work()

    *earlier, latest = server.dms(ann)
    assert len(earlier) > 2
    assert not any(links(message) for message in earlier)
    for message in (latest, await server.click(ann, latest, "Play")):
        assert await holder(server, message) == (ann.id, table.find_seat(ann.id))


@pytest.mark.parametrize("options", [{"map": "europe", "points": 5}, {"map": "new-york"}], ids=str)
async def test_a_whole_game_shows_no_key_in_public_or_in_the_log(server, caplog, options):
    caplog.set_level(logging.INFO)
    caplog.set_level(logging.DEBUG, "trackside")
    people = await begin(server, **options)
    await server.slash(server.cat, "board")
    await server.slash(people[0], "show")
    while (table := await server.table()).row.waiting:
        who = people[seat := table.row.waiting[0]]
        if table.row.version % 7:  # a draft takes far longer
            await server.slash(who, "play", move=easy_move(table, who.id))
            continue
        draft = await server.click(who, server.asking("Play"), "Play")
        assert await holder(server, draft) == (who.id, seat)
        await server.click(who, draft, "Confirm")

    nonces = [nonce for (nonce,) in server.sql("SELECT nonce FROM links")]
    secrets = [*nonces, server.web_url, await server.tables.links.secret()]
    path = f"/channels/{server.channel.id}/"
    sent = [each.json for each in server.env.http_requests if each.path.startswith(path)]
    public = str([sent, [(post.content, controls(post)) for post in server.posts], caplog.text])
    assert len(nonces) == 3
    assert "Rematch" in public
    assert not [each for each in secrets if each in public]
    assert not any(links(post) for post in server.posts)
    assert await holder(server, server.dms(people[1])[-1]) == (people[1].id, 1)


@pytest.mark.parametrize("options", [{}, {"text": True}], ids=str)
async def test_a_new_link_ends_the_callers_earlier_ones(server, options):
    first, second = await begin(server)
    old, others = await server.slash(first, "hand"), await server.slash(second, "hand")
    new = await server.slash(first, "board", new_link=True, **options)

    assert "earlier links to this game no longer work" in new.content
    assert await holder(server, new) == (first.id, 0)
    assert await holder(server, others) == (second.id, 1)
    for ended in (old, server.dms(first)[0]):
        with pytest.raises(Refusal, match="has been ended"):
            await holder(server, ended)


async def test_switched_off_there_is_no_sign_of_it(server):
    with_it = (await server.slash(server.cat, "help")).content.split("\n")
    await server.switch_on_links(None)
    without = (await server.slash(server.cat, "help")).content.split("\n")
    first, _ = await begin(server)

    assert [OPEN in line for line in with_it if line not in without] == [True]
    shown = await server.slash(first, "board"), await server.slash(first, "hand")
    assert not any(links(message) for message in (*shown, *server.dms(first)))
    assert "switched off" in await server.refused(server.slash(first, "board", new_link=True))
    assert not server.sql("SELECT * FROM links")


async def test_a_link_that_cannot_be_made_costs_no_answer_and_no_notice(server, monkeypatch):
    async def broken(*_):
        raise KeyError("a secret")

    monkeypatch.setattr(Links, "url_for", broken)
    await server.restart()
    await server.begin(server.ann, server.bob)
    for message in (await server.slash(server.ann, "hand"), *server.dms(server.ann)):
        assert labels(message) == ["Play"]
    assert len(server.dms(server.ann)) == 1
    server.expected_errors = ["No link to table 1 could be made."] * 3


async def test_a_message_whose_link_discord_refuses_goes_without_it(server):
    server.fail_posts(server.ann.user.dm_channel, status=400, code=50035)
    await server.begin(server.ann, server.bob)
    server.env.inject_error("PATCH", "/webhooks/*", status=400, code=50035)
    (hand,) = server.dms(server.ann)
    for message in (hand, await server.slash(server.ann, "hand")):
        assert labels(message) == ["Play"]
        assert message.attachments


async def test_a_dm_in_flight_stores_nothing_of_somebody_just_forgotten(server, monkeypatch):
    url_for, ann = Links.url_for, server.ann

    async def overtaken(links, table, user_id):
        if user_id == ann.id:
            await server.tables.users.forget(Caller(0, 0, ann.id, "ann"))
        return await url_for(links, table, user_id)

    monkeypatch.setattr(Links, "url_for", overtaken)
    await server.restart()
    await server.slash(server.bob, "new")
    await server.slash(ann, "join")
    await server.slash(server.bob, "start")
    await server.finish_work()

    assert [links(message) for message in server.dms(ann)] == [[]]
    assert [row for row in server.dump() if str(ann.id) in row] == []


def row(*names):
    return [Button(name, Click("a"), spare=name == "spare") for name in names]


MENU = Select("menu", Click("a"), [option("a", "a")])


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([], ["link"]),
        ([row("a"), row("b", "spare")], ["a", "b spare link"]),
        ([row(*"abcd", "spare")], ["a b c d spare", "link"]),
        ([row("a"), MENU], ["a", "menu", "link"]),
        ([row("a"), *[MENU] * 3, row(*"bcde", "spare")], ["a", *["menu"] * 3, "b c d e link"]),
        ([row("a"), *[MENU] * 3, row(*"bcdef")], ["a link", *["menu"] * 3, "b c d e f"]),
        ([*[MENU] * 4, row(*"bcdef")], [*["menu"] * 4, "b c d e f"]),
    ],
)
async def test_it_displaces_only_a_spare_button_and_only_from_full_rows(rows, expected):
    def name(control):
        return "link" if control.get("url") else control.get("label", "menu")

    view = view_of(rows, "https://games.example.org/#key")
    assert [" ".join(map(name, each["components"])) for each in view.to_components()] == expected
    assert view.is_finished()  # so that discord.py does not store it
