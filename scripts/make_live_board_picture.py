"""Makes docs/images/live-board.png: three phones, in Chromium, on seeded games.

Run it from the checkout's top folder: python -m scripts.make_live_board_picture
"""

import asyncio
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw
from playwright.async_api import expect

from tests.support.browser import Screen, chromium
from tests.support.browser_site import Site
from tests.support.host import Host, easy_move
from tests.support.live_board import site_of
from trackside.games.catalog import Catalog

TARGET = Path(__file__).parents[1] / "docs" / "images" / "live-board.png"
NAMES = "Ann", "Bob", "Cat", "Dan"
PHONE = 390, 780
SCALE = 2
BEZEL, GAP, CORNER = (SCALE * pixels for pixels in (8, 24, 14))
CASE = "#3a3f47"  # which shows on a light page and on a dark one


async def two_tracks(site: Site) -> Screen:
    screen = await site.open(await site.begin("america", NAMES, moves=24))
    await screen.offers("Confirm")
    doubles = (await site.host.table()).map.board.doubles
    for _ in range(2):
        lines = await screen.targets()
        await screen.tap(next(each for each in lines if tuple(each.split("-")) not in doubles))
    return screen


async def trip(site: Site) -> Screen:
    mover = await site.begin("paris", NAMES, moves=95)
    while not (move := easy_move(await site.host.table(), mover.user_id)).startswith("trip"):
        await site.play()
        mover = await site.to_move()
    screen = await site.open(mover)
    await screen.offers("Confirm")
    await screen.press("#typing summary")
    await screen["#typed-text"].fill(move)
    await screen.press("#typed button")
    await expect(screen["#confirm"]).to_be_enabled()
    await screen.press("#typing summary")
    await screen["#step"].evaluate("step => step.scrollTo(0, 0)")
    return screen


async def log(site: Site) -> Screen:
    await site.begin("europe", NAMES, moves=34)
    return await site.open(site.person("Eve"))


def side_by_side(shots: list[Image.Image]) -> Image.Image:
    width, height = (side + 2 * BEZEL for side in shots[0].size)
    sheet = Image.new("RGBA", (len(shots) * (width + GAP) - GAP, height))
    glass = Image.new("1", shots[0].size)
    ImageDraw.Draw(glass).rounded_rectangle((0, 0, glass.width - 1, glass.height - 1), CORNER, 1)
    for number, shot in enumerate(shots):
        left = number * (width + GAP)
        case = left, 0, left + width - 1, height - 1
        ImageDraw.Draw(sheet).rounded_rectangle(case, CORNER + BEZEL, CASE)
        sheet.paste(shot, (left + BEZEL, BEZEL), glass)
    return sheet


async def main(folder: Path) -> None:
    host, shots = Host(folder / "trackside.db", Catalog.load()), []
    await host.start()
    async with site_of(host) as served, chromium() as browser:
        site = Site(host, served.links, lambda url: Screen.open(browser, url, PHONE, scale=SCALE))
        for scene in two_tracks, trip, log:
            screen = await scene(site)
            shots.append(Image.open(BytesIO(await screen.page.screenshot())))
    await host.tables.close()
    side_by_side(shots).quantize(256).save(TARGET, optimize=True)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
