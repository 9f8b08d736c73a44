"""Points by place, the standings with their tie-breaks, and the champion."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from trackside.tables.model.tournaments.rows import Entrant, Outcome, Tournament

WIN = 12  # points; at tables of up to five, every place gets a whole number


@dataclass(slots=True)
class Tally:
    """One line of the standings."""

    number: int
    entrant: Entrant
    rounds: dict[int, Fraction] = field(default_factory=dict)  # the points of each, from 1
    met: list[int] = field(default_factory=list)
    wins: int = 0
    opposition: Fraction = Fraction()  # the mean points of those whom they have met
    score: int = 0
    rank: int = 0  # shared if every tie-break is level

    @property
    def points(self) -> Fraction:
        return sum(self.rounds.values(), Fraction())

    @property
    def merit(self) -> tuple[bool, Fraction, int, Fraction, int]:
        return not self.entrant.out, self.points, self.wins, self.opposition, self.score


def points_of(outcomes: Sequence[Outcome]) -> list[Fraction]:
    """Each seat's points: `WIN` times the share of its rivals that it beat, a tie being half.

    So the mean is the same at a table of any size. A forfeit gets none.
    """
    merits = [_merit(each) for each in outcomes]
    return [
        Fraction(WIN * (2 * sum(m < merit for m in merits) + merits.count(merit) - 1))
        / (2 * (len(merits) - 1))
        * (outcome.kind != "forfeit")
        for outcome, merit in zip(outcomes, merits, strict=True)
    ]


def _merit(outcome: Outcome) -> tuple[bool, bool, int]:
    return outcome.kind != "forfeit", outcome.won, outcome.score


def standings(tournament: Tournament) -> list[Tally]:
    """The best first. Those who have dropped out come after all who have not."""
    tallies = [Tally(number, each) for number, each in enumerate(tournament.entrants)]
    for count, played in enumerate(tournament.rounds, 1):
        for number in played.byes:
            tallies[number].rounds[count] = Fraction(WIN)
        for table in played.tables:
            if not (outcomes := table.outcomes):
                continue
            best = max(map(_merit, outcomes))
            for number, got, points in zip(
                table.players, outcomes, points_of(outcomes), strict=True
            ):
                tally = tallies[number]
                tally.rounds[count] = points
                tally.met += (other for other in table.players if other != number)
                tally.wins += got.kind == "played" and _merit(got) == best
                tally.score += got.score
    totals = [each.points for each in tallies]
    for tally in tallies:
        tally.opposition = Fraction(sum(totals[n] for n in tally.met)) / (len(tally.met) or 1)
    ranks: dict[object, int] = {}
    tallies.sort(key=lambda each: each.merit, reverse=True)
    for place, tally in enumerate(tallies, 1):
        tally.rank = ranks.setdefault(tally.merit, place)
    return tallies


def champions(tournament: Tournament) -> list[Tally]:
    """Those in first place. There is none if all have dropped out, or nobody has a point."""
    leaders = (each for each in standings(tournament) if each.rank == 1)
    return [each for each in leaders if each.points and not each.entrant.out]
