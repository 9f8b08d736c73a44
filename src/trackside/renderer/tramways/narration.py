"""A game of Tramways in words: what happened, the scores, a hand, and alt text."""

from trackside.engine.game import Event
from trackside.engine.tramways.model import events, moves
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.state import Phase, Position, SeatView
from trackside.engine.tramways.notation.text import (
    card_title,
    signed,
    site_title,
    tell_card,
    tell_cards,
    tell_change,
    tell_choice,
    tell_credit,
    tell_deed,
    tell_outcome,
    tell_payment,
    tell_phase,
    tell_route,
    tell_tiles,
)
from trackside.engine.tramways.rules.phases import auction
from trackside.engine.tramways.rules.phases.scoring import result, score
from trackside.engine.words import ORDINALS, counted, listed
from trackside.renderer.fonts import figure
from trackside.renderer.phrases import victory, you_are
from trackside.renderer.players import Players

PHASE_NAMES = {
    Phase.DRAFT: "Parcel draft",
    Phase.BOOKS: "Ticket Books",
    Phase.AUCTION: "Auction",
    Phase.PICKS: "Taking cards",
    Phase.FIRST_ACTION: "First action",
    Phase.LAST_ACTIONS: "Two more actions",
    Phase.ADMINISTRATION: "Administration",
    Phase.OVER: "Final score",
}


def tell(board: Board, cast: Players, event: Event) -> str:
    match event:
        case events.Moved():
            return _move(board, cast, event)
        case events.PhaseBegan(position) if position.phase is Phase.OVER:
            return _final_score(board, cast, position)
        case events.PhaseBegan(position) if position.phase is Phase.AUCTION:
            heading = f"### Round {position.round} of {board.numbers.rounds}"
            return f"{heading}\n{_refill(board, position)}\n{_tip(board, position)}".strip()
        case events.PhaseBegan(position):
            return _tip(board, position)
        case events.PlaceTaken(seat, place, by_bid):
            reason = "has the highest bid" if by_bid else "is the last one left"
            return f"{cast[seat]} {reason}, and goes {ORDINALS[place]}."
        case events.OrderSettled(order, stress):
            first = f"{cast[order[0]]} (+{stress} stress)"
            return f"Order of play: {', '.join([first, *(str(cast[seat]) for seat in order[1:])])}"
        case events.Refilled(sites):
            return f"New passengers at {listed(map(board.title, sites))}." if sites else ""
    return ""


def _refill(board: Board, position: Position) -> str:
    inland = ", and so does every empty building off the river" * board.rules.refill_inland
    kind = str(position.refill).title()
    if inland and not board.river:
        kind, inland = "building", ""
    return f"After the first actions, each empty {kind} gets a passenger{inland}."


def tell_undone(board: Board, players: Players, event: Event) -> str:
    """Describes a move without the cards that it spent or discarded."""
    if not isinstance(event, events.Moved):
        return ""
    _, verb, rest = tell_deed(board, event.before, event.seat, event.move.deed)
    return f"{players[event.seat]} {verb} {rest}".strip() + "."


def _tip(board: Board, position: Position) -> str:
    return f"-# {tell_phase(board, position)}" if position.round <= 1 else ""


def _face(board: Board, choice: moves.DestinationChoice) -> str:
    """Describes a picked card's icons, unless it is a Parcel or a Void card."""
    if not isinstance(choice, moves.Pick):
        return ""
    card = board.cards[choice.card]
    return "" if card.void or card.kind == "parcel" else f" ({tell_card(board, card.id)})"


def _taking(board: Board, deed: moves.Deed) -> str:
    if isinstance(deed, moves.Trip) and deed.choice and deed.choice != moves.Buy(0):
        verb = "buying" if isinstance(deed.choice, moves.Buy) else "taking"
        return f", {verb} {tell_choice(board, deed.choice)}{_face(board, deed.choice)}"
    return ""


def _move(board: Board, players: Players, event: events.Moved) -> str:
    deed, seat = event.move.deed, event.seat
    _, verb, rest = tell_deed(board, event.before, seat, deed)
    match deed:
        case moves.Pick():
            rest += _face(board, deed)
        case moves.Bid():
            rest += tell_credit(event.before, seat, event.move)
        case moves.Pass():
            rest = f"and goes {ORDINALS[auction.free_places(event.before)[-1]]}"
        case moves.Build():
            rest += f" ({tell_tiles(board, deed)})"
    rest += _taking(board, deed)
    rest += f", and discarded {tell_cards(gone)}" if (gone := event.move.discarded) else ""
    line = f"{players[seat]} {verb} {rest}{', having no choice' if event.forced else ''}."
    effects = [] if isinstance(deed, moves.TakeMoney) else [tell_change(event.changes[seat])]
    effects += ["could not pay in full"] * event.fell_short
    effects += [
        f"{players[other]} {tell_change(change)}"
        for other, change in enumerate(event.changes)
        if other != seat and any(change)
    ]
    return f"{line} ({'; '.join(filter(None, effects))})" if any(effects) else line


def tell_move(board: Board, view: SeatView, move: moves.Move) -> str:
    deed = move.deed
    told = f"**{_deed_as_noun(board, view, deed)}**"
    told += _face(board, deed) if isinstance(deed, moves.Pick) else ""
    outcome = "" if isinstance(deed, moves.TakeMoney) else tell_outcome(board, view, move)
    told += f" ({outcome})" if outcome else ""
    told += tell_credit(view.position, view.seat, move)
    told += _taking(board, deed)
    told += f", with {tell_payment(move.payment)}" if move.payment else ""
    return f"{told}, discarding {tell_cards(move.discarded)}" if move.discarded else told


def _deed_as_noun(board: Board, view: SeatView, deed: moves.Deed) -> str:
    _, _, rest = tell_deed(board, view.position, view.seat, deed)
    match deed:
        case moves.Pick():
            return f"a pick of {rest}"
        case moves.Bid():
            return f"a bid of {rest}"
        case moves.Pass():
            return "a pass"
        case moves.Build(path):
            return f"a link between {rest}" if path[-1] in board.site_at else f"rails {rest}"
        case moves.UpgradeLink() | moves.UpgradeBuilding():
            return f"an upgrade of {rest}"
        case moves.Construct():
            return f"a new {rest}"
        case moves.Trip():
            return f"the trip {tell_route(board, deed)}"
        case moves.TakeMoney():
            return f"an action to take {rest}"
        case moves.Administer():
            return rest


def _ranked(board: Board, position: Position) -> list[int]:
    """The seats by final score, and then by cash."""
    scores, players = result(board, position).scores, position.players
    return sorted(position.order, key=lambda seat: (-scores[seat], -players[seat].money))


def _final_score(board: Board, players: Players, position: Position) -> str:
    final = result(board, position)
    tie = ", ahead on cash" * (final.scores.count(max(final.scores)) > len(final.winners))
    lines = [victory(players, final.winners, f"{figure(max(final.scores))} HP{tie}")]
    for seat in _ranked(board, position):
        lines.append(f"{players[seat]} {_tell_score(board, position, seat)}")
    return "\n".join(lines)


def _tell_score(board: Board, position: Position, seat: int) -> str:
    parts, links = score(board, position, seat), len(position.completed_links(seat))
    items = [
        f"{figure(parts.played)} earned in play",
        f"+{parts.links} for {counted(links, 'link')}",
        f"+{parts.bridges} for bridges" if board.rules.bridge_hp else "",
        f"+{parts.money} for ${position.players[seat].money}",
        f"{signed(parts.stress)} for stress",
    ]
    return f"**{figure(parts.total)}**: {', '.join(filter(None, items))}"


def task(position: Position) -> str:
    match position.phase:
        case Phase.DRAFT:
            return "draft a Parcel"
        case Phase.AUCTION:
            return f"bid ${auction.least_bid(position, position.queue[0])} or more, or pass"
        case Phase.FIRST_ACTION:
            return "take action 1 of 3"
        case Phase.LAST_ACTIONS:
            return f"take action {4 - position.queue.count(position.queue[0])} of 3"
        case Phase.ADMINISTRATION:
            return "do your administration"
    return "take a card"


def standing(board: Board, cast: Players, position: Position) -> str:
    """The round, and under it a line of small print for each player that fits a phone."""
    name, over = PHASE_NAMES[position.phase], position.phase is Phase.OVER
    parts = [f"Round {position.round}, {name.lower()}" if position.round and not over else name]
    order = _ranked(board, position) if over else position.order
    for seat in order if position.round else ():
        player, total = position.players[seat], score(board, position, seat).total
        settled = over or total == player.hp
        points = f"{figure(total)} HP"
        if not settled:
            points = f"{figure(player.hp)} HP ({figure(total)} if the game ended now)"
        parts.append(f"{cast[seat]} {points}, ${player.money}")
    return "\n-# ".join(parts)


def hand(board: Board, cast: Players, view: SeatView) -> str:
    me, position = view.me, view.position
    mine = position.parcels_of(view.seat)
    parcels = (f"{site_title(board, position, s)} at {board.sites[s].spaces[0]}" for s in mine)
    drawn = position.phase is Phase.ADMINISTRATION and view.seat not in position.queue
    number = min(board.numbers.rounds, position.round + drawn)
    when = f" for round {number}" if number else ""
    lines = [
        f"**Your hand{when}.** {you_are(cast[view.seat])}",
        *(f"`{card}` {tell_card(board, card)}" for card in view.hand),
        "" if view.hand else "It is empty until administration.",
        f"{figure(me.hp)} HP, ${me.money}, stress {board.numbers.stress_track[me.stress]}, "
        f"{counted(me.workers, 'worker')}, {counted(me.tiles, 'rail tile')}. "
        f"You have {counted(me.deck_size, 'card')} in your deck and {len(me.discards)} discarded, "
        f"and draw up to {me.hand_limit}.",
        f"You own {listed(parcels)}." if mine else "",
        f"-# If the game ended now, you would score {_tell_score(board, position, view.seat)}."
        if position.round and position.phase is not Phase.OVER
        else "",
    ]
    return "\n".join(filter(None, lines))


def describe_hand(board: Board, view: SeatView) -> str:
    cards = (f"{card_title(board, card)}: {tell_card(board, card)}." for card in view.hand)
    return " ".join([f"Your hand of {counted(len(view.hand), 'card')}.", *cards])


def describe_map(board: Board) -> str:
    buildings = (f"{s.name} ({s.printed}) {s.spaces[0]}" for s in board.sites.values() if s.printed)
    parcels = counted(len(board.cards_of("parcel")), "Parcel")
    return f"The empty {board.info.name} board, with {parcels}. Buildings: {', '.join(buildings)}."


def describe(board: Board, cast: Players, position: Position) -> str:
    """Returns the board's alt text, with what matters most first, as its end may be cut."""
    scores, stage = result(board, position).scores, PHASE_NAMES[position.phase].lower()
    sentences = [f"The {board.info.name} board, round {max(1, position.round)}, {stage}."]
    if position.to_move:
        sentences.append(f"To move: {listed(cast[seat].name for seat in position.to_move)}.")
    for seat in position.order:
        player, links = position.players[seat], len(position.completed_links(seat))
        parcels = listed(position.parcels_of(seat))
        sentences.append(
            f"{cast[seat].name}: {figure(scores[seat])} HP, ${player.money}, "
            f"stress {board.numbers.stress_track[player.stress]}, "
            f"{counted(player.workers, 'worker')}, {counted(links, 'link')}"
            + (f", bid ${player.bid}" if player.bid else "")
            + (f", Parcels {parcels}." if parcels else ".")
        )
    sentences.append(f"Passengers: {listed(map(board.title, position.passengers)) or 'none'}.")
    if position.offer:
        sentences.append(f"On offer: cards {listed(map(str, position.offer))}.")
    return " ".join(sentences)
