"""The last screen of a move: its cost and gain, and menus of the alternatives."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from trackside.engine.draft import Choice, Draft, Menu
from trackside.engine.tramways import moves
from trackside.engine.tramways.actions.construct import supply
from trackside.engine.tramways.actions.destinations import choices_at
from trackside.engine.tramways.actions.trips import fare, rail_links, trip_need
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.buttons.sketch import Screen, Sketch
from trackside.engine.tramways.events import changes
from trackside.engine.tramways.moves import Deed, Move
from trackside.engine.tramways.perform import perform
from trackside.engine.tramways.phases.auction import free_places
from trackside.engine.tramways.telling import (
    ORDINALS,
    card_title,
    explain_card,
    link_score,
    tell_card,
    tell_change,
    tell_choice,
    tell_consequence,
    tell_deed,
    tell_effect,
    tell_outcome,
    tell_payment,
    tell_route,
    tell_tiles,
)
from trackside.engine.tramways.writing import write, write_choice
from trackside.engine.words import listed

T = TypeVar("T")
_MOST_ALTERNATIVES = 240  # ten pages


def _chosen(among: Sequence[T], place: int) -> T:
    return among[min(place, len(among) - 1)]


def review(adviser: Adviser, sketch: Sketch, ways: Sequence[Deed], back: str) -> Screen:
    board, view = adviser.board, adviser.view
    deed = _chosen(ways, sketch.way)
    payments = adviser.payments(deed, every=True)
    payment = _chosen(payments, sketch.payment)
    losses = list(adviser.losses(deed, payment))
    move = Move(deed, payment, _chosen(losses, sketch.loss))

    def other_payment(number: int) -> Choice:
        outcome = tell_outcome(board, view, adviser.move(deed, payments[number]))
        label = tell_payment(payments[number]) or "Cash alone"
        return Choice(label, str(replace(sketch, payment=number, loss=0)), outcome)

    def other_loss(number: int) -> Choice:
        detail = " · ".join(tell_card(board, card) for card in losses[number])
        label = "Lose " + listed(map(str, losses[number]))
        return Choice(label, str(replace(sketch, loss=number)), detail)

    def others(among: Sequence[T], chosen: T) -> Iterator[int]:
        return (n for n, each in enumerate(among[:_MOST_ALTERNATIVES]) if each != chosen)

    menus = (
        Menu("Go another way", tuple(_other_ways(adviser, sketch, ways, deed))),
        Menu("Take something else there", tuple(_other_choices(adviser, sketch, deed))),
        Menu("Pay another way", tuple(map(other_payment, others(payments, payment)))),
        Menu("Lose another card", tuple(map(other_loss, others(losses, move.lost)))),
    )
    shown = tuple(menu for menu in menus if menu.choices)
    return Screen(Draft(summary(adviser, move), shown, move=write(board, move), back=back), move)


def only(adviser: Adviser, move: Move) -> Screen:
    return Screen(Draft(summary(adviser, move), move=write(adviser.board, move), back=""), move)


def summary(adviser: Adviser, move: Move) -> str:
    board, position, seat, deed = adviser.board, adviser.position, adviser.view.seat, move.deed
    verb, _, rest = tell_deed(board, position, seat, deed)
    lines = [f"**{f'{verb} {rest}'.strip()}**", *_remarks(adviser, deed)]
    if move.payment:
        lines.append(f"Cards played: {tell_payment(move.payment)}.")
    for use in move.payment:
        if consequence := tell_consequence(board, board.cards[use.card]):
            lines.append(f"Card {use.card}'s consequence: {consequence}.")
    if extra := sum(use.further_icons for use in move.payment):
        lines.append(f"Using several icons of one card: +{extra} stress.")
    if isinstance(deed, moves.Trip) and (
        reused := trip_need(position, deed).reused_strips(move.payment)
    ):
        lines.append(f"Reusing a Strip on the boat: +{reused} stress.")
    if move.lost:
        lines.append(f"You lose {listed(card_title(board, card) for card in move.lost)}.")
    return "\n".join([*lines, outcome(adviser, move)])


def outcome(adviser: Adviser, move: Move) -> str:
    turn = perform(adviser.board, adviser.view, move)
    change = tell_change(changes(adviser.position, turn.position)[turn.seat])
    if not change:
        return ""
    me, track = turn.me, adviser.board.numbers.stress_track
    short = " You cannot pay all you owe, which adds 1 stress." if turn.fell_short else ""
    stress = "stays" if me.stress == adviser.view.me.stress else "goes to"
    then = (
        f"You would have {me.hp} HP and ${me.money}. "
        f"Your stress {stress} {track[me.stress]}, which comes off your final score."
    )
    return f"**{change}.**{short}\n-# {then}"


def _remarks(adviser: Adviser, deed: Deed) -> Iterator[str]:
    board, position = adviser.board, adviser.position
    match deed:
        case moves.Pick(card):
            yield from explain_card(board, card)
        case moves.Pass():
            yield f"You go {ORDINALS[free_places(position)[-1]]} in this round."
        case moves.Bid():
            yield (
                "You pay now, whatever comes of it. If it is the highest when your turn comes "
                "again, you take the earliest free place."
            )
        case moves.Build() if hp := link_score(board, position, adviser.view.seat, deed):
            yield f"{tell_tiles(board, deed)}. It scores {hp} HP at the end."
        case moves.Build():
            yield f"{tell_tiles(board, deed)}. It counts for nothing until you complete it."
        case moves.Construct(_, kind):
            card = supply(board, position)[kind][0]
            yield f"It comes with a passenger. A trip to it brings {tell_effect(board, kind)}."
            yield f"Card {card} goes into your hand: {tell_card(board, card)}."
            if kind == "industry" and board.numbers.industry_hand_limit:
                yield f"Your hand limit rises by {board.numbers.industry_hand_limit}."
        case moves.Trip():
            yield from _trip_remarks(adviser, deed)


def _trip_remarks(adviser: Adviser, trip: moves.Trip) -> Iterator[str]:
    board, position, seat = adviser.board, adviser.position, adviser.view.seat
    links = [link for _, link in rail_links(position, trip)]
    boats, hp = len(trip.legs) - len(links), board.numbers.trip_hp
    if mine := [fare(board, link) for link in links if link.owner == seat]:
        yield f"• Your links: +{hp * len(mine)} HP, +${sum(mine)}"
    if boats:
        yield f"• The boat: +{boats * board.rules.boat_hp} HP, +${boats * board.rules.boat_fare}"
    if theirs := [fare(board, link) for link in links if link.owner != seat]:
        yield f"• Rivals get {hp * len(theirs)} HP, and ${sum(theirs)} in fares from you"
    goal = position.buildings[trip.end]
    yield f"• {goal.title()}: {tell_effect(board, goal, tell_choice(board, trip.choice))}"


def _other_ways(
    adviser: Adviser, sketch: Sketch, ways: Sequence[Deed], chosen: Deed
) -> Iterator[Choice]:
    board = adviser.board
    for number, deed in enumerate(ways[:_MOST_ALTERNATIVES]):
        if deed == chosen or not adviser.can_pay(deed):
            continue
        detail = tell_outcome(board, adviser.view, adviser.move(deed, adviser.payments(deed)[0]))
        text = str(Sketch(sketch.words, number))
        if isinstance(deed, moves.Build):
            yield Choice("-".join(deed.path[1:-1]), text, f"{tell_tiles(board, deed)}; {detail}")
        elif isinstance(deed, moves.Trip):
            mine = sum(leg.owner == adviser.view.seat for leg in deed.legs)
            yield Choice(tell_route(board, deed), text, f"{detail}; {mine} on your links")


def _other_choices(adviser: Adviser, sketch: Sketch, deed: Deed) -> Iterator[Choice]:
    if not isinstance(deed, moves.Trip):
        return
    board = adviser.board
    for choice in choices_at(board, adviser.position, deed.end):
        if choice != deed.choice and adviser.can_pay(replace(deed, choice=choice)):
            words = f"trip {deed.start} {deed.end} {write_choice(choice)}"
            detail = tell_card(board, choice.card) if isinstance(choice, moves.Pick) else ""
            label = tell_choice(board, choice)
            yield Choice(label[0].upper() + label[1:], str(Sketch(words, sketch.way)), detail)
