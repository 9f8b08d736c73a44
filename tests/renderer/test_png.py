import zlib
from io import BytesIO
from unittest.mock import Mock

import numpy as np
import pytest
from isal import isal_zlib
from PIL import Image

from trackside.renderer import png
from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.palette import Palette

pytestmark = pytest.mark.quick

PALETTE = Palette([((0, 10, 20), (250, 200, 100), 100)])


@pytest.mark.parametrize("size", [(1, 1), (33, 256), (70, 601)])
def test_pillow_reads_back_every_pixel_even_of_a_close_up(size):
    pixels = np.random.default_rng(1).integers(0, 100, (700, 80), dtype=np.uint8)
    part = pixels[9 : 9 + size[1], 3 : 3 + size[0]]
    picture = IndexedImage(part, PALETTE).png()

    Image.open(BytesIO(picture)).verify()
    read = np.asarray(Image.open(BytesIO(picture)).convert("RGB"))
    assert (read == np.array(PALETTE.colours)[part]).all()


def pixels_in(picture):
    """As zlib reads them, which unlike Pillow insists on the stream's checksum."""
    width, height = Image.open(BytesIO(picture)).size
    stream = zlib.decompress(picture.partition(b"IDAT")[2][:-16])
    return np.frombuffer(stream, np.uint8).reshape(height, width + 1)[:, 1:]


def test_a_picture_compresses_only_the_bands_that_no_earlier_one_had(monkeypatch):
    before = np.random.default_rng(2).integers(0, 100, (640, 90), dtype=np.uint8)
    after = before.copy()
    after[300, 45] += 1
    IndexedImage(before, PALETTE).png()
    monkeypatch.setattr(isal_zlib, "compressobj", spy := Mock(wraps=isal_zlib.compressobj))

    assert (pixels_in(IndexedImage(after, PALETTE).png()) == after).all()
    assert spy.call_count == 1


def test_the_same_bytes_in_rows_of_another_width_are_another_picture():
    pixels = np.random.default_rng(3).integers(0, 100, 1200, dtype=np.uint8)
    for shape in (30, 40), (40, 30):
        rows = pixels.reshape(shape)
        assert (pixels_in(IndexedImage(rows, PALETTE).png()) == rows).all()


def test_a_large_picture_is_compressed_tightly_until_it_is_small_enough(monkeypatch):
    chance = np.random.default_rng(4)
    words = chance.integers(0, 100, (60, 12), dtype=np.uint8)
    pixels = words[chance.integers(0, 60, 64_000)].reshape(640, 1200)
    quick = len(b"".join(png._compressed(pixels)))
    monkeypatch.setattr(png, "_WANTED_BYTES", quick - 1000)
    picture = IndexedImage(pixels, PALETTE).png()
    monkeypatch.setattr(png, "_WANTED_BYTES", 0)

    assert len(b"".join(png._compressed(pixels))) < len(picture) < quick
    assert (pixels_in(picture) == pixels).all()
