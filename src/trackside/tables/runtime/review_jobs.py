"""The parts of a review that run in workers: the scores over time, and each turn's cost."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from random import Random

from trackside.engine.draft import MAX_PROPOSALS, proposal_text
from trackside.engine.game import PrivateView, Seat, play_text
from trackside.engine.record import Record, replay
from trackside.games.game import Match
from trackside.games.match_spec import MatchSpec
from trackside.renderer.chart import Moment
from trackside.support.workers.serve import give_way
from trackside.tables.model.codec import PrivateJson, private_json, read_private

_MAX_MOMENTS = 200  # a chart has no room for more
_MAX_TURNS = 3
_MIN_LOSS = 0.05  # no game shows any less


@dataclass(frozen=True, slots=True)
class ReviewedTurn:
    move: int  # its place in the record, from 0
    round: int
    view: PrivateJson = field(repr=False)  # all that the player knew
    played: str


@dataclass(frozen=True, slots=True)
class JudgedTurn:
    turn: ReviewedTurn
    better: str
    draft: str  # previews `better`
    loss: float  # as the computer estimates it; the game's `Calibration` says what to show
    reasons: tuple[str, ...] = ()
    played_draft: str = ""
    proposal: int = 0  # the played move's number among the bot's proposals, if it is one


def progress(recipe: MatchSpec, record: Record) -> tuple[Moment, ...]:
    rules, round_of = recipe.match.rules, recipe.match.map.game.round_of
    states = list(give_way(replay(rules, record)))
    rounds = [round_of(rules.public_view(state)) for state in states]
    stride = 1 + len(states) // _MAX_MOMENTS
    return tuple(
        Moment(number, rounds[number], recipe.match.reviewer.progress(state))
        for number, state in enumerate(give_way(states))
        if number % stride == 0
        or number == len(states) - 1
        or rounds[number - 1] != rounds[number + 1]  # the first or the last of a round
    )


def turns_of(recipe: MatchSpec, record: Record, seat: Seat) -> list[ReviewedTurn]:
    """A seat's turns, less any that ended a round: the record may hold only part of that."""
    rules, round_of = recipe.match.rules, recipe.match.map.game.round_of
    turns = []
    for number, state in enumerate(islice(give_way(replay(rules, record)), len(record.moves))):
        written = record.moves[number]
        if rules.author(state, written) != seat:
            continue
        if all(event.scene is None for event in play_text(rules, state, seat, written).events):
            view = private_json(rules, rules.private_view(state, seat))
            turns.append(ReviewedTurn(number, round_of(rules.public_view(state)), view, written))
    return turns


def judge(recipe: MatchSpec, turn: ReviewedTurn) -> JudgedTurn:
    """The strongest computer's opinion of a turn. It sees no record, so it has no hindsight."""
    rules = recipe.match.rules
    view = read_private(rules, turn.view)
    played = rules.parse(view, turn.played)
    opinion = recipe.match.reviewer.second_opinion(view, played, Random(turn.move))
    shown = opinion.loss >= max(_MIN_LOSS, recipe.match.map.game.calibration.threshold)
    return JudgedTurn(
        turn,
        rules.write(opinion.move),
        opinion.draft,
        opinion.loss,
        opinion.reasons,
        opinion.played_draft,
        _proposal_number(recipe.match, view, turn.played) if shown else 0,
    )


def _proposal_number(match: Match, view: PrivateView, written: str) -> int:
    for place in range(MAX_PROPOSALS):
        step = match.draft(view, proposal_text(place))
        if step.proposals and step.move == written:
            return place + 1
        if place + 1 >= len(step.proposals):
            break
    return 0


def costliest(lessons: Sequence[JudgedTurn]) -> tuple[JudgedTurn, ...]:
    costly = [lesson for lesson in lessons if lesson.loss >= _MIN_LOSS]
    return tuple(sorted(costly, key=lambda lesson: -lesson.loss)[:_MAX_TURNS])
