"""The page by keyboard alone."""

import pytest
from playwright.async_api import expect

DESKTOP = {"size": (1280, 800), "touch": False}
FOCUSED = "#game :focus:visible:not(:disabled)"


class Keyboard:
    """Fails as soon as the focus is on nothing, or on something that cannot be seen."""

    def __init__(self, screen):
        self._screen = screen

    async def press(self, key):
        await self._screen.page.keyboard.press(key)
        await self._screen.rest()
        assert await self._screen[FOCUSED].count() == 1, f"Lost after {key}."

    async def reach(self, selector, key="Tab"):
        for _ in range(80):
            if await self._screen[selector].and_(self._screen[":focus"]).count():
                return
            await self.press(key)
        pytest.fail(f"{key} does not reach {selector}.")

    async def use(self, selector, key="Tab"):
        await self.reach(selector, key)
        await self.press("Enter")


async def test_a_whole_turn_by_keyboard(site):
    screen = await site.open(await site.begin(moves=2), **DESKTOP)
    keyboard, before = Keyboard(screen), await screen.map_box()
    await keyboard.reach("#viewport")
    await keyboard.press("+")
    zoomed = await screen.map_box()
    await keyboard.press("ArrowDown")
    assert zoomed["width"] > before["width"]
    assert (await screen.map_box())["y"] < zoomed["y"]

    await keyboard.use("summary:has-text('as a list')")
    for _ in range(2):
        await keyboard.reach("details[open] .choice:not(:has-text('double'))")
        await expect(screen["#marks path"].first).to_be_in_viewport()
        await keyboard.press("Enter")
    await keyboard.use("#confirm")
    await screen.offers("Add to plan")
    assert len(site.host.moves()[-1].split()) == 2

    await site.play()
    await screen.offers("Confirm")
    await expect(screen[FOCUSED]).to_have_count(1)


async def test_a_card_is_taken_by_keyboard(site):
    screen = await site.open(await site.begin("new-york"), **DESKTOP)
    keyboard = Keyboard(screen)
    await keyboard.use("#choices .card.target")
    await keyboard.press("Escape")
    await keyboard.use("#confirm")
    assert len(site.host.moves()) == 1


async def test_the_focus_outlasts_a_button_that_goes_when_it_is_used(site):
    screen = await site.open(await site.begin(moves=26), **DESKTOP)
    keyboard = Keyboard(screen)
    await keyboard.use("#suggest")
    await expect(screen["#suggest"]).to_be_hidden()
    await keyboard.use("#back")
    await expect(screen["#back"]).to_be_disabled()

    await keyboard.use("#choices .row button")
    await keyboard.use("#note-close", "Shift+Tab")
    await expect(screen["#note"]).to_be_hidden()
    await expect(screen["#choices .row button"].first).to_be_focused()

    await keyboard.reach("#tab-play", "Shift+Tab")
    await keyboard.reach("#tab-history", "ArrowRight")
    await keyboard.use("#earlier")
    await expect(screen["#earlier"]).to_be_hidden()
    await expect(screen[FOCUSED]).to_have_count(1)


async def test_the_focus_outlasts_the_moves_of_others(site):
    await site.begin("new-york")
    screen = await site.open(site.person("eve"), **DESKTOP)
    keyboard, logged = Keyboard(screen), await screen["#log li"].count()
    await keyboard.reach("#tab-history")
    await keyboard.press("ArrowLeft")
    await keyboard.reach("#scores .card")
    await site.play()
    await expect(screen["#log li"]).to_have_count(logged + 1)
    await expect(screen[FOCUSED]).to_have_count(1)
