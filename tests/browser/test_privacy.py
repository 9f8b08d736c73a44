"""What a page must not show, keep or send."""

from playwright.async_api import expect
from yarl import URL

from trackside.web.links import LINK_LIFETIME_S

NAMES = "<img src=x onerror=alert(1)>", "**a** [b](c)"


async def is_closed(screen, why):
    """It says why, and how to get another link, and has nothing of the game."""
    await expect(screen["#why"]).to_contain_text(why)
    await expect(screen["#why"]).to_contain_text("/board")
    await expect(screen["#closed"]).to_be_visible()
    await expect(screen["#game, img"]).to_have_count(0)
    assert await screen.page.title() == "trackside"
    screen.excuse("401")


async def hand_of(screen):
    return await screen["#choices .row .card, #choices .row .chip"].count()


async def test_a_bad_key_gets_a_clear_page_and_no_data(site, visit):
    other_key = (await site.link(await site.begin())).partition("#")[2]
    link = await site.link(await site.begin())
    address = link.partition("#")[0]

    async def refused(url, why):
        screen = await visit(url)
        await is_closed(screen, why)
        asked = [each for each in screen.requests if each.resource_type == "fetch"]
        assert [(await each.response()).status for each in asked] == [401]
        return screen

    await refused(address, "lacks the key")
    await refused(link[:-1] + "AB"[link.endswith("A")], "altered")
    await refused(f"{address}#Ünï😀%", "altered")
    await refused(f"{address}#{other_key}", "another game")
    site.host.clock.time += LINK_LIFETIME_S
    assert await (await refused(link, "expired")).findings() == []


async def test_an_open_page_loses_its_hand_when_the_seat_changes_hands(site):
    mover = await site.begin(moves=2)
    screen, seat = await site.open(mover), (await site.host.table()).find_seat(mover.user_id)
    watcher = await site.open(heir := site.person("eve"))
    public = await watcher["#picture"].get_attribute("src")
    assert await screen["#picture"].get_attribute("src") != public
    assert await hand_of(screen) == 5
    await screen.press(screen["#choices .row button"].first)
    await expect(screen["#note"]).to_be_visible()

    await site.host.do(mover, "offer_seat")
    await site.host.do(heir, "take_seat", seat)
    for page in screen, watcher:
        await expect(page["#players"]).to_contain_text("eve")
        await expect(page["#tab-play"]).to_be_hidden()
        await page.shows_board()
    for name in "src", "alt":
        public = await watcher["#picture"].get_attribute(name)
        await expect(screen["#picture"]).to_have_attribute(name, public)
    assert await hand_of(screen) == 0
    assert await screen.targets() == []
    await expect(screen["#marks g"]).to_have_count(0)
    await expect(screen["#note"]).to_be_hidden()
    screen.excuse("403")  # if it asked for a step just as the seat went


async def test_an_open_page_closes_when_its_link_is_renewed(site):
    mover = await site.begin()
    screen = await site.open(mover)
    assert await hand_of(screen) == 5
    await site.host.tables.links.revoke(site.host.table_id, mover.user_id)
    await is_closed(screen, "has been ended")

    await screen.page.goto(await site.link(mover))  # in the same tab, where only the key differs
    await screen.offers("Confirm")
    assert await hand_of(screen) == 5


async def test_names_stay_text(site):
    screen = await site.open(await site.begin("new-york", NAMES, moves=4))
    for where in "#players", "#figures", "#log", "#words":
        for name in NAMES:
            await expect(screen[where]).to_contain_text(name)
    await site.play_until("bid")
    await site.play()
    watcher = await site.open(site.person("eve"))
    await expect(watcher["#status"]).to_contain_text((await site.to_move()).name)
    await expect(screen["#prompt"]).not_to_be_empty()
    for page in screen, watcher:
        await expect(page["img:not([src^='data:image/png'], #picture)"]).to_have_count(0)
        await expect(page["a:not(#channel), strong:text-is('a')"]).to_have_count(0)


async def test_the_page_asks_nobody_else_and_keeps_nothing(site):
    mover = await site.begin("new-york")
    link, screen = URL(await site.link(mover)), await site.open(mover)
    await screen.tap((await screen.targets())[0])
    await screen.confirm()
    async for _ in screen.each_tab():
        pass

    assert {"document", "script", "font", "fetch"} <= {r.resource_type for r in screen.requests}
    assert {URL(each.url).origin() for each in screen.requests} == {link.origin()}
    assert not [each.url for each in screen.requests if link.fragment in each.url]
    assert await screen.page.context.storage_state() == {"cookies": [], "origins": []}
    assert await screen.page.evaluate("sessionStorage.length") == 0
