"""What a move would cost and bring, in words. Its figures come from carrying the move out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from trackside.engine.draft import Note
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.menus.stakes import stake_lines
from trackside.engine.tramways.model import moves
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.events import changes
from trackside.engine.tramways.model.moves import Move
from trackside.engine.tramways.model.state import Link
from trackside.engine.tramways.notation.situation import tell_surroundings
from trackside.engine.tramways.notation.text import (
    explain_card,
    link_score,
    signed,
    tell_card,
    tell_cards,
    tell_change,
    tell_choice,
    tell_consequence,
    tell_deed,
    tell_effect,
    tell_payment,
    tell_rival,
    tell_tiles,
)
from trackside.engine.tramways.rules.actions.construct import supply
from trackside.engine.tramways.rules.actions.destinations import price_of_hp
from trackside.engine.tramways.rules.actions.rails import link_after
from trackside.engine.tramways.rules.actions.trips import fare, rail_links, toll, trip_need
from trackside.engine.tramways.rules.outcomes import outcome_of
from trackside.engine.tramways.rules.perform import consequences_of, takes_void
from trackside.engine.tramways.rules.phases.refill import empty_spaces
from trackside.engine.words import counted


def preview_lines(adviser: Adviser, move: Move, goal: str = "") -> list[str]:
    """The move, the cards that it plays and all that comes of it.

    An unfinished link is said to head for `goal`, or else for the space that it points at.
    """
    board, position, seat, deed = adviser.board, adviser.position, adviser.view.seat, move.deed
    if isinstance(deed, moves.Build):
        goal = goal or deed.path[-1]
    verb, _, rest = tell_deed(board, position, seat, deed, goal)
    lines = [f"**{f'{verb} {rest}'.strip()}**", *_remarks(adviser, move), *cards_played(move)]
    lines += consequences(board, move)
    if extra := sum(use.further_icons for use in move.payment):
        lines.append(f"Using several icons of one card: +{extra} stress.")
    if isinstance(deed, moves.Trip) and (
        reused := trip_need(position, deed).reused_strips(move.payment)
    ):
        lines.append(f"Reusing a Strip on the boat: +{reused} stress.")
    if move.lost:
        kept = " Its land stays yours." * any(board.cards[c].kind == "parcel" for c in move.lost)
        lines.append(f"You discard {tell_cards(move.lost)}, until your next reshuffle.{kept}")
    return [*lines, *outcome_lines(adviser, move)]


def cards_played(move: Move) -> list[str]:
    return [f"Cards played: {tell_payment(move.payment)}."] if move.payment else []


def consequences(board: Board, move: Move) -> Iterator[str]:
    """A line for each consequence that a move sets off, and one for those that it escapes."""
    set_off = consequences_of(board, move)
    taken = move.lost[takes_void(board, move.deed) :]  # by consequences
    for card in set_off:
        if card.consequence == "discard" and not taken:
            yield f"Card {card.id}'s consequence does nothing, as you hold no other card."
        elif card.id in move.discarded:
            yield f"Discarding card {card.id} has a consequence: {tell_consequence(board, card)}."
        else:
            yield f"Card {card.id}'s consequence: {tell_consequence(board, card)}."
    if board.rules.discard_consequences and any(board.cards[c].consequence for c in taken):
        yield Note("A card that is lost to a consequence does not set off its own.")


def outcome_lines(adviser: Adviser, move: Move) -> list[str]:
    """What the mover gains and loses in all, and a note of what they would then have."""
    turn = outcome_of(adviser.board, adviser.view, move)
    change = tell_change(changes(adviser.position, turn.position)[turn.seat])
    me, track = turn.me, adviser.board.numbers.stress_track
    too_soon = me.money and _fees(adviser.board, move) > adviser.view.me.money
    notes = (
        (too_soon, "A consequence falls due before the move earns anything."),
        (turn.fell_short, "You cannot pay all you owe, which adds 1 stress."),
        (turn.calm_wasted, f"Stress cannot fall below {track[0]}, so some relief is wasted."),
        (turn.hp_for_stress, f"Stress beyond {track[-1]} costs you {turn.hp_for_stress} HP."),
    )
    first = [f"**{change}.**"] * bool(change) + [note for applies, note in notes if applies]
    if not first:
        return []
    old, new = track[adviser.view.me.stress], track[me.stress]
    then = f"You would have {signed(me.hp) if me.hp < 0 else me.hp} HP and ${me.money}."
    if new != old:
        moving, effect = ("rises", "costs") if new > old else ("falls", "saves")
        then += f" Your stress {moving} from {old} to {new}, "
        then += f"which {effect} you {abs(new - old)} HP at the end."
    return [" ".join(first), Note(then)]


def _fees(board: Board, move: Move) -> int:
    fees = sum(card.consequence == "fee" for card in consequences_of(board, move))
    return fees * board.numbers.fee


def _remarks(adviser: Adviser, move: Move) -> Iterator[str]:
    board, position, seat = adviser.board, adviser.position, adviser.view.seat
    match deed := move.deed:
        case moves.Pick(card):
            if board.cards[card].kind == "parcel":
                yield tell_surroundings(board, adviser.view, str(card))
            yield from explain_card(board, card)
        case moves.Pass() | moves.Bid():
            yield from stake_lines(adviser, deed)
        case moves.Build(path) if (link := link_after(board, position, seat, path)).end:
            hp = link_score(board, position, seat, deed)
            yield f"{_tiles(board, deed)}. It scores {hp} HP at the end."
            fares = _fares(board, [link])
            yield f"Each trip over it earns you {board.numbers.trip_hp} HP and {fares}."
        case moves.Build():
            yield f"{_tiles(board, deed)}. It counts for nothing until you complete it."
        case moves.UpgradeLink(one, other) if old := position.link_between(seat, one, other):
            raised = _fares(board, [replace(old, upgraded=True)])
            yield f"Its fare rises from ${fare(board, old)} to {raised}."
        case moves.UpgradeBuilding(site) if empty_spaces(board, position, site):
            yield "A passenger comes to it."
        case moves.Construct(_, kind):
            card = supply(board, position)[kind][0]
            yield f"It comes with a passenger. A trip to it brings {tell_effect(board, kind)}."
            yield f"Card {card} goes into your hand: {tell_card(board, card)}."
            if kind == "industry" and board.numbers.industry_hand_limit:
                yield f"Your hand limit rises by {board.numbers.industry_hand_limit}."
        case moves.Trip():
            yield from _trip_remarks(adviser, move, deed)


def _tiles(board: Board, build: moves.Build) -> str:
    return f"{tell_tiles(board, build)}, on {' '.join(build.path[1:-1])}"


def _fares(board: Board, links: Sequence[Link]) -> str:
    tolls = sum(toll(board, link) for link in links)
    share = f" (${tolls} of it in bridge tolls)" if tolls else ""
    return f"${sum(fare(board, link) for link in links)}{share}"


def _trip_remarks(adviser: Adviser, move: Move, trip: moves.Trip) -> Iterator[str]:
    board, position, seat = adviser.board, adviser.position, adviser.view.seat
    links = [link for _, link in rail_links(position, trip)]
    if mine := [link for link in links if link.owner == seat]:
        yield f"• Your links: +{board.numbers.trip_hp * len(mine)} HP, +{_fares(board, mine)}"
    if boats := len(trip.legs) - len(links):
        yield f"• The boat: +{boats * board.rules.boat_hp} HP, +${boats * board.rules.boat_fare}"
    gains = changes(position, outcome_of(board, adviser.view, move).position)
    for rival in dict.fromkeys(link.owner for link in links if link.owner != seat):
        theirs, gain = [link for link in links if link.owner == rival], gains[rival]
        paid = f"{_fares(board, theirs)} from you"
        if gain.money < sum(fare(board, link) for link in theirs):
            paid = f"${gain.money} from you, though you owe {_fares(board, theirs)}"
        used = counted(len(theirs), "link")
        yield f"• For {used}, {tell_rival(position, rival)} gets {gain.hp} HP, and {paid}"
    goal = position.buildings[trip.end]
    yield f"• {goal.title()}: {tell_effect(board, goal, tell_choice(board, trip.choice))}"
    if isinstance(trip.choice, moves.Pick):
        yield f"Card {trip.choice.card} goes into your hand: {tell_card(board, trip.choice.card)}."
    if isinstance(trip.choice, moves.Buy):
        cash = max(0, adviser.view.me.money - _fees(board, move))
        earned = sum(fare(board, link) for link in mine) + boats * board.rules.boat_fare
        more = range(trip.choice.hp + 1, len(board.numbers.leisure_prices) + 1)
        if most := max((hp for hp in more if price_of_hp(board, hp) <= cash), default=0):
            yield f"You could afford {tell_choice(board, moves.Buy(most))} instead."
        elif hp := next((hp for hp in more if cash < price_of_hp(board, hp) <= cash + earned), 0):
            yield (
                f"You buy HP before this trip's fares come in, so you have ${cash} to spend: "
                f"too little for {tell_choice(board, moves.Buy(hp))}."
            )
