"""Pairing a round: the sizes of its tables, who sits together, and who goes first."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from math import ceil
from random import Random

from trackside.tables.model.tournaments.rows import Pairing, Round, Tournament
from trackside.tables.model.tournaments.standings import standings

Meetings = Counter[tuple[int, int]]


def table_sizes(players: int, seats: int, fewest: int, most: int) -> list[int]:
    """Sizes that differ by one at most, and exceed `seats` only to spare somebody a bye.

    They sum to less than `players` only if the map's limits allow nothing else.
    """
    count = min(ceil(players / seats), players // fewest)
    seated = min(players, count * most)
    return [seated // count + (n < seated % count) for n in range(count)]


def pair(tournament: Tournament, fewest: int, most: int, chance: Random) -> Round:
    """The next round. Neighbours in the standings meet, unless they have met before."""
    active = [each for each in standings(tournament) if not each.entrant.out]
    chance.shuffle(active)
    order = [each.number for each in sorted(active, key=lambda each: each.rank)]
    sizes = table_sizes(len(order), tournament.seats, fewest, most)
    had_byes = Counter(number for each in tournament.rounds for number in each.byes)
    byes = sorted(order, key=lambda number: -had_byes[number])[sum(sizes) :]
    earlier = [table.players for each in tournament.rounds for table in each.tables]
    met = Counter(both for players in earlier for both in permutations(players, 2))
    groups = _grouped([number for number in order if number not in byes], sizes, met)
    return Round(tuple(Pairing(_seated(each, earlier, chance)) for each in groups), tuple(byes))


def _grouped(order: list[int], sizes: Sequence[int], met: Meetings) -> list[list[int]]:
    """Fills the tables in order. Then swaps spare repeats, each with the nearest who will do."""
    table_at = [table for table, size in enumerate(sizes) for _ in range(size)]
    places = [[n for n, at in enumerate(table_at) if at == table] for table in range(len(sizes))]

    def repeats(player: int, place: int) -> int:
        return sum(met[player, order[n]] for n in places[table_at[place]] if n != place)

    def swap(a: int) -> bool:
        own = repeats(order[a], a)
        for b in sorted(range(len(order)), key=lambda b: abs(a - b)) if own else ():
            if table_at[a] != table_at[b] and (
                repeats(order[a], b) + repeats(order[b], a) < own + repeats(order[b], b)
            ):
                order[a], order[b] = order[b], order[a]
                return True
        return False

    while sum(map(swap, range(len(order)))):  # each swap lowers the repeats, so this ends
        pass
    return [[order[n] for n in each] for each in places]


def _seated(group: list[int], earlier: Sequence[Sequence[int]], chance: Random) -> tuple[int, ...]:
    """First goes one who has gone first least often. Whoever has sat late now sits early."""

    def claim(player: int) -> tuple[int, float]:
        seats = [each.index(player) / (len(each) - 1) for each in earlier if player in each]
        return seats.count(0), -sum(seats)

    return tuple(sorted(chance.sample(group, len(group)), key=claim))
