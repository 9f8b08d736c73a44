"""What the tests of tournaments share: entrants, a front_end without Discord, and a recount."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import count, permutations

from trackside.engine.record import replay
from trackside.tables.changes import tournaments
from trackside.tables.model.table import Caller
from trackside.tables.model.tournaments.rows import Outcome

ORGANISER = Caller(1, 10, 999, "olga")


def entrant(number):
    return Caller(1, 10, 1000 + number, f"player {number}")


def started(game_map, entrants, **terms):
    tournament = tournaments.create(ORGANISER, "Cup", game_map, {}, **terms)
    for number in range(entrants):
        tournament = tournaments.join(tournament, entrant(number))
    return tournaments.start(tournament, ORGANISER, game_map.info)


def with_chance_results(tournament, chance):
    for slot, table in tournament.tables.items():
        scores = chance.sample(range(20), len(table.players))
        outcomes = tuple(Outcome("played", each, each == max(scores)) for each in scores)
        tournament = tournament.with_table(slot, replace(table, outcomes=outcomes))
    return tournament


def repeats(groups):
    """How often two players have met who had met before."""
    met = Counter(both for group in groups for both in permutations(group, 2))
    return sum(times - 1 for times in met.values()) // 2


def recount(match, record, forfeits=()):
    """Each seat's points from a record, by the places that a tie would share."""
    *_, state = replay(match.rules, record)
    result, seats = match.rules.result(state), range(record.players)
    keys = [(n in forfeits, n not in result.winners, -result.scores[n]) for n in seats]
    prizes = [12 - Fraction(12 * place, len(seats) - 1) for place in seats]
    shared = [[p for p, k in zip(prizes, sorted(keys), strict=True) if k == key] for key in keys]
    return [0 if n in forfeits else sum(shared[n]) / len(shared[n]) for n in seats]


class FakeFrontEnd:
    def __init__(self):
        self.threads = {}  # their names, by id
        self.notices = []
        self.gone = set()
        self.shown = None
        self._ids = count(5000)

    def reaches(self, guild_id):
        return True

    async def who_left(self, guild_id, user_ids):
        return [each for each in user_ids if each in self.gone]

    async def thread(self, tournament, name, after):
        found = (key for key, each in self.threads.items() if each == name and key > after)
        self.threads[thread_id := next(found, None) or next(self._ids)] = name
        return thread_id

    async def show(self, tournament):
        self.shown = tournament
        return 77

    async def tell(self, tournament, notice):
        self.notices.append(notice.kind)
