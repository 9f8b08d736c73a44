"""What a tournament does at its tables: it deals them, keeps them going, and reads the results."""

from dataclasses import replace

from trackside.games.game import GameMap
from trackside.tables.changes import handover, lobby, turns
from trackside.tables.changes.posts import announce
from trackside.tables.model import facts
from trackside.tables.model.hours import Times
from trackside.tables.model.notices import Post
from trackside.tables.model.rows import SeatRow, Status, TableRow, Terms
from trackside.tables.model.table import Change, Table
from trackside.tables.model.tournaments.rows import Outcome, Slot, Tournament

FORFEIT = Outcome("forfeit")


def name_of(tournament: Tournament, slot: Slot) -> str:
    return f"{tournament.name} · Round {slot.round} · Table {slot.table}"


def deal(
    tournament: Tournament, slot: Slot, channel_id: int, game_map: GameMap, times: Times, seed: int
) -> Change:
    """A game that has begun. A computer sits in for whoever has dropped out since the pairing."""
    terms = Terms(name_of(tournament, slot), tournament_id=tournament.id, slot=slot)
    where = tournament.guild_id, channel_id, tournament.organiser_id or 0
    row = TableRow(*where, game_map.source, tournament.options, (), pace=tournament.pace)
    table = Table(replace(row, terms=terms), game_map, times)
    for number in tournament.tables[slot].players:
        entrant = tournament.entrants[number]
        seat = SeatRow(entrant.name, entrant.user_id, username=entrant.username)
        seat = lobby.computer_seat(table, table.stand_in) if entrant.out else seat
        table = table.having(replace(table.row, seats=(*table.row.seats, seat)))
    change = turns.deal(table, table.row.seats, seed)
    call = _call(table.having(change.row), facts.TournamentGame(_people(table)))
    return replace(change, letters=(call, *change.letters))


def carry_on(table: Table, channel_id: int) -> Change | None:
    """Brings a game whose thread was deleted to a new one."""
    if not (table.row.stranded and table.row.status.is_open):
        return None
    moved = table.having(replace(table.row, channel_id=channel_id, stranded=False, paused=False))
    change = announce(moved, facts.MovedHere())
    call = _call(moved, facts.TournamentGame(_people(table)))
    return Change(change.row, (call, *change.letters), remarks=(table.remark("resume", None),))


def _people(table: Table) -> tuple[facts.Person, ...]:
    return tuple(lobby.person_of(seat) for seat in table.row.seats if seat.user_id)


def _call(table: Table, line: facts.Fact) -> Post:
    """Pings the players, which adds them to the thread. The board pings those who are to move."""
    later = (seat for seat in table.row.seats if seat.waiting_since is None)
    return Post((line,), pings=tuple(seat.user_id for seat in later if seat.user_id))


def keep_going(table: Table, tournament: Tournament) -> Change | None:
    """Ends a game that cannot go on, or frees one seat of a player who has dropped out."""
    if not table.row.status.is_open:
        return None
    if not (tournament.phase.is_open and table.loads):
        return turns.call_off(table, facts.TournamentGameEnded(not tournament.phase.is_open))
    for seat, each in enumerate(table.row.seats):
        if each.user_id and tournament.find(each.user_id) not in tournament.active:
            return handover.forfeit(table, seat, facts.DroppedOut(table.holder(seat)), "resign")
    return None


def outcomes(table: Table) -> tuple[Outcome, ...]:
    """How a game ended for the entrants who were dealt in. No computer scores for one."""
    played = table.row.status is Status.FINISHED and table.loads
    result = table.match.rules.result(table.state) if played else None
    return tuple(
        FORFEIT
        if table.is_kept(number) or (seat.level and seat.user_id is None)
        else Outcome("played", result.scores[number], number in result.winners)
        if result
        else Outcome("void")
        for number, seat in enumerate(table.row.seats)
    )


def absent(table: Table) -> list[int]:
    return [s.user_id for n, s in enumerate(table.row.seats) if s.user_id and table.is_kept(n)]
