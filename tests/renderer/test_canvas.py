"""Text that is set from cached letters, and paint that lets the ground show."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from trackside.renderer.canvas import Canvas
from trackside.renderer.fonts import Face, font, text_width
from trackside.renderer.palette import GOLD, INK, PAPER

pytestmark = pytest.mark.quick

TEXT = "Łódź, Saint-Étienne $12"


@pytest.mark.parametrize("face", Face)
@pytest.mark.parametrize("anchor", ["ls", "lm", "rs", "mm", "mt"])
@pytest.mark.parametrize("halo", [0, 3])
def test_text_stands_where_pillow_would_write_it(face, anchor, halo):
    canvas, image = Canvas((0, 0, 900, 100), scale=1), Image.new("RGBA", (900, 100), GOLD)
    canvas.rectangle((-1, -1, 901, 101), GOLD)
    canvas.text((450.5, 50.5), TEXT, 30, INK, anchor=anchor, face=face, halo=halo and (PAPER, halo))
    stroke = {"stroke_width": halo, "stroke_fill": PAPER}
    ImageDraw.Draw(image).text((450, 50), TEXT, INK, font(30, face), anchor, **stroke)
    found, wanted = (np.asarray(each, int) for each in (canvas.image(), image))

    # A middle that falls between two pixels may go to either.
    shifts = (-1, 0, 1) if anchor == "mm" else (0,)
    assert min(abs(np.roll(found, n, 1) - wanted).max() for n in shifts) <= 2
    assert text_width(TEXT, 30, face) == font(30, face).getlength(TEXT)


def test_translucent_paint_keeps_its_colour():
    canvas = Canvas((0, 0, 9, 9))
    canvas.rectangle((0, 0, 9, 9), (200, 100, 0, 128))

    assert canvas.image().getpixel((4, 4)) == pytest.approx((200, 100, 0, 128), abs=1)


def test_the_faint_edges_of_letters_keep_their_colour():
    canvas = Canvas((0, 0, 400, 60), scale=1)
    canvas.text((200, 30), TEXT, 30, GOLD)
    pixels = np.asarray(canvas.image(), int)
    edges = pixels[(pixels[..., 3] > 64) & (pixels[..., 3] < 192)]

    assert abs(edges[:, :3] - GOLD).max() <= 4


def test_a_halo_fits_text_of_several_lines():
    canvas = Canvas((-60, -80, 60, 80), scale=1)
    canvas.text((0, 0), "H\nH\nH", 30, INK, halo=(PAPER, 4))
    pixels = np.asarray(canvas.image())
    inked, shown = (
        np.flatnonzero(each.any(axis=1))
        for each in (pixels[..., 0] == INK[0], pixels[..., 3] > 128)
    )

    assert (inked[0] - shown[0], shown[-1] - inked[-1]) == pytest.approx((4, 4), abs=1)
