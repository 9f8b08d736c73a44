"""Who may use a table's buttons away from its channel: a player who can still see that channel."""

from trackside.bot.gateway.retries import REQUEST_ERRORS
from trackside.bot.gateway.visibility import CanSee, no_answer
from trackside.engine.refusal import Refusal
from trackside.tables.model.table import Table


async def check_reach(table: Table, user_id: int, can_see: CanSee) -> None:
    """Refuses anybody else. No event tells who can see a channel, so it asks Discord each time."""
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
