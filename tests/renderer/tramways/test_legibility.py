"""Each picture as a chat shows it: within 350 pixels, where type takes 9 to be read."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from io import BytesIO
from itertools import combinations
from random import Random

import numpy as np
import pytest
from PIL import Image

from tests.support.tramways import Game, document, map_of, opening, staged, town_document
from trackside.engine.draft import proposal_text
from trackside.engine.tramways.model import moves
from trackside.engine.tramways.model.cards import BUILDING_TYPES, PASSENGER, Icon
from trackside.engine.tramways.model.state import Phase
from trackside.engine.tramways.notation.text import tell_consequence
from trackside.engine.tramways.rules.phases.picks import on_offer
from trackside.games.tramways import TOPICS
from trackside.renderer.canvas import Canvas, overlap
from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.palette import OPACITY_STEPS
from trackside.renderer.sprites import badge, text_sprite
from trackside.renderer.tramways.colours import PALETTE
from trackside.renderer.tramways.icons import icon_sprite
from trackside.renderer.tramways.labels import label_of, label_sprite
from trackside.renderer.tramways.layout import size_of
from trackside.renderer.tramways.sites import empty_spot

largest_tables = pytest.mark.parametrize("table", [("paris", 5), ("new-york", 4)], ids=str)
SHORT_NAMES = {"Times Square": "Times Sq"}


class Shown:
    """A picture, with the lettered sprites that went into it."""

    def __init__(self, picture, stamped):
        self.picture, self._stamped = picture, stamped
        self.pixels = np.asarray(Image.open(BytesIO(picture.png)))
        self.height, self.width = self.pixels.shape
        assert self.height <= self.width

    def legible(self, size):
        return size * 350 / self.width >= 9

    def reads(self, text):
        """Whether the text is legible, and neither cropped nor covered."""
        return any(self.legible(size) and self.holds(each) for each, size in self._stamped[text])

    def holds(self, sprite):
        return bool(self.copies(sprite))

    def copies(self, sprite):
        """How often a sprite shows whole."""
        paint = sprite.paint
        ys, xs = np.nonzero(paint >> 16 == OPACITY_STEPS)
        wanted = PALETTE.mixes[paint[ys, xs]]
        room = self.pixels[
            : self.height - len(paint) + 1 + ys[0], : self.width - paint.shape[1] + 1 + xs[0]
        ]
        tops, lefts = np.nonzero(room[ys[0] :, xs[0] :] == wanted[0])
        for n in np.random.default_rng(0).permutation(len(ys))[:300]:
            same = self.pixels[tops + ys[n], lefts + xs[n]] == wanted[n]
            tops, lefts = tops[same], lefts[same]
        return len(tops)

    def numbers(self):
        """The proposals' numbers that can be read, each with whether it is filled."""
        return {
            number: filled
            for number in range(1, 5)
            for sprite, size in self._stamped[str(number)]
            for filled in (False, True)
            if sprite is badge(PALETTE, number, size, filled)
            if self.legible(size) and self.holds(sprite)
        }


@pytest.fixture
def lettering(monkeypatch):
    """For each canvas, the texts that are drawn on it from now on, with their sizes."""
    written, text = defaultdict(list), Canvas.text

    def noting(canvas, at, words, size, *rest, **named):
        written[canvas].append((words, size))
        text(canvas, at, words, size, *rest, **named)

    monkeypatch.setattr(Canvas, "text", noting)
    return written


@pytest.fixture
def show(monkeypatch, lettering):
    """Calls a method that draws a picture, and returns that as `Shown`."""
    texts, stamped = {}, defaultdict(list)
    sprite_of, stamp = Canvas.sprite, IndexedImage.stamp
    for cached in (text_sprite, label_sprite, badge):
        cached.cache_clear()

    def noting_sprite(canvas, palette):
        sprite = sprite_of(canvas, palette)
        if lines := lettering.pop(canvas, None):
            texts[sprite] = " ".join(line for line, _ in lines), min(size for _, size in lines)
        return sprite

    def noting_stamp(image, sprite, at):
        if sprite in texts:
            stamped[texts[sprite][0]].append((sprite, texts[sprite][1]))
        stamp(image, sprite, at)

    def shown(draw, *arguments):
        stamped.clear()
        return Shown(draw(*arguments), stamped.copy())

    monkeypatch.setattr(Canvas, "sprite", noting_sprite)
    monkeypatch.setattr(IndexedImage, "stamp", noting_stamp)
    return shown


@cache
def turns(table):
    """A match, and the first view of each phase in the set-up and in rounds 1 and 5."""
    game, chance, views = opening(*table, seed=3), Random(1), {}
    while game.position.round < 6:
        if game.position.round in (0, 1, 5):
            views.setdefault((game.position.round, game.position.phase), game.view)
        game.play(game.rules.write(game.rules.computer_move("normal", game.view, chance)))
    return game.match, list(views.values())


def label(site):
    return SHORT_NAMES.get(site.name, site.name) if site.printed else site.id


@largest_tables
def test_every_name_and_number_can_be_read_on_the_whole_board(show, table):
    match, views = turns(table)
    presenter, sites = match.presenter, match.rules.board.sites.values()
    late = next(view for view in reversed(views) if view.position.phase.acting)

    for shown in (
        show(presenter.map_picture),
        show(presenter.picture, late.position),
        show(lambda: presenter.hand_pictures(late)[0]),
    ):
        assert [site.title for site in sites if not shown.reads(label(site))] == []


@largest_tables
def test_a_post_shows_the_players_figures_or_the_cards_at_stake(show, table):
    match, views = turns(table)
    for position in (view.position for view in views):
        shown = show(match.presenter.picture, position)
        wanted = [f"${player.money}" for player in position.players]
        if position.phase in (Phase.BOOKS, Phase.AUCTION, Phase.PICKS):
            wanted = map(str, on_offer(position))

        assert all(map(shown.reads, wanted)), position.phase


@largest_tables
def test_every_proposal_with_a_place_is_numbered_and_only_the_previewed_one_is_filled(show, table):
    match, views = turns(table)
    placeless = moves.Bid | moves.Pass | moves.TakeMoney | moves.Administer
    for turn, view in enumerate(views):
        draft = match.draft(view, proposal_text(turn % 4))
        wanted = {
            place + 1: place == draft.proposed
            for place, move in enumerate(draft.preview.proposals)
            if not isinstance(move.deed, placeless)
        }
        step = show(match.presenter.private_picture, view, draft)
        whole = show(match.presenter.private_picture, view, replace(draft, whole_board=True))

        assert step.numbers() == wanted, view.position.phase
        assert whole.width == size_of(match.rules.board)[0]
        assert whole.picture.png != step.picture.png
        if view.position.phase.acting or view.position.phase is Phase.DRAFT:
            assert whole.numbers() == wanted


@largest_tables
def test_a_step_about_cards_names_their_icons_and_consequences(show, table):
    match, views = turns(table)
    board = match.rules.board
    for view in views:
        phase = view.position.phase
        if phase.acting or phase is Phase.DRAFT:
            continue
        shown = show(match.presenter.private_picture, view, match.draft(view, proposal_text(0)))
        for card in view.hand if phase is Phase.ADMINISTRATION else on_offer(view.position):
            face = board.cards[card]
            names = [icon.title.replace("Building", "Bldg") for icon in face.icons]
            consequence = tell_consequence(board, face).replace("another card", "1")
            discarded = shown.reads("discarded") and phase is Phase.ADMINISTRATION

            assert all(map(shown.reads, [str(card), *names])), (phase, card)
            assert not consequence or discarded or shown.reads(consequence)


def test_the_first_draft_of_paris_shows_all_25_cards(show):
    game = opening("paris", 5)
    shown = show(game.match.presenter.private_picture, game.view, game.match.draft(game.view, ""))

    assert all(shown.reads(str(card)) for card in range(1, 26))


@pytest.mark.parametrize("cards", [0, 1, 7, 12, 16])
def test_a_hand_is_one_picture_with_every_card(show, cards):
    game = staged("paris", "").hold(0, *range(201, 201 + cards))
    (hand,) = game.match.presenter.hand_pictures(game.view)
    shown = show(game.match.presenter.private_picture, game.view)

    assert shown.picture == hand
    assert all(shown.reads(str(card)) for card in game.view.hand)


@pytest.mark.parametrize(
    ("text", "sites"),
    [
        ("build marais belleville", ["Le Marais", "Belleville"]),
        ("trip marais plantes buy 0", ["Le Marais", "Jardin des Plantes"]),
        ("@build marais", ["Le Marais", "Belleville"]),
        ("@trip plantes", ["Jardin des Plantes", "Le Marais"]),
        ("@lay M8 NN", ["Le Marais"]),
        ("construct 7 leisure", ["7"]),
    ],
)
def test_a_step_about_a_place_is_a_close_up_of_it(show, text, sites):
    game = staged("paris", "strip rail3, residence, construct", owners={"7": 0})
    game.hold(0, *{"@build": (201, 202), "@trip": (201,)}.get(text.split()[0], (7, 201, 202, 203)))
    shown = show(game.match.presenter.private_picture, game.view, text)

    assert shown.width < size_of(game.board)[0]
    assert all(map(shown.reads, sites))


def test_coordinates_can_be_read_when_laying_tiles(show, lettering):
    game = staged({**document("paris"), "id": "never-drawn"}, "rail3")
    shown = show(game.match.presenter.private_picture, game.view, "@lay M8 NN")
    sizes = dict(text for texts in lettering.values() for text in texts)

    assert shown.legible(sizes["M6"])
    assert min(sizes["M"], sizes["6"]) * 350 / size_of(game.board)[0] >= 9


@pytest.mark.parametrize("close_up", [False, True])
def test_ringed_places_can_be_read(show, close_up):
    game = staged("paris", "")
    presenter = game.match.presenter
    places = presenter.read_places("Champs-Élysées, 6, B3")
    shown = show(presenter.picture_of, game.position, places, close_up)

    assert all(map(shown.reads, ["Champs-Élysées", "6", "B3", "Champs-Élysées · Parcel 6 · B3"]))
    assert (shown.width < size_of(game.board)[0]) == close_up


def test_the_keys_of_the_rules_can_be_read(show):
    icons, board = (show(topic.picture) for topic in TOPICS if topic.picture)

    assert icons.reads("Rail: points to spend on tiles")
    assert board.reads("Your move, if you confirm")


@pytest.mark.parametrize(("columns", "rows"), [(12, 9), (12, 20), (26, 9), (26, 20)])
def test_a_users_map_of_any_shape_is_drawn_with_bent_sites_and_long_names(show, columns, rows):
    source = town_document(terrain=["......-" + "." * (columns - 7)] * rows)
    source["sites"] += [
        {"id": "tower", "kind": "leisure", "name": "W" * 24, "spaces": ["L9"]},
        {"id": "hall", "kind": "commerce", "name": "Old Town Hall", "spaces": ["J8", "J9", "K9"]},
    ]
    game = Game(map_of(source), 2).play_until(Phase.FIRST_ACTION)
    presenter, board = game.match.presenter, game.board
    draft = game.match.draft(game.view, proposal_text(0))
    boxes = [label_of(board, site, bool(site.printed)).box for site in board.sites.values()]

    assert show(presenter.picture, game.position).reads("Home")
    assert show(presenter.private_picture, game.view, draft).numbers()
    assert show(presenter.picture_of, game.position, ["W" * 24], True).reads("W" * 24)
    assert max(overlap(*pair) for pair in combinations(boxes, 2)) < 300


@pytest.mark.parametrize("map_id", ["paris", "new-york"])
def test_a_building_shows_a_figure_for_each_passenger_and_a_ring_for_each_empty_space(show, map_id):
    game = opening(map_id, 3, edition=2)
    full, size = game.position.passengers, 46
    # Only its middle, as neighbours touch at the edges.
    figure = icon_sprite(Icon(PASSENGER), size)
    figure = replace(figure, paint=figure.paint[14:-14, 14:-14])
    for waiting in (full, full[::2], ()):
        shown = show(game.match.presenter.picture, game.stage(passengers=waiting).position)

        assert shown.legible(size)
        assert shown.copies(figure) == len(waiting)
        assert shown.copies(empty_spot()) == len(full) - len(waiting)


@pytest.mark.parametrize("phase", [Phase.AUCTION, Phase.LAST_ACTIONS])
def test_a_post_shows_each_rounds_refill_and_marks_the_present_one(show, phase):
    game = staged("paris", "", edition=2, phase=phase, offer=(238,), refills=("leisure",) * 8)
    kinds = game.position.refills

    def picture(**changes):
        return show(game.match.presenter.picture, replace(game.position, **changes))

    changed = [(*kinds[:n], BUILDING_TYPES[0], *kinds[n + 1 :]) for n in range(len(kinds))]
    pngs = {picture(refills=each, round=3).picture.png for each in (kinds, *changed)}

    assert len(pngs) == 1 + len(kinds)
    assert picture().reads("Refill ")
    assert picture(round=2).picture.png != picture().picture.png
