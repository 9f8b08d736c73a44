"""A computer's turn, thought out while its table stays free for everybody else."""

import asyncio
import logging
from functools import partial
from random import Random

from trackside.engine.game import Move, Seat, State, Step
from trackside.games.match_spec import MatchSpec
from trackside.support.failures import log_failure
from trackside.support.workers.pool import Workers
from trackside.tables.model.codec import PrivateJson, private_json, read_private
from trackside.tables.model.table import Table

log = logging.getLogger(__name__)

_TIMEOUT_S = 30  # seconds: some fifty times the slowest level's usual move
_NICENESS = 5  # on a busy machine, answering people comes first


class Computers:
    def __init__(self, size: int) -> None:
        self.workers = Workers(size, _TIMEOUT_S, _NICENESS)

    async def step(self, table: Table, seat: Seat, seed: int) -> Step[State, Move]:
        """The seat's move and what comes of it. The weakest level stands in for one that fails."""
        level = table.row.seats[seat].level or ""
        weakest = next(iter(table.map.game.levels), level)
        view = await asyncio.to_thread(table.private_view, seat)
        match = table.match
        if level != weakest:
            try:
                job = partial(
                    think, MatchSpec.of(match), level, private_json(match.rules, view), seed
                )
                move = await self.workers.run(job)
                return await asyncio.to_thread(match.rules.apply, table.state, seat, move)
            except Exception as error:
                what = f"At table {table.row.id}, `{weakest}` plays a turn for `{level}`."
                log_failure(log, what, error)
        move = await asyncio.to_thread(match.computer_move, weakest, view, Random(seed))
        return await asyncio.to_thread(match.rules.apply, table.state, seat, move)


def think(recipe: MatchSpec, level: str, view: PrivateJson, seed: int) -> Move:
    """A computer's move, worked out in a worker. The seed is this move's, and not the game's."""
    match = recipe.match
    return match.computer_move(level, read_private(match.rules, view), Random(seed))
