"""A tournament's pairings, points and export, without a database."""

import csv
from collections import Counter
from dataclasses import replace
from functools import cache
from io import StringIO
from itertools import product
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.support.catalog import shipped
from tests.support.tournaments import entrant, recount, repeats, started, with_chance_results
from trackside.tables.changes import tournament_tables, tournaments
from trackside.tables.model.codec import encode
from trackside.tables.model.rows import SeatRow, Status, TableRow
from trackside.tables.model.table import Table
from trackside.tables.model.tournaments.export import as_csv
from trackside.tables.model.tournaments.pairing import table_sizes
from trackside.tables.model.tournaments.rows import Entrant, Outcome, Pairing, Phase, Round
from trackside.tables.model.tournaments.standings import champions, points_of, standings

FORFEIT = Outcome("forfeit")


def played(*scores):
    return tuple(Outcome("played", each, each == max(scores)) for each in scores)


def whole(tournament, info, chance):
    while (tournament := tournaments.next_round(tournament, info, (), chance)).phase.is_open:
        tournament = with_chance_results(tournament, chance)
    return tournament


def groups_of(tournament):
    return [table.players for each in tournament.rounds for table in each.tables]


@cache
def real_game(game_map, size):
    """A game's outcomes as its table gives them, and its points as its record does."""
    options = {"points": 1} if game_map.game.id == "trans-america" else {}
    match, chance, moves = game_map.match(size, options), Random(size), []
    rules = match.rules
    state, _ = rules.start(size)
    while seats := rules.to_move(state):
        move = match.computer_move("easy", rules.private_view(state, seats[0]), chance)
        step = rules.apply(state, seats[0], move)
        state, moves = step.state, [*moves, rules.write(step.played)]
    people = tuple(SeatRow(f"p{n}", n + 1) for n in range(size))
    row = TableRow(1, 2, 3, game_map.source, match.options, people, Status.FINISHED)
    row = replace(row, rules_version=rules.version, snapshot=encode(rules.state_type, state))
    outcomes = tournament_tables.outcomes(Table(row, game_map))
    return outcomes, recount(match, match.record(state, moves))


def test_sizes_are_legal_and_a_bye_is_the_last_resort():
    for players, fewest, most in product(range(3, 129), range(2, 9), range(2, 9)):
        for seats in range(fewest, most + 1) if players >= fewest else ():
            sizes = table_sizes(players, seats, fewest, most)
            assert fewest <= min(sizes) <= max(sizes) <= min(most, min(sizes) + 1)
            can_seat = (n for n in range(players, 0, -1) if -(-n // most) * fewest <= n)
            assert sum(sizes) == next(can_seat)
    assert table_sizes(17, 4, 2, 8) == [4, 4, 3, 3, 3]
    assert table_sizes(5, 4, 3, 5) == [5]


@pytest.mark.parametrize("game_map", shipped().maps, ids=lambda each: each.info.id)
@settings(max_examples=8)
@given(entrants=st.integers(3, 128), seed=st.integers(0, 999))
@example(entrants=3, seed=1)
@example(entrants=128, seed=2)
def test_each_plays_once_a_round_and_the_standings_equal_a_recount(game_map, entrants, seed):
    info, chance, expected = game_map.info, Random(seed), Counter()
    seats = chance.randint(info.min_players, info.max_players)
    tournament = started(game_map, entrants, rounds=chance.randint(2, 5), seats=seats)
    while (tournament := tournaments.next_round(tournament, info, (), chance)).phase.is_open:
        groups = [each.players for each in tournament.tables.values()]
        assert sorted(n for group in groups for n in group) == tournament.active
        assert not tournament.rounds[-1].byes  # no shipped map needs one
        sizes = sorted(map(len, groups))
        assert info.min_players <= sizes[0] <= sizes[-1] <= min(info.max_players, sizes[0] + 1)
        for slot, table in tournament.tables.items():
            outcomes, points = real_game(game_map, len(table.players))
            tournament = tournaments.note_result(tournament, slot, outcomes, (), 0)
            expected.update(dict(zip(table.players, points, strict=True)))
        if len(tournament.active) > info.min_players:
            tournament = tournaments.leave(tournament, entrant(chance.choice(tournament.active)))
    assert len(tournament.rounds) == tournament.length
    assert {each.number: each.points for each in standings(tournament)} == dict(expected)
    assert champions(tournament)[0].points == max(expected[n] for n in tournament.active)


@pytest.mark.parametrize("entrants", [5, 6, 7, 17, 127])
def test_on_a_map_for_four_alone_byes_go_round(catalog, entrants):
    game_map = catalog.find("america")
    info = replace(game_map.info, min_players=4, max_players=4)
    tournament = whole(started(game_map, entrants, rounds=5), info, Random(1))
    for number, each in enumerate(tournament.rounds, 1):
        seated = [n for table in each.tables for n in table.players]
        assert sorted([*seated, *each.byes]) == list(range(entrants))
        assert len(each.byes) == entrants % 4
        assert all(t.rounds[number] == 12 for t in standings(tournament) if t.number in each.byes)
    byes = Counter(n for each in tournament.rounds for n in each.byes)
    assert max(byes.values()) == -(-5 * (entrants % 4) // entrants)


def test_leaders_meet_repeats_are_avoided_and_the_first_seat_goes_round(catalog):
    game_map = catalog.find("america")
    tournament = whole(started(game_map, 64, rounds=4), game_map.info, Random(1))
    assert repeats(groups_of(tournament)) == 0
    firsts = Counter(group[0] for group in groups_of(tournament))
    assert max(firsts.values()) <= 2
    assert len(firsts) >= 54  # by chance, 44 would go first
    after_one = standings(replace(tournament, rounds=tournament.rounds[:1]))
    winners = {each.number for each in after_one if each.wins}
    assert {n for table in tournament.rounds[1].tables[:4] for n in table.players} == winners

    four = whole(started(game_map, 4, rounds=4), game_map.info, Random(1))
    assert sorted(group[0] for group in groups_of(four)) == [0, 1, 2, 3]


def test_points_go_by_place_and_have_one_mean_at_any_table():
    assert points_of(played(3, 9, 1, 5)) == [4, 12, 0, 8]
    assert points_of(played(9, 9, 1)) == [9, 9, 0]
    assert points_of([Outcome("played", 9), Outcome("played", 9, won=True)]) == [0, 12]
    assert points_of([FORFEIT, Outcome("played", -5), FORFEIT]) == [0, 12, 0]
    assert points_of([Outcome("void")] * 3) == [6, 6, 6]
    for size in range(2, 9):
        assert sum(points_of(played(*Random(size).choices(range(4), k=size)))) == 6 * size


def test_ties_are_broken_by_wins_then_opponents_then_score(catalog):
    def ranks(*rounds):
        stored = [Round(tuple(Pairing(p, outcomes=played(*s)) for p, s in r)) for r in rounds]
        tournament = replace(started(catalog.find("america"), 4), rounds=tuple(stored))
        return {each.number: each.rank for each in standings(tournament)}

    assert ranks([((0, 1, 2), (9, 5, 1))], [((2, 1, 0), (8, 7, 1))]) == {0: 1, 2: 2, 1: 3, 3: 4}
    first = [((0, 1), (2, 1)), ((2, 3), (9, 1))]
    assert ranks(first, [((1, 3), (2, 1))])[0] == 1  # 2 has the better score, against the weaker
    assert ranks([((0, 1), (2, 1)), ((2, 3), (2, 1))]) == {0: 1, 2: 1, 1: 3, 3: 3}


def test_one_who_has_dropped_out_is_no_champion(catalog):
    won = Round((Pairing((0, 1, 2), outcomes=played(3, 2, 1)),))
    tournament = replace(started(catalog.find("paris"), 3), rounds=(won,))
    tournament = tournaments.leave(tournament, entrant(0))
    tournament = tournaments.next_round(tournament, catalog.find("paris").info, (), Random(1))
    assert tournament.phase is Phase.FINISHED  # as two are too few
    assert [each.number for each in champions(tournament)] == [1]
    assert champions(tournaments.erase(tournament, entrant(1).user_id))[0].number == 1


def test_names_stay_text_in_the_csv(catalog):
    risky = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", '"=1', "007", "＝1"]
    harmless = ["Zoë", "Łukasz", 'a "b", c', "a;=1+1", "王"]
    entrants = tuple(Entrant(name, 1) for name in [*risky, *harmless])
    first = Round((Pairing((0, 1, 2), outcomes=played(3, -2, -2)),))
    sheet = as_csv(replace(started(catalog.find("america"), 2), entrants=entrants, rounds=(first,)))
    assert sheet.startswith(b"\xef\xbb\xbf")
    heading, *rows = csv.reader(StringIO(sheet.decode("utf-8-sig")))
    assert [row[1] for row in rows] == [*(f"'{name}" for name in risky), *harmless]
    assert heading[-1] == "Round 1"
    assert rows[1] == ["2", "'+1", "3", "0", "7.5", "-2", "", "3"]
