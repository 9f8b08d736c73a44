"""What the live board needs of every game on every shipped map, seen only through the protocols."""

from io import BytesIO
from random import Random
from statistics import fmean

import pytest
from PIL import Image

from tests.support import toy_game
from tests.support.catalog import every_edition
from tests.test_every_game import played
from trackside.engine.draft import Draft, proposal_text
from trackside.engine.plan import BoardPlanner
from trackside.engine.refusal import Refusal
from trackside.games.catalog import Catalog
from trackside.renderer.canvas import polar

FORGED = ["", " ", "@", "-", "A1-A1", "Z99", "hub", "plan @", "@build", "route", "\0", "9" * 500]

every_map = pytest.mark.parametrize("map_id", every_edition())


def smallest_game(map_id):
    return played(map_id, every_edition()[map_id].info.min_players)


def pick(step, chance):
    """The text of something on offer, most often the first of its kind; None at a dead end."""
    groups = [step.targets, *(menu.choices for menu in step.menus), *step.keypad, step.toggles]
    if not any(groups):
        return None
    group = chance.choice([group for group in groups if group])
    return (group[0] if chance.random() < 0.7 else chance.choice(group)).text


def steps_to_a_move(match, view, chance):
    """The steps of a player who taps about, starts again at a dead end, and at last confirms."""
    text = ""
    for _ in range(300):
        yield (step := match.board_draft(view, text))
        text = pick(step, chance)
        if step.move is not None and (text is None or chance.random() < 0.5):
            return
        text = text or ""
    raise AssertionError(f"Taps lead to no move from: {step.prompt}")


def sampled_steps(game, count):
    chance = Random(1)
    for state, seat in game.sample(count):
        view = game.match.rules.private_view(state, seat)
        for step in list(steps_to_a_move(game.match, view, chance))[:5]:
            yield state, seat, view, step


def play_by_taps(match, seed):
    rules, chance = match.rules, Random(seed)
    state, _ = rules.start(seed)
    for _ in range(3000):
        if not (waiting := rules.to_move(state)):
            break
        seat = chance.choice(waiting)
        view = rules.private_view(state, seat)
        *_, step = steps_to_a_move(match, view, chance)
        confirmed = match.draft(view, step.text)
        assert confirmed.move == step.move
        state = rules.apply(state, seat, confirmed.parsed).state
    return state


def size_of(picture):
    return Image.open(BytesIO(picture.png)).size


@every_map
def test_a_whole_game_is_played_from_the_board_and_confirm_plays_what_was_shown(map_id):
    game_map = every_edition()[map_id]
    short = {"points": 1} if any(each.name == "points" for each in game_map.game.options) else {}
    match = game_map.match(game_map.info.min_players, short)

    assert match.rules.result(play_by_taps(match, 1)).winners


@every_map
def test_a_step_is_found_again_by_its_text_and_its_targets_are_told_apart(map_id):
    game = smallest_game(map_id)
    for _, _, view, step in sampled_steps(game, 6):
        assert game.match.board_draft(view, step.text) == step
        assert step.prompt
        assert set(step.notes) <= set(step.prompt.split("\n"))
        assert len({(each.label, each.detail) for each in step.targets}) == len(step.targets)
        assert all(each.at and each.label and len(each.text) <= 500 for each in step.targets)


@every_map
def test_every_target_is_a_card_or_lies_in_the_picture_where_a_finger_finds_it(map_id):
    game = smallest_game(map_id)
    rules, presenter, chance = game.match.rules, game.match.presenter, Random(1)
    for state, _, view, step in sampled_steps(game, 3):
        picture = presenter.private_board(view, step)
        width, height = size_of(picture)
        rows = (*presenter.table_cards(rules.public_view(state)), *presenter.own_cards(view, step))
        cards = {card.place for row in rows for card in row.cards}
        for target in step.targets:
            shapes = presenter.shapes_of(target.at)
            assert shapes or target.at in cards
            assert all(0 <= x < width and 0 <= y < height for shape in shapes for x, y in shape)
        on_map = [each.at for each in step.targets if each.at not in cards]
        for place in chance.sample(on_map, min(3, len(on_map))):
            shape, *_ = presenter.shapes_of(place)
            middle = tuple(map(fmean, zip(*shape, strict=True)))
            beside = polar(picture.reach - 1, chance.uniform(0, 360), middle)
            assert presenter.place_at(view, middle) == presenter.place_at(view, beside) == place


@every_map
def test_the_picture_keeps_its_size_all_game_and_holds_its_focus(map_id):
    game = smallest_game(map_id)
    match, rules, presenter = game.match, game.match.rules, game.match.presenter
    pictures = []
    for state in (game.states[0], game.states[len(game.states) // 2], game.states[-1]):
        pictures.append(presenter.board(rules.public_view(state)))
        pictures.append(presenter.private_board(rules.private_view(state, 0), Draft("")))
        for seat in rules.to_move(state)[:1]:
            view = rules.private_view(state, seat)
            pictures.append(
                presenter.private_board(view, match.board_draft(view, proposal_text(0)))
            )

    ((width, height),) = set(map(size_of, pictures))
    for picture in pictures:
        left, top, right, bottom = picture.focus or (0, 0, width, height)
        assert 0 <= left < right <= width
        assert 0 <= top < bottom <= height
        assert picture.alt


@every_map
def test_a_forged_text_or_place_gives_a_step_that_works_or_a_refusal(map_id):
    game = smallest_game(map_id)
    match, chance = game.match, Random(1)
    planner = match.map.game.planner(match.rules)
    samples = list(sampled_steps(game, 5))
    texts = [*FORGED, *(step.text for *_, step in samples)]
    places = [*FORGED, *(each.at for *_, step in samples for each in step.targets[:3])]
    refusals = []
    for _ in range(120):
        state, seat, view, step = chance.choice(samples)
        text = chance.choice([step.text, chance.choice(texts)])
        tapped = chance.choice(["", chance.choice(places)])
        planning = isinstance(planner, BoardPlanner) and chance.random() < 0.3
        try:
            if planning:
                step = planner.board_draft(view, (), text, tapped)
            else:
                step = match.board_draft(view, text, tapped)
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        if step.move is not None and planning:
            assert planner.add(view, (), step.move)
        elif step.move is not None:
            assert (
                match.rules.apply(state, seat, match.draft(view, step.text).parsed).state != state
            )

    assert 0 < len(refusals) < 120
    assert all(refusal.why and refusal.remedy for refusal in refusals)


def test_a_game_without_taps_is_played_on_the_board_by_its_menus():
    match = Catalog.load(games=(toy_game.GAME,)).find("branch-line").match(2, {})
    rules, presenter = match.rules, match.presenter
    state, _ = rules.start(1)
    public, view = rules.public_view(state), rules.private_view(state, 0)
    opening = match.board_draft(view, "", "anywhere")
    step = match.board_draft(view, opening.menus[0].choices[0].text)

    assert not opening.targets
    assert presenter.board(public).png == presenter.picture(public).png
    assert presenter.private_board(view, step).alt == f"{step.move} is ringed."
    assert not presenter.place_at(view, (40, 40))
    assert presenter.table_cards(public) == presenter.own_cards(view, step) == ()
    assert rules.result(play_by_taps(match, 1)).winners
