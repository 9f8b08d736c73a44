from dataclasses import replace
from io import BytesIO
from itertools import combinations

import numpy as np
import pytest
from PIL import Image, ImageChops

from tests.support.tramways import opening, staged
from trackside.engine.draft import Draft
from trackside.engine.tramways.menus.draft_text import Screen
from trackside.engine.tramways.model.cards import PLAIN_ICONS, Icon
from trackside.engine.tramways.model.state import Phase
from trackside.renderer.canvas import box_around, overlap
from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.palette import PAPER
from trackside.renderer.tramways.base import base_of
from trackside.renderer.tramways.colours import PALETTE
from trackside.renderer.tramways.icons import icon_sprite
from trackside.renderer.tramways.layout import bounds, centre, size_of


def opened(picture):
    return Image.open(BytesIO(picture.png)).convert("RGB")


def drawn(game):
    return opened(game.match.presenter.picture(game.position))


def difference(one, other):
    return ImageChops.difference(one, other).getbbox()


def linked():
    game = staged("paris", "strip rail3 leisure", owners={"7": 0}, refill="leisure")
    return game.lay(0, "marais M7 M5 belleville").stage(traces=())


@pytest.mark.parametrize(
    ("change", "space"),
    [
        (lambda game: game.stage(owners={"7": 1}), "K5"),
        (lambda game: game.stage(buildings={**game.position.buildings, "7": "leisure"}), "K5"),
        (lambda game: game.stage(upgraded=("7",)), "K5"),
        (lambda game: game.stage(passengers=game.position.passengers[1:]), "T9"),
        (lambda game: game.stage(links=(replace(game.position.links[0], upgraded=True),)), "M5"),
        (lambda game: game.stage(links=(replace(game.position.links[0], end=None),)), "M5"),
        (lambda game: game.stage(links=(replace(game.position.links[0], owner=1),)), "M6"),
        (lambda game: game.stage(buildings={**game.position.buildings, "15": "leisure"}), "L9"),
        (lambda game: game.play("trip marais plantes buy 0"), "O9"),
    ],
    ids=[
        "owner",
        "building",
        "star",
        "passenger",
        "upgraded",
        "unfinished",
        "rival",
        "stop",
        "trip",
    ],
)
def test_each_thing_on_the_board_shows_in_its_place(change, space):
    box = bounds([space])

    assert difference(drawn(linked()).crop(box), drawn(change(linked())).crop(box))


@pytest.mark.parametrize(
    "change",
    [
        *(
            lambda game, f=f: game.stage_player(1, **{f: 5})
            for f in ("hp", "money", "stress", "workers")
        ),
        lambda game: game.stage_player(1, bid=2),
        lambda game: game.stage(round=2),
        lambda game: game.stage(order=(1, 0, 2)),
        lambda game: game.stage(refill="industry"),
    ],
)
def test_the_panel_under_the_board_shows_the_round_and_the_players(change):
    def auction():
        return linked().stage(phase=Phase.AUCTION)

    _, top, *_ = difference(drawn(auction()), drawn(change(auction())))
    assert top >= size_of(linked().board)[1]


def test_the_cards_on_offer_show_under_the_board():
    auctions = (linked().stage(phase=Phase.AUCTION, offer=(card,)) for card in (302, 303))
    _, top, *_ = difference(*map(drawn, auctions))

    assert top >= size_of(linked().board)[1]


def test_a_players_own_board_marks_their_parcels_and_nothing_else():
    game = linked()
    (mine,), (theirs,) = (game.match.presenter.hand_pictures(game.state.view(s)) for s in (0, 1))
    boards = (opened(each).crop((0, 0, *size_of(game.board))) for each in (mine, theirs))
    changed, parcel = difference(*boards), bounds(["K5"])

    assert overlap(changed, parcel) == overlap(parcel, parcel) > overlap(changed, changed) / 3


@pytest.mark.parametrize(
    ("other", "space"),
    [("build marais L8 L7 K7 samaritaine", "K7"), ("trip marais plantes buy 0", "N9")],
)
def test_a_proposal_that_is_not_previewed_is_drawn_along_its_way(other, space):
    game = staged("paris", "strip rail3, commerce")
    money, other = (game.rules.parse(game.view, text) for text in ("take money", other))

    def proposing(*proposals):
        draft = Draft("", preview=Screen(Draft(""), money, proposals=proposals), whole_board=True)
        return opened(game.match.presenter.private_picture(game.view, draft)).crop(bounds([space]))

    assert difference(proposing(money), proposing(money, other))


def test_a_ring_leaves_its_place_as_it_was_and_dims_the_rest():
    game = linked()
    ringed = opened(game.match.presenter.picture_of(game.position, ["Parcel 7"], False))
    x, y = centre("K5")
    within, elsewhere = box_around((x - 26, y), 12, 30), bounds(["C12", "H15"])

    assert not difference(ringed.crop(within), drawn(game).crop(within))
    assert np.mean(ringed.crop(elsewhere)) < 0.85 * np.mean(drawn(game).crop(elsewhere))


def test_icons_differ_without_their_colours():
    kinds = [*map(Icon, PLAIN_ICONS), Icon("rail", 2), Icon("parcel", 2), Icon("money", 2)]
    greys = []
    for icon in kinds:
        sheet = IndexedImage.blank((60, 60), PAPER, PALETTE)
        sheet.stamp(icon_sprite(icon, 50), (30, 30))
        greys.append(np.asarray(Image.open(BytesIO(sheet.png())).convert("L")) < 128)

    assert min(np.count_nonzero(one != other) for one, other in combinations(greys, 2)) > 200


@pytest.mark.parametrize("map_id", ["paris", "new-york"])
def test_no_caption_covers_a_site_or_another_caption(map_id):
    board = opening(map_id, 3).board
    captions = base_of(board).captions
    sites = [bounds(site.spaces) for site in board.sites.values()]

    assert not any(overlap(*pair) for pair in combinations(captions, 2))
    assert max(overlap(caption, site) for caption in captions for site in sites) < 300


def test_frames_are_of_one_size_in_every_phase():
    game = linked().stage(offer=(302, 303))
    sizes = {game.match.presenter.frame(game.stage(phase=phase).position).size for phase in Phase}

    assert len(sizes) == 1
