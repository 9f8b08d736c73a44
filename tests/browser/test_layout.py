"""The page on small, sideways and large screens."""

import pytest
from playwright.async_api import expect

from tests.support.catalog import shipped

SIZES = (320, 568), (844, 390), (1280, 800)
# All that sticks out or scrolls sideways, but for the map and the cards.
OVERFLOWING = """() => [...document.querySelectorAll('html, body, body *')].filter(each => {
    if (!each.checkVisibility() || each.closest('#viewport, .cards')) return false;
    const { left, right } = each.getBoundingClientRect();
    const cut = getComputedStyle(each).textOverflow === 'ellipsis' || each.matches('input');
    const scrolls = !cut && each.clientWidth && each.scrollWidth > each.clientWidth + 1;
    const scroller = getComputedStyle(each).overflowX !== 'visible' || each.matches('html');
    return left < -1 || right > document.documentElement.clientWidth + 1 || (scrolls && scroller);
}).map(each => each.cloneNode().outerHTML.slice(0, 80))"""


def largest(game):
    maps = (each.info for each in shipped().maps if each.game.id == game)
    return max(maps, key=lambda info: info.max_players)


@pytest.mark.parametrize(("game", "task"), [("trans-america", "track"), ("tramways", "action")])
async def test_a_full_table_with_long_names_fits_every_screen(site, game, task):
    info = largest(game)
    await site.begin(info.id, [f"{n}{'W' * 31}" for n in range(info.max_players)])
    mover = await site.play_until(task)
    waiting = next(each for each in site.people if each != mover)
    for person, size in [(waiting, SIZES[0]), *((mover, size) for size in SIZES)]:
        screen = await site.open(person, size=size, touch=size[0] < 1000)
        async for tab in screen.each_tab():
            assert await screen.page.evaluate(OVERFLOWING) == [], (size, tab)
        assert await screen.page.evaluate("[innerWidth, innerHeight]") == [*size]
        board, confirm = [await screen[each].bounding_box() for each in ("#viewport", "#confirm")]
        assert min(board["width"], board["height"]) >= 150, size
        assert confirm["y"] + confirm["height"] <= size[1], size
        await screen.page.close()


async def cities_out_of_sight(site, screen, person):
    table = await site.host.table()
    hand = table.private_view(table.find_seat(person.user_id)).hand
    box, hidden = await screen["#viewport"].bounding_box(), []
    for city in table.match.rules.setup.junctions_of(hand):
        x, y = await screen.middle(screen.outline(city))
        if not (0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"]):
            hidden.append(city)
    return hidden


async def test_each_round_opens_on_all_ones_cities_and_tells_how_the_last_ended(site):
    mover = await site.begin(points=30)
    screen = await site.open(mover)
    assert await cities_out_of_sight(site, screen, mover) == []
    await expect(screen["#round-end"]).to_be_hidden()

    await site.play(2)
    await expect(screen["#prompt"]).to_contain_text("Lay track")
    await screen.rest()  # at the nearer zoom for track
    if await site.play_until("hub") != mover:
        await site.play()
    await expect(screen["#prompt"]).to_contain_text("Place your hub")
    await screen.rest()
    assert await cities_out_of_sight(site, screen, mover) == []

    await expect(screen["#round-end"]).to_contain_text("Round 1 is over")
    await screen.press("#round-end")
    await expect(screen["#log [aria-current]"]).to_contain_text("Round 1 is over")
    await expect(screen["#round"]).to_have_text("Round 1")
    await screen.press("#tab-play")
    await site.play_until("track")
    await expect(screen["#round-end"]).to_be_hidden()


async def test_the_end_of_the_game_opens_the_log_at_its_reckoning(site):
    screen = await site.open(await site.begin(points=1))
    while (await site.host.table()).row.waiting:
        await site.play()
    await expect(screen["#log li"].last).to_be_in_viewport()
    await expect(screen["#log"]).to_contain_text("🏆")


async def test_the_bids_are_in_sight_without_scrolling(site):
    await site.begin("new-york")
    screen = await site.open(await site.play_until("bid"))
    await expect(screen["summary:has-text('Choose a bid')"]).to_be_in_viewport(ratio=1)


async def test_an_action_opens_with_ones_money_workers_and_stress(site):
    await site.begin("new-york")
    screen = await site.open(await site.play_until("action"))
    await expect(screen["#prompt"]).to_contain_text("2 workers and stress")
