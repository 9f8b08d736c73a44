"""Setting up a game: the Parcel draft, then the Auction deck and the Ticket Books."""

from dataclasses import replace
from typing import cast

from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.cards import BUILDING_TYPES, BuildingType
from trackside.engine.tramways.model.chance import Chance
from trackside.engine.tramways.model.state import Phase, PlayerState, Position, State


def opening_position(board: Board, players: int) -> Position:
    numbers, order = board.numbers, tuple(range(players))
    generic = board.cards_of("generic")
    player = PlayerState(
        numbers.money,
        numbers.workers,
        numbers.rail_tiles,
        numbers.hand_limit,
        hand_size=len(generic),
    )
    printed = {site.id: site.printed for site in board.sites.values() if site.printed}
    return Position(
        Phase.DRAFT,
        queue=tuple(seat for seat in order + order[::-1] for _ in range(numbers.parcels_a_pick)),
        order=order,
        players=(player,) * players,
        buildings=printed,
        passengers=tuple(site for site in sorted(printed) for _ in range(board.capacity(site))),
        offer=board.cards_of("parcel"),
    )


def open_draft(board: Board, players: int, chance: Chance) -> State:
    hands = (board.cards_of("generic"),) * players
    state = State(opening_position(board, players), hands, ((),) * players, chance)
    if not board.rules.refills_shown:
        return state
    state = deal_refills(board, state)
    shown = state.refills[: board.numbers.rounds]
    return replace(state, position=replace(state.position, refills=shown))


def deal_refills(board: Board, state: State) -> State:
    deck = BUILDING_TYPES * board.numbers.refills_of_each_type
    chance, shuffled = state.chance.shuffle("refills", deck)
    return replace(state, chance=chance, refills=cast(tuple[BuildingType, ...], shuffled))


def open_books(board: Board, state: State) -> State:
    numbers, position, players = board.numbers, state.position, len(state.hands)
    chance, spare = state.chance.shuffle("parcels", position.offer)
    deck = board.auction_cards_for(players) + spare[: numbers.parcels_in_auction]
    chance, auction_deck = chance.shuffle("auction", deck)
    chance, development = chance.shuffle("development", board.cards_of("development"))
    size = numbers.book_size
    return replace(
        state,
        position=replace(position, phase=Phase.BOOKS, queue=position.order[::-1], offer=()),
        chance=chance,
        auction_deck=auction_deck,
        books=tuple(development[size * book : size * (book + 1)] for book in range(players)),
    )
