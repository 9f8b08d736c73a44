"""Administration: icons, discards and a new hand. Seats may take it in any order."""

from dataclasses import replace

from trackside.engine.game import Seat
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.model.board import Board, SiteId
from trackside.engine.tramways.model.cards import (
    ADMINISTRATION_ICONS,
    CALM,
    MONEY,
    PASSENGER,
    WORKER,
)
from trackside.engine.tramways.model.moves import Administer, Move, Payment
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import Position, State, Trace
from trackside.engine.tramways.rules.need import Need
from trackside.engine.tramways.rules.phases.refill import empty_spaces
from trackside.engine.tramways.rules.working_position import WorkingPosition
from trackside.engine.words import counted, listed


def open_to_passengers(board: Board, position: Position) -> list[SiteId]:
    """Each building, once for every space that was empty as the phase began, whoever acts first."""
    return [
        site
        for site in position.buildings
        if board.rules.riverside_passengers or site not in board.river
        for _ in range(empty_spaces(board, position, site) + position.arrivals.count(site))
    ]


def discard_price(board: Board, cards: int) -> int:
    return board.numbers.discard_price * max(0, cards - 1)


def need_administer(board: Board, position: Position, seat: Seat, deed: Administer) -> Need:
    if deed.seat != seat:
        why = f"You are seat {seat}, not seat {deed.seat}."
        raise Refusal(Rule.NOT_YOUR_TURN, why, "Begin the move with `admin`.")
    if deed.discards and position.round == board.numbers.rounds:
        why = "The last round has no discarding and no drawing."
        raise Refusal(Rule.WRONG_PHASE, why, "Leave `discard` out.")
    room = open_to_passengers(board, position)
    for site in deed.passengers:
        if site not in room:
            rules = board.rules
            home = "a building with room" if rules.passenger_per_space else "an empty building"
            inland = " off the river" if board.river and not rules.riverside_passengers else ""
            why = f"A Passenger icon needs {home}{inland}; {board.title(site)} is none."
            choices = listed(map(board.title, [*dict.fromkeys(room)][:12]), "or")
            raise Refusal(Rule.NO_ROOM, why, f"Choose {choices}." if room else "Leave it out.")
        room.remove(site)
    return Need(optional=ADMINISTRATION_ICONS)


def administer(turn: WorkingPosition, deed: Administer, payment: Payment) -> None:
    if sum(i.kind == PASSENGER for use in payment for i in use.icons) != len(deed.passengers):
        why = "Each Passenger icon needs one building."
        room = open_to_passengers(turn.board, turn.position)
        how = f"Name it after the icon, as in `passenger@{room[0]}`." if room else "Leave it out."
        raise Refusal(Rule.NO_ROOM, why, how)
    for use in payment:
        for icon in use.icons:
            if icon.kind == WORKER and turn.me.workers < turn.board.numbers.workers:
                turn.give(turn.seat, workers=1)
            elif icon.kind == MONEY:
                turn.give(turn.seat, money=icon.value)
            elif icon.kind == CALM:
                turn.strain(-1)
        turn.strain(use.further_icons)
    if deed.passengers:
        added = turn.add_passengers(*deed.passengers)
        turn.change(arrivals=tuple(sorted((*turn.position.arrivals, *added))))
        turn.leave(Trace(turn.seat, deed.passengers))
    count = len(deed.discards)
    price = discard_price(turn.board, count)
    turn.purchase(price, f"Discarding {counted(count, 'card')}", "Discard fewer; one is free.")
    turn.tallies.append("administration")


def draws_after(board: Board, position: Position, move: Move) -> bool:
    return isinstance(move.deed, Administer) and position.round < board.numbers.rounds


def draw(state: State, seat: Seat) -> State:
    position, chance = state.position, state.chance
    player, hand, deck = position.players[seat], state.hands[seat], state.decks[seat]
    wanted = max(0, player.hand_limit - len(hand))
    if wanted > len(deck) and player.discards:
        chance, shuffled = chance.shuffle(f"round {position.round} seat {seat}", player.discards)
        deck, player = deck + shuffled, replace(player, discards=())
    players = (*position.players[:seat], player, *position.players[seat + 1 :])
    return replace(
        state,
        position=replace(position, players=players),
        hands=(*state.hands[:seat], tuple(sorted(hand + deck[:wanted])), *state.hands[seat + 1 :]),
        decks=(*state.decks[:seat], deck[wanted:], *state.decks[seat + 1 :]),
        chance=chance,
    )
