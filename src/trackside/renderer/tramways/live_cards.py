"""What lies beside the live board: the players' figures, the cards on the table, and a hand."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from trackside.engine.draft import Draft, Place
from trackside.engine.game import Seat
from trackside.engine.tramways.menus.places import card_place, offer_place
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.cards import BUILDING_TYPES, CardId
from trackside.engine.tramways.model.moves import Cash, Pick, Trip
from trackside.engine.tramways.model.state import Cards, Phase, Position, SeatView
from trackside.engine.tramways.notation.situation import tell_location
from trackside.engine.tramways.notation.text import card_name, explain_card, tell_effect, tell_void
from trackside.engine.tramways.rules.actions.construct import supply
from trackside.engine.tramways.rules.outcomes import outcome_of
from trackside.engine.tramways.rules.phases.scoring import score
from trackside.engine.words import ORDINALS, counted, listed
from trackside.renderer.fonts import figure
from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.live_board import Card, CardRow
from trackside.renderer.palette import PANEL
from trackside.renderer.tramways.cards import ShownCard, stamp_card
from trackside.renderer.tramways.colours import PALETTE
from trackside.renderer.tramways.descriptions import OFFER_TITLES
from trackside.renderer.tramways.live_board import land_of, screen_of
from trackside.renderer.tramways.narration import tell_refill, tell_refills

_FACE = 150, 230
_TYPE_SIZE = 28


def figures(board: Board, position: Position, seat: Seat) -> list[str]:
    player, total = position.players[seat], figure(score(board, position, seat).total)
    running = position.round and position.phase is not Phase.OVER
    place = position.order.index(seat) if position.phase is not Phase.AUCTION else player.place
    order = f"bid ${player.bid}" * bool(player.bid) if place is None else f"goes {ORDINALS[place]}"
    parts = [
        f"{total if position.phase is Phase.OVER else figure(player.hp)} HP",
        f"${player.money}",
        f"stress {board.numbers.stress_track[player.stress]}",
        counted(player.workers, "worker"),
        counted(player.tiles, "rail tile"),
        order if position.phase is not Phase.OVER else "",
        f"{total} HP if it ended now" if running else "",
    ]
    return list(filter(None, parts))


@lru_cache(maxsize=512)
def _face(shown: ShownCard) -> bytes:
    image = IndexedImage.blank(_FACE, PANEL, PALETTE)
    stamp_card(image, (0, 0), _FACE, shown, _TYPE_SIZE)
    return image.png()


def _card(board: Board, position: Position, card: CardId, place: Place, note: str = "") -> Card:
    lines = explain_card(board, card)
    if board.cards[card].kind == "parcel":
        lines.insert(0, f"Its land lies {tell_location(board, position, str(card))}.")
    if board.cards[card].void and card in position.offer:
        lines.append(f"Taking it discards {tell_void(board)}.")
    face = _face(ShownCard.of(board, card))
    return Card(place, card_name(board, card), "\n".join(lines), face, note)


def _offered(board: Board, position: Position, title: str, notes: dict[CardId, str]) -> CardRow:
    cards = (_card(board, position, c, offer_place(board, c), note) for c, note in notes.items())
    return CardRow(title, tuple(cards))


def table_cards(board: Board, position: Position) -> tuple[CardRow, ...]:
    if position.phase is Phase.OVER:
        return ()
    offer = dict.fromkeys(position.offer, "")
    books = {book.top: f"{book.size} left" for book in position.books}
    rows = (
        _offered(board, position, OFFER_TITLES.get(position.phase, "On offer"), offer),
        _offered(board, position, OFFER_TITLES[Phase.BOOKS], books),
        CardRow(_round_title(board, position), tuple(_notices(board, position))),
    )
    return tuple(row for row in rows if row.cards)


def _round_title(board: Board, position: Position) -> str:
    rounds = board.numbers.rounds
    return f"Round {position.round} of {rounds}" if position.round else counted(rounds, "round")


def _notices(board: Board, position: Position) -> Iterator[Card]:
    """What a picture in the chat has under its board, as cards without a face."""
    now = tell_refill(board, position) if position.refill else ""
    if refills := "\n".join(filter(None, (now, tell_refills(position)))):
        yield Card("refills", "Refill", refills, note=(position.refill or "").title())
    left = supply(board, position)
    kinds = listed(f"{len(cards)} {kind.title()}" for kind, cards in left.items())
    total = sum(map(len, left.values()))
    yield Card("supply", "Supply", f"Left to construct: {kinds}.", note=f"{total} left")
    effects = (f"• **{kind.title()}:** {tell_effect(board, kind)}" for kind in BUILDING_TYPES)
    yield Card("trips", "Trips", "\n".join(["A trip's end brings:", *effects]))


def own_cards(board: Board, view: SeatView, draft: Draft) -> tuple[CardRow, ...]:
    shown = screen_of(draft)
    seen, move, position = shown.expected or view, shown.move, view.position
    notes = {card: "" if card in seen.hand else "planned" for card in view.hand}
    notes |= {card: "expected" for card in seen.hand if card not in view.hand}
    uses = {use.card: use for use in move.payment} if move else {}
    notes |= dict.fromkeys(uses, "played")
    notes |= dict.fromkeys(move.discarded if move else (), "discarded")
    targeted = {target.at for target in draft.targets}
    hand = []
    for card, note in notes.items():
        place = card_place(card)
        if board.cards[card].kind == "parcel" and place not in targeted:
            place = land_of(offer_place(board, card))
        held = _card(board, position, card, place, note)
        if card in uses:
            held = replace(held, png=_face(replace(ShownCard.of(board, card), use=uses[card])))
        hand.append(held)

    gained: Cards = tuple(outcome_of(board, seen, move).gained) if move else ()
    title, offer = "You get", dict.fromkeys(gained, "new")
    if move and isinstance(move.deed, Trip) and isinstance(move.deed.choice, Cash | Pick):
        tops = (book.top for book in seen.position.books)
        title, offer = "The Commerce offers", {top: "you take it" * (top in gained) for top in tops}
    if shown.ranking:
        title, offer = "Your ranking", {c: f"choice {n}" for n, c in enumerate(shown.ranking, 1)}
    rows = _offered(board, position, title, offer), CardRow("Your hand", tuple(hand))
    return tuple(row for row in rows if row.cards)
