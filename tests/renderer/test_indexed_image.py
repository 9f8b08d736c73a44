import tracemalloc
from dataclasses import FrozenInstanceError, fields, replace

import numpy as np
import pytest

from trackside.renderer.indexed_image import IndexedImage, Sprite
from trackside.renderer.palette import OPACITY_STEPS, Palette

pytestmark = pytest.mark.quick


def test_a_sprite_is_a_frozen_dataclass_that_gives_back_its_paint():
    paint = np.array([[0, OPACITY_STEPS << 16 | 255 << 8]], dtype=np.uint32)

    moved = replace(Sprite(1, 2, paint), left=5)

    assert [field.name for field in fields(moved)] == ["left", "top", "paint"]
    assert (moved.left, moved.top, moved.paint.tolist()) == (5, 2, paint.tolist())
    assert moved.paint.dtype == np.uint32
    with pytest.raises(FrozenInstanceError):
        moved.paint = paint
    with pytest.raises(TypeError, match="paint"):
        Sprite(1, 2)


@pytest.mark.parametrize("seed", range(40))
def test_a_stamp_mixes_each_pixel_with_its_ground_wherever_it_falls(seed):
    chance, palette = np.random.default_rng(seed), Palette([((0, 0, 0), (252, 126, 60), 15)])
    ground, shape = chance.integers(0, 16, (12, 14), np.uint8), chance.integers(1, 20, 2)
    opacity = chance.integers(0, OPACITY_STEPS + 1, shape)
    paint = (opacity << 16 | chance.integers(0, 16, shape) << 8).astype(np.uint32)
    x, y = chance.integers(-20, 16, 2).tolist()
    wanted, image = ground.copy(), IndexedImage(ground, palette)
    for (row, column), each in np.ndenumerate(paint):
        if 0 <= y + row < 12 and 0 <= x + column < 14:
            wanted[y + row, x + column] = palette.mixes[each | wanted[y + row, x + column]]

    image.stamp(Sprite(2, -3, paint), (x - 2, y + 3))

    assert image.pixels.tolist() == wanted.tolist()


@pytest.mark.parametrize("seed", range(20))
def test_a_part_that_is_painted_alone_is_that_part_of_the_whole(seed):
    """The same sprites meet equal and different grounds, so a stamp's cache is hit and missed."""
    chance, palette = np.random.default_rng(seed), Palette([((0, 0, 0), (252, 126, 60), 15)])
    base = IndexedImage(chance.integers(0, 16, (30, 40), np.uint8), palette)
    other = IndexedImage(15 - base.pixels, palette)
    paints = chance.integers(0, OPACITY_STEPS + 1, (3, 9, 9)) << 16 | 7 << 8
    sprites = [Sprite(-4, -4, paint.astype(np.uint32)) for paint in paints]
    (left, top), places = chance.integers(0, 15, 2).tolist(), chance.integers(0, 35, (12, 2))
    part = IndexedImage(np.empty((14, 20), np.uint8), palette, (left, top))
    whole, wanted = base.copy(), base.pixels.copy()
    wanted[5:12, :25] = other.pixels[5:12, :25]
    wanted = np.pad(wanted, 10)

    part.fill_from(base)
    for image in (whole, part):
        image.fill_from(other, (-3, 5, 25, 12))
    for number, (x, y) in enumerate(places.tolist()):
        ground = wanted[y + 6 : y + 15, x + 6 : x + 15]
        ground[:] = palette.mixes[paints[number % 3] | ground]
        for image in (whole, part):
            image.stamp(sprites[number % 3], (x, y))

    assert whole.pixels.tolist() == wanted[10:-10, 10:-10].tolist()
    assert part.pixels.tolist() == whole.pixels[top : top + 14, left : left + 20].tolist()


def test_large_stamps_take_bounded_memory():
    chance, palette = np.random.default_rng(1), Palette([((0, 0, 0), (252, 126, 60), 15)])
    image = IndexedImage(chance.integers(0, 16, (200, 800), np.uint8), palette)
    sprite = Sprite(0, 0, np.full((200, 200), 1 << 16 | 7 << 8, np.uint32))
    image.copy().stamp(sprite, (0, 0))

    tracemalloc.start()
    for x in range(600):  # 24 MB of outcomes, each on a ground of its own
        image.copy().stamp(sprite, (x, 0))
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    assert kept < 4_000_000
