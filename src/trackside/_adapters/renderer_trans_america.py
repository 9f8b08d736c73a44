"""Functions of Trans America's renderer as earlier releases offered them."""

from trackside.engine.trans_america.model.board import City, Terrain
from trackside.renderer.canvas import Box
from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.trans_america.label_places import Label, Surroundings
from trackside.renderer.trans_america.layout import LABEL_SIZE, Layout
from trackside.renderer.trans_america.ornaments import stamp_captions_and_compass


def stamp_ornaments(sheet: IndexedImage, layout: Layout, key: Terrain) -> list[Box]:
    return stamp_captions_and_compass(sheet, layout)


def rated_places(layout: Layout, city: City, cities: tuple[City, ...]) -> list[Label]:
    return list(Surroundings(layout, cities, LABEL_SIZE).places_of(city))
