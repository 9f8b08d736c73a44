"""The live board in a real Chromium, used as a person would: by touches at points of the screen."""

import asyncio
import re
from contextlib import asynccontextmanager
from pathlib import Path
from time import monotonic

from playwright.async_api import async_playwright, expect

from tests.support.browser_tools import AXE, find_browser
from tests.support.waiting import TIMEOUT_S
from trackside.support.rate_limit import RateLimit
from trackside.web import limits

PHONE = 390, 720
_HOLD_S = 0.7
_PROBE = Path(__file__).with_name("browser_probe.js")
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",  # nothing but loopback
]
# Whether a finger there is on the map, and well clear of what floats over it.
_ON_MAP = """([x, y]) => [[-20, -20], [-20, 20], [20, -20], [20, 20]].every(([across, down]) =>
    document.elementFromPoint(x + across, y + down)?.closest('#viewport'))"""
_MIDDLE = """each => { const box = each.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2]; }"""
_FINDINGS = """async () => {
    const { violations } = await axe.run({ preload: false, resultTypes: ['violations'] });
    return violations.filter(({ impact }) => ['serious', 'critical'].includes(impact))
        .flatMap(({ id, nodes }) => nodes.map(n => `${id} at ${n.target}: ${n.failureSummary}`));
}"""

expect.set_options(timeout=TIMEOUT_S * 1000)


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_browser(), args=_FLAGS)
        yield browser
        await browser.close()


class Screen:
    """One person's page. `errors` has its console's complaints, and `requests` all it sent."""

    def __init__(self, page, devtools):
        self.page = page
        self.errors = []
        self.requests = []
        self.drags = 0
        self._devtools = devtools
        self._pace = RateLimit(1.25 / limits.REQUESTS_PER_S, limits.REQUEST_BURST // 2)
        page.on("console", self._note_message)
        page.on("pageerror", lambda error: self.errors.append(f"{error}\n{error.stack}"))
        page.on("request", self._note_request)

    @classmethod
    async def open(cls, browser, url, size=PHONE, touch=True, glides=False, scale=1):
        context = await browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            device_scale_factor=scale,
            has_touch=touch,
            is_mobile=touch,
            reduced_motion="no-preference" if glides else "reduce",
        )
        context.set_default_timeout(TIMEOUT_S * 1000)
        await context.add_init_script(path=_PROBE)
        page = await context.new_page()
        screen = cls(page, await context.new_cdp_session(page))
        await page.goto(url)
        return screen

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def _note_message(self, message):
        if message.type == "error":
            self.errors.append(message.text)

    def _note_request(self, request):
        if not request.url.startswith("data:"):
            self.requests.append(request)
        if request.resource_type == "fetch":
            self._pace.book(monotonic())

    def sent(self, verb):
        return [each.post_data_json for each in self.requests if each.url.endswith(f"/{verb}")]

    def excuse(self, cause):
        """Drops the browser's own reports of requests that failed for a cause."""
        report = re.compile(f"Failed to load resource: .*({cause})")
        self.errors[:] = [each for each in self.errors if not report.match(each)]

    # Waiting

    async def rest(self):
        """Until nothing loads or moves, and the server's limit allows another request."""
        await asyncio.sleep(self._pace.wait(monotonic()))
        await asyncio.wait_for(self.page.evaluate("probe.rest()"), TIMEOUT_S)

    async def shows_board(self):
        await expect(self["#picture[src]"]).to_be_visible()
        await self.page.evaluate("document.fonts.ready.then(() => {})")
        await self.rest()

    async def offers(self, deed):
        """Until the page is ready for a move, with `Confirm`, or a plan, with `Add to plan`."""
        await expect(self["#confirm:visible"]).to_have_text(deed)
        await self.shows_board()

    @asynccontextmanager
    async def answers_held(self):
        await self.page.evaluate("probe.hold()")
        yield
        await self.page.evaluate("probe.release()")
        await self.rest()

    # Looking

    async def targets(self):
        """The places that are marked on the map, the likeliest first."""
        return await self["#targets g:has(path)"].evaluate_all(
            "all => all.map(each => each.dataset.place)"
        )

    def outline(self, place):
        return self[f"#targets g[data-place='{place}'] path"].first

    async def middle(self, locator):
        return await locator.evaluate(_MIDDLE)

    async def map_box(self):
        return await self["#picture"].bounding_box()

    async def findings(self):
        """What axe finds serious or critical in the page as it stands, light and dark."""
        if not await self.page.evaluate("'axe' in globalThis"):
            await self.page.evaluate(AXE.read_text(encoding="utf-8") + ";0")
        found = []
        for scheme in "dark", "light":
            await self.page.emulate_media(color_scheme=scheme)
            found += [f"{scheme}: {each}" for each in await self.page.evaluate(_FINDINGS)]
        return found

    async def each_tab(self):
        """Opens each tab in turn, and ends on the one that was open."""
        tabs = "[role=tab][aria-selected=false]:visible", "[role=tab][aria-selected=true]"
        for name in [name for each in tabs for name in await self[each].all_inner_texts()]:
            await self.press(self.page.get_by_role("tab", name=name))
            yield name

    # Touching

    async def press(self, control):
        control = self[control] if isinstance(control, str) else control
        touch = await self.page.evaluate("navigator.maxTouchPoints")
        await (control.tap() if touch else control.click())
        await self.rest()

    async def confirm(self):
        await self.page.evaluate("probe.pastDoubleTap()")
        await self.press("#confirm")

    async def touch(self, x, y):
        await self.page.touchscreen.tap(x, y)

    async def tap(self, place):
        await self.touch(*await self.bring_into_sight(place))
        await self.rest()

    async def hold(self, place):
        x, y = await self.bring_into_sight(place)
        await self._dispatch("touchStart", [{"x": x, "y": y}])
        await asyncio.sleep(_HOLD_S)
        await self._dispatch("touchEnd", [])
        await self.rest()

    async def bring_into_sight(self, place):
        """Drags the map until a finger can reach a target, and returns where that then is."""
        for _ in range(20):
            x, y = await self.middle(self.outline(place))
            if await self.page.evaluate(_ON_MAP, [x, y]):
                return x, y
            if await self["#note-close"].is_visible():
                await self.press("#note-close")
                continue
            box = await self["#viewport"].bounding_box()
            start = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            across = max(-start[0] + 5, min(start[0] - 5, start[0] - x))
            down = max(-start[1] + 5, min(start[1] - 5, start[1] - y))
            await self.swipe((start, (start[0] + across, start[1] + down)))
            self.drags += 1
        raise AssertionError(f"{place} cannot be dragged into sight.")

    async def swipe(self, *fingers):
        """Moves each finger from one point to another, all at once."""
        for kind, share in ("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1):
            points = [
                {"id": n, "x": x0 + (x1 - x0) * share, "y": y0 + (y1 - y0) * share}
                for n, ((x0, y0), (x1, y1)) in enumerate(fingers)
            ]
            await self._dispatch(kind, points)
        await self._dispatch("touchEnd", [])
        await self.rest()

    async def _dispatch(self, kind, points):
        await self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
