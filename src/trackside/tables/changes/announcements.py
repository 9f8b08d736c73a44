"""What a server has asked to hear of its tables: a new lobby, and a result."""

from trackside.tables.model.notices import Announcement, LobbyAnnouncement, ResultAnnouncement
from trackside.tables.model.rows import ServerSettings, Status, TableRow


def may_be_announced(before: TableRow, row: TableRow) -> bool:
    """Whether a change opens a lobby for all comers, or plays a server's game to its end."""
    if row.venue.is_dm:
        return False
    if row.id:
        return before.status is Status.PLAYING and row.status is Status.FINISHED
    return not (row.terms.private or row.terms.tournament_id or row.rematch_of)


def announcements(row: TableRow, settings: ServerSettings) -> tuple[Announcement, ...]:
    if row.status is Status.LOBBY and settings.ping_role_id:
        return (LobbyAnnouncement(),)
    results = settings.results_channel_id
    if row.status is Status.FINISHED and results and results != row.channel_id:
        return (ResultAnnouncement(results),)
    return ()
