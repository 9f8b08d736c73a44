"""What stands under the public board: the round, the supply, and the players in their order."""

from dataclasses import dataclass

from trackside.engine.game import Seat
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.cards import WORKER, Icon
from trackside.engine.tramways.model.state import Phase, Position
from trackside.engine.tramways.rules.actions.construct import supply
from trackside.engine.tramways.rules.phases.scoring import result
from trackside.engine.words import ORDINALS
from trackside.renderer.canvas import Box, Point
from trackside.renderer.fonts import Face, figure, shortened, text_width
from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.palette import GOLD, INK, PAPER, Colour
from trackside.renderer.players import Players
from trackside.renderer.sprites import plate, text_sprite, token
from trackside.renderer.tramways import colours
from trackside.renderer.tramways.colours import PALETTE
from trackside.renderer.tramways.icons import STRESS, icon_sprite
from trackside.renderer.tramways.narration import PHASE_NAMES, ranked

# Lengths here are multiples of `size`, the picture's legible font size.
HEIGHT = 6.2
_HEADING = 1.7
_GAP = 0.2


@dataclass(frozen=True, slots=True)
class _Refill:
    """One round's refill type. A past one is drawn small, and the present one framed."""

    icon: Icon
    ahead: int  # in rounds


_Part = str | Icon | _Refill


def _write(
    image: IndexedImage, at: Point, text: str, size: float, colour: Colour, anchor: str = "ls"
) -> float:
    """Stamps a text, and returns its width."""
    image.stamp(text_sprite(PALETTE, text, round(size), colour, anchor), at)
    return text_width(text, round(size))


def stamp_players(
    image: IndexedImage, top: int, board: Board, position: Position, players: Players, size: int
) -> None:
    gap, baseline = _GAP * size, top + 1.1 * size
    title = f"Round {position.round} of {board.numbers.rounds}" if position.round else "Setting up"
    image.stamp(text_sprite(PALETTE, title, size, GOLD, "ls", Face.TITLE), (2 * gap, baseline))
    after_title = 5 * gap + text_width(title, size, Face.TITLE)
    phase, right = PHASE_NAMES[position.phase], float(image.size[0])
    if position.phase is not Phase.OVER:
        right = _stamp_strip(image, top, _supply_parts(board, position), size)
    if after_title + text_width(phase, size) <= right:  # else the post's text has it
        _write(image, (after_title, baseline), phase, size, PAPER)
    order = ranked(board, position) if position.phase is Phase.OVER else position.order
    pitch = (image.size[0] - gap) / len(order)
    for place, seat in enumerate(order):
        left = gap + place * pitch
        box = left, top + _HEADING * size, left + pitch - gap, top + HEIGHT * size - gap
        stamp_player(image, box, board, position, players, seat, size)


def stamp_player(
    image: IndexedImage,
    box: Box,
    board: Board,
    position: Position,
    players: Players,
    seat: Seat,
    size: int,
) -> None:
    """Draws a player's figures on a plate, which is light for whoever is to move."""
    left, top, right, bottom = box
    player, person, scores = position.players[seat], players[seat], result(board, position)
    ground = PAPER if seat in position.to_move else colours.PANEL_LIGHT
    ground = GOLD if seat in scores.winners else ground
    ink = PAPER if ground == colours.PANEL_LIGHT else INK
    image.stamp(plate(PALETTE, round(right - left), round(bottom - top), ground), (left, top))
    left, right = left + _GAP * size, right - _GAP * size
    disc = token(PALETTE, person.livery.colour, person.letter, round(0.6 * size))
    image.stamp(disc, (left + 0.55 * size, top + 0.8 * size))
    name = shortened(person.drawn_name, size, right - left - 1.35 * size)
    _write(image, (left + 1.35 * size, top + 1.15 * size), name, size, ink)

    y = top + 2.65 * size
    width = _write(image, (left, y), figure(scores.scores[seat]), 1.3 * size, ink)
    _write(image, (left + width + 4, y), "HP", size, ink)
    _write(image, (right, y), f"${player.money}", 1.3 * size, ink, "rs")

    x, y = left, top + 3.95 * size
    stress = board.numbers.stress_track[player.stress]
    for icon, number in ((STRESS, stress), (Icon(WORKER), player.workers)):
        image.stamp(icon_sprite(icon, size), (x + size / 2, y - 0.35 * size))
        x += 1.3 * size + _write(image, (x + 1.1 * size, y), str(number), size, ink)
    if position.phase is Phase.AUCTION:
        note = f"bid ${player.bid}" if player.bid else ""
        note = note if player.place is None else ORDINALS[player.place]
        _write(image, (right, y), note, size, GOLD if ink == PAPER else ink, "rs")


def stamp_refills(image: IndexedImage, top: int, position: Position, size: int) -> None:
    """Draws every round's refill type at the right of a heading, where the rules show them."""
    if position.refills:
        _stamp_strip(image, top - 0.1 * size, _refill_parts(position), size)


def _refill_parts(position: Position) -> list[_Part]:
    rounds = enumerate(position.refills, 1)
    return ["Refill ", *(_Refill(Icon(kind), number - position.round) for number, kind in rounds)]


def _supply_parts(board: Board, position: Position) -> list[_Part]:
    """The refill types, and the building tiles that are left."""
    parts: list[_Part] = []
    inland = " + inland" * board.rules.refill_inland
    if position.refills:
        parts += [*_refill_parts(position), inland, "  "]
    elif position.refill:
        parts += ["Refill ", Icon(position.refill), inland, "    "]
    parts.append("Supply")
    for kind, cards in supply(board, position).items():
        parts += [" " if position.refills else "  ", Icon(kind), str(len(cards))]
    return parts


def _width(part: _Part, size: int) -> float:
    if isinstance(part, _Refill):
        return size * (0.9 if part.ahead < 0 else 1.2 if part.ahead else 1.6)
    return 1.2 * size if isinstance(part, Icon) else text_width(part, size)


def _stamp_strip(image: IndexedImage, top: float, parts: list[_Part], size: int) -> float:
    """Draws words and icons on a plate at the picture's right edge, and returns its left edge."""
    widths = [_width(part, size) for part in parts]
    left, height = image.size[0] - _GAP * size - sum(widths) - size / 2, round(1.45 * size)
    image.stamp(plate(PALETTE, round(sum(widths) + size / 2), height, colours.BLOCK), (left, top))
    x = left + size / 4
    for part, width in zip(parts, widths, strict=True):
        middle = x + width / 2, top + 0.72 * size
        if isinstance(part, _Refill):
            if not part.ahead:
                image.stamp(plate(PALETTE, round(width), height, INK), (x, top))
                image.stamp(plate(PALETTE, round(width) - 8, height - 8, GOLD), (x + 4, top + 4))
            image.stamp(
                icon_sprite(part.icon, round(size * (0.75 if part.ahead < 0 else 1.1))), middle
            )
        elif isinstance(part, Icon):
            image.stamp(icon_sprite(part, round(1.1 * size)), middle)
        else:
            _write(image, (x, top + 1.1 * size), part, size, INK)
        x += width
    return left
