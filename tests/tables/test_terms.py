"""A table's terms: starting by itself, who may sit, a host with no seat, and one person's limit."""

import asyncio
from dataclasses import replace

import pytest

from tests.support.clock import DAY, HOUR, MINUTE
from tests.support.host import ANN, BOB, CAT, MANAGER
from trackside.engine.refusal import Refusal
from trackside.tables import venues
from trackside.tables.model import facts
from trackside.tables.model.notices import Post
from trackside.tables.model.rows import Status, Terms
from trackside.tables.model.table import Caller

pytestmark = pytest.mark.quick
DAN = Caller(1, 10, 987654321012, "dan")


async def open_table(host, who=ANN, pace="none", make_channel=None, **terms):
    america = host.catalog.find("america")
    opened = await host.tables.open_table(
        who, america, {"points": 1}, pace, Terms(**terms), make_channel
    )
    host.table_id = opened.row.id
    await host.tables.sent_messages.set_lobby_message(opened.row.id, 1)
    await host.tables.settle()
    return opened


async def row_of(host):
    return (await host.table()).row


async def call_off(host):
    await host.do(MANAGER, "end", (await row_of(host)).version)


async def rematch(host, who, past):
    host.table_id = (await host.tables.ask_for_rematch(past, who)).row.id


def pings(host, question):
    return [n.pings for n in host.notices if isinstance(n, Post) and n.question == question]


async def outcomes(requests):
    results = await asyncio.gather(*requests, return_exceptions=True)
    return sorted(each.rule if isinstance(each, Exception) else "done" for each in results)


async def test_simultaneous_joins_start_the_game_once_with_as_many_as_it_seats(host):
    await open_table(host, seats=3)
    joins = (host.tables.join(host.table_id, replace(BOB, user_id=n)) for n in range(1, 6))
    assert await outcomes(joins) == ["already-started"] * 3 + ["done"] * 2
    await host.tables.settle()
    row = await row_of(host)
    assert (row.status, len(row.seats), row.version) == (Status.PLAYING, 3, 1)
    assert sum(facts.GameBegan() in getattr(n, "lines", ()) for n in host.notices) == 1
    assert not pings(host, "start")


async def test_the_settings_of_whoever_fills_the_table_count(host):
    await host.tables.users.change_profile(BOB.user_id, lambda p: replace(p, colour="umber"))
    await open_table(host, seats=2)
    seats = (await host.do(BOB, "join")).row.seats
    assert {seat.name: seat.colour for seat in seats}["bob"] == "umber"


async def test_only_the_host_starts_a_game_with_a_computer(host):
    await open_table(host, seats=3)
    await host.do(BOB, "join")
    assert await host.refused(BOB, "add_computer", "easy") == "not-host"
    assert (await host.do(ANN, "add_computer", "easy")).row.status is Status.PLAYING


async def test_computers_alone_never_start(host):
    await open_table(host, seats=3, host_plays=False)
    for _ in range(2):
        await host.do(ANN, "add_computer", "easy")
    assert await host.refused(ANN, "add_computer", "easy") == "no-person"
    assert await host.refused(ANN, "start") == "no-person"
    assert (await host.do(BOB, "join")).row.status is Status.PLAYING


async def test_a_host_with_no_seat_outlasts_the_players_and_can_hand_on(host):
    await open_table(host, host_plays=False)
    for who in (BOB, ANN):
        await host.do(who, "join")
        row = (await host.do(who, "leave")).row
        assert (row.status, row.host_id, row.seats) == (Status.LOBBY, ANN.user_id, ())
    await host.do(BOB, "join")
    assert (await host.do(ANN, "leave")).row.host_id == BOB.user_id
    assert (await host.do(BOB, "leave")).row.status is Status.ENDED


async def begin_for_others(host, **terms):
    await open_table(host, seats=2, host_plays=False, **terms)
    for who in (BOB, CAT):
        await host.do(who, "join")


async def test_a_host_with_no_seat_runs_the_game_but_cannot_void_a_rated_one(host):
    await begin_for_others(host)
    await host.do(ANN, "pause")
    await host.do(ANN, "resume_game")
    assert await host.refused(ANN, "end", 1) == "not-seated"
    assert await host.refused(ANN, "offer_seat", "bob") == "seat-in-use"
    asker = (await host.do(BOB, "end", 1)).table.find_seat(BOB.user_id)
    assert (await host.do(CAT, "vote", "end", asker, 1, True)).row.status is Status.ENDED


@pytest.mark.parametrize("why", ["friendly", "stalled", "one person"])
async def test_a_host_with_no_seat_ends_a_game_that_is_not_contested(host, why):
    await begin_for_others(host, rated=why != "friendly")
    if why == "stalled":
        await host.wait(7 * DAY)
    elif why == "one person":
        await host.do(BOB, "resign")
    assert (await host.do(ANN, "end", 9)).row.status is Status.ENDED


@pytest.mark.parametrize("begun", [False, True])
@pytest.mark.parametrize("how", ["forgotten", "left the server"])
async def test_a_player_takes_over_from_a_host_with_no_seat_who_is_gone(host, begun, how):
    await open_table(host, DAN, host_plays=False)
    for who in (BOB, CAT):
        await host.do(who, "join")
    if begun:
        await host.do(DAN, "start")
    if how == "forgotten":
        await host.tables.users.forget(DAN)
    else:
        await host.tables.note_left_server(host.table_id, DAN.user_id)
    row = await row_of(host)
    assert row.status.is_open
    assert row.host_id == row.users[0]


async def test_somebody_who_is_kicked_finds_no_way_back(host):
    await open_table(host)
    for who in (BOB, CAT):
        await host.do(who, "join")
    await host.do(ANN, "kick", CAT.user_id)
    assert await host.refused(CAT, "join") == "kicked"
    await host.do(ANN, "start")
    assert await host.refused(BOB, "offer_seat", "", CAT.user_id) == "kicked"
    seat = (await host.do(BOB, "offer_seat")).table.find_seat(BOB.user_id)
    assert await host.refused(CAT, "take_seat", seat) == "kicked"

    await call_off(host)
    past = host.table_id
    await rematch(host, ANN, past)
    assert await host.refused(CAT, "join") == "kicked"
    await host.do(ANN, "kick", BOB.user_id)
    await call_off(host)
    with pytest.raises(Refusal, match="removed"):
        await rematch(host, BOB, past)
    await rematch(host, ANN, past)
    assert await host.refused(BOB, "join") == "kicked"


@pytest.mark.parametrize("host_plays", [True, False])
async def test_a_manager_can_kick_the_host(host, host_plays):
    await open_table(host, host_plays=host_plays)
    await host.do(BOB, "join")
    row = (await host.do(MANAGER, "kick", ANN.user_id)).row
    assert (row.host_id, row.users) == (BOB.user_id, [BOB.user_id])
    assert await host.refused(ANN, "join") == "kicked"


async def test_a_private_game_stays_private_and_its_rematch_keeps_the_terms(host):
    await open_table(host, name="Cup", seats=2, private=True, rated=False)
    await host.do(ANN, "invite", [BOB.user_id])
    seat = (await host.do(BOB, "join")).table.find_seat(BOB.user_id)
    await host.do(BOB, "offer_seat")
    assert await host.refused(CAT, "take_seat", seat) == "not-invited"
    await host.do(BOB, "offer_seat", "", CAT.user_id)
    await host.do(CAT, "take_seat", seat)

    await call_off(host)
    await rematch(host, CAT, host.table_id)
    assert await host.refused(DAN, "join") == "not-invited"
    row = (await host.do(ANN, "join")).row
    assert (row.status, row.terms.name, row.terms.rated) == (Status.PLAYING, "Cup", False)


async def test_invitations_cannot_pester(host):
    for _ in range(5):
        await open_table(host, private=True)
        await host.do(ANN, "invite", [BOB.user_id, BOB.user_id])
        await host.do(BOB, "decline_invitation")
        assert await host.refused(ANN, "invite", [BOB.user_id]) == "invited-already"
        await host.do(ANN, "leave")
    assert pings(host, "invite") == [(BOB.user_id,)] * 3 + [()] * 2

    await host.wait(DAY + MINUTE)
    await open_table(host, private=True)
    await host.do(ANN, "invite", [BOB.user_id])
    assert pings(host, "invite")[-1] == (BOB.user_id,)
    assert await host.refused(ANN, "invite", range(1, 21)) == "too-many-invitations"


async def test_coming_and_going_repeats_no_ping_of_the_host(host):
    await open_table(host, pace="live")
    for _ in range(3):
        await host.do(BOB, "join")
        await host.do(BOB, "leave")
        await host.wait(2 * HOUR - 16 * MINUTE)
        warnings = len(pings(host, "idle"))
        await host.wait(2 * MINUTE)
        assert len(pings(host, "idle")) == warnings + 1
        await host.restart()
    assert pings(host, "start") == [(ANN.user_id,)]
    assert pings(host, "idle") == [(ANN.user_id,), (), ()]

    await host.do(ANN, "keep_open")
    await host.wait(2 * HOUR - MINUTE)
    assert pings(host, "idle")[3:] == [(ANN.user_id,)]
    await host.wait(MINUTE)
    assert (await row_of(host)).status is Status.ENDED


@pytest.mark.parametrize("rated", [True, False])
async def test_a_friendly_game_is_played_and_won_but_never_rated(host, rated):
    await open_table(host, seats=2, rated=rated)
    await host.do(BOB, "join")
    while await host.to_move():
        await host.play_easy()
    game = (await host.table()).map.game.id
    counted = await host.tables.users.standings(1, game)
    assert [(s.played, s.rated, s.skill is not None) for s in counted] == [(1, rated, rated)] * 2
    assert any(each.won for each in counted)
    host.sql("INSERT INTO recounts VALUES (1)")
    assert await host.tables.users.standings(1, game) == counted


@pytest.mark.parametrize("role", ["host", "host with no seat", "invited", "kicked", "namer"])
async def test_forgetting_leaves_nothing_in_the_terms(host, role):
    if role in ("invited", "kicked"):
        await open_table(host, private=True)
        await host.do(ANN, "invite", [DAN.user_id])
        if role == "kicked":
            await host.do(ANN, "kick", DAN.user_id)
    else:
        await open_table(host, DAN, name="Birthday", host_plays=role != "host with no seat")
        for who in (BOB, CAT):
            await host.do(who, "join")
        await host.wait(6 * DAY + HOUR)
        if role == "namer":
            await host.do(DAN, "start")
            await call_off(host)
            await rematch(host, BOB, host.table_id)
    assert str(DAN.user_id) in str(host.dump())
    await host.tables.users.forget(DAN)
    assert str(DAN.user_id) not in str(host.dump())
    assert "Birthday" not in str(host.dump())
    assert (await row_of(host)).status is Status.LOBBY


async def test_simultaneous_requests_keep_to_one_persons_limit_and_make_no_spare_channel(host):
    made = []

    async def make_channel(_, number):
        await asyncio.sleep(0)
        made.append(number)
        return 1000 + number

    most = venues.MAX_OPEN_BY_ONE
    america = host.catalog.find("america")
    opening = (
        host.tables.open_table(ANN, america, {}, make_channel=make_channel) for _ in range(most + 3)
    )
    assert await outcomes(opening) == ["done"] * most + ["too-many-of-yours"] * 3
    assert made == [*range(1, most + 1)]


async def test_what_counts_against_one_persons_limit(host, monkeypatch):
    monkeypatch.setattr(venues, "MAX_OPEN_BY_ONE", 2)
    await host.begin(ANN, BOB)
    await call_off(host)
    past = host.table_id
    await open_table(host, replace(ANN, channel_id=11), tournament_id=1)
    await open_table(host, replace(ANN, channel_id=12), host_plays=False)
    await open_table(host, replace(ANN, channel_id=13))
    await host.do(BOB, "join")
    await host.do(ANN, "leave")
    for opening in (open_table(host), rematch(host, ANN, past)):
        with pytest.raises(Refusal, match="You have opened 2 "):
            await opening

    handed_on = host.table_id
    await open_table(host, replace(ANN, channel_id=14), tournament_id=1)
    await open_table(host, replace(ANN, guild_id=2, channel_id=15))
    dm = replace(ANN, guild_id=0, channel_id=16)
    await host.tables.open_practice(dm, host.catalog.find("america"), {})
    await host.tables.leave(handed_on, BOB)
    await rematch(host, ANN, past)
    with pytest.raises(Refusal, match="You have opened 2 "):
        await open_table(host, replace(ANN, channel_id=17))
