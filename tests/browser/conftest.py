import pytest

from tests.support.browser import Screen, chromium
from tests.support.browser_site import Site
from tests.support.browser_tools import may_skip, why_no_browser_tests
from trackside.demo.live_board import LOOPBACK, free_port
from trackside.web.links import Links
from trackside.web.server import serve_board


@pytest.fixture(scope="session", autouse=True)
def tools():
    if why := why_no_browser_tests():
        (pytest.skip if may_skip() else pytest.fail)(f"The browser tests cannot run, as {why}")


@pytest.fixture
async def visit():
    """Opens an address in a browser of its own. An error in a console fails the test."""
    screens = []

    async def visit(url, **how):
        screens.append(await Screen.open(browser, url, **how))
        return screens[-1]

    async with chromium() as browser:
        yield visit
        errors = [error for screen in screens for error in screen.errors]
    assert not errors


@pytest.fixture
async def links(host):
    """Those of a live board that is being served, to people who can all see its channels."""

    async def can_see(*_):
        return True

    port = free_port()
    links = await Links.open(host.tables, f"http://{LOOPBACK}:{port}")
    async with serve_board(host.tables, links, can_see, LOOPBACK, port):
        yield links


@pytest.fixture
def site(host, links, visit):
    """The browser closes before the server does, so that it sees no connection fail."""
    return Site(host, links, visit)
