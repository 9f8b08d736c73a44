"""Functions of Trans America's renderer as earlier releases offered them."""

from PIL import Image

from trackside.engine.trans_america.model.board import City, Terrain
from trackside.renderer.canvas import Box, joined
from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.trans_america.label_places import Label, Surroundings
from trackside.renderer.trans_america.landscape import landscape_strips
from trackside.renderer.trans_america.layout import LABEL_SIZE, Layout
from trackside.renderer.trans_america.ornaments import stamp_captions_and_compass
from trackside.renderer.trans_america.terrain import feature_strips


def stamp_ornaments(sheet: IndexedImage, layout: Layout, key: Terrain) -> list[Box]:
    return stamp_captions_and_compass(sheet, layout)


def rated_places(layout: Layout, city: City, cities: tuple[City, ...]) -> list[Label]:
    return list(Surroundings(layout, cities, LABEL_SIZE).places_of(city))


def draw_features(layout: Layout, land: Image.Image) -> Image.Image:
    return joined(feature_strips(layout, land), "RGBA", layout.size)


def paint_landscape(layout: Layout, land: Image.Image, features: Image.Image) -> Image.Image:
    return next(landscape_strips(layout, land, iter([(0, features)])))[1]
