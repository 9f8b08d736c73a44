from functools import partial

import pytest

from tests.support import fork_server
from tests.support.standin import Process


@pytest.fixture(scope="session")
def forks():
    with fork_server.running():
        yield


@pytest.fixture
def forked_processes(request, monkeypatch):
    """Starts each `trackside` as a fork, unless the test is marked `new_interpreter`."""
    if not request.node.get_closest_marker("new_interpreter"):
        request.getfixturevalue("forks")
        real_pictures = bool(request.node.get_closest_marker("real_pictures"))
        monkeypatch.setattr(
            Process, "start", partial(fork_server.start, real_pictures=real_pictures)
        )
