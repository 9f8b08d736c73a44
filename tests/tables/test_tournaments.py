"""Tournaments through the verbs: nobody can stall one, and no failure loses or doubles a table."""

import re
from dataclasses import replace
from itertools import count
from math import inf

import pytest

from tests.support import toy_game
from tests.support.clock import DAY, HOUR, MINUTE
from tests.support.tournaments import ORGANISER, FakeFrontEnd, entrant
from trackside.engine.refusal import Refusal
from trackside.games import GAMES
from trackside.games.catalog import Catalog
from trackside.support.failures import Unavailable
from trackside.tables.model.preferences.profile import book_vacation
from trackside.tables.model.rows import NAMELESS, Status
from trackside.tables.model.tournaments.rows import Phase
from trackside.tables.model.tournaments.standings import champions, standings
from trackside.tables.runtime.director import ChannelGone
from trackside.tables.store.database import Database


@pytest.fixture(scope="module")
def catalog():
    return Catalog.load(games=(*GAMES, toy_game.GAME))


class Cup:
    def __init__(self, host):
        self.host, self.front_end = host, FakeFrontEnd()

    async def sign_up(self, entrants, map="branch-line", **terms):
        await self.host.tables.director.start(self.front_end)
        game_map, verbs = self.host.catalog.find(map), self.host.tables.tournaments
        self.id = (await verbs.create(ORGANISER, "Cup", game_map, {}, **terms)).id
        for number in range(entrants):
            await verbs.join(self.id, entrant(number))
        await self.host.tables.settle()

    async def begin(self, entrants, **terms):
        await self.sign_up(entrants, **terms)
        await self.do(ORGANISER, "start")

    async def do(self, who, verb, *arguments):
        await getattr(self.host.tables.tournaments, verb)(self.id, who, *arguments)
        await self.host.wait(MINUTE)

    async def restart(self):
        await self.host.restart()
        await self.host.tables.director.start(self.front_end)
        await self.host.wait(MINUTE)

    async def now(self):
        return await self.host.tables.tournaments.find(ORGANISER)

    async def points(self):
        return {each.entrant.user_id: each.points for each in standings(await self.now())}

    async def open_tables(self):
        ids = self.host.sql("SELECT id FROM tables WHERE status = 'playing' ORDER BY id")
        return [await self.host.tables.load(table_id) for (table_id,) in ids]

    async def sit_at(self, place=0):
        """Makes an open table the host's, and returns its people."""
        table = (await self.open_tables())[place]
        self.host.table_id = table.row.id
        return [entrant(user_id - 1000) for user_id in table.row.users]

    async def play_round(self):
        for table in await self.open_tables():
            while table.row.waiting:
                seat = table.row.waiting[0]
                move = table.match.rules.suggest(table.private_view(seat))[0].text
                mover = entrant(table.row.seats[seat].user_id - 1000)
                await self.host.tables.play(table.row.id, mover, move)
                await self.host.tables.settle()
                table = await self.host.tables.load(table.row.id)
        await self.host.wait(MINUTE)


@pytest.fixture
def cup(host):
    return Cup(host)


async def test_seats_are_dealt_as_paired_and_each_round_follows_the_last(cup):
    await cup.begin(7, rounds=2, seats=3)
    for number in (1, 2):
        now = await cup.now()
        paired = [[now.entrants[n].user_id for n in each.players] for each in now.tables.values()]
        assert len(now.rounds) == number
        assert [each.row.users for each in await cup.open_tables()] == paired
        await cup.play_round()
    assert cup.front_end.shown.phase is Phase.FINISHED
    await cup.restart()
    assert cup.front_end.notices == ["finished"]
    assert not cup.host.sql("SELECT 1 FROM tournaments WHERE open OR stale")


async def test_no_pause_undo_replacement_or_vacation_holds_a_table_up(cup, host):
    await cup.begin(3, seats=3)
    first, second, third = await cup.sit_at()
    await host.do(first, "play", "Ash")
    for who in (first, ORGANISER):
        for verb in ("pause", "undo", "offer_seat"):
            assert await host.refused(who, verb) == "in-a-tournament"
    assert await host.refused(first, "end", 2) == "not-host"
    now = host.clock.now()
    await host.tables.users.change_profile(second.user_id, lambda p: book_vacation(p, 9, now))
    await host.wait(DAY + MINUTE)
    assert len(host.moves()) == 2

    await host.tables.note_left_server(host.table_id, third.user_id)
    row = (await host.table()).row
    assert (row.motions, row.host_id) == ((), ORGANISER.user_id)


async def test_a_tournament_that_all_ignore_ends_by_itself(cup, host):
    await cup.begin(4, seats=2, rounds=3, pace="live", map="america")
    await host.wait(2 * HOUR)
    now = await cup.now()
    assert (now.phase, len(now.rounds), champions(now)) == (Phase.FINISHED, 1, [])
    assert {each.out for each in now.entrants} == {"absent"}
    assert not await cup.open_tables()


async def test_a_computer_scores_for_nobody_and_a_leaver_can_come_back(cup, host):
    await cup.begin(3, seats=3)
    resigner, leaver, stayer = await cup.sit_at()
    await host.do(resigner, "resign")
    await cup.do(leaver, "leave")
    assert (await host.table()).row.users == [stayer.user_id]
    await cup.play_round()
    assert await cup.points() == {stayer.user_id: 12, resigner.user_id: 0, leaver.user_id: 0}
    assert set(await cup.sit_at()) == {resigner, stayer}
    await cup.do(leaver, "join")
    await cup.play_round()
    assert leaver in await cup.sit_at()


async def test_the_removed_and_those_who_left_the_server_are_not_paired(cup, host):
    await cup.sign_up(5, seats=3)
    cup.front_end.gone = {entrant(0).user_id}
    await cup.do(ORGANISER, "start")
    await cup.do(ORGANISER, "remove", entrant(1).user_id)
    for barred, rule in ((entrant(1), "removed"), (entrant(9), "already-started")):
        with pytest.raises(Refusal) as refusal:
            await cup.do(barred, "join")
        assert refusal.value.rule == rule
    await cup.play_round()
    assert set(await cup.sit_at()) == {entrant(2), entrant(3), entrant(4)}


async def test_those_who_leave_before_their_table_opens_are_not_dealt_in(cup, host):
    await cup.sign_up(6, seats=2)
    await host.tables.tournaments.start(cup.id, ORGANISER)
    await host.tables.settle()
    _, second, third = (await cup.now()).tables.values()
    for number in (*second.players, third.players[0]):
        await host.tables.tournaments.leave(cup.id, entrant(number))
    await host.wait(MINUTE)
    assert await cup.sit_at(1) == [entrant(third.players[1])]
    assert len(cup.front_end.threads) == 2
    await cup.play_round()
    assert len((await cup.now()).rounds) == 2


async def test_a_void_table_is_restarted_or_else_counts_as_a_draw(cup, host):
    await cup.begin(2, rounds=2)
    people = await cup.sit_at()
    await host.do(ORGANISER, "end", 1)
    await cup.do(ORGANISER, "restart", 1)
    assert await cup.sit_at() == people
    assert len(cup.front_end.threads) == 2
    await host.do(ORGANISER, "end", 1)
    await cup.restart()
    await host.wait(23 * HOUR)
    assert not await cup.open_tables()
    await host.wait(HOUR)
    assert len((await cup.now()).rounds) == 2
    assert set((await cup.points()).values()) == {6}
    assert cup.front_end.notices == ["void", "void"]


async def test_a_game_that_no_longer_loads_is_void(cup, host):
    await cup.begin(2, rounds=1)
    host.sql("UPDATE tables SET rules_version = 0")
    await cup.restart()
    await host.wait(DAY)
    assert cup.front_end.notices == ["void", "finished"]


async def test_cancelling_ends_its_games_even_across_a_restart(cup, host):
    await cup.begin(4, seats=2)
    await host.tables.director.stop()
    await cup.do(ORGANISER, "cancel")
    await cup.restart()
    assert host.sql("SELECT status FROM tables") == [(Status.ENDED,)] * 2
    assert (cup.front_end.shown.phase, cup.front_end.notices) == (Phase.CANCELLED, [])


async def test_a_rematch_is_no_part_of_the_tournament(cup, host):
    await cup.begin(2, rounds=2)
    first, _ = await cup.sit_at()
    await cup.play_round()
    there = replace(first, channel_id=(await host.table()).row.channel_id)
    terms = (await host.do(there, "ask_for_rematch")).row.terms
    assert (terms.tournament_id, terms.name) == (None, "")


async def test_a_refusal_is_told_once_and_tried_seldom(cup, host, monkeypatch):
    tries = []

    async def refuse(*_):
        tries.append(host.clock.now())
        raise Refusal("no", "No.", "Mend it.")

    with monkeypatch.context() as patch:
        patch.setattr(cup.front_end, "thread", refuse)
        await cup.begin(4, seats=2)
        await host.wait(HOUR)
        assert len(tries) == 7
        await cup.restart()
    assert cup.front_end.notices == ["held-up"]
    await host.wait(11 * MINUTE)
    assert len(await cup.open_tables()) == 2
    assert not host.tables.director.hindrance(cup.id)


async def test_it_ends_with_its_channel(cup, host, monkeypatch):
    async def gone(*_):
        raise ChannelGone

    await cup.begin(4, seats=2)
    monkeypatch.setattr(cup.front_end, "show", gone)
    await cup.do(entrant(0), "leave")
    assert cup.front_end.notices == ["channel-deleted"]
    assert not await cup.open_tables()
    assert not host.sql("SELECT 1 FROM tournaments WHERE open OR stale")


async def test_the_forgotten_leave_no_trace_and_the_standings_stay_whole(cup, host):
    await cup.begin(5, seats=3)
    await cup.play_round()
    leader = standings(await cup.now())[0]
    for who in (entrant(leader.number), ORGANISER):
        await host.tables.users.forget(who)
        await host.wait(MINUTE)
        dump = "\n".join(line for line in host.dump() if 'INTO "maps"' not in line)
        assert who.name not in dump
        assert not re.search(rf"(?<![\w.]){who.user_id}\b", dump)
    last = standings(cup.front_end.shown)[-1]
    assert (last.entrant.name, last.points) == (NAMELESS, leader.points)
    await cup.play_round()
    await cup.play_round()
    assert champions(await cup.now())


async def test_one_person_organises_five_at_most_and_a_channel_has_one(host, catalog):
    async def create(channel_id):
        there = replace(ORGANISER, channel_id=channel_id)
        await host.tables.tournaments.create(there, "Cup", catalog.find("america"), {})

    for channel_id in range(1, 6):
        await create(channel_id)
    for channel_id, rule in ((1, "one-tournament"), (6, "too-many-tournaments")):
        with pytest.raises(Refusal) as refusal:
            await create(channel_id)
        assert refusal.value.rule == rule


async def test_killed_at_each_step_of_opening_a_round_it_doubles_and_forgets_none(
    cup, host, monkeypatch
):
    """From the nth write or request on, all fail, until the tables are opened afresh."""
    left = inf

    def mortal(owner, name):
        step = getattr(owner, name)

        def unless_dead(*arguments):
            nonlocal left
            if (left := left - 1) < 0:
                raise Unavailable("killed", "", "")
            return step(*arguments)

        monkeypatch.setattr(owner, name, unless_dead)

    for name in ("write", "transaction"):
        mortal(Database, name)
    for name in ("thread", "show", "who_left"):
        mortal(FakeFrontEnd, name)
    monkeypatch.setattr("trackside.tables.runtime.director._TABLE_GAP_S", 0)
    await host.restart()

    for steps in count(1):
        cup.front_end.threads.clear()
        await cup.sign_up(4, seats=2)
        await host.tables.stop_delivery()
        left = steps
        await host.tables.tournaments.start(cup.id, ORGANISER)
        await host.tables.settle()
        await host.tables.director.stop()
        survived, left = left >= 0, inf
        await cup.restart()

        tables = await cup.open_tables()
        assert sorted(user for each in tables for user in each.row.users) == [*range(1000, 1004)]
        threads = [each.row.channel_id for each in tables]
        assert threads == list(cup.front_end.threads)
        assert threads == [each.channel_id for each in cup.front_end.shown.tables.values()]
        await cup.do(ORGANISER, "cancel")
        await host.tables.director.stop()
        if survived:
            break
    assert steps > 10
