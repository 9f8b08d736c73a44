"""`trackside demo`, from the address that it prints to a move on the live board."""

import re
import signal

from playwright.async_api import expect


async def test_open_board_leads_to_a_page_whose_move_shows_in_the_channel(stand_in, visit):
    demo = await stand_in.launch("demo", "--no-browser", DISCORD_TOKEN="")
    await demo.prints("Ctrl-C")
    address = re.search(r"Live board: (\S+)", demo.log)[1]
    chat = await visit(re.search(r"Play here: (\S+)", demo.log)[1], size=(1280, 900), touch=False)
    await chat.page.get_by_role("button", name="Start", exact=True).click()
    channel = chat["#channel-message-list"]
    await expect(channel).to_contain_text("Traveller Your turn")
    await chat.page.get_by_role("button", name="Play", exact=True).last.click()
    link = await chat.page.get_by_role("link", name="Open board").last.get_attribute("href")
    assert link.startswith(address)

    screen = await visit(link)
    await screen.offers("Confirm")
    junction = (await screen.targets())[0]
    await screen.tap(junction)
    await screen.confirm()
    await expect(channel).to_contain_text(re.compile(rf"Traveller placed a hub at {junction}\b"))

    for each in screen, chat:
        await each.page.close()
    chat.excuse("404")  # simcord's page has no icon
    demo.send(signal.SIGINT)
    assert await demo.wait() == 0
