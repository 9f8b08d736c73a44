import pytest

from tests.support.live_board import site_of
from tests.support.pictures import draw_blanks


@pytest.fixture
async def site(host, monkeypatch, request):
    """The live board of `host`'s tables, with short pauses and no limit on a person's rate."""
    for name, value in {
        "feed._DELAY_S": 0,
        "stream.HEARTBEAT_S": 0.05,
        "access._TIMEOUT_S": 60,
        "limits.REQUESTS_PER_S": 10**6,
    }.items():
        monkeypatch.setattr(f"trackside.web.{name}", value)
    if not request.node.get_closest_marker("real_pictures"):
        draw_blanks(monkeypatch)
    async with site_of(host) as site:
        yield site
