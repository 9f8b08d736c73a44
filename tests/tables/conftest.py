import logging

import pytest

from tests.support.host import Host
from tests.support.jobs import run_jobs_in_threads


@pytest.fixture
async def host(tmp_path, catalog, caplog, monkeypatch):
    """The real tables on a real SQLite file, without Discord. A logged error fails the test."""
    run_jobs_in_threads(monkeypatch)
    host = Host(tmp_path / "trackside.db", catalog)
    await host.start()
    yield host
    await host.tables.close()
    assert not [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
