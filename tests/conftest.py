import gc
import logging
import signal

import pytest
from hypothesis import settings

from tests.support.catalog import reuse_shipped, shipped
from tests.support.host import Host
from tests.support.jobs import run_jobs_in_threads
from tests.support.pictures import draw_blanks, encode_equal_pictures_once
from tests.support.server import Server
from tests.support.standin import TIMEOUT_S, StandIn
from trackside.bot.views.picture_cache import public_picture
from trackside.settings import Settings
from trackside.support.workers.pool import usable_cores

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
encode_equal_pictures_once()
# A shell's background job ignores Ctrl-C, and so would the processes that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_xdist_auto_num_workers():
    """One more than there are cores, as some tests sit out a real process's pauses."""
    return usable_cores() + 1


def pytest_collection_finish():
    """Spares the garbage collector all that is imported, which lives to the end anyway."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def away_from_real_settings(tmp_path, monkeypatch):
    """No test may find a developer's token, and so reach the real Discord."""
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.fixture(autouse=True)
def fresh_and_quick(monkeypatch):
    """No test gets a picture that another drew, and deserted tables play on without a rest."""
    public_picture.cache_clear()
    for name in ("_MIN_REST_S", "_REST_FACTOR"):
        monkeypatch.setattr(f"trackside.tables.runtime.computers.{name}", 0)


@pytest.fixture
def deal(monkeypatch):
    """Call it with a hand for each seat, to fix what Trans America deals in every round."""

    def fix(*hands):
        fixed = tuple(map(tuple, hands))
        monkeypatch.setattr("trackside.engine.trans_america.rules.play.deal", lambda *_: fixed)

    return fix


@pytest.fixture(scope="session")
def catalog():
    return shipped()


@pytest.fixture
async def server(tmp_path, catalog, caplog, monkeypatch, request):
    """The real bot on simcord and a real SQLite file. A logged error fails the test."""
    reuse_shipped(monkeypatch)
    # A quick test would earn these pauses, and simcord cannot settle while a task waits on one.
    monkeypatch.setattr("trackside.bot.delivery.tidier._BUSY_PAUSE_S", 0)
    monkeypatch.setattr("trackside.bot.delivery.tournaments._QUESTION_GAP_S", 0)
    if not request.node.get_closest_marker("real_pictures"):
        draw_blanks(monkeypatch)
    if not request.node.get_closest_marker("real_workers"):
        run_jobs_in_threads(monkeypatch)
    server = Server(tmp_path / "trackside.db", catalog)
    await server.start()
    yield server
    await server.stop()
    assert not server.env.errors
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert [r.getMessage().splitlines()[0] for r in errors] == server.expected_errors


@pytest.fixture
async def stand_in():
    """Discord on loopback. A broken limit fails the test; a slow or a fast machine does not."""
    async with StandIn(answer_window=TIMEOUT_S, requests_per_second=None) as stand_in:
        yield stand_in
        for process in stand_in.processes:
            print(process.log)  # shown if the test fails


@pytest.fixture
async def mover(server):
    await server.begin(server.ann, server.bob, map="america")
    return server.to_move()[0]


@pytest.fixture
async def host(tmp_path, catalog, caplog, monkeypatch):
    """The real tables on a real SQLite file, without Discord. A logged error fails the test."""
    run_jobs_in_threads(monkeypatch)
    host = Host(tmp_path / "trackside.db", catalog)
    await host.start()
    yield host
    await host.tables.close()
    assert not [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
