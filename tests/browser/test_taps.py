"""Making moves and plans on the page, by finger and mouse."""

from math import cos, sin, tau

import pytest
from playwright.async_api import expect

from tests.support.catalog import shipped
from tests.support.waiting import until

MAPS = [each.info.id for each in shipped().maps]
MISS_PX = 14
HUBS = 2  # the moves before the first track


def lines_of(move):
    return {frozenset(track.split("-")) for track in move.split() if "-" in track}


async def turn_with_track(site, **how):
    screen = await site.open(await site.begin(moves=HUBS), **how)
    await screen.offers("Confirm")
    return screen


async def single_lines(site, screen):
    """Those that are marked, the likeliest first."""
    doubles = (await site.host.table()).map.board.doubles
    places = await screen.targets()
    return [place for place in places if tuple(place.split("-")) not in doubles]


async def test_a_two_track_turn_takes_three_taps(site):
    screen = await turn_with_track(site)
    first = (await single_lines(site, screen))[0]
    await screen.tap(first)
    second = (await single_lines(site, screen))[0]
    await screen.tap(second)
    await screen.confirm()

    assert lines_of(site.host.moves()[HUBS]) == lines_of(f"{first} {second}")
    assert screen.drags == 0


@pytest.mark.parametrize("held", [(False, False), (True, False), (False, True), (True, True)])
async def test_a_line_that_is_held_is_coloured_so_vexation_takes_three_touches_too(site, held):
    screen = await site.open(await site.begin(moves=HUBS, vexation=True))
    await screen.offers("Confirm")
    await expect(screen["#prompt"]).to_contain_text("Hold a line")
    for hold in held:
        await (screen.hold if hold else screen.tap)((await single_lines(site, screen))[0])
    await screen.confirm()

    assert tuple("=" in track for track in site.host.moves()[HUBS].split()) == held


async def test_without_vexation_a_slow_tap_is_a_tap(site):
    screen = await turn_with_track(site)
    line = (await screen.targets())[0]
    await screen.hold(line)
    await screen.confirm()
    assert lines_of(site.host.moves()[HUBS]) == lines_of(line)


async def test_the_second_tap_need_not_wait_for_the_answer_to_the_first(site):
    screen = await turn_with_track(site, glides=True)
    before = await screen.targets()
    first = (await single_lines(site, screen))[0]
    await screen.tap(first)
    # One that hangs on the first, and so is no target until the answer comes.
    second = next(each for each in await single_lines(site, screen) if each not in before)
    box, (x, y) = await screen.map_box(), await screen.middle(screen.outline(second))
    await screen.page.reload()
    await screen.offers("Confirm")
    now = await screen.map_box()
    assert now["width"] == pytest.approx(box["width"])

    async with screen.answers_held():
        await screen.tap(first)
        await screen.touch(x - box["x"] + now["x"], y - box["y"] + now["y"])
        await expect(screen["#marks g"]).to_have_count(2)
    await screen.confirm()

    assert lines_of(site.host.moves()[HUBS]) == lines_of(f"{first} {second}")


async def test_a_tap_is_marked_before_the_server_answers(site):
    screen = await turn_with_track(site)
    prompt, (line, *_) = await screen["#prompt"].inner_text(), await screen.targets()
    async with screen.answers_held():
        await screen.tap(line)
        mark = screen["#marks path"].first
        await expect(mark).to_have_attribute("d", await screen.outline(line).get_attribute("d"))
        await expect(mark).to_be_in_viewport()
        await expect(screen["#confirm"]).to_be_disabled()
        assert await screen["#prompt"].inner_text() == prompt

    await expect(screen["#marks g"]).to_have_count(0)
    await expect(screen["#confirm"]).to_be_enabled()


@pytest.mark.parametrize("map_id", MAPS)
async def test_at_the_opening_zoom_a_finger_hits_what_it_aims_at(site, map_id):
    tramways = site.host.catalog.find(map_id).game.id == "tramways"
    names = "ann", "bob", "cat"
    mover = await site.begin(map_id, names, moves=0 if tramways else len(names))
    screen = await site.open(mover)
    scale = (await screen.map_box())["width"]
    places = (await screen.targets())[:6]  # which are all the lines that meet at a hub
    assert len(places) > 1

    # With the answers held, each tap is one on the opening step.
    await screen.page.evaluate("probe.hold()")
    for place in places:
        x, y = await screen.bring_into_sight(place)
        for eighth in range(8):
            angle = tau * eighth / 8
            await screen.touch(x + MISS_PX * cos(angle), y + MISS_PX * sin(angle))
    marks = screen["#marks g > :first-child"]
    await expect(marks).to_have_count(8 * len(places))
    aims = [await screen.outline(place).get_attribute("d") for place in places]
    hits = await marks.evaluate_all("all => all.map(each => each.getAttribute('d'))")
    assert hits == [aim for aim in aims for _ in range(8)]
    assert (await screen.map_box())["width"] == pytest.approx(scale)

    await screen.page.reload()
    await screen.offers("Confirm")
    x, y = await screen.bring_into_sight(places[-1])
    await screen.touch(x, y - MISS_PX)
    await screen.confirm()
    played = site.host.moves()[-1]
    if tramways:
        assert played.split()[-1] == places[-1].removeprefix("site:")
    else:
        assert lines_of(played) == lines_of(places[-1])


async def test_a_double_tap_on_confirm_plays_once(site):
    screen = await turn_with_track(site)
    await screen.tap((await screen.targets())[0])
    point = await screen.middle(screen["#confirm"])
    async with screen.answers_held():
        await screen.touch(*point)
        await screen.touch(*point)
    await screen.offers("Add to plan")
    await screen.touch(*point)  # and a late one
    await screen.rest()

    assert len(screen.sent("confirm")) == 1
    assert not screen.sent("plan")
    assert len(site.host.moves()) == HUBS + 1
    await expect(screen["#note.refusal"]).to_be_hidden()


def share_at(box, x, y):
    """Which point of the map is under one of the screen."""
    return pytest.approx(((x - box["x"]) / box["width"], (y - box["y"]) / box["height"]), abs=2e-3)


async def test_a_drag_and_a_pinch_move_the_map_and_choose_nothing(site):
    screen = await turn_with_track(site)
    steps, before = len(screen.sent("step")), await screen.map_box()
    x, y = await screen.middle(screen["#viewport"])

    await screen.swipe(((x, y), (x + 40, y - 30)))
    dragged = await screen.map_box()
    assert dragged == pytest.approx(before | {"x": before["x"] + 40, "y": before["y"] - 30})

    await screen.swipe(((x - 40, y), (x - 60, y)), ((x + 40, y), (x + 60, y)))
    spread = await screen.map_box()
    assert spread["width"] == pytest.approx(1.5 * before["width"], rel=0.01)
    assert share_at(spread, x, y).expected == share_at(dragged, x, y)

    await screen.swipe(((x - 60, y), (x - 40, y)), ((x + 60, y), (x + 40, y)))
    assert (await screen.map_box())["width"] == pytest.approx(before["width"], rel=0.01)
    assert await screen.page.evaluate("visualViewport.scale") == 1
    assert len(screen.sent("step")) == steps


async def test_the_wheel_zooms_about_the_pointer_and_the_mouse_drags_and_chooses(site):
    screen = await turn_with_track(site, size=(1280, 800), touch=False)
    mouse, before, (line, *_) = screen.page.mouse, await screen.map_box(), await screen.targets()
    x, y = map(round, await screen.middle(screen.outline(line)))
    await mouse.move(x, y)
    transform = await screen["#canvas"].get_attribute("style")
    await mouse.wheel(0, -200)
    await expect(screen["#canvas"]).not_to_have_attribute("style", transform)
    await screen.rest()
    zoomed = await screen.map_box()
    assert zoomed["width"] > 1.2 * before["width"]
    assert share_at(zoomed, x, y).expected == share_at(before, x, y)

    await mouse.down()
    await mouse.move(x + 30, y + 20, steps=2)
    await mouse.up()
    await screen.rest()
    moved = zoomed | {"x": zoomed["x"] + 30, "y": zoomed["y"] + 20}
    assert await screen.map_box() == pytest.approx(moved)
    await expect(screen["#confirm"]).to_be_disabled()

    await mouse.click(x + 30, y + 20)
    await screen.confirm()
    assert lines_of(site.host.moves()[HUBS]) == lines_of(line)


async def test_tapping_a_card_says_what_it_does(site):
    await site.begin("paris", ("ann", "bob", "cat"))
    mover = await site.play_until("action")
    screen, table = await site.open(mover), await site.host.table()
    view, match = table.private_view(table.find_seat(mover.user_id)), table.match
    (hand,) = match.presenter.own_cards(view, match.board_draft(view, "", ""))
    faces = screen["#choices .row:has-text('Your hand') .card"]
    await expect(faces).to_have_count(len(hand.cards))

    for number in 0, len(hand.cards) - 1:
        card = hand.cards[number]
        await screen.press(faces.nth(number))
        await expect(screen["#note h2"]).to_have_text(card.title)
        told = [line.replace("**", "") for line in card.text.splitlines()]
        assert await screen["#note p"].all_inner_texts() == told
    await screen.press("#note-close")
    await expect(screen["#note"]).to_be_hidden()
    await expect(screen["#confirm"]).to_be_disabled()


async def test_taps_out_of_turn_make_a_plan_that_is_then_played(site):
    mover = await site.begin(moves=HUBS)
    screen = await site.open(next(each for each in site.people if each != mover))
    await screen.offers("Add to plan")
    line = (await screen.targets())[0]
    await screen.tap(line)
    await screen.confirm()
    await expect(screen[".orders li"]).to_have_count(1)
    assert len(site.host.moves()) == HUBS

    await site.play()
    await site.host.wait(60)
    await until(lambda: len(site.host.moves()) == HUBS + 2)
    assert lines_of(site.host.moves()[-1]) == lines_of(line)
    await expect(screen[".orders li"]).to_have_count(0)
