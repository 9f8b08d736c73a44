"""A table's buttons away from its channel: who may use them, and saying which game they are for."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from trackside.bot.gateway.retries import REQUEST_ERRORS
from trackside.bot.gateway.visibility import CanSee, no_answer
from trackside.bot.views.message import Message
from trackside.engine.refusal import Refusal
from trackside.engine.user_action import Phrase
from trackside.tables.model.table import Caller, Table
from trackside.tables.service import Tables
from trackside.wording.links import link_to


async def check_reach(table: Table, user_id: int, can_see: CanSee) -> None:
    """Refuses all but a player who can still see the channel, which only Discord can tell."""
    row = table.row
    if user_id not in row.users_ever:
        why = "That button belongs to no game of this channel, and to none of yours."
        raise Refusal("no-game", why, "`/games` lists yours.")
    if row.stranded:
        why = "That game's channel has been deleted."
        raise Refusal("stranded", why, "`/games` shows what you can do about it.")
    try:
        visible = await can_see(row.guild_id, row.channel_id, user_id)
    except REQUEST_ERRORS as error:
        raise no_answer(error) from None
    if not visible:
        why = "You can no longer see that game's channel, so you cannot play it from here."
        raise Refusal("cannot-see", why, "Ask an admin of its server to let you in again.")


async def naming_the_game(
    tables: Tables, caller: Caller, work: Callable[[], Awaitable[Message]]
) -> Message:
    """Does a click's work. In a DM, which many games share, the answer links to a server's game."""
    venue = None
    if caller.venue.is_dm and caller.table_id:
        venue = await tables.users.server_venue(caller.user_id, caller.table_id)
    if venue is None:
        return await work()
    link = link_to(venue)
    line = f"-# This is for your game in {link}"
    typed = f"{line} · Type commands for it there."  # here they would go to a practice game
    try:
        message = await work()
    except Refusal as refusal:
        raise Refusal(refusal.rule, refusal.why, Phrase("{}\n{}", refusal.remedy, typed)) from None
    if "`/" in message.text:
        return replace(message, text=f"{message.text}\n{typed}")
    return message if link in message.text else replace(message, text=f"{message.text}\n{line}")
