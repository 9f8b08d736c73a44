"""A position in words: the standing under a post, a hand, the whole board, and alt text."""

from collections.abc import Iterator, Sequence

from trackside.engine.game import Seat
from trackside.engine.tramways.menus.draft_text import Screen
from trackside.engine.tramways.model.board import Board, Site
from trackside.engine.tramways.model.cards import BUILDING_TYPES, CardId
from trackside.engine.tramways.model.grid import STEPS, Heading, Space, coordinates, space_at, step
from trackside.engine.tramways.model.state import Cards, Link, Phase, Position, SeatView
from trackside.engine.tramways.model.writing import write
from trackside.engine.tramways.notation.text import (
    card_title,
    site_title,
    tell_card,
    tell_cards,
    tell_deed,
    tell_effect,
    tell_sites,
    tell_void,
    tell_waiting,
)
from trackside.engine.tramways.rules.actions.construct import supply
from trackside.engine.tramways.rules.actions.trips import fare
from trackside.engine.tramways.rules.phases.picks import on_offer
from trackside.engine.tramways.rules.phases.scoring import result, score
from trackside.engine.words import ORDINALS, counted, listed
from trackside.renderer.fonts import figure
from trackside.renderer.phrases import you_are
from trackside.renderer.players import Players, plain
from trackside.renderer.tramways.narration import (
    PHASE_NAMES,
    ranked,
    tell_refill,
    tell_refills,
    tell_score,
)

OFFER_TITLES = {
    Phase.DRAFT: "Parcels to draft",
    Phase.BOOKS: "On top of the Ticket Books",
    Phase.AUCTION: "On offer after the auction",
    Phase.PICKS: "On offer",
}


def cards_at_stake(position: Position) -> Cards:
    """The cards that are being bid for or taken, except the draft's many Parcels."""
    return on_offer(position) if position.phase in OFFER_TITLES.keys() - {Phase.DRAFT} else ()


def _stage(position: Position) -> str:
    name, over = PHASE_NAMES[position.phase], position.phase is Phase.OVER
    return f"Round {position.round}, {name.lower()}" if position.round and not over else name


def _order(board: Board, position: Position) -> Sequence[Seat]:
    return ranked(board, position) if position.phase is Phase.OVER else position.order


def _means(board: Board, position: Position, seat: Seat) -> str:
    """A player's money, stress and workers, and in an auction their bid or their place."""
    player = position.players[seat]
    stress = board.numbers.stress_track[player.stress]
    means = f"${player.money}, stress {stress}, {counted(player.workers, 'worker')}"
    if position.phase is Phase.AUCTION and player.place is not None:
        return f"{means}, goes {ORDINALS[player.place]}"
    return (
        f"{means}, bid ${player.bid}" if position.phase is Phase.AUCTION and player.bid else means
    )


def _card_line(board: Board, card: CardId) -> str:
    return f"`{card}` {'Void' if board.cards[card].void else tell_card(board, card)}"


def _offer_line(board: Board, card: CardId) -> str:
    taking = f"; when taken: discard {tell_void(board)}" * board.cards[card].void
    return _card_line(board, card) + taking


def standing(board: Board, cast: Players, position: Position) -> str:
    """The round, and under it a line of small print for each player and each card at stake."""
    running = position.round and position.phase is not Phase.OVER
    lines = [_stage(position) + " · in brackets, the score if it ended now" * bool(running)]
    for seat in _order(board, position) if position.round else ():
        total = figure(score(board, position, seat).total)
        points = f"{figure(position.players[seat].hp)} HP ({total})" if running else f"{total} HP"
        lines.append(f"{cast[seat]} {points}, {_means(board, position, seat)}")
    if offer := cards_at_stake(position):
        lines += [f"{OFFER_TITLES[position.phase]}:", *(_offer_line(board, c) for c in offer)]
    return "\n-# ".join(lines)


def hand(board: Board, cast: Players, view: SeatView) -> str:
    me, position = view.me, view.position
    mine = position.parcels_of(view.seat)
    parcels = (f"{site_title(board, position, s)} at {board.sites[s].spaces[0]}" for s in mine)
    drawn = position.phase is Phase.ADMINISTRATION and view.seat not in position.queue
    number = min(board.numbers.rounds, position.round + drawn)
    when = f" for round {number}" if number else ""
    lines = [
        f"**Your hand{when}.** {you_are(cast[view.seat])}",
        *(_card_line(board, card) for card in view.hand),
        "" if view.hand else "It is empty until administration.",
        f"{figure(me.hp)} HP, ${me.money}, stress {board.numbers.stress_track[me.stress]}, "
        f"{counted(me.workers, 'worker')}, {counted(me.tiles, 'rail tile')}. "
        f"You have {counted(me.deck_size, 'card')} in your deck and {len(me.discards)} discarded, "
        f"and draw up to {me.hand_limit}.",
        f"You own {listed(parcels)}." if mine else "",
        f"-# If the game ended now, you would score {tell_score(board, position, view.seat)}."
        if position.round and position.phase is not Phase.OVER
        else "",
    ]
    return "\n".join(filter(None, lines))


def in_words(board: Board, players: Players, position: Position) -> str:
    """All that is public, in short lines under headings."""
    over, offer = position.phase is Phase.OVER, position.offer
    built = [site for site in board.sites.values() if site.id in position.buildings]
    empty = [site for site in board.sites.values() if site not in built]
    calls = [board.title(site) for site in board.river if site in position.buildings]
    sections = {
        f"{board.info.name}: {_stage(position)}": _round_lines(board, players, position),
        "Players, " + ("by score" if over else "in order of play"): (
            _player_line(board, players, position, seat) for seat in _order(board, position)
        ),
        OFFER_TITLES.get(position.phase, ""): (_offer_line(board, card) for card in offer),
        "Tops of the Ticket Books": (
            f"{_card_line(board, book.top)} ({book.size} left)" for book in position.books
        ),
        "Buildings": (_site_line(board, players, position, site) for site in built),
        "Empty Parcels": (_site_line(board, players, position, site) for site in empty),
        "Links": (_link_line(board, players, link) for link in position.links),
        "The boat": [f"It calls at {', then '.join(calls)}, and back."] * (len(calls) > 1),
        "A trip's end brings": _destination_lines(board),
        "Ground": _ground_lines(board),
    }
    filled = ((title, list(lines)) for title, lines in sections.items())
    return "\n".join(line for title, lines in filled if lines for line in (f"**{title}**", *lines))


def _round_lines(board: Board, players: Players, position: Position) -> Iterator[str]:
    if position.phase is Phase.OVER:
        yield f"Won by {listed(plain(players[s].name) for s in result(board, position).winners)}."
        return
    yield f"To move: {listed(plain(players[seat].name) for seat in position.to_move)}."
    yield f"The game has {counted(board.numbers.rounds, 'round')}."
    if position.refill:
        yield tell_refill(board, position)
    if position.refills:
        yield tell_refills(position)
    left = (f"{len(cards)} {kind.title()}" for kind, cards in supply(board, position).items())
    yield f"Left to construct: {listed(left)}."


def _player_line(board: Board, players: Players, position: Position, seat: Seat) -> str:
    player, total = position.players[seat], figure(score(board, position, seat).total)
    points = f"{figure(player.hp)} HP ({total} if the game ended now)"
    points = f"{total} HP" if position.phase is Phase.OVER else points
    return (
        f"{plain(players[seat].name)}: {points}, {_means(board, position, seat)}, "
        f"{counted(player.hand_size, 'card')}, {counted(player.tiles, 'rail tile')}."
    )


def _site_line(board: Board, players: Players, position: Position, site: Site) -> str:
    owner, built = position.owners.get(site.id), site.id in position.buildings
    waiting = "passenger" if site.id in position.passengers else "no passenger"
    facts = [
        f"at {' '.join(site.spaces)}",
        "" if owner is None else f"owned by {plain(players[owner].name)}",
        "no owner" * (owner is None and not site.printed),
        "upgraded" * (site.id in position.upgraded),
        (tell_waiting(board, position, site.id) or waiting) * built,
        ("boat stop" if built else "a boat stop once built") * (site.id in board.river),
    ]
    return f"{site_title(board, position, site.id)}: {', '.join(filter(None, facts))}."


def _link_line(board: Board, players: Players, link: Link) -> str:
    owner, way = plain(players[link.owner].name), " ".join(link.tiles)
    if link.end is None:
        start = board.title(link.start)
        return f"From {start}, unfinished: {owner}, over {way}, pointing at {link.path[-1]}."
    facts = f"{owner}, fare ${fare(board, link)}{', upgraded' * link.upgraded}"
    return f"{board.title(link.start)} to {board.title(link.end)}: {facts}, over {way}."


def _destination_lines(board: Board) -> Iterator[str]:
    yield from (f"{kind.title()}: {tell_effect(board, kind)}." for kind in BUILDING_TYPES)
    if prices := board.numbers.leisure_prices:
        yield f"HP cost: {', '.join(f'{hp} for ${price}' for hp, price in enumerate(prices, 1))}."


def _ground_lines(board: Board) -> Iterator[str]:
    numbers = board.numbers
    last = space_at(board.columns - 1, board.rows - 1)
    yield f"A1 is north-west and {last} south-east. A tile on plain ground takes 1 rail point."
    for title, kinds in (
        (f"Mountains, {numbers.mountain_rail} points", ["mountain"]),
        (f"Bridges north to south, {numbers.bridge_rail} points", ["bridge-ns"]),
        (f"Bridges east to west, {numbers.bridge_rail} points", ["bridge-ew"]),
        ("No tile fits", ["water", "blocked"]),
    ):
        spaces = {s for s, kind in board.terrain.items() if kind in kinds} - board.site_at.keys()
        if spaces:
            yield f"{title}: {', '.join(_runs(spaces))}."


def _runs(spaces: set[Space]) -> Iterator[str]:
    """Spaces as straight runs, such as `A4 to A8`."""
    while spaces:
        first = min(spaces, key=coordinates)
        run = max((_run_from(first, way, spaces) for way in STEPS), key=len)
        spaces = spaces - set(run)
        yield f"{first} to {run[-1]}" if len(run) > 1 else first


def _run_from(space: Space, way: Heading, among: set[Space]) -> list[Space]:
    return [space, *_run_from(step(space, way), way, among)] if space in among else []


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
        links = len(position.completed_links(seat))
        parcels = listed(position.parcels_of(seat))
        sentences.append(
            f"{cast[seat].name}: {figure(scores[seat])} HP, {_means(board, position, seat)}, "
            f"{counted(links, 'link')}" + (f", Parcels {parcels}." if parcels else ".")
        )
    sentences.append(f"Passengers: {tell_sites(board, position.passengers) or 'none'}.")
    if offer := on_offer(position):
        sentences.append(f"On offer: cards {listed(map(str, offer))}.")
    if position.refills and position.phase is not Phase.OVER:
        sentences.append(tell_refills(position))
    return " ".join(sentences)


def describe_step(board: Board, view: SeatView, screen: Screen) -> str:
    """Returns the alt text of a step of a draft, which ends with the hand."""
    sentences = []
    if screen.move:
        sentences.append(f"Preview of {write(board, screen.move)}.")
    for number, move in enumerate(screen.proposals, 1):
        verb, _, rest = tell_deed(board, view.position, view.seat, move.deed)
        sentences.append(f"Proposal {number}: {f'{verb} {rest}'.strip()}.")
    if screen.sites:
        sentences.append(f"Marked to choose from: {listed(map(board.title, screen.sites))}.")
    if screen.path[1:-1]:
        sentences.append(f"Tiles so far: {' '.join(screen.path[1:-1])}.")
    if view.position.phase in OFFER_TITLES and (offer := on_offer(view.position)):
        sentences.append(f"On offer: {tell_cards(offer)}.")
    return " ".join([*sentences, describe_hand(board, view)])
