"""Functions of Trans America's renderer as earlier releases offered them."""

from trackside.engine.trans_america.model.board import Terrain
from trackside.renderer.canvas import Box
from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.trans_america.layout import Layout
from trackside.renderer.trans_america.ornaments import stamp_captions_and_compass


def stamp_ornaments(sheet: IndexedImage, layout: Layout, key: Terrain) -> list[Box]:
    return stamp_captions_and_compass(sheet, layout)
