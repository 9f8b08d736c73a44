"""Results and ratings. Finished games are counted when somebody first asks, in their order."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from openskill.models import PlackettLuce

from trackside.bot.store.rows import Standing as Standing
from trackside.bot.tables.table import Table

_MODEL = PlackettLuce()
_LATEST_PLACES = 10


@dataclass(frozen=True, slots=True)
class Finish:
    user_id: int
    name: str
    place: int  # from 1, among all the seats; one more than their number for a forfeit
    score: int | None  # None for a forfeit


def rating(standing: Standing) -> int | None:
    """The skill that the player very likely has at least. It starts at 1000."""
    if standing.skill is None:
        return None
    return round(_MODEL.rating(*standing.skill).ordinal(alpha=20, target=1000))


def finishes(table: Table) -> list[Finish]:
    """Of its people. Resigning, or being away at the end, counts as coming last."""
    result, seats = table.match.rules.result(table.state), table.row.seats
    merits = [(seat in result.winners, score) for seat, score in enumerate(result.scores)]
    last = len(seats) + 1
    found = {
        gone.user_id: Finish(gone.user_id, gone.name, last, None)
        for gone in table.row.departures
        if gone.user_id is not None and gone.forfeit
    }
    for number, seat in enumerate(seats):
        if seat.user_id is not None:
            place = 1 + sum(merit > merits[number] for merit in merits)
            outcome = (last, None) if table.is_kept(number) else (place, result.scores[number])
            found[seat.user_id] = Finish(seat.user_id, seat.name, *outcome)
    return list(found.values())


def after_game(
    before: Mapping[int, Standing], finished: Iterable[Finish], seats: int
) -> list[Standing]:
    """Computers are not rated, so only a game between two people or more moves a rating."""
    finished = list(finished)
    standings = [_tally(before.get(f.user_id, Standing(f.user_id, "")), f, seats) for f in finished]
    if len(standings) < 2:
        return standings
    teams = [[_MODEL.rating(*each.skill or ())] for each in standings]
    rated = _MODEL.rate(teams, ranks=[float(each.place) for each in finished])
    return [
        replace(standing, rated=standing.rated + 1, skill=(new.mu, new.sigma))
        for standing, (new,) in zip(standings, rated, strict=True)
    ]


def _tally(standing: Standing, finish: Finish, seats: int) -> Standing:
    scores = [score for score in (standing.best_score, finish.score) if score is not None]
    return replace(
        standing,
        name=finish.name,
        played=standing.played + 1,
        won=standing.won + (finish.place == 1),
        forfeited=standing.forfeited + (finish.score is None),
        best_score=max(scores, default=None),
        places=(*standing.places, (min(finish.place, seats), seats))[-_LATEST_PLACES:],
    )
