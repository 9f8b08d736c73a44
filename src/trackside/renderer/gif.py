"""An animated GIF of any game, in the game's own palette, written a frame at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import product
from math import ceil
from operator import ne, or_
from typing import Any

import numpy as np
from PIL import GifImagePlugin, Image

from trackside.engine.refusal import Refusal
from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.palette import GOLD, INK, Palette, Pixels

MAX_FRAMES = 600
_MAX_SIDE = 1300  # halves the shipped boards, whose lettering is sized for a phone
_MIN_FRAMES_BEFORE_SHRINKING = 40

# A long game runs faster, so that its moves take about `_TOTAL_MS`.
_TOTAL_MS, _MIN_FRAME_MS, _MAX_FRAME_MS = 90_000, 150, 600
_FIRST_FRAME_MS, _HELD_FRAME_MS, _LAST_FRAME_MS = 1000, 3000, 6000

_BAND = 64  # rows
_BAR_HEIGHT = 6
_BAR_COLOURS = np.array([INK, GOLD], dtype=np.uint8)
_TRANSPARENT = 255  # no game's palette reaches this entry
_LEAVE_IN_PLACE = 1  # a frame's "disposal": the next is laid over it
_TRAILER = b";"


@dataclass(frozen=True, slots=True)
class Shot:
    """A public view to draw as one frame. A `held` one is shown for longer."""

    view: Any
    held: bool = False


# Wraps the shots of each attempt, as `rich.progress.track` does.
ProgressTracker = Callable[[Sequence[Shot]], Iterable[Shot]]


def animate(
    shots: Sequence[Shot],
    draw: Callable[[Any], IndexedImage],
    most_bytes: int,
    watch: ProgressTracker = iter,
) -> bytes:
    """Returns a GIF of at most `most_bytes`, which always ends on the last shot.

    To fit, it first leaves out moves, and then shrinks.
    """
    size = draw(shots[-1].view).size
    shrink, frames = ceil(max(size) / _MAX_SIDE), min(len(shots), MAX_FRAMES)
    while shrink <= min(size):
        chosen = _thinned(shots, frames)
        images = (draw(shot.view) for shot in watch(chosen))
        gif, fitted = bytearray(), 0
        for frame in _encoded(_reduced(images, shrink), _durations(chosen)):
            gif += frame
            if len(gif) + len(_TRAILER) > most_bytes:
                break
            fitted += 1
        else:
            return bytes(gif + _TRAILER)
        # Moves that lie further apart differ more, so fewer will fit than just did.
        fewer = fitted * 3 // 4
        if fewer >= _MIN_FRAMES_BEFORE_SHRINKING:
            frames = fewer
        else:
            frames = min(frames, _MIN_FRAMES_BEFORE_SHRINKING) if shrink < 4 else max(1, fewer)
            shrink += ceil(shrink / 2)
    raise Refusal("too-small", f"No GIF fits in {most_bytes} bytes.", "Allow it more.")


def _thinned(shots: Sequence[Shot], frames: int) -> list[Shot]:
    """Returns at most `frames` shots, evenly spread. Held ones are the last to be dropped."""

    def spread(numbers: Sequence[int], most: int) -> list[int]:
        kept = min(most, len(numbers))
        return [numbers[place * len(numbers) // kept] for place in range(kept)]

    held = spread([n for n, shot in enumerate(shots[:-1]) if shot.held], frames - 1)
    rest = spread([n for n, shot in enumerate(shots[:-1]) if not shot.held], frames - 1 - len(held))
    return [*(shots[number] for number in sorted(held + rest)), shots[-1]]


def _durations(shots: Sequence[Shot]) -> list[int]:
    usual = max(_MIN_FRAME_MS, min(_MAX_FRAME_MS, _TOTAL_MS // len(shots)))
    durations = [_HELD_FRAME_MS if shot.held else usual for shot in shots]
    durations[0] = max(durations[0], _FIRST_FRAME_MS)
    durations[-1] = _LAST_FRAME_MS
    return durations


def _reduced(images: Iterable[IndexedImage], shrink: int) -> Iterator[IndexedImage]:
    """Shrinks images by averaging blocks of pixels, recomputing only the blocks that changed."""
    before: list[Pixels] = []
    for image in images:
        width, height = (side // shrink for side in image.size)
        layers = [
            image.pixels[down::shrink, across::shrink][:height, :width]
            for down, across in product(range(shrink), repeat=2)
        ]
        if not before:
            small = np.zeros((height, width), dtype=np.uint8)
        changed = reduce(or_, map(ne, layers, before), np.full((height, width), not before))
        colours = np.array(image.palette.colours, dtype=np.uint16 if shrink <= 16 else np.uint32)
        for top in range(0, height, _BAND):  # at once, it would take 20 MB
            rows = np.s_[top : top + _BAND]
            if (where := changed[rows]).any():
                total = np.asarray(sum(colours.take(each[rows][where], 0) for each in layers))
                small[rows][where] = image.palette.match((total // len(layers)).astype(np.uint8))
        before = layers
        yield IndexedImage(small.copy(), image.palette)


def _with_bar(image: IndexedImage, share: float) -> Pixels:
    """Adds a progress bar along the bottom."""
    width = image.size[0]
    ahead, behind = image.palette.match(_BAR_COLOURS)
    bar = np.where(np.arange(width) < share * width, behind, ahead)
    return np.vstack([image.pixels, np.tile(bar, (_BAR_HEIGHT, 1))])


def _encoded(images: Iterable[IndexedImage], durations: Sequence[int]) -> Iterator[bytes]:
    """Yields each frame's bytes. Pillow's `save` holds them all, and cannot stop at a size."""
    shown = None
    for number, (image, duration) in enumerate(zip(images, durations, strict=True), 1):
        pixels = _with_bar(image, number / len(durations))
        header = _header(pixels, image.palette) if shown is None else []
        changed = np.full(pixels.shape, True) if shown is None else pixels != shown
        patch = Image.fromarray(np.where(changed, pixels, np.uint8(_TRANSPARENT)))
        box = Image.fromarray(changed).getbbox() or (0, 0, 1, 1)
        data = GifImagePlugin.getdata(
            patch.crop(box),
            box[:2],
            duration=duration,
            transparency=_TRANSPARENT,
            disposal=_LEAVE_IN_PLACE,
        )
        shown = pixels
        yield b"".join([*header, *data])


def _header(pixels: Pixels, palette: Palette) -> list[bytes]:
    screen = Image.fromarray(pixels)
    screen.putpalette(palette.channels.ljust(3 * 256, b"\0"))
    return GifImagePlugin.getheader(screen, info={"loop": 0})[0]
