"""Whole pictures, put together from the board, the panel and shelves of cards."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from trackside.engine.tramways.menus.sketch import Screen
from trackside.engine.tramways.model import cards as kinds
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.cards import Icon
from trackside.engine.tramways.model.grid import Space
from trackside.engine.tramways.model.moves import Pick, Trip, Use
from trackside.engine.tramways.model.state import Link, Path, Phase, Position, SeatView
from trackside.engine.tramways.notation.text import tell_effect
from trackside.engine.tramways.rules.perform import perform
from trackside.engine.tramways.rules.phases.picks import on_offer
from trackside.engine.words import counted
from trackside.renderer.fonts import Face, drawable, font
from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.palette import INK, PAPER
from trackside.renderer.parts import plate, words
from trackside.renderer.players import Players
from trackside.renderer.tramways import colours, panel
from trackside.renderer.tramways.cards import HEADING_HEIGHT, Shelf
from trackside.renderer.tramways.colours import PALETTE
from trackside.renderer.tramways.icons import STRESS, icon_sprite
from trackside.renderer.tramways.layout import CELL, centre
from trackside.renderer.tramways.painter import Painter

_EDGE = 18
_MIN_WIDTH = 1200
_CLOSE_UP = (14 * CELL, 9 * CELL)
_TITLE_HEIGHT = 96
_MAX_BOOKS = 5


def _ground(width: int, height: int) -> IndexedImage:
    return IndexedImage.blank((width, height), colours.PANEL, PALETTE)


def empty_board(board: Board, position: Position) -> IndexedImage:
    painted = Painter(board, (), position).paint()
    width, height = max(_MIN_WIDTH, painted.size[0]), painted.size[1]
    sheet = _ground(width, height + _TITLE_HEIGHT)
    sheet.paste(painted, (width - painted.size[0]) // 2, 0)
    title = f"{drawable(board.info.name, Face.TITLE)} · {board.info.seats}"
    sheet.stamp(words(PALETTE, title, 52, colours.GOLD, "mm", Face.TITLE), (width / 2, height + 42))
    return sheet


def _shelves(position: Position) -> list[Shelf]:
    title = "Parcels to draft" if position.phase is Phase.DRAFT else "On offer after the auction"
    offer = Shelf("On offer" if position.phase is Phase.PICKS else title, position.offer)
    books = Shelf("Ticket Books", [book.top for book in position.books])
    return [each for each in (offer, books) if each.cards and position.phase is not Phase.OVER]


def public(board: Board, position: Position, cast: Players, cards: bool = True) -> IndexedImage:
    painted = Painter(board, cast, position).paint()
    board_width = max(_MIN_WIDTH, painted.size[0])
    top = max(painted.size[1], panel.height_for(len(cast), board.rules.refill_inland))
    room, shelves = board_width + panel.WIDTH - 2 * _EDGE, _shelves(position) if cards else []
    sheet = _ground(
        board_width + panel.WIDTH, top + max((s.height(room) for s in shelves), default=0) + 8
    )
    sheet.paste(painted, (board_width - painted.size[0]) // 2, (top - painted.size[1]) // 2)
    panel.stamp_panel(sheet, board_width, board, position, cast)
    for place, shelf in enumerate(shelves):
        shelf.stamp(sheet, board, _EDGE + place * room // 2, top, room)
    if len(shelves) == 1 and not position.offer:
        _stamp_destinations(sheet, board, top)
    return sheet


def _stamp_destinations(sheet: IndexedImage, board: Board, top: int) -> None:
    """At the right, where the Ticket Books leave room."""
    effects = {kind: tell_effect(board, kind) for kind in kinds.BUILDING_TYPES}
    left = 2 * _EDGE + _MAX_BOOKS * Shelf("", ()).pitch[0]
    column = (sheet.size[0] - left) // 2
    widest = max(font(38).getlength(text) for text in effects.values())
    size = min(38, int(38 * (column - 112) / widest))
    heading = words(PALETTE, "A trip that ends here brings", 32, colours.GOLD, "ls")
    sheet.stamp(heading, (left, top + HEADING_HEIGHT - 13))
    for place, (kind, text) in enumerate(effects.items()):
        x, y = left + place % 2 * column, top + HEADING_HEIGHT + place // 2 * 100
        sheet.stamp(plate(PALETTE, 88, 88, colours.tint(colours.TYPES[kind])), (x, y))
        sheet.stamp(icon_sprite(Icon(kind), 68), (x + 44, y + 44))
        sheet.stamp(words(PALETTE, text, size, PAPER, "lm"), (x + 102, y + 46))


def _hand_heading(board: Board, view: SeatView) -> str:
    me = view.me
    return (
        f"Your hand · {me.hp} HP · ${me.money} · stress {board.numbers.stress_track[me.stress]} · "
        f"{counted(me.workers, 'worker')} · {counted(me.tiles, 'rail tile')}"
    )


def _stack(
    board: Board, top: IndexedImage | None, width: int, shelves: Sequence[Shelf]
) -> IndexedImage:
    y, room = top.size[1] if top else 0, width - 2 * _EDGE
    sheet = _ground(width, y + sum(shelf.height(room) for shelf in shelves) + 12)
    if top:
        sheet.paste(top, (width - top.size[0]) // 2, 0)
    for shelf in shelves:
        shelf.stamp(sheet, board, _EDGE, y + 4, room)
        y += shelf.height(room)
    return sheet


def hand(board: Board, view: SeatView) -> IndexedImage:
    return _stack(board, None, _MIN_WIDTH, [Shelf(_hand_heading(board, view), view.hand, 2)])


def own_parcels(board: Board, view: SeatView, cast: Players) -> IndexedImage:
    mine = view.position.parcels_of(view.seat)
    return Painter(board, cast, replace(view.position, traces=()), mine).paint()


def _spaces_touched(board: Board, position: Position) -> Path:
    """By the moves that left the position's traces."""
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
    shelves = [Shelf(_hand_heading(board, view), view.hand, scale, uses, gone)]
    taken = move and (move.deed.choice if isinstance(move.deed, Trip) else move.deed)
    if isinstance(taken, Pick):
        shelves.insert(0, Shelf("You take", [taken.card], scale, {taken.card: Use(taken.card)}))
    elif offer := on_offer(view.position):
        shelves.insert(0, Shelf("On offer", offer, scale if len(offer) < 9 else 1))
    return _stack(board, painted, width, shelves)


_KEY = (
    (Icon(kinds.RAIL, 2), "Rail: points to spend on tiles"),
    (Icon(kinds.UPGRADE_LINK), "Upgrade Link"),
    (Icon(kinds.CONSTRUCT), "Construct"),
    (Icon(kinds.UPGRADE_BUILDING), "Upgrade Building"),
    (Icon(kinds.PARCEL, 7), "A Parcel's number"),
    (Icon("residence"), "Residence"),
    (Icon("commerce"), "Commerce"),
    (Icon("leisure"), "Leisure"),
    (Icon("industry"), "Industry"),
    (Icon(kinds.WORKER), "Worker"),
    (Icon(kinds.MONEY, 3), "Money"),
    (Icon(kinds.CALM), "Calm: one step less stress"),
    (Icon(kinds.PASSENGER), "Passenger"),
    (STRESS, "Stress: HP lost at the end"),
)


def key() -> IndexedImage:
    rows = len(_KEY) // 2
    sheet = IndexedImage.blank((_MIN_WIDTH, 104 * rows + 24), PAPER, PALETTE)
    for place, (icon, meaning) in enumerate(_KEY):
        x, y = 66 + place // rows * 610, 64 + place % rows * 104
        sheet.stamp(icon_sprite(icon, 80), (x, y))
        sheet.stamp(words(PALETTE, meaning, 40, INK, "lm"), (x + 58, y))
    return sheet
