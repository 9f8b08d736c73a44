"""The rules of a tournament, each a function from one to the next."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from random import Random

from trackside.engine.game import MapInfo
from trackside.engine.options import choose_options
from trackside.engine.refusal import Refusal, quote
from trackside.engine.words import listed
from trackside.games.game import GameMap
from trackside.renderer.players import tidy_name
from trackside.tables.changes.lobby import seat_for
from trackside.tables.model.pace import PACES
from trackside.tables.model.rows import NAMELESS
from trackside.tables.model.table import Caller
from trackside.tables.model.tournaments.pairing import pair
from trackside.tables.model.tournaments.rows import (
    Entrant,
    Exit,
    Outcome,
    Pairing,
    Phase,
    Slot,
    Tournament,
    TournamentNotice,
)

MAX_ENTRANTS = 128
MAX_ROUNDS = 12
USUAL_ROUNDS = 3
USUAL_SEATS = 4
USUAL_PACE = "daily"
TIMED_PACES = {name: pace for name, pace in PACES.items() if pace.limit}


def create(
    caller: Caller,
    name: str,
    game_map: GameMap,
    options: Mapping[str, object],
    rounds: int = USUAL_ROUNDS,
    seats: int | None = None,
    pace: str = USUAL_PACE,
) -> Tournament:
    info = game_map.info
    if not (name := tidy_name(name)):
        raise Refusal("no-name", "That name has nothing to show.", "Give one with some letters.")
    if not 1 <= rounds <= MAX_ROUNDS:
        why = f"A tournament cannot have {rounds} rounds."
        raise Refusal("bad-option", why, f"Give a number from 1 to {MAX_ROUNDS}.")
    if pace not in TIMED_PACES:
        why = f"A tournament needs a clock, and cannot have the pace {quote(pace)}."
        raise Refusal("no-such-pace", why, f"Choose {listed(TIMED_PACES, 'or')}.")
    if seats is None:
        seats = min(max(USUAL_SEATS, info.advised_players, info.min_players), info.max_players)
    info.check_players(seats)
    chosen = choose_options(game_map.game.options, options)
    return Tournament(
        *caller.venue, caller.user_id, name, game_map.source, chosen, rounds, seats, pace
    )


def join(tournament: Tournament, caller: Caller) -> Tournament:
    """Enters the caller. After the start, only one who has dropped out can come back."""
    check_open(tournament)
    number, seat = tournament.find(caller.user_id), seat_for(caller)
    if number is None and tournament.phase is Phase.RUNNING:
        raise Refusal("already-started", "The tournament has begun.", "Join the next one.")
    if number is not None and tournament.entrants[number].out == "removed":
        raise Refusal("removed", "You were removed from this tournament.", "Join the next one.")
    if number in tournament.active:
        raise Refusal("already-entered", "You have joined already.", "I ping you at your table.")
    if len(tournament.active) >= MAX_ENTRANTS:
        why = f"The tournament has {MAX_ENTRANTS} players, which is the most."
        raise Refusal("tournament-full", why, "Try again if somebody leaves.")
    number = len(tournament.entrants) if number is None else number
    return tournament.with_entrant(number, Entrant(seat.name, caller.user_id, seat.username))


def leave(tournament: Tournament, caller: Caller) -> Tournament:
    check_open(tournament)
    if tournament.find(caller.user_id) not in tournament.active:
        raise Refusal("not-entered", "You are not in this tournament.", "Nothing has changed.")
    return _without(tournament, caller.user_id, "left")


def remove(tournament: Tournament, caller: Caller, user_id: int) -> Tournament:
    check_in_charge(tournament, caller, "remove a player")
    number = tournament.find(user_id)
    if number is None or tournament.entrants[number].out == "removed":
        raise Refusal("not-entered", "They are not in this tournament.", "Name one who is.")
    return _without(tournament, user_id, "removed")


def erase(tournament: Tournament, user_id: int) -> Tournament:
    """The tournament without a user's id and name. Their results stay."""
    if tournament.organiser_id == user_id:
        tournament = replace(tournament, organiser_id=None)
    if (number := tournament.find(user_id)) is None:
        return tournament
    if not tournament.rounds:
        return _without(tournament, user_id, "left")
    out = tournament.entrants[number].out or ("left" if tournament.phase.is_open else None)
    return tournament.with_entrant(number, Entrant(NAMELESS, None, out=out))


def _without(tournament: Tournament, user_id: int, why: Exit) -> Tournament:
    entrants = tuple(
        replace(each, out=why) if each.user_id == user_id else each
        for each in tournament.entrants
        if each.user_id != user_id or tournament.rounds or why == "removed"
    )
    return replace(tournament, entrants=entrants)


def start(tournament: Tournament, caller: Caller, info: MapInfo) -> Tournament:
    check_in_charge(tournament, caller, "start it")
    if tournament.phase is Phase.RUNNING:
        raise Refusal("already-started", "The tournament has begun.", "It runs by itself.")
    if (count := len(tournament.active)) < info.min_players:
        why = f"{info.name} is for {info.seats}, and the tournament has {count}."
        raise Refusal("table-size", why, "Wait for others to join.")
    entrants = tuple(each for each in tournament.entrants if not each.out)
    return replace(tournament, phase=Phase.RUNNING, entrants=entrants)


def cancel(tournament: Tournament, caller: Caller) -> Tournament:
    check_in_charge(tournament, caller, "cancel it")
    return replace(tournament, phase=Phase.CANCELLED, owed=())


def restart(tournament: Tournament, caller: Caller, number: int) -> Tournament:
    """Has a void table of this round dealt again."""
    check_in_charge(tournament, caller, "restart a table")
    void = {slot.table: slot for slot, each in tournament.tables.items() if each.is_void}
    if number not in void:
        others = f"Void in this round: {listed(map(str, void))}." if void else "None is."
        why = f"Table {number} is not void. Only one that was ended early can be restarted."
        raise Refusal("not-void", why, others)
    slot = void[number]
    again = Pairing(tournament.tables[slot].players, slot.attempt + 1)
    owed = tuple(each for each in tournament.owed if each != TournamentNotice("void", number))
    return replace(tournament.with_table(slot, again), owed=owed)


def check_open(tournament: Tournament) -> None:
    if not tournament.phase.is_open:
        raise Refusal("tournament-over", "This tournament is over.", "Anybody can create another.")


def check_in_charge(tournament: Tournament, caller: Caller, deed: str) -> None:
    check_open(tournament)
    manages = caller.manages_channel and caller.channel_id == tournament.channel_id
    if caller.user_id != tournament.organiser_id and not manages:
        why = f"Only the organiser, or a manager in the tournament's channel, may {deed}."
        raise Refusal("not-organiser", why, "Ask one of them.")


def note_result(
    tournament: Tournament,
    slot: Slot,
    outcomes: tuple[Outcome, ...],
    absent: Collection[int],
    now: float,
) -> Tournament:
    """Notes how a table ended. The users who were `absent` at its end are not paired again."""
    pairing = replace(tournament.tables[slot], outcomes=outcomes)
    if pairing.is_void:
        pairing = replace(pairing, restart_by=now + (PACES[tournament.pace].limit or 0))
        tournament = tournament.owing(TournamentNotice("void", slot.table))
    for user_id in absent if slot.round < tournament.length else ():
        if tournament.find(user_id) in tournament.active:
            tournament = _without(tournament, user_id, "absent")
    return tournament.with_table(slot, pairing)


def next_round(
    tournament: Tournament, info: MapInfo, gone: Collection[int], chance: Random
) -> Tournament:
    """Pairs a round without the users who have `gone` from the server, or else finishes."""
    for user_id in gone:
        tournament = _without(tournament, user_id, "left")
    tournament = replace(tournament, owed=())  # they were about the round that is over
    if len(tournament.rounds) >= tournament.length or len(tournament.active) < info.min_players:
        return replace(tournament, phase=Phase.FINISHED).owing(TournamentNotice("finished"))
    paired = pair(tournament, info.min_players, info.max_players, chance)
    return replace(tournament, rounds=(*tournament.rounds, paired))


def note_held_up(tournament: Tournament, refusal: Refusal | None) -> Tournament:
    """Notes what the front end is refused, if anything. The organiser hears of each cause once."""
    cause = str(refusal.why) if refusal else ""
    if tournament.phase is not Phase.RUNNING or cause == tournament.held_up:
        return tournament
    noted = replace(tournament, held_up=cause)
    return noted.owing(TournamentNotice("held-up")) if cause else noted


def note_sent(tournament: Tournament, sent: TournamentNotice) -> Tournament:
    owed = tuple(each for each in tournament.owed if each != sent)
    return replace(tournament, owed=owed, sent=tournament.sent + 1)


def note_channel_deleted(tournament: Tournament) -> Tournament:
    """Cancels it, as nobody could reach it any more. The organiser is sent its results."""
    phase = Phase.CANCELLED if tournament.phase.is_open else tournament.phase
    untold = tournament.phase.is_open or tournament.owed
    owed = (TournamentNotice("channel-deleted"),) if tournament.rounds and untold else ()
    return replace(tournament, phase=phase, post_id=None, owed=owed)
