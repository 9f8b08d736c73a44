"""Results and ratings. Finished games are counted when somebody first asks, in their order."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from openskill.models import BradleyTerryFull

from trackside.tables.model.rows import NAMELESS
from trackside.tables.model.rows import Standing as Standing
from trackside.tables.model.table import Table

_MODEL = BradleyTerryFull()  # with a tie, Plackett-Luce can rate a worse place higher
_LATEST_PLACES = 10


@dataclass(frozen=True, slots=True)
class Finish:
    user_id: int | None  # None for one who has been forgotten, and counts as a newcomer
    name: str
    place: int  # from 1, among all the seats; one more than their number for a forfeit
    score: int | None  # None for a forfeit


def rating(standing: Standing) -> int | None:
    """The skill that the player very likely has at least. It starts at 1000."""
    if standing.skill is None:
        return None
    return round(_MODEL.rating(*standing.skill).ordinal(alpha=20, target=1000))


def finishes(table: Table) -> list[Finish]:
    """Each person's place in a game. Resigning, or being away at the end, counts as last."""
    result, seats = table.match.rules.result(table.state), table.row.seats
    merits = [(seat in result.winners, score) for seat, score in enumerate(result.scores)]
    last = len(seats) + 1
    found = {
        (gone.user_id, gone.seat): Finish(gone.user_id, gone.name, last, None)
        for gone in table.row.departures
        if gone.forfeit and (gone.user_id is not None or gone.name == NAMELESS)
    }
    for number, seat in enumerate(seats):
        if (seat.user_id is not None or seat.level is None) and not seat.excused:
            place = 1 + sum(merit > merits[number] for merit in merits)
            outcome = (last, None) if table.is_kept(number) else (place, result.scores[number])
            found[seat.user_id, number] = Finish(seat.user_id, seat.name, *outcome)
    return list(found.values())


def after_game(
    before: Mapping[int, Standing], finished: Iterable[Finish], seats: int, rated: bool = True
) -> list[Standing]:
    """The standings after a game. Only a rated one between two people or more moves a rating."""
    finished = list(finished)
    standings = [_tally(_standing_of(each, before), each, seats) for each in finished]
    if rated and len(standings) > 1:
        standings = _rated(standings, finished)
    return [s for s, f in zip(standings, finished, strict=True) if f.user_id is not None]


def _standing_of(finish: Finish, known: Mapping[int, Standing]) -> Standing:
    if finish.user_id is not None and finish.user_id in known:
        return known[finish.user_id]
    return Standing(finish.user_id or 0, finish.name)


def _rated(standings: Sequence[Standing], finished: Sequence[Finish]) -> list[Standing]:
    priors = [_MODEL.rating(*each.skill or ()) for each in standings]
    ranks = [float(each.place) for each in finished]
    teams = _MODEL.rate([[_MODEL.rating(each.mu, each.sigma)] for each in priors], ranks=ranks)
    rated = []
    for standing, finish, old, (new,) in zip(standings, finished, priors, teams, strict=True):
        skill = new.mu, new.sigma
        if finish.score is None:  # any game makes the model surer, which alone raises a rating
            skill = min(old.mu, new.mu), max(old.sigma, new.sigma)
        rated.append(replace(standing, rated=standing.rated + 1, skill=skill))
    return rated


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
