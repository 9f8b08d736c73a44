"""Getting somebody's link to the live board, for a message that only they will see.

A `Message` never holds a link: it names a table. Only a private answer and a DM ask here for one.
"""

import logging
from collections.abc import Awaitable, Callable

import discord

from trackside.engine.refusal import Refusal
from trackside.support.failures import log_failure
from trackside.tables.model.table import Table

log = logging.getLogger(__name__)

BoardLink = Callable[[Table, int], Awaitable[str]]  # given a table and a user

_MAY_BE_THE_LINK = 50035, 200000, 240000  # a malformed request, AutoMod, the filter of links


async def link_or_none(board_link: BoardLink, table: Table, user_id: int) -> str | None:
    """The user's link; None if it cannot be made, as its message must go all the same."""
    try:
        return await board_link(table, user_id)
    except Refusal:  # their seat has just gone, or the store has logged its fault
        return None
    except Exception as error:
        log_failure(log, f"No link to table {table.row.id} could be made.", error)
        return None


def may_be_the_link(error: discord.HTTPException) -> bool:
    """Whether a message that Discord has refused might pass without its link."""
    return error.code in _MAY_BE_THE_LINK
