"""The review's line chart of each player's score through a game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from itertools import count, groupby, pairwise
from math import dist

from PIL import Image

from trackside.engine.game import Seat
from trackside.engine.words import counted
from trackside.renderer.canvas import Canvas, Point, joined
from trackside.renderer.fonts import Face, figure, shortened, text_width
from trackside.renderer.palette import INK, PAPER, blend, ink_on
from trackside.renderer.players import Player, Players
from trackside.renderer.presenter import Picture

# A phone shows it at a third of this size, so no lettering is under 30 pixels.
SIZE = 1200, 900
_LEFT, _TOP, _RIGHT, _BOTTOM = 96, 184, 850, 806
_TOKEN = 27
_KEY_X = _RIGHT + 74
_KEY_SPACING = 76
_GOLD = (226, 186, 98)
_BAND = blend(PAPER, _GOLD, 0.2)
_GRID_LINE = blend(PAPER, INK, 0.18)
_FAINT_INK = blend(PAPER, INK, 0.72)


@dataclass(frozen=True, slots=True)
class Moment:
    """The scores after one move."""

    move: int  # how many have been played
    round: int  # from 1; 0 while setting up
    scores: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Flag:
    """A label that points out a move on a player's line."""

    move: int
    seat: Seat
    label: str


@dataclass(frozen=True)
class _Axes:
    moves: int
    low: int
    high: int
    ticks: range

    @classmethod
    def of(cls, moments: Sequence[Moment]) -> "_Axes":
        scores = [score for moment in moments for score in moment.scores]
        low, high = min(scores), max(max(scores), min(scores) + 1)
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(step for step in steps if high - low <= 8 * step)
        return cls(max(1, moments[-1].move), low, high, range(low + -low % step, high + 1, step))

    def x(self, move: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * move / self.moves

    def y(self, score: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * (score - self.low) / (self.high - self.low)

    def at(self, moment: Moment, seat: Seat) -> Point:
        """Returns a seat's point, offset a little so that equal scores lie side by side."""
        players = len(moment.scores)
        apart = min(7, 0.8 * (self.y(0) - self.y(1)) / players)
        return self.x(moment.move), self.y(moment.scores[seat]) + apart * (seat - (players - 1) / 2)


def progress_chart(
    moments: Sequence[Moment], cast: Players, unit: str, flags: Sequence[Flag] = ()
) -> Picture:
    canvas, axes = Canvas((0, 0, *SIZE), scale=2), _Axes.of(moments)
    rounds = [list(part) for _, part in groupby(moments, key=lambda moment: moment.round)]
    strokes = _strokes(rounds, axes)
    ranked = sorted(range(len(cast)), key=lambda seat: -moments[-1].scores[seat])
    canvas.rectangle((0, 0, *SIZE), PAPER)
    _draw_heading(canvas, unit)
    _draw_grid(canvas, axes, rounds)
    # The leader's line lies on top, or else that of the player whose moves are pointed out.
    flagged = {flag.seat for flag in flags}
    for seat in sorted(ranked, key=lambda seat: (seat in flagged, moments[-1].scores[seat])):
        _draw_line(canvas, axes, strokes, seat, cast)
    clear = [m for m in moments if all(abs(axes.x(m.move) - axes.x(f.move)) > 40 for f in flags)]
    _draw_letters(canvas, axes, clear, cast)
    _draw_key(canvas, axes, moments[-1], ranked, cast)
    _draw_flags(canvas, axes, moments, flags)
    return Picture(_png_of(canvas), _describe(moments, ranked, cast, unit))


def _png_of(canvas: Canvas) -> bytes:
    image, png = joined(canvas.strips(), "RGB", SIZE), BytesIO()
    # Choosing the colours from every pixel would take twice as long, and more memory.
    sample = image.resize((SIZE[0] // 3, SIZE[1] // 3), Image.Resampling.NEAREST)
    image.quantize(palette=sample.quantize(), dither=Image.Dither.NONE).save(png, "PNG")
    return png.getvalue()


def _strokes(rounds: Sequence[Sequence[Moment]], axes: _Axes) -> list[list[Moment]]:
    """Splits the moments into unbroken lines, at each new deal that sets every score back."""
    strokes = [list(rounds[0])]
    for part in rounds[1:]:
        falls = (a - b for a, b in zip(strokes[-1][-1].scores, part[0].scores, strict=True))
        if min(falls) > (axes.high - axes.low) / 10:
            strokes.append([])
        strokes[-1] += part
    return strokes


def _draw_heading(canvas: Canvas, unit: str) -> None:
    canvas.rectangle((0, 0, SIZE[0], 112), INK)
    canvas.line([(0, 106), (SIZE[0], 106)], _GOLD, 3)
    canvas.text((30, 72), "How it went", 60, _GOLD, anchor="ls", face=Face.TITLE)
    caption = f"{unit[0].upper()}{unit[1:]}, if counted after each move"
    canvas.text((SIZE[0] - 24, 70), caption, 38, PAPER, anchor="rs")


def _draw_grid(canvas: Canvas, axes: _Axes, rounds: Sequence[Sequence[Moment]]) -> None:
    edges = [*(axes.x(part[0].move) for part in rounds), _RIGHT]
    every = next(n for n in (1, 2, 5, 10, 50) if len(rounds) <= 12 * n or n == 50)
    for part, (left, right) in zip(rounds, pairwise(edges), strict=True):
        number = part[0].round
        if number % 2:
            canvas.rectangle((left, _TOP - 46, right, _BOTTOM + 24), _BAND)
        if number and number % every == 0:
            canvas.text(((left + right) / 2, _BOTTOM + 58), str(number), 36, _FAINT_INK)
    canvas.text((_RIGHT + 30, _BOTTOM + 58), "Round", 36, _FAINT_INK, anchor="lm")
    for tick in axes.ticks:
        y = axes.y(tick)
        canvas.line([(_LEFT, y), (_RIGHT, y)], _GRID_LINE if tick else _FAINT_INK, 2 if tick else 3)
        canvas.text((_LEFT - 16, y), figure(tick), 36, _FAINT_INK, anchor="rm")


def _draw_line(
    canvas: Canvas, axes: _Axes, strokes: Sequence[Sequence[Moment]], seat: Seat, players: Players
) -> None:
    width = 7 if len(players) <= 4 else 5
    for paint, extra in ((INK, 3), (players[seat].livery.colour, 0)):
        for stroke in strokes:
            points = [axes.at(moment, seat) for moment in stroke]
            canvas.line([points[0], *points], paint, width + extra, caps=True)


def _draw_letters(canvas: Canvas, axes: _Axes, moments: Sequence[Moment], players: Players) -> None:
    """Draws each player's letter on their line, where it is furthest from the others."""
    inner = [moment for moment in moments if _LEFT + 24 < axes.x(moment.move) < _RIGHT - 24]
    taken: list[Point] = []

    def room(moment: Moment, seat: Seat) -> tuple[bool, int]:
        rivals = moment.scores[:seat] + moment.scores[seat + 1 :]
        free = all(dist(axes.at(moment, seat), other) > 60 for other in taken)
        return free, min(abs(moment.scores[seat] - score) for score in rivals)

    for seat, player in enumerate(players if inner else ()):
        taken.append(axes.at(max(inner, key=partial(room, seat=seat)), seat))
        _draw_token(canvas, taken[-1], player, 22)


def _draw_key(
    canvas: Canvas, axes: _Axes, last: Moment, ranked: Sequence[Seat], players: Players
) -> None:
    ends = [axes.at(last, seat) for seat in ranked]
    heights = _spread([y for _, y in ends], _KEY_SPACING, _TOP - 20, _BOTTOM - 10)
    for seat, end, y in zip(ranked, ends, heights, strict=True):
        player = players[seat]
        canvas.line([end, (_KEY_X - _TOKEN - 6, y), (_KEY_X, y)], _FAINT_INK, 2)
        canvas.disc(end, 9, INK)
        canvas.disc(end, 7, player.livery.colour)
        _draw_token(canvas, (_KEY_X, y), player, _TOKEN)
        score, right, left = figure(last.scores[seat]), SIZE[0] - 22, _KEY_X + _TOKEN + 12
        canvas.text((right, y), score, 44, INK, anchor="rm")
        name, room = player.drawn_name, right - text_width(score, 44) - 14 - left
        if text_width(name, 36) > room:
            name = name.partition(" (")[0]  # a computer can do without its level
        canvas.text((left, y), shortened(name, 36, room), 36, INK, anchor="lm")


def _draw_token(canvas: Canvas, at: Point, player: Player, radius: int) -> None:
    colour = player.livery.colour
    for paint, extra in ((PAPER, 2), (INK, 0), (colour, -3)):
        canvas.disc(at, radius + extra, paint)
    canvas.text((at[0], at[1] + radius / 14), player.letter, round(radius * 1.4), ink_on(colour))


def _draw_flags(
    canvas: Canvas, axes: _Axes, moments: Sequence[Moment], flags: Sequence[Flag]
) -> None:
    flags = sorted(flags, key=lambda flag: flag.move)
    feet = [axes.at([m for m in moments if m.move <= f.move][-1], f.seat) for f in flags]
    tops = _spread([x for x, _ in feet], 54, _LEFT + 24, _RIGHT - 24)
    for flag, foot, x in zip(flags, feet, tops, strict=True):
        y = _TOP - 38
        canvas.line([foot, (foot[0], min(foot[1], y + 44)), (x, y)], INK, 3)
        canvas.disc(foot, 11, INK)
        canvas.disc(foot, 6, _GOLD)
        canvas.rectangle((x - 23, y - 24, x + 23, y + 24), INK, 8)
        canvas.text((x, y + 2), flag.label, 38, _GOLD)


def _spread(wanted: Sequence[float], gap: float, low: float, high: float) -> Iterator[float]:
    """Moves positions as little as possible, so that they are `gap` apart and within bounds."""
    groups: list[list[float]] = []

    def start(group: list[float]) -> float:
        length = gap * (len(group) - 1)
        return max(low, min(high - length, sum(group) / len(group) - length / 2))

    for place in wanted:
        groups.append([place])
        while len(groups) > 1 and start(groups[-2]) + gap * len(groups[-2]) > start(groups[-1]):
            groups[-2:] = [groups[-2] + groups[-1]]
    return (start(group) + gap * number for group in groups for number in range(len(group)))


def _describe(
    moments: Sequence[Moment], ranked: Sequence[Seat], players: Players, unit: str
) -> str:
    last = moments[-1]
    middle = min(moments, key=lambda moment: abs(2 * moment.move - last.move))
    sentences = (
        f"{players[seat].name} ({players[seat].livery.name.lower()}, {players[seat].letter}): "
        f"{moments[0].scores[seat]} at first, {middle.scores[seat]} half-way, "
        f"{last.scores[seat]} at the end."
        for seat in ranked
    )
    return " ".join([f"A line chart of {unit} over {counted(last.move, 'move')}.", *sentences])
