"""Playing a move: laying its tracks, ending the round, scoring, and dealing the next."""

from dataclasses import replace

from trackside.engine.game import Event, Seat, Step
from trackside.engine.refusal import Refusal
from trackside.engine.trans_america.model import events
from trackside.engine.trans_america.model.moves import LayTracks, Move, PlaceHub
from trackside.engine.trans_america.model.rails import Rails
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import Hand, Position, Shortfall, State
from trackside.engine.trans_america.rules.deal import deal
from trackside.engine.trans_america.rules.legality import Rule, check_move
from trackside.engine.trans_america.rules.routes import Routes, SteinerTree, steiner_tree

_BARRIER_ROUND = 1  # the second
_BARRIER_GAP = 3


def begin_round(setup: Setup, state: State) -> tuple[State, tuple[Event, ...]]:
    if state.seed is not None:
        state = replace(state, deals=(*state.deals, deal(setup, state.seed, state.position.round)))
    return state, (events.RoundBegan(state.position.round, setup.players),)


def apply(setup: Setup, state: State, seat: Seat, move: Move) -> Step[State, Move]:
    before = state.position
    if not state.hands[seat]:
        why = f"The record has no deal for round {before.round + 1}."
        raise Refusal(Rule.NO_DEAL, why, "Add that round's hands to `deals`.")
    # The whole move is checked first. If only the tracks that get laid were, an illegal second
    # track would ask for free whether the first one finishes somebody.
    move = check_move(setup, before, seat, move)
    if isinstance(move, PlaceHub):
        return Step(_after(state, move), (events.HubPlaced(seat, move.at),), move)

    rails = before.rails
    for count, track in enumerate(move.tracks, 1):
        rails = rails.plus(seat, track)
        hands = enumerate(state.hands)
        if finished := any(rails.joins(holder, setup.junctions_of(hand)) for holder, hand in hands):
            move = LayTracks(move.tracks[:count])
            break
    state = _after(state, move)
    happened: tuple[Event, ...] = (
        events.TracksLaid(seat, move),
        *_networks_joined(before, rails, seat),
    )
    if finished:
        state, ending = _end_round(setup, state)
        happened += ending
    return Step(state, happened, move)


def _after(state: State, move: Move) -> State:
    return replace(state, position=replace(state.position, moves=(*state.position.moves, move)))


def _networks_joined(before: Position, rails: Rails, seat: Seat) -> tuple[Event, ...]:
    gained = rails.reach(seat, before.hubs[seat]) - before.rails.reach(seat, before.hubs[seat])
    others = tuple(sorted(other for other, hub in before.hubs.items() if hub in gained))
    return (events.NetworksJoined(seat, others),) if others else ()


def shortfall(setup: Setup, rails: Rails, seat: Seat, hand: Hand) -> Shortfall:
    """The cheapest track that would join a hand's cities, and the points that it loses."""
    tree = steiner_tree(Routes(setup.board, rails, seat), setup.junctions_of(hand))
    return Shortfall(hand, tree.lines(), tree.cost)


def scores_if_counted(setup: Setup, state: State) -> tuple[int, ...]:
    """The scores if the round were scored as it stands."""
    position = state.position
    if position.shortfalls or not all(state.hands):  # already scored, or not dealt
        return position.scores
    return tuple(
        position.scores[seat]
        - SteinerTree(Routes(setup.board, position.rails, seat), setup.junctions_of(hand)).cost
        for seat, hand in enumerate(state.hands)
    )


def _end_round(setup: Setup, state: State) -> tuple[State, tuple[Event, ...]]:
    position = state.position
    lacking = tuple(shortfall(setup, position.rails, *held) for held in enumerate(state.hands))
    scores = tuple(score - lack.loss for score, lack in zip(position.scores, lacking, strict=True))
    closed = replace(position, scores=scores, shortfalls=lacking)
    happened: tuple[Event, ...] = (events.RoundEnded(closed),)
    if closed.game_over:
        return replace(state, position=closed), (*happened, events.GameEnded(closed))

    barrier = position.barrier
    if setup.box_rules and position.round == _BARRIER_ROUND and min(scores) > _BARRIER_GAP:
        barrier = min(scores) - _BARRIER_GAP
        happened += (events.BarrierMoved(barrier),)
    fresh = Position(position.round + 1, scores, barrier)
    state, opening = begin_round(setup, replace(state, position=fresh))
    return state, happened + opening
