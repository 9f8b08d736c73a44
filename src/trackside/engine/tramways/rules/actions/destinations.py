"""The effect of a trip's destination: stress, a worker, HP to buy, a card or cash."""

from trackside.engine.refusal import Refusal
from trackside.engine.tramways.model.board import Board, SiteId
from trackside.engine.tramways.model.moves import Buy, Cash, DestinationChoice, Pick, Trip
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import Position
from trackside.engine.tramways.model.writing import write_choice
from trackside.engine.tramways.rules.working_position import WorkingPosition
from trackside.engine.words import listed


def price_of_hp(board: Board, hp: int) -> int:
    return board.numbers.leisure_prices[hp - 1] if hp else 0


def choices_at(board: Board, position: Position, site: SiteId) -> list[DestinationChoice | None]:
    match position.buildings[site]:
        case "leisure":
            return [Buy(hp) for hp in range(len(board.numbers.leisure_prices) + 1)]
        case "commerce":
            return [Cash(), *(Pick(book.top) for book in position.books)]
    return [None]


def check_choice(board: Board, position: Position, trip: Trip) -> None:
    choices = choices_at(board, position, trip.end)
    if trip.choice in choices:
        return
    goal = f"{board.title(trip.end)} is {position.buildings[trip.end].title()}"
    if choices == [None]:
        why = f"{goal}, where there is nothing to choose."
        raise Refusal(Rule.DESTINATION_EFFECT, why, f"Leave `{write_choice(trip.choice)}` out.")
    wrong = f"`{write_choice(trip.choice)}` is not on offer" if trip.choice else "you have a choice"
    offered = listed((f"`{write_choice(choice)}`" for choice in choices), "or")
    remedy = f"After the destination, add {offered}."
    raise Refusal(Rule.DESTINATION_EFFECT, f"{goal}, where {wrong}.", remedy)


def arrive(turn: WorkingPosition, trip: Trip) -> None:
    goal, numbers = turn.position.buildings[trip.end], turn.board.numbers
    turn.strain(numbers.destination_stress[goal])
    if goal == "industry":
        turn.give(turn.seat, workers=1)
    match trip.choice:
        case Buy(hp):
            remedy = "Buy fewer. Fares come in only afterwards."
            turn.purchase(price_of_hp(turn.board, hp), f"Buying {hp} HP", remedy)
            turn.give(turn.seat, hp=hp)
        case Pick(card):
            turn.gained.append(card)
        case Cash():
            turn.give(turn.seat, money=numbers.commerce_money)
