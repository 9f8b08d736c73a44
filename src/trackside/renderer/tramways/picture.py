"""Whole pictures: the board or a close-up, over the players, cards or a caption."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import inf

import numpy as np

from trackside.engine.draft import Draft
from trackside.engine.tramways.menus.draft_text import Screen
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.grid import Space
from trackside.engine.tramways.model.moves import Move, Pick
from trackside.engine.tramways.model.state import Phase, Position, SeatView
from trackside.engine.tramways.rules.outcomes import outcome_of
from trackside.engine.tramways.rules.phases.picks import on_offer
from trackside.engine.words import counted
from trackside.renderer.fonts import Face, drawable, figure, legible_size, text_width
from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.palette import GOLD, PANEL
from trackside.renderer.players import Players
from trackside.renderer.sprites import text_sprite
from trackside.renderer.tramways import marks, panel
from trackside.renderer.tramways.cards import ShownCard, stamp_cards
from trackside.renderer.tramways.colours import PALETTE
from trackside.renderer.tramways.descriptions import OFFER_TITLES, cards_at_stake
from trackside.renderer.tramways.layout import (
    BOARD_SHARE,
    MIN_SIDE,
    size_of,
    type_size,
)
from trackside.renderer.tramways.page import Page, page_width
from trackside.renderer.tramways.painter import Painter
from trackside.renderer.tramways.places import spaces_at
from trackside.renderer.tramways.preview import Preview

_CARDS_HEIGHT = 8.9  # under a board, as a multiple of the legible font size

Paint = Callable[[IndexedImage], object]  # paints the board onto a page's part of it


def _over_players(board: Board, paint: Paint, position: Position, players: Players) -> IndexedImage:
    page = Page(board, panel.HEIGHT)
    paint(page.board)
    panel.stamp_players(page.image, page.top, board, position, players, page.type_size)
    return page.image


def _over_cards(
    board: Board,
    paint: Paint,
    heading: str,
    cards: Sequence[ShownCard],
    around: Sequence[Space] = (),
) -> IndexedImage:
    page = Page(board, _CARDS_HEIGHT if cards else 1.5, around)
    paint(page.board)
    stamp_cards(page.image, (0, page.top, *page.image.size), heading, cards, page.type_size)
    return page.image


def empty_board(board: Board, position: Position) -> IndexedImage:
    page = Page(board, 2)
    Painter(board, (), position).paint(page.board)
    title = f"{drawable(board.info.name, Face.TITLE)} · {board.info.seats}"
    sprite = text_sprite(PALETTE, title, round(1.2 * page.type_size), GOLD, "mm", Face.TITLE)
    page.image.stamp(sprite, (page.image.size[0] / 2, page.top + 0.8 * page.type_size))
    return page.image


def public(board: Board, position: Position, cast: Players, cards: bool = True) -> IndexedImage:
    """The board over the players, or with `cards` over any that they are about to share out."""
    paint = Painter(board, cast, position).paint
    if cards and (offer := cards_at_stake(position)):
        shown = [ShownCard.of(board, card) for card in offer]
        image = _over_cards(board, paint, OFFER_TITLES[position.phase], shown)
        panel.stamp_refills(image, size_of(board)[1], position, type_size(board))
        return image
    return _over_players(board, paint, position, cast)


def pointed(
    board: Board, position: Position, players: Players, places: Sequence[str], near: bool
) -> IndexedImage:
    """The public board, or the part `near` some places, with those ringed and named under it."""
    painted = Painter(board, players, replace(position, traces=())).paint()
    spaces = [spaces_at(board, place) for place in places]
    marks.stamp_rings(painted, board, position, spaces)
    around = [space for each in spaces for space in each if near]
    side = page_width(board, around)
    size, lines = round(1.1 * legible_size(side)), [""]
    for name in (drawable(place) for place in places):
        if text_width(f"{lines[-1]} · {name}", size) > side - size:
            lines.append("")
        lines[-1] += f" · {name}" if lines[-1] else name
    page = Page(board, 1.35 * len(lines) + 0.3, around)
    page.board.fill_from(painted)
    for row, line in enumerate(lines):
        at = side / 2, page.top + (1.2 * row + 0.6) * size
        page.image.stamp(text_sprite(PALETTE, line, size, GOLD, "mm"), at)
    return page.image


def own_parcels(board: Board, view: SeatView, cast: Players) -> IndexedImage:
    """The board with the seat's Parcels ringed, over their hand."""
    paint = Preview(board, view, cast, Screen(Draft(""))).paint
    return _over_cards(board, paint, _hand_heading(board, view), _held(board, view, None))


def hand(
    board: Board, view: SeatView, move: Move | None = None, offer: Sequence[ShownCard] = ()
) -> IndexedImage:
    """Cards alone, and large: the hand as a move uses it, or an offer with the hand under it."""
    size, held = legible_size(MIN_SIDE), _held(board, view, move)
    image = IndexedImage.blank((MIN_SIDE, MIN_SIDE), PANEL, PALETTE)
    top = 0.0
    if offer:
        top = MIN_SIDE * BOARD_SHARE
        title = OFFER_TITLES[view.position.phase]
        stamp_cards(image, (0, size / 4, MIN_SIDE, top), title, offer, size)
    stamp_cards(image, (0, max(top, size / 4), *image.size), _hand_heading(board, view), held, size)
    return _trimmed(image, size // 3)


def _trimmed(image: IndexedImage, margin: int) -> IndexedImage:
    """The picture with each run of empty rows cut down to a margin."""
    used = (image.pixels != image.pixels[0, 0]).any(axis=1)
    kept = np.convolve(used, np.ones(2 * margin + 1), "same") > 0
    return IndexedImage(image.pixels[kept], image.palette)


def private(
    board: Board, view: SeatView, cast: Players, screen: Screen | None, whole: bool = False
) -> IndexedImage:
    """A step of a draft: a close-up of its places, or the cards that it is about."""
    if screen is None:
        return own_parcels(board, view, cast)
    phase, move = view.position.phase, screen.move
    if whole:
        return _over_players(board, Preview(board, view, cast, screen).paint, view.position, cast)
    offer = _offered(board, view, screen)
    if not phase.acting and not (phase is Phase.DRAFT and move):
        return hand(board, view, move, offer)
    preview = Preview(board, view, cast, screen)
    if phase is Phase.DRAFT:
        heading, cards = "A Parcel comes with its card", [c for c in offer if c.number or c.lit]
    else:
        heading, cards = _hand_heading(board, view), _held(board, view, move)
    return _over_cards(board, preview.paint, heading, cards, preview.focus)


def _hand_heading(board: Board, view: SeatView) -> str:
    me = view.me
    return (
        f"Your hand · {figure(me.hp)} HP · ${me.money} · "
        f"stress {board.numbers.stress_track[me.stress]} · "
        f"{counted(me.workers, 'worker')} · {counted(me.tiles, 'rail tile')}"
    )


def _held(board: Board, view: SeatView, move: Move | None) -> list[ShownCard]:
    """The hand as a move uses it, and then any card that an action would bring."""
    held = {card: ShownCard.of(board, card) for card in view.hand}
    if move:
        for use in move.payment:
            held[use.card] = replace(held[use.card], use=use, lit=True)
        for card in move.discarded:
            held[card] = replace(held[card], note="discarded", lit=True)
        for card in outcome_of(board, view, move).gained if view.position.phase.acting else ():
            held[card] = replace(ShownCard.of(board, card), note="new")
    return list(held.values())


def _offered(board: Board, view: SeatView, screen: Screen) -> list[ShownCard]:
    """The cards on offer, each with the number of the proposal to take it. Those come first."""
    if view.position.phase not in OFFER_TITLES:
        return []
    taken = screen.move.deed if screen.move else None
    numbers = {move.deed: n for n, move in enumerate(screen.proposals, 1)}
    return [
        replace(ShownCard.of(board, c), number=numbers.get(Pick(c), 0), lit=Pick(c) == taken)
        for c in sorted(on_offer(view.position), key=lambda c: numbers.get(Pick(c), inf))
    ]
