"""Constructing a building."""

from trackside.engine.game import Seat
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.cards import (
    BUILDING_TYPES,
    CONSTRUCT,
    PARCEL,
    BuildingType,
    Icon,
)
from trackside.engine.tramways.model.moves import Construct
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import Cards, Position, Trace
from trackside.engine.tramways.rules.need import Need
from trackside.engine.tramways.rules.working_position import WorkingPosition
from trackside.engine.words import listed


def supply(board: Board, position: Position) -> dict[BuildingType, Cards]:
    """For each type, the cards of the building tiles that are left, the next one first."""
    built = [kind for site, kind in position.buildings.items() if site in position.owners]
    stock = board.supply[len(position.players)]
    return {
        kind: board.building_cards[kind][built.count(kind) : stock[kind]] for kind in BUILDING_TYPES
    }


def need_construct(board: Board, position: Position, seat: Seat, deed: Construct) -> Need:
    title, remedy = board.title(deed.site), "Choose an empty Parcel of your own."
    if position.owners.get(deed.site) != seat:
        raise Refusal(Rule.NOT_YOURS, f"{title} is not yours.", remedy)
    if deed.site in position.buildings:
        raise Refusal(Rule.ALREADY_BUILT, f"{title} has a building already.", remedy)
    left = [kind for kind, cards in supply(board, position).items() if cards]
    if deed.type not in left:
        remedy = f"Choose {listed(map(str.title, left), 'or') or 'another action'}."
        raise Refusal(Rule.SOLD_OUT, f"No {deed.type.title()} is left in the supply.", remedy)
    of_type = ((Icon(deed.type),),) if board.rules.construct_needs_type else ()
    return Need(((Icon(CONSTRUCT),), (Icon(PARCEL, int(deed.site)),), *of_type))


def construct(turn: WorkingPosition, deed: Construct) -> None:
    numbers = turn.board.numbers
    turn.gained.append(supply(turn.board, turn.position)[deed.type][0])
    turn.change(buildings={**turn.position.buildings, deed.site: deed.type})
    turn.add_passengers(deed.site)
    turn.give(turn.seat, hp=numbers.construct_hp)
    if deed.type == "industry":
        turn.change_player(turn.seat, hand_limit=turn.me.hand_limit + numbers.industry_hand_limit)
    turn.leave(Trace(turn.seat, (deed.site,)))
    turn.tallies.append("building_constructed")
