"""Sea, land and coast: from the map's outlines, or invented around the junctions if it has none."""

from collections.abc import Sequence
from random import Random

from PIL import Image, ImageDraw

from trackside.engine.trans_america.model.board import Polygon
from trackside.renderer.canvas import Point, Strips, between, polar
from trackside.renderer.palette import blend
from trackside.renderer.sprites import PackedMask, contour
from trackside.renderer.trans_america import colours
from trackside.renderer.trans_america.layout import STEP, Layout

_SMOOTHING = 2  # masks are drawn this much larger


class _Mask:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._image = Image.new("L", (layout.width * _SMOOTHING, layout.size[1] * _SMOOTHING))
        self._draw = ImageDraw.Draw(self._image)

    def _scaled(self, outline: Polygon) -> list[Point]:
        return [(x * _SMOOTHING, y * _SMOOTHING) for x, y in map(self._layout.pixel, outline)]

    def fill(self, outlines: Sequence[Polygon], value: int = 255) -> None:
        for outline in outlines:
            self._draw.polygon(self._scaled(outline), value)

    def disc(self, centre: Point, radius: float, value: int = 255) -> None:
        self._draw.circle(
            (centre[0] * _SMOOTHING, centre[1] * _SMOOTHING), radius * _SMOOTHING, value
        )

    def image(self) -> Image.Image:
        return self._image.reduce(_SMOOTHING)


def land_mask(layout: Layout) -> Image.Image:
    scenery = layout.board.scenery
    if not scenery.land:
        return _invented_land(layout)
    mask = _Mask(layout)
    mask.fill(scenery.land)
    mask.fill(scenery.lakes, 0)
    for city in layout.board.cities:  # a port on a thin coast should still stand on land
        mask.disc(layout.at[city.at], 16)
    return contour(mask.image(), 1.2, 128)


def _invented_land(layout: Layout) -> Image.Image:
    board = layout.board
    random = Random(board.info.id)
    mask = _Mask(layout)
    for junction, at in layout.at.items():
        mask.disc(at, 0.62 * STEP if len(board.neighbours[junction]) == 6 else 0.46 * STEP)
        for _ in range(5):
            mask.disc(
                polar(random.uniform(20, 52), random.uniform(0, 360), at), random.uniform(6, 24)
            )
    for line in board.costs:
        if board.doubles.get(line) != "sea":
            mask.disc(layout.middle(line), 0.32 * STEP)
    for (one, other), terrain in board.doubles.items():
        if terrain == "sea":
            x, y = layout.middle((one, other))
            end = layout.at[one]
            across = x + (end[1] - y) * 1.3, y - (end[0] - x) * 1.3
            for share in (-0.6, -0.3, 0, 0.3, 0.6):
                mask.disc(between((x, y), across, share), random.uniform(20, 27), 0)
    for line in board.costs:  # a strait must not wash over the lines along its shores
        if board.doubles.get(line) != "sea":
            for share in (0, 0.2, 0.4, 0.6, 0.8, 1):
                mask.disc(between(layout.at[line[0]], layout.at[line[1]], share), 13)
    return contour(contour(mask.image(), 5, 128), 1.2, 128)


def _in_play(layout: Layout) -> Image.Image:
    mask = _Mask(layout)
    for at in layout.at.values():
        mask.disc(at, STEP * (0.72 if layout.board.scenery.land else 2))
    return contour(mask.image(), 20, 128)


def landscape_strips(layout: Layout, land: Image.Image, features: Strips) -> Strips:
    """Paints the sea, the coast and the land, with `features` such as rivers clipped to land.

    Only masks are whole, as each picture in full colour would take 14 MB.
    """
    in_play = PackedMask(_in_play(layout))
    shallows = [
        (blend(colours.SEA, colours.SHALLOWS, share), PackedMask(contour(land, blur, level)))
        for share, blur, level in ((1 / 3, 30, 26), (2 / 3, 17, 30), (1, 8, 34))
    ]
    coast = contour(land, 1.8, 40)

    for top, strip in features:
        box = 0, top, strip.width, top + strip.height
        ground = Image.new("RGB", strip.size, colours.FAR_LAND)
        ground.paste(colours.LAND, mask=in_play.under(top, strip))
        ground.paste(strip, mask=strip)
        picture = Image.new("RGB", strip.size, colours.SEA)
        for colour, mask in shallows:
            picture.paste(colour, mask=mask.under(top, strip))
        picture.paste(colours.COAST, mask=coast.crop(box))
        picture.paste(ground, mask=land.crop(box))
        yield top, picture
