"""A spectator's page, and a page that has to catch up."""

from playwright.async_api import expect


async def test_a_spectator_sees_moves_arrive_and_can_go_back_through_them(site):
    await site.begin(moves=2)
    screen = await site.open(site.person("eve"))
    picture, entries = screen["#picture"], screen["#log .entry:visible"]
    await expect(screen["#tab-play"]).to_be_hidden()
    boards = [await picture.get_attribute("src")]
    for _ in range(3):
        mover, logged = await site.to_move(), await entries.count()
        await expect(screen["#status"]).to_contain_text(mover.name)
        await site.play()
        await expect(entries).to_have_count(logged + 1)
        await expect(entries.last).to_contain_text(mover.name)
        await expect(picture).not_to_have_attribute("src", boards[-1])
        boards.append(await picture.get_attribute("src"))

    async def shows(move):
        await expect(screen["#status"]).to_have_text(f"Move {move} of 5")
        await expect(picture).to_have_attribute("src", boards[move - 2])

    await screen.press("#scene-back")
    await shows(4)
    await screen.press(entries.nth(-4))
    await shows(2)
    await screen.press("#scene-next")
    await shows(3)
    slider = await screen["#slider"].bounding_box()
    await screen.touch(slider["x"] + 4, slider["y"] + slider["height"] / 2)
    await expect(screen["#status"]).to_have_text("Move 0 of 5")
    async for tab in screen.each_tab():
        assert await screen.findings() == [], tab

    await site.play()  # which leaves the past on show
    await expect(screen["#status"]).to_contain_text("Move 0")
    await screen.press("#scene-now")
    await expect(screen["#status"]).to_contain_text("Waiting for")
    await screen.touch(*await screen.middle(screen["#viewport"]))
    await screen.rest()
    assert not screen.sent("step")


async def test_the_earlier_moves_of_a_long_log_come_on_request(site):
    await site.begin("new-york", moves=30)
    screen = await site.open(site.person("eve"))
    assert await screen["#log li"].count() < 30
    await screen.press("#earlier")
    await expect(screen["#log li"]).to_have_count(31)
    await expect(screen["#earlier"]).to_be_hidden()


async def test_a_page_catches_up_with_what_was_played_while_it_was_offline(site):
    mover = await site.begin(moves=2)
    screen = await site.open(next(each for each in site.people if each != mover))
    logged = await screen["#log li"].count()
    await screen.page.context.set_offline(True)
    await expect(screen["#offline"]).to_contain_text("The connection was lost")
    await site.play(3)
    assert await screen["#log li"].count() == logged

    await screen.page.context.set_offline(False)
    await expect(screen["#offline"]).to_be_hidden()
    await expect(screen["#log li"]).to_have_count(logged + 3)
    await screen.offers("Confirm")
    screen.excuse("ERR_INTERNET_DISCONNECTED")
