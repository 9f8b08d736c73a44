"""A computer's turn, thought out while its table stays free for everybody else."""

import asyncio
import logging
from functools import partial
from random import Random
from typing import Any

from trackside.engine.game import Seat, Step
from trackside.games.match_spec import MatchSpec
from trackside.support.failures import log_failure
from trackside.support.workers.pool import Workers
from trackside.tables.model.codec import decode, encode
from trackside.tables.model.table import Table

log = logging.getLogger(__name__)

_TIMEOUT_S = 30  # seconds: some fifty times the slowest level's usual move
_NICENESS = 5  # on a busy machine, answering people comes first


class Computers:
    def __init__(self, size: int) -> None:
        self.workers = Workers(size, _TIMEOUT_S, _NICENESS)

    async def step(self, table: Table, seat: Seat, seed: int) -> Step[Any, Any]:
        """The seat's move and what comes of it. The weakest level stands in for one that fails."""
        level, weakest = table.row.seats[seat].level or "", table.map.game.levels[0]
        view = await asyncio.to_thread(table.private_view, seat)
        rules = table.match.rules
        if level != weakest:
            seen = encode(rules.private_type, view)
            try:
                job = partial(think, MatchSpec.of(table.match), level, seen, seed)
                move = await self.workers.run(job)
                return await asyncio.to_thread(rules.apply, table.state, seat, move)
            except Exception as error:
                what = f"At table {table.row.id}, `{weakest}` plays a turn for `{level}`."
                log_failure(log, what, error)
        move = await asyncio.to_thread(table.match.computer_move, weakest, view, Random(seed))
        return await asyncio.to_thread(rules.apply, table.state, seat, move)


def think(recipe: MatchSpec, level: str, view: str, seed: int) -> Any:
    """Runs in a worker. The seed is drawn for this move, and is not the game's."""
    rules = recipe.match.rules
    return recipe.match.computer_move(level, decode(rules.private_type, view), Random(seed))
