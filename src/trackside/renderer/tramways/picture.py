"""Whole pictures, put together from the board, the panel and rows of cards."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from trackside.engine.tramways.menus.draft_text import Screen
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.cards import (
    BUILDING_TYPES,
    CALM,
    CONSTRUCT,
    MONEY,
    PARCEL,
    PASSENGER,
    RAIL,
    UPGRADE_BUILDING,
    UPGRADE_LINK,
    WORKER,
    Icon,
)
from trackside.engine.tramways.model.grid import Space
from trackside.engine.tramways.model.moves import Pick, Trip, Use
from trackside.engine.tramways.model.state import Link, Path, Phase, Position, SeatView
from trackside.engine.tramways.notation.text import tell_effect
from trackside.engine.tramways.rules.perform import perform
from trackside.engine.tramways.rules.phases.picks import on_offer
from trackside.engine.words import counted
from trackside.renderer.fonts import Face, drawable, font
from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.palette import GOLD, INK, PANEL, PAPER
from trackside.renderer.players import Players
from trackside.renderer.sprites import plate, text_sprite
from trackside.renderer.tramways import colours, panel
from trackside.renderer.tramways.cards import HEADING_HEIGHT, CardRow
from trackside.renderer.tramways.colours import PALETTE
from trackside.renderer.tramways.icons import STRESS, icon_sprite
from trackside.renderer.tramways.layout import CELL, centre
from trackside.renderer.tramways.painter import Painter

_EDGE = 18
_MIN_WIDTH = 1200
_CLOSE_UP = (14 * CELL, 9 * CELL)
_TITLE_HEIGHT = 96
_MAX_BOOKS = 5


def _blank(width: int, height: int) -> IndexedImage:
    return IndexedImage.blank((width, height), PANEL, PALETTE)


def empty_board(board: Board, position: Position) -> IndexedImage:
    painted = Painter(board, (), position).paint()
    width, height = max(_MIN_WIDTH, painted.size[0]), painted.size[1]
    image = _blank(width, height + _TITLE_HEIGHT)
    image.paste(painted, (width - painted.size[0]) // 2, 0)
    title = f"{drawable(board.info.name, Face.TITLE)} · {board.info.seats}"
    image.stamp(text_sprite(PALETTE, title, 52, GOLD, "mm", Face.TITLE), (width / 2, height + 42))
    return image


def _card_rows(position: Position) -> list[CardRow]:
    title = "Parcels to draft" if position.phase is Phase.DRAFT else "On offer after the auction"
    offer = CardRow("On offer" if position.phase is Phase.PICKS else title, position.offer)
    books = CardRow("Ticket Books", [book.top for book in position.books])
    return [each for each in (offer, books) if each.cards and position.phase is not Phase.OVER]


def public(board: Board, position: Position, cast: Players, cards: bool = True) -> IndexedImage:
    painted = Painter(board, cast, position).paint()
    board_width = max(_MIN_WIDTH, painted.size[0])
    top = max(painted.size[1], panel.height_for(len(cast), board.rules.refill_inland))
    room, rows = board_width + panel.WIDTH - 2 * _EDGE, _card_rows(position) if cards else []
    image = _blank(
        board_width + panel.WIDTH, top + max((s.height(room) for s in rows), default=0) + 8
    )
    image.paste(painted, (board_width - painted.size[0]) // 2, (top - painted.size[1]) // 2)
    panel.stamp_panel(image, board_width, board, position, cast)
    for place, row in enumerate(rows):
        row.stamp(image, board, _EDGE + place * room // 2, top, room)
    if len(rows) == 1 and not position.offer:
        _stamp_destinations(image, board, top)
    return image


def _stamp_destinations(image: IndexedImage, board: Board, top: int) -> None:
    """Stamps each destination's effect, to the right of the Ticket Books."""
    effects = {kind: tell_effect(board, kind) for kind in BUILDING_TYPES}
    left = 2 * _EDGE + _MAX_BOOKS * CardRow("", ()).pitch[0]
    column = (image.size[0] - left) // 2
    widest = max(font(38).getlength(text) for text in effects.values())
    size = min(38, int(38 * (column - 112) / widest))
    heading = text_sprite(PALETTE, "A trip that ends here brings", 32, GOLD, "ls")
    image.stamp(heading, (left, top + HEADING_HEIGHT - 13))
    for place, (kind, text) in enumerate(effects.items()):
        x, y = left + place % 2 * column, top + HEADING_HEIGHT + place // 2 * 100
        image.stamp(plate(PALETTE, 88, 88, colours.tint(colours.TYPES[kind])), (x, y))
        image.stamp(icon_sprite(Icon(kind), 68), (x + 44, y + 44))
        image.stamp(text_sprite(PALETTE, text, size, PAPER, "lm"), (x + 102, y + 46))


def _hand_heading(board: Board, view: SeatView) -> str:
    me = view.me
    return (
        f"Your hand · {me.hp} HP · ${me.money} · stress {board.numbers.stress_track[me.stress]} · "
        f"{counted(me.workers, 'worker')} · {counted(me.tiles, 'rail tile')}"
    )


def _stack(
    board: Board, top: IndexedImage | None, width: int, rows: Sequence[CardRow]
) -> IndexedImage:
    y, room = top.size[1] if top else 0, width - 2 * _EDGE
    image = _blank(width, y + sum(row.height(room) for row in rows) + 12)
    if top:
        image.paste(top, (width - top.size[0]) // 2, 0)
    for row in rows:
        row.stamp(image, board, _EDGE, y + 4, room)
        y += row.height(room)
    return image


def hand(board: Board, view: SeatView) -> IndexedImage:
    return _stack(board, None, _MIN_WIDTH, [CardRow(_hand_heading(board, view), view.hand, 2)])


def own_parcels(board: Board, view: SeatView, cast: Players) -> IndexedImage:
    mine = view.position.parcels_of(view.seat)
    return Painter(board, cast, replace(view.position, traces=()), mine).paint()


def _spaces_touched(board: Board, position: Position) -> Path:
    """Returns the spaces touched by the moves that left the position's traces."""
    spaces: list[Space] = []
    for trace in position.traces:
        sites = (*trace.sites, *chain.from_iterable(trace.sailed))
        spaces += chain(trace.laid, *trace.travelled, *(board.sites[site].spaces for site in sites))
    return tuple(spaces)


def private(board: Board, view: SeatView, cast: Players, screen: Screen | None) -> IndexedImage:
    """The board as a draft would leave it, over the hand with the cards that it plays."""
    position, move = replace(view.position, traces=()), screen.move if screen else None
    focus, uses = screen.path if screen else (), {}
    if move:
        position = perform(board, replace(view, position=position), move).position
        uses = {use.card: use for use in move.payment}
        focus = _spaces_touched(board, position) if view.position.phase.acting else ()
    elif len(focus) > 1:
        position = replace(position, links=(*position.links, Link(view.seat, focus, "", None)))
    if screen and (move or screen.sites or focus):
        painted = Painter(board, cast, position, screen.sites).paint()
    else:
        painted = own_parcels(board, view, cast)
    if focus and not (screen and screen.sites):  # at a phone's width, only so can spaces be read
        painted = painted.close_up([*map(centre, focus)], _CLOSE_UP, painted.size[1])

    width = max(_CLOSE_UP[0], painted.size[0])
    scale = 1.3 if width > 1400 else 1
    gone = [card for card in move.cards_gone if card not in uses] if move else []
    rows = [CardRow(_hand_heading(board, view), view.hand, scale, uses, gone)]
    taken = move and (move.deed.choice if isinstance(move.deed, Trip) else move.deed)
    if isinstance(taken, Pick):
        rows.insert(0, CardRow("You take", [taken.card], scale, {taken.card: Use(taken.card)}))
    elif offer := on_offer(view.position):
        rows.insert(0, CardRow("On offer", offer, scale if len(offer) < 9 else 1))
    return _stack(board, painted, width, rows)


_LEGEND = (
    (Icon(RAIL, 2), "Rail: points to spend on tiles"),
    (Icon(UPGRADE_LINK), "Upgrade Link"),
    (Icon(CONSTRUCT), "Construct"),
    (Icon(UPGRADE_BUILDING), "Upgrade Building"),
    (Icon(PARCEL, 7), "A Parcel's number"),
    (Icon("residence"), "Residence"),
    (Icon("commerce"), "Commerce"),
    (Icon("leisure"), "Leisure"),
    (Icon("industry"), "Industry"),
    (Icon(WORKER), "Worker"),
    (Icon(MONEY, 3), "Money"),
    (Icon(CALM), "Calm: one step less stress"),
    (Icon(PASSENGER), "Passenger"),
    (STRESS, "Stress: HP lost at the end"),
)


def key() -> IndexedImage:
    """Returns the legend of the icons, for `/rules`."""
    rows = len(_LEGEND) // 2
    image = IndexedImage.blank((_MIN_WIDTH, 104 * rows + 24), PAPER, PALETTE)
    for place, (icon, meaning) in enumerate(_LEGEND):
        x, y = 66 + place // rows * 610, 64 + place % rows * 104
        image.stamp(icon_sprite(icon, 80), (x, y))
        image.stamp(text_sprite(PALETTE, meaning, 40, INK, "lm"), (x + 58, y))
    return image
