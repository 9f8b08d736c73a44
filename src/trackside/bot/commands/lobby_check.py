"""Making sure that a new lobby can be seen before anybody is told that it is open."""

from trackside.engine.refusal import Refusal
from trackside.tables.model.table import Caller, Change
from trackside.tables.runtime.outbox import Outbox
from trackside.tables.service import Tables

_TIMEOUT_S = 10
_SLOW = "\n⏳ Discord has not taken its post yet. I keep trying, and `/board` shows it meanwhile."
_NOT_IN_THREAD = (
    "I cannot post in this private thread, so no lobby was opened.",
    "Mention me here, which adds me to the thread, and then try again.",
)
_REFUSED = (
    "Discord would not let me post here, so no lobby was opened.",
    "A server admin can check that I am a member of this server, my permissions in this channel, "
    "and AutoMod's rules. Or use another channel.",
)
_DMS_CLOSED = (
    "I cannot send you DMs, so no practice game was opened.",
    "Allow **Direct Messages** in the Privacy Settings of a server that we share, and try again. "
    "Or use `/new` in a server's channel, and add a computer.",
)


def check_can_post(caller: Caller) -> None:
    if caller.hindrance:
        raise Refusal("cannot-post", caller.hindrance, "No lobby was opened.")


async def confirm_posted(tables: Tables, outbox: Outbox, caller: Caller, opened: Change) -> str:
    """Waits for a lobby's post, and returns a note if it is late. One that is refused is undone."""
    row = opened.row
    if row.lobby_message_id is not None:
        return ""
    await outbox.flush(row.channel_id, _TIMEOUT_S)
    if (await tables.load(row.id)).row.lobby_message_id is not None:
        return ""
    if await outbox.owes(row.channel_id) and not outbox.is_parked(row.channel_id):
        return _SLOW
    if not await tables.discard_unposted(row.id):
        return ""
    if caller.venue.is_dm:
        raise Refusal("cannot-post", *_DMS_CLOSED)
    raise Refusal("cannot-post", *(_NOT_IN_THREAD if caller.in_private_thread else _REFUSED))
