import pytest

from tests.support.standin import PATIENCE, StandIn


@pytest.fixture
async def stand_in():
    """Discord on loopback. A broken limit fails the test; a slow or a fast machine does not."""
    async with StandIn(answer_window=PATIENCE, requests_per_second=None) as stand_in:
        yield stand_in
        for process in stand_in.processes:
            print(process.log)  # shown if the test fails


@pytest.fixture
async def mover(server):
    await server.begin(server.ann, server.bob, map="america")
    return server.to_move()[0]
