from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.palette import Palette

pytestmark = pytest.mark.quick


@pytest.mark.parametrize("size", [(1, 1), (33, 256), (70, 601)])
def test_pillow_reads_back_every_pixel_even_of_a_close_up(size):
    palette = Palette([((0, 10, 20), (250, 200, 100), 99)])
    pixels = np.random.default_rng(1).integers(0, 100, (700, 80), dtype=np.uint8)
    part = pixels[9 : 9 + size[1], 3 : 3 + size[0]]
    png = IndexedImage(part, palette).png()

    Image.open(BytesIO(png)).verify()
    read = np.asarray(Image.open(BytesIO(png)).convert("RGB"))
    assert (read == np.array(palette.colours)[part]).all()
