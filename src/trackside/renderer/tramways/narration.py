"""What happens in a game of Tramways, in words. An event's first line is its summary."""

from collections.abc import Sequence

from trackside.engine.game import Event
from trackside.engine.tramways.model import events, moves
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.cards import CardId
from trackside.engine.tramways.model.state import Phase, Position, SeatView
from trackside.engine.tramways.notation.text import (
    signed,
    tell_card,
    tell_cards,
    tell_change,
    tell_choice,
    tell_credit,
    tell_deed,
    tell_faces,
    tell_homes,
    tell_outcome,
    tell_payment,
    tell_phase,
    tell_route,
    tell_sites,
    tell_stress,
    tell_tiles,
)
from trackside.engine.tramways.rules.phases import auction
from trackside.engine.tramways.rules.phases.scoring import result, score
from trackside.engine.words import ORDINALS, counted, listed
from trackside.renderer.fonts import figure
from trackside.renderer.phrases import victory
from trackside.renderer.players import Players

_MAX_SITES_IN_SUMMARY = 2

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
            refill = tell_refill(board, position) + _refills(position)
            return f"{heading}\n{_last_round(board, position)}{refill}{_tip(board, position)}"
        case events.PhaseBegan(position) if tip := _tip(board, position):
            refills = _refills(position) * (position.phase is Phase.DRAFT)
            return f"Next: {PHASE_NAMES[position.phase]}.{tip}{refills}"
        case events.PlaceTaken(seat, place, by_bid):
            reason = "has the highest bid" if by_bid else "is the last one left"
            return f"{cast[seat]} {reason}, and goes {ORDINALS[place]}."
        case events.OrderSettled(order):
            then = ", ".join(str(cast[seat]) for seat in order[1:])
            cost = _first_place_cost(board, event)
            why = ", as everybody else passed, and pays for going first" * event.unopposed
            return f"{cast[order[0]]} leads the round{why} ({cost}).\n-# Then: {then}"
        case events.Refilled(sites) if len({*sites}) > _MAX_SITES_IN_SUMMARY:
            return f"{len(sites)} new passengers came.\n-# At {tell_sites(board, sites)}."
        case events.Refilled(sites) if sites:
            return f"New passengers at {tell_sites(board, sites)}."
    return ""


def _last_round(board: Board, position: Position) -> str:
    """A line on how the last round's auction differs."""
    if position.round < board.numbers.rounds:
        return ""
    stress, usual = auction.first_place_stress(board, position), board.numbers.first_place_stress
    cost = f", and going first costs {counted(stress, 'step')} of stress instead of {usual}"
    return f"The last round: no cards are on offer{cost * (stress != usual)}.\n"


def _first_place_cost(board: Board, event: events.OrderSettled) -> str:
    if event.step is None or not event.stress:
        return f"+{event.stress} stress"
    after = min(event.step + event.stress, len(board.numbers.stress_track) - 1)
    steps = after - event.step
    change = events.PlayerChange(hp=steps - event.stress, money=0, stress=steps, workers=0)
    return tell_change(change, tell_stress(board, event.step, after))


def tell_refill(board: Board, position: Position) -> str:
    inland = ", and so does every empty building off the river" * board.rules.refill_inland
    kind = str(position.refill).title()
    if inland and not board.river:
        kind, inland = "building", ""
    if board.rules.passenger_per_space:
        inland = inland.replace("empty ", "")
        return f"After the first actions, every {kind} fills up with passengers{inland}."
    return f"After the first actions, each empty {kind} gets a passenger{inland}."


def tell_refills(position: Position) -> str:
    """Every round's refill type, where the rules show them."""
    rounds = (
        f"{number} {kind.title()}{' (now)' * (number == position.round)}"
        for number, kind in enumerate(position.refills, 1)
    )
    return f"Refills by round: {', '.join(rounds)}." if position.refills else ""


def _refills(position: Position) -> str:
    return f"\n-# {tell_refills(position)}" if position.refills else ""


def tell_undone(board: Board, players: Players, event: Event) -> str:
    """Describes a move without the cards that it spent or discarded."""
    if not isinstance(event, events.Moved):
        return ""
    _, verb, rest = tell_deed(board, event.before, event.seat, event.move.deed)
    return f"{players[event.seat]} {verb} {rest}".strip() + "."


def _tip(board: Board, position: Position) -> str:
    return f"\n-# {tell_phase(board, position)}" if position.round <= 1 else ""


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
    """Who did what, with their gain or loss. The details follow in small print."""
    deed, seat = event.move.deed, event.seat
    _, verb, rest = tell_deed(board, event.before, seat, deed)
    details = []
    match deed:
        case moves.Pick():
            details.append(_face(board, deed).strip(" ()"))
        case moves.Bid():
            rest += tell_credit(event.before, seat, event.move)
        case moves.Pass():
            rest = f"and goes {ORDINALS[auction.free_places(event.before)[-1]]}"
        case moves.Build():
            details.append(tell_tiles(board, deed))
        case moves.Trip():
            verb, rest = "took", f"a passenger to {board.title(deed.end)}"
            details.append(tell_route(board, deed) + _taking(board, deed))
        case moves.Administer(_, homes):
            rest = "administration"
            details.append(f"sent {tell_homes(board, homes)}" * bool(homes))
    details.append(f"discarded {tell_cards(gone)}" if (gone := event.move.discarded) else "")
    details += ["could not pay in full"] * event.fell_short
    details += [
        f"{players[other]} {tell_change(change)}"
        for other, change in enumerate(event.changes)
        if other != seat and any(change)
    ]
    line = f"{players[seat]} {verb} {rest}{', having no choice' if event.forced else ''}."
    step, mine = event.before.players[seat].stress, event.changes[seat]
    change = tell_change(mine, tell_stress(board, step, step + mine.stress))
    if change and not isinstance(deed, moves.TakeMoney):
        line += f" ({change})"
    small = "; ".join(filter(None, details))
    return f"{line}\n-# {small[0].upper()}{small[1:]}" if small else line


def tell_move(board: Board, view: SeatView, move: moves.Move) -> str:
    told, deed = _move_and_outcome(board, view, move), move.deed
    told += f", with {tell_payment(move.payment)}" if move.payment else ""
    told += f", discarding {tell_cards(move.discarded)}" if move.discarded else ""
    if isinstance(deed, moves.Administer):
        homes, kept = deed.passengers, [c for c in view.hand if c not in move.cards_gone]
        told += f", sending {tell_homes(board, homes)}" if homes else ""
        told += f", keeping {tell_cards(kept)}" if kept else ""
    return told


def tell_past_move(board: Board, view: SeatView, move: moves.Move) -> str:
    """A move without the numbers of the cards that it spent, as those are long forgotten."""
    told, deed = _move_and_outcome(board, view, move), move.deed
    if move.payment and isinstance(deed, moves.Administer):
        told += f", playing {listed(icon.title for use in move.payment for icon in use.icons)}"
    elif move.payment:
        told += f", with {counted(len(move.payment), 'card')}"
    told += f", discarding {tell_faces(board, move.discarded)}" if move.discarded else ""
    if isinstance(deed, moves.Administer) and deed.passengers:
        told += f", sending {tell_homes(board, deed.passengers)}"
    return told


def tell_alternative(board: Board, view: SeatView, played: moves.Move, other: moves.Move) -> str:
    """Another move than the one played: only what differs, if the two would read alike."""
    names = {_deed_as_noun(board, view, m) + _taking(board, m.deed) for m in (played, other)}
    told = tell_past_move(board, view, other)
    if len(names) > 1 or (
        isinstance(other.deed, moves.Administer) and told != tell_past_move(board, view, played)
    ):
        return told
    old, new = (tell_outcome(board, view, move) for move in (played, other))
    differences = (
        "by another route" * (played.deed != other.deed),
        _exchange(board, "with", _played(played), _played(other)),
        _exchange(board, "discarding", played.discarded, other.discarded),
    )
    how = ", ".join(filter(None, differences)) or "with other icons of the same cards"
    outcome = f" ({new or 'no gain or loss'})" * (new != old)
    return f"**the same move**{outcome}, but {how}"


def _played(move: moves.Move) -> list[CardId]:
    return [use.card for use in move.payment]


def _exchange(board: Board, verb: str, old: Sequence[CardId], new: Sequence[CardId]) -> str:
    added = tell_faces(board, [card for card in new if card not in old])
    spared = tell_faces(board, [card for card in old if card not in new])
    if not added:
        return f"keeping {spared}" if spared else ""
    return f"{verb} {added} " + (f"in place of {spared}" if spared else "as well")


def _move_and_outcome(board: Board, view: SeatView, move: moves.Move) -> str:
    deed = move.deed
    told = f"**{_deed_as_noun(board, view, move)}**"
    told += _face(board, deed) if isinstance(deed, moves.Pick) else ""
    outcome = "" if isinstance(deed, moves.TakeMoney) else tell_outcome(board, view, move)
    told += f" ({outcome})" if outcome else ""
    return told + tell_credit(view.position, view.seat, move) + _taking(board, deed)


def _deed_as_noun(board: Board, view: SeatView, move: moves.Move) -> str:
    deed = move.deed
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
            return f"Take {rest}"
        case moves.Administer():
            return "Administration"


def ranked(board: Board, position: Position) -> list[int]:
    """The seats by final score, and then by cash."""
    scores, players = result(board, position).scores, position.players
    return sorted(position.order, key=lambda seat: (-scores[seat], -players[seat].money))


def _final_score(board: Board, players: Players, position: Position) -> str:
    final = result(board, position)
    tie = ", ahead on cash" * (final.scores.count(max(final.scores)) > len(final.winners))
    lines = [victory(players, final.winners, f"{figure(max(final.scores))} HP{tie}")]
    for seat in ranked(board, position):
        lines.append(f"{players[seat]} {tell_score(board, position, seat)}")
    return "\n".join(lines)


def tell_score(board: Board, position: Position, seat: int) -> str:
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
