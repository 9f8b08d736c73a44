"""The page on small, sideways and large screens."""

import pytest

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
