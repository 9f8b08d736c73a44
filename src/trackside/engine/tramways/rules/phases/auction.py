"""The start of a round, and its auction for the order of play."""

from dataclasses import replace

from trackside.engine.game import Event, Seat
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.model import events
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.cards import MONEY
from trackside.engine.tramways.model.moves import Bid, Payment
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import Phase, Position, State
from trackside.engine.tramways.rules.need import Need
from trackside.engine.tramways.rules.phases.setup import deal_refills
from trackside.engine.tramways.rules.working_position import WorkingPosition


def open_round(board: Board, state: State) -> State:
    if not state.refills:
        state = deal_refills(board, state)
    numbers, position, refills = board.numbers, state.position, state.refills
    last = position.round + 1 == numbers.rounds
    shown = 0 if last else board.cards_shown(len(position.players))
    position = replace(
        position,
        round=position.round + 1,
        phase=Phase.AUCTION,
        queue=position.order,
        refill=refills[0],
        offer=state.auction_deck[:shown],
        arrivals=(),
        traces=(),
    )
    return replace(
        state,
        position=position,
        refills=refills[1:],
        auction_deck=state.auction_deck[shown:],
    )


def free_places(position: Position) -> list[int]:
    taken = {player.place for player in position.players}
    return [place for place in range(len(position.players)) if place not in taken]


def highest_bid(position: Position) -> int:
    return max(player.bid for player in position.players)


def least_bid(position: Position, seat: Seat) -> int:
    standing = {player.bid for player in position.players}
    amount = position.players[seat].bid + 1
    while amount in standing:
        amount += 1
    return amount


def need_bid(position: Position, seat: Seat, deed: Bid) -> Need:
    mine, remedy = position.players[seat].bid, f"Try `bid {least_bid(position, seat)}`, or `pass`."
    if deed.amount <= mine:
        why = f"A bid must be more than your last, ${mine}." if mine else "A bid is at least $1."
        raise Refusal(Rule.BID_TOO_LOW, why, remedy)
    if any(player.bid == deed.amount for player in position.players):
        raise Refusal(Rule.BID_TAKEN, f"A bid of ${deed.amount} stands already.", remedy)
    return Need(optional=(MONEY,))


def credit_with(position: Position, seat: Seat, payment: Payment) -> int:
    """The seat's Money icons in this auction, with this payment. They count for later bids."""
    return position.players[seat].credit + sum(icon.value for use in payment for icon in use.icons)


def bid(turn: WorkingPosition, deed: Bid, payment: Payment) -> None:
    credit = credit_with(turn.position, turn.seat, payment)
    remedy = "Bid less, play Money icons, or `pass`."
    turn.purchase(max(0, deed.amount - credit), f"A bid of ${deed.amount}", remedy)
    turn.change_player(turn.seat, bid=deed.amount, credit=credit)
    turn.change(queue=(*turn.position.queue, turn.seat))
    turn.tallies.append("bid")


def take_place(turn: WorkingPosition, place: int) -> None:
    turn.change_player(turn.seat, place=place, bid=0, credit=0)


def drop_out(turn: WorkingPosition) -> None:
    take_place(turn, free_places(turn.position)[-1])
    turn.tallies.append("pass")


def place_without_move(board: Board, position: Position) -> tuple[Position, Event] | None:
    """Gives the next player a place if they are the last left, or their bid is highest."""
    turn = WorkingPosition(board, replace(position, queue=position.queue[1:]), position.queue[0])
    by_bid = 0 < turn.me.bid == highest_bid(position)
    if len(position.queue) > 1 and not by_bid:
        return None
    place = free_places(position)[0]
    take_place(turn, place)
    return turn.position, events.PlaceTaken(turn.seat, place, by_bid)


def first_place_stress(board: Board, position: Position) -> int:
    numbers = board.numbers
    last = position.round == numbers.rounds
    return numbers.last_round_first_place_stress if last else numbers.first_place_stress


def close_auction(board: Board, position: Position) -> tuple[Position, events.OrderSettled]:
    players, stress = position.players, first_place_stress(board, position)
    order = tuple(sorted(position.order, key=lambda seat: players[seat].place or 0))
    turn = WorkingPosition(board, position, order[0])
    turn.change(order=order, players=tuple(replace(player, place=None) for player in players))
    turn.strain(stress)
    return turn.position, events.OrderSettled(order, stress, players[order[0]].stress)
