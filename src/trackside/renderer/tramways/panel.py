"""The column beside the board: the round, and the players in their order."""

from trackside.engine.game import Seat
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.cards import WORKER, Icon
from trackside.engine.tramways.model.state import Phase, Position
from trackside.engine.tramways.rules.actions.construct import supply
from trackside.engine.tramways.rules.phases.scoring import result
from trackside.engine.words import ORDINALS, counted
from trackside.renderer.canvas import Point
from trackside.renderer.fonts import Face, figure, font, shortened
from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.palette import GOLD, INK, PAPER, Colour
from trackside.renderer.players import Players
from trackside.renderer.sprites import plate, text_sprite, token
from trackside.renderer.tramways import colours
from trackside.renderer.tramways.colours import PALETTE
from trackside.renderer.tramways.icons import STRESS, icon_sprite
from trackside.renderer.tramways.narration import PHASE_NAMES

WIDTH = 328
_INNER = WIDTH - 14
_HEADING_HEIGHT = 122
_ROW_HEIGHT = 184
_SUPPLY_HEIGHT = 156
_INLAND_HEIGHT = 38  # a further line, where buildings off the river refill
_NAME_WIDTH = _INNER - 74
_NAME_SIZES = (36, 34, 32, 30, 28)


def height_for(players: int, refill_inland: bool = False) -> int:
    return _HEADING_HEIGHT + _ROW_HEIGHT * players + _SUPPLY_HEIGHT + _INLAND_HEIGHT * refill_inland


def _write(
    image: IndexedImage, at: Point, text: str, size: int, colour: Colour, anchor: str = "ls"
) -> None:
    image.stamp(text_sprite(PALETTE, text, size, colour, anchor), at)


def stamp_panel(
    sheet: IndexedImage, left: int, board: Board, position: Position, cast: Players
) -> None:
    title = f"Round {position.round} of {board.numbers.rounds}" if position.round else "Setting up"
    middle = left + _INNER / 2
    sheet.stamp(text_sprite(PALETTE, title, 44, GOLD, "ms", Face.TITLE), (middle, 58))
    _write(sheet, (middle, 104), PHASE_NAMES[position.phase], 38, PAPER, "ms")
    scores = result(board, position)
    order = position.order
    if position.phase is Phase.OVER:
        order = tuple(
            sorted(order, key=lambda seat: (-scores.scores[seat], seat not in scores.winners))
        )
    for row, seat in enumerate(order):
        ground = PAPER if seat in position.to_move else colours.PANEL_LIGHT
        ground = GOLD if seat in scores.winners else ground
        corner = left, _HEADING_HEIGHT + row * _ROW_HEIGHT
        _stamp_player(sheet, corner, ground, board, position, cast, seat, scores.scores[seat])
    _stamp_supply(sheet, (left, _HEADING_HEIGHT + len(order) * _ROW_HEIGHT), board, position)


def fitted_name(name: str) -> tuple[str, int]:
    """Returns a name and its font size. It is cut only if the smallest size is too wide."""
    fitting = (size for size in _NAME_SIZES if font(size).getlength(name) <= _NAME_WIDTH)
    size = next(fitting, _NAME_SIZES[-1])
    return shortened(name, size, _NAME_WIDTH), size


def _stamp_player(
    image: IndexedImage,
    corner: Point,
    ground: Colour,
    board: Board,
    position: Position,
    players: Players,
    seat: Seat,
    hp: int,
) -> None:
    (x, y), player, person = corner, position.players[seat], players[seat]
    ink = PAPER if ground == colours.PANEL_LIGHT else INK
    image.stamp(plate(PALETTE, _INNER, _ROW_HEIGHT - 8, ground), corner)
    image.stamp(token(PALETTE, person.livery.colour, person.letter, 23), (x + 33, y + 33))
    _write(image, (x + 66, y + 45), *fitted_name(person.drawn_name), ink)
    points = figure(hp)
    _write(image, (x + 14, y + 112), points, 62, ink)
    _write(image, (x + 20 + round(font(62).getlength(points)), y + 112), "HP", 30, ink)
    _write(image, (x + _INNER - 14, y + 110), f"${player.money}", 52, ink, "rs")
    stress = board.numbers.stress_track[player.stress]
    for offset, icon, number in ((32, STRESS, stress), (122, Icon(WORKER), player.workers)):
        image.stamp(icon_sprite(icon, 38), (x + offset, y + 147))
        _write(image, (x + offset + 24, y + 161), str(number), 40, ink)
    note, bidding = counted(player.hand_size, "card"), position.phase is Phase.AUCTION
    if position.phase is Phase.OVER:
        note = counted(len(position.completed_links(seat)), "link")
    elif bidding:
        note = f"bid ${player.bid}" if player.bid else "no bid"
        note = note if player.place is None else ORDINALS[player.place]
    colour = GOLD if bidding and ink == PAPER else ink
    _write(image, (x + _INNER - 14, y + 160), note, 38 if bidding else 32, colour, "rs")


def _stamp_supply(image: IndexedImage, corner: Point, board: Board, position: Position) -> None:
    x, y = corner
    inland = board.rules.refill_inland
    refilling = position.refill if position.phase is not Phase.OVER else None
    height = _SUPPLY_HEIGHT - 6 + (_INLAND_HEIGHT if inland and refilling else 0)
    image.stamp(plate(PALETTE, _INNER, height, colours.BLOCK), corner)
    _write(image, (x + 12, y + 32), "Left to construct", 28, INK)
    for place, (kind, cards) in enumerate(supply(board, position).items()):
        image.stamp(icon_sprite(Icon(kind), 42), (x + 34 + 75 * place, y + 64))
        _write(image, (x + 58 + 75 * place, y + 80), str(len(cards)), 36, INK)
    if refilling:
        _write(image, (x + 12, y + 130), "This round refills", 28, INK)
        image.stamp(icon_sprite(Icon(refilling), 46), (x + 250, y + 120))
        if inland:
            others = "and all off the river" if board.river else "and all the others"
            _write(image, (x + 12, y + 130 + _INLAND_HEIGHT), others, 28, INK)
