"""Cards, deeds and their outcomes in words, for drafts, suggestions and posts alike."""

from collections import Counter
from collections.abc import Sequence

from trackside.engine.draft import Note
from trackside.engine.tramways.model import cards, moves
from trackside.engine.tramways.model.board import Board, SiteId
from trackside.engine.tramways.model.cards import BuildingType, Card, CardId
from trackside.engine.tramways.model.events import PlayerChange, changes
from trackside.engine.tramways.model.moves import Move, Payment
from trackside.engine.tramways.model.numbers import MapRules
from trackside.engine.tramways.model.state import Phase, Position, SeatView
from trackside.engine.tramways.rules.actions.destinations import price_of_hp
from trackside.engine.tramways.rules.actions.rails import link_after, link_before, rail_cost
from trackside.engine.tramways.rules.outcomes import outcome_of
from trackside.engine.tramways.rules.perform import consequences_of
from trackside.engine.tramways.rules.phases.auction import credit_with, first_place_stress
from trackside.engine.tramways.rules.working_position import WorkingPosition
from trackside.engine.words import ORDINALS, counted, listed

_PURPOSES = {
    "strip": "a ticket for one link of a trip",
    cards.RAIL: "points to lay rail tiles with",
    cards.PARCEL: "names this Parcel, to link to it or construct on it",
    cards.UPGRADE_LINK: "gives a link of yours HP and a higher fare",
    cards.CONSTRUCT: "puts a building on your Parcel",
    cards.UPGRADE_BUILDING: "gives a building of yours HP and a passenger",
    cards.WORKER: "brings back a worker; you spend one each time you build rails",
    cards.MONEY: "cash in administration, or toward a bid",
    cards.CALM: "takes away 1 stress",
    cards.PASSENGER: "puts a passenger on an empty building",
    **{str(kind): "ends a link or a trip at such a building" for kind in cards.BUILDING_TYPES},
}


def _purposes(rules: MapRules) -> dict[str, str]:
    """What each kind of icon is for, under a map's rules."""
    purposes = dict(_PURPOSES)
    if rules.construct_needs_type:
        purposes[cards.CONSTRUCT] += ", with icons of its number and the building's type"
        for kind in cards.BUILDING_TYPES:
            purposes[kind] += ", or names one to construct"
    if rules.passenger_per_space:
        purposes[cards.PASSENGER] = "adds a passenger to a building with room"
    return purposes


def signed(number: int, unit: str = "") -> str:
    return f"{'+' if number > 0 else '−'}{unit}{abs(number)}"


def tell_change(change: PlayerChange, stress: str = "") -> str:
    """A change in words. Its stress is in steps, unless other words are given for that."""
    parts = [
        f"{signed(change.hp)} HP" if change.hp else "",
        signed(change.money, "$") if change.money else "",
        (stress or f"{signed(change.stress)} stress") if change.stress else "",
        f"{signed(change.workers)} worker{'s' * (abs(change.workers) > 1)}"
        if change.workers
        else "",
    ]
    return ", ".join(filter(None, parts))


def tell_outcome(board: Board, view: SeatView, move: Move) -> str:
    """What a move would do to the mover."""
    return tell_difference(view.position, outcome_of(board, view, move))


def tell_difference(before: Position, turn: WorkingPosition) -> str:
    """What the mover has gained and lost, with stress as its track shows it: `stress 3→5`."""
    stress = tell_stress(turn.board, before.players[turn.seat].stress, turn.me.stress)
    return tell_change(changes(before, turn.position)[turn.seat], stress)


def tell_stress(board: Board, before: int, after: int) -> str:
    """A change from one step of stress to another, by the track's numbers."""
    track = board.numbers.stress_track
    return f"stress {track[before]}→{track[after]}"


def tell_consequence(board: Board, card: Card) -> str:
    fee = f"pay ${board.numbers.fee}"
    words = {"stress": "+1 stress", "fee": fee, "discard": "discard another card"}
    return words.get(card.consequence or "", "")


def tell_cards(named: Sequence[CardId]) -> str:
    """Cards by number, as in `cards 7 and 12`."""
    return f"card{'s' * (len(named) > 1)} {listed(map(str, named))}"


def tell_faces(board: Board, named: Sequence[CardId]) -> str:
    """Cards by their icons, as in `[Rail 2, Worker] and [Calm]`, for one who no longer has them."""
    faces = (
        ", ".join(icon.title for icon in card.icons) or ("Void" if card.void else "Strip")
        for card in map(board.cards.__getitem__, named)
    )
    return listed(f"[{face}]" for face in faces)


def tell_discards(move: Move) -> str:
    """The cards that a move discards, by choice or not, as a clause."""
    return f"discards {tell_cards(move.discarded)}" if move.discarded else ""


def tell_consequences(board: Board, move: Move) -> str:
    """All the consequences that a move sets off, in few enough words for a menu."""
    kinds = [card.consequence for card in consequences_of(board, move)]
    parts = [
        f"+{kinds.count('stress')} stress" if "stress" in kinds else "",
        f"pay ${kinds.count('fee') * board.numbers.fee}" if "fee" in kinds else "",
        f"discard {tell_cards(move.lost)}" if move.lost else "",
    ]
    return f"consequence: {', '.join(filter(None, parts))}" if any(parts) else ""


def card_title(board: Board, card: CardId) -> str:
    if board.cards[card].kind == "parcel":
        district = board.sites[str(card)].name
        return f"Parcel {card}" + (f" ({district})" if district else "")
    return f"Void card {card}" if board.cards[card].void else f"card {card}"


def card_name(board: Board, card: CardId) -> str:
    """A card's title, to begin a line or a label with."""
    title = card_title(board, card)
    return title[0].upper() + title[1:]


def tell_card(board: Board, card_id: CardId) -> str:
    """A card's icons and consequence, in words."""
    card = board.cards[card_id]
    if card.void:
        return "blank"
    face = ", ".join(["Strip"] * _names_strip(board, card) + [icon.title for icon in card.icons])
    consequence = tell_consequence(board, card)
    when = "played or discarded" if board.rules.discard_consequences else "played"
    return f"{face}; when {when}: {consequence}" if consequence else face


def _names_strip(board: Board, card: Card) -> bool:
    """Whether a card's Strip is worth a word: not where every card has one, and more besides."""
    return card.strip and not (board.rules.strip_on_every_card and card.icons)


def tell_void(board: Board) -> str:
    """What taking a Void card discards."""
    return "another card" + ", whose consequence applies" * board.rules.discard_consequences


def explain_card(board: Board, card_id: CardId) -> list[str]:
    """A line for each icon on a card, for somebody who has not read the rules."""
    card = board.cards[card_id]
    if card.void:
        return ["It is blank, and only takes room in your hand."]
    rules, purposes = board.rules, _purposes(board.rules)
    parts = [("Strip", "strip")] * _names_strip(board, card)
    parts += [(icon.title, icon.kind) for icon in card.icons]
    lines = [f"• **{title}:** {purposes[kind]}" for title, kind in parts]
    if consequence := tell_consequence(board, card):
        verbs = "play or discard" if rules.discard_consequences else "play"
        lines.append(f"• Whenever you {verbs} it: **{consequence}**")
    strip = f" Every card also has a Strip: {purposes['strip']}." * rules.strip_on_every_card
    return [*lines, Note(f"Each play uses one icon for free; more cost 1 stress each.{strip}")]


def tell_payment(payment: Payment) -> str:
    uses = (
        f"{use.card} ({' + '.join(['Strip'] * use.strip + [icon.title for icon in use.icons])})"
        for use in payment
    )
    return ", ".join(uses)


def tell_credit(position: Position, seat: int, move: Move) -> str:
    """How much of a bid is not paid in cash, as a clause to follow the amount."""
    if not isinstance(move.deed, moves.Bid):
        return ""
    credit = credit_with(position, seat, move.payment)
    share = "all" if credit >= move.deed.amount else f"${credit}"
    return f", {share} of it paid by card" if credit else ""


def site_title(board: Board, position: Position, site: SiteId) -> str:
    kind = position.buildings.get(site)
    return board.title(site) + (f" ({kind.title()})" if kind else "")


def tell_sites(board: Board, sites: Sequence[SiteId]) -> str:
    """Passengers by their buildings, with the number where a building has several."""
    return listed(board.title(site) + f" ×{n}" * (n > 1) for site, n in Counter(sites).items())


def tell_homes(board: Board, homes: Sequence[SiteId]) -> str:
    """Where an administration sends passengers, as in `a passenger to Javel`."""
    who = "passengers" if len({*homes}) < len(homes) else "a passenger"
    return f"{who} to {tell_sites(board, homes)}"


def tell_waiting(board: Board, position: Position, site: SiteId) -> str:
    """How full a building is, as in `1 of 4 passengers`. Empty where each holds only one."""
    if not board.rules.passenger_per_space:
        return ""
    return f"{position.passengers.count(site)} of {counted(board.capacity(site), 'passenger')}"


def tell_route(board: Board, trip: moves.Trip) -> str:
    legs = (f"{'⛴️' if leg.owner is None else '→'} {board.title(leg.to)}" for leg in trip.legs)
    return " ".join((board.title(trip.start), *legs))


def tell_rival(position: Position, seat: int) -> str:
    """A player by their place in the order of play, as the rules know no names."""
    if len(position.order) == 2:
        return "your rival"
    return f"the {ORDINALS[position.order.index(seat)]} player"


def tell_legs(board: Board, view: SeatView, trip: moves.Trip) -> str:
    """A route with the owner of each link. A stretch by boat is told as one."""
    parts = []
    for leg, following in zip(trip.legs, (*trip.legs[1:], None), strict=True):
        if leg.owner is None:
            way = "" if following and following.owner is None else "boat"
        elif leg.owner == view.seat:
            way = "your link"
        else:
            way = f"{tell_rival(view.position, leg.owner).removeprefix('the ')}'s link"
        parts += [f"{way} to {board.title(leg.to)}"] * bool(way)
    return ", ".join(parts)


def tell_effect(board: Board, kind: BuildingType, chosen: str = "") -> str:
    """What a trip that ends at such a building brings."""
    gifts = {
        "commerce": f"a card or ${board.numbers.commerce_money}",
        "leisure": "HP to buy",
        "industry": "a worker",
    }
    stress = board.numbers.destination_stress[kind]
    parts = [chosen or gifts.get(kind), f"{signed(stress)} stress" if stress else ""]
    return ", ".join(filter(None, parts)) or "nothing"


def tell_choice(board: Board, choice: moves.DestinationChoice | None) -> str:
    match choice:
        case moves.Buy(hp):
            return f"{hp} HP for ${price_of_hp(board, hp)}" if hp else "no HP bought"
        case moves.Pick(card):
            return card_title(board, card)
    return f"${board.numbers.commerce_money}" if choice else ""


def tell_rail_totals(totals: list[int]) -> str:
    unbroken = len(totals) > 3 and totals[-1] - totals[0] == len(totals) - 1
    return f"{totals[0]} to {totals[-1]}" if unbroken else listed(map(str, totals), "or")


def link_score(board: Board, position: Position, seat: int, build: moves.Build) -> int:
    """What a build adds to the final score."""
    link = link_after(board, position, seat, build.path)
    return board.numbers.link_hp + board.bridge_bonus(link.tiles) if link.end else 0


def tell_tiles(board: Board, build: moves.Build) -> str:
    tiles = build.path[1:-1]
    bridges = board.bridges_among(tiles)
    over = f", {counted(bridges, 'bridge')}" if bridges else ""
    points = counted(rail_cost(board, build.path), "rail point")
    return f"{counted(len(tiles), 'tile')}{over}, {points}"


def tell_deed(
    board: Board, position: Position, seat: int, deed: moves.Deed, goal: str = ""
) -> tuple[str, str, str]:
    """A deed in words: its verb as an order, that verb in the past, and the rest.

    `goal` names what an unfinished link heads for.
    """
    title = board.title
    match deed:
        case moves.Pick(card):
            return "Take", "took", card_title(board, card)
        case moves.Bid(amount):
            return "Bid", "bid", f"${amount}"
        case moves.Pass():
            return "Pass", "passed", ""
        case moves.Build(path):
            start, end = link_before(board, position, seat, path).start, board.site_at.get(path[-1])
            if end:
                return "Link", "linked", f"{title(start)} and {title(end)}"
            reach = f"toward {goal}" if goal else f"as far as {path[-2]}"
            return "Build", "built", f"from {title(start)} {reach}"
        case moves.UpgradeLink(one, other):
            return "Upgrade", "upgraded", f"the link between {title(one)} and {title(other)}"
        case moves.Construct(site, kind):
            return "Construct", "constructed", f"{kind.title()} on {title(site)}"
        case moves.UpgradeBuilding(site):
            return "Upgrade", "upgraded", site_title(board, position, site)
        case moves.Trip():
            return "Move", "moved", f"a passenger: {tell_route(board, deed)}"
        case moves.TakeMoney():
            return "Take", "took", f"${board.numbers.income}"
        case moves.Administer(_, homes):
            sites = f", with a passenger for {tell_sites(board, homes)}" if homes else ""
            return "Finish", "finished", f"administration{sites}"


def _tell_first_place(board: Board, position: Position, seat: int | None) -> str:
    if not (stress := first_place_stress(board, position)):
        return ""
    if seat is None:
        return (
            f"Going 1st costs {counted(stress, 'step')} of stress, and falls to you without a bid "
            "if everybody else passes. "
        )
    turn = WorkingPosition(board, position, seat)
    turn.strain(stress)
    return f"Going 1st: {tell_difference(position, turn)}. "


def tell_phase(board: Board, position: Position, seat: int | None = None) -> str:
    """What is being decided, and why it matters, to one seat or to all."""
    last = position.round == board.numbers.rounds
    return {
        Phase.DRAFT: f"**Draft a Parcel**, {2 * board.numbers.parcels_a_pick} in all. You get an "
        "empty plot, to build on and link to, and its card, whose icons pay for your actions all "
        "game. Most HP (happiness points) at the end wins.",
        Phase.BOOKS: "**Take a Development card** from a Ticket Book. These are the strongest "
        "cards, and it joins your first hand.",
        Phase.AUCTION: "**Bid for the order of play.** Every bid is paid, win or lose. "
        + _tell_first_place(board, position, seat)
        + "Earlier players get first choice of passengers"
        + (", and of these cards, of which each must take one:" if position.offer else "."),
        Phase.PICKS: "**Take one of the cards on offer.** It joins your deck for good, so mind "
        "its consequence.",
        Phase.FIRST_ACTION: "**Take one action.** Links and trips score most. New passengers "
        "come once everybody has acted.",
        Phase.LAST_ACTIONS: "**Take two actions in a row.** Cards that you keep can still bring "
        "workers, money and calm in administration.",
        Phase.ADMINISTRATION: "**Administration, all at once.** Turn leftover cards into "
        + (
            "money and calm for the final score." if last else "workers, money and calm, then draw."
        ),
    }.get(position.phase, "")
