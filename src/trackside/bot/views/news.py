"""The wording of a table's news: moves, votes, timeouts, resignations, offers and endings."""

import logging
from collections.abc import Iterable

from trackside.bot.views.message import SMALL_PRINT, mentions
from trackside.bot.views.times import stamp, vacation_status
from trackside.engine.game import PublicView
from trackside.engine.refusal import Refusal
from trackside.engine.words import listed
from trackside.renderer.players import plain
from trackside.support.failures import log_failure
from trackside.tables.model import facts
from trackside.tables.model.facts import Holder, Line, Person
from trackside.tables.model.pace import MAX_MISSED, PACES
from trackside.tables.model.table import Table
from trackside.wording.log import order_of_play, player, undone_move

log = logging.getLogger(__name__)

ASKED = {"undo": "undo", "pause": "pause the game", "end": "end the game"}

_FRIENDLY = "A friendly game: it is not rated."
TOURNAMENT_RULES = "No pause, undo or replacement, and no vacation stops the clock."

_FIXED: dict[type[facts.Fact], str] = {
    facts.StillPaused: "⏸️ The game is paused, and its clocks stand. Any player can `/resume` it.",
    facts.NobodyLeft: "No person is left at the table.",
    facts.Watching: "You are watching this game.",
    facts.EndedUnloadable: "A player has left this game, which cannot be loaded.",
    facts.ChannelDeleted: (
        "🚧 The channel of your game has been deleted. The game is safe, and paused.\n"
        "To carry it on, use `/resume` in a channel of the same server that has no game. "
        "To give it up, use `/games`."
    ),
    facts.MovedHere: "🚚 This game has moved here, as its channel was deleted.",
    facts.MovedElsewhere: "🚚 Your game goes on, in another channel.",
    facts.EndedWithoutChannel: "The game that lost its channel has been ended. Nobody wins.",
}


def news(table: Table, lines: Iterable[Line], view: PublicView | None = None) -> list[str]:
    """The lines in words. `view` is the board that goes with them."""
    worded = []
    for line in lines:
        try:
            worded.append(_words(table, line, view))
        except Refusal:  # the game no longer loads, but it must still be able to say that it ended
            continue
        except MemoryError:
            raise
        except Exception as error:  # the change is stored, so its board and its ping must still go
            log_failure(log, f"A line of news of table {table.row.id} is left out.", error)
    return [each for each in worded if each]


def options_in_words(table: Table) -> str:
    chosen = table.row.options  # a table of an earlier release lacks the newer ones
    sentences = (each.tell(chosen.get(each.name, each.default)) for each in table.map.game.options)
    return " ".join(filter(None, [*sentences, _FRIENDLY * (not table.row.terms.rated)]))


def _words(table: Table, line: Line, view: PublicView | None) -> str:
    def name(who: Holder | Person | None) -> str:
        if isinstance(who, Person):
            return f"**{plain(who.name)}**"
        return table.name_of(None) if who is None else str(player(table, who))

    def mention(who: Holder | Person) -> str:
        person = table.person_of(who) if isinstance(who, Holder) else who
        return name(person) if person.user_id is None else mentions([person.user_id])

    match line:
        case str():
            return line
        case facts.GameBegan():
            return _opening(table)
        case facts.GameEvent():
            return table.presenter_after(line.departures).tell(table.event_of(line))
        case facts.Scores(departures):
            return "" if view is None else f"-# {table.presenter_after(departures).standing(view)}"
        case facts.RematchAsked(by, asked):
            called = " ".join(map(mention, asked))
            return f"{called} {name(by)} asks for a rematch.\n{SMALL_PRINT}"
        case facts.Invited(by, to):
            return f"✉️ {mention(to)} {name(by)} invites you to {table.title}.\n{SMALL_PRINT}"
        case facts.CanStart(host):
            return f"{mention(host)} Enough players have come: you can start the game."
        case facts.LobbyClosing(host, at):
            return f"{mention(host)} This lobby has stood idle, and closes {stamp(at, 'R')}."
        case facts.HostLeftLobby(host):
            return f"🚪 The host has left the server. {name(host)} is the host now."
        case facts.NewHost(who):
            return f"{name(who)} is the host now."
        case facts.DmsClosed(who):
            instead = "That is fine: **My hand** shows the same, in private."
            return f"{name(who)} takes no DMs from me. {instead}"
        case facts.TimedOut(who, for_good=True):
            return f"⏰ {name(who)} ran out of time on {MAX_MISSED} turns running."
        case facts.TimedOut(who):
            return f"⏰ {name(who)} ran out of time, so a computer plays this turn."
        case facts.ComputerAskedIn(by):
            return f"🤖 {name(by)} asked a computer to step in."
        case facts.SeatKept(who):
            return f"{mention(who)} A computer keeps your seat until you take it back."
        case facts.CameBack(who):
            return f"👋 {name(who)} is back."
        case facts.Resigned(who):
            return f"🏳️ {name(who)} resigned. {name(who.successor)} takes the seat."
        case facts.LeftServer(who):
            return f"🚪 {name(who)} has left the server. {name(who.successor)} takes the seat."
        case facts.SeatVacant(who):
            taker = "Anybody who was invited" if table.row.terms.private else "Anybody"
            return f"🪑 {taker} may take over the seat that {name(who)} left.\n{SMALL_PRINT}"
        case facts.SeatOffered(by, whose, to):
            giver = f"{mention(by)}, as a channel manager," if isinstance(by, Person) else name(by)
            seat = "their seat" if by == whose else f"the seat of {name(whose)}"
            anybody = "anybody who " + ("was invited" if table.row.terms.private else "wants it")
            taker = mention(to) if to else anybody
            return f"🪑 {giver} offers {seat} to {taker}.\n{SMALL_PRINT}"
        case facts.OfferWithdrawn(whose):
            return f"The seat of {name(whose)} is no longer on offer."
        case facts.Replaced(who):
            return f"🔁 {name(who.successor)} takes over from {name(who)}."
        case facts.PauseAsked(by):
            return f"⏸️ {name(by)} asks to pause the game."
        case facts.EndAsked(by):
            return f"🏁 {name(by)} asks to end the game. Nobody would win or be rated."
        case facts.UndoAsked():
            return _undo_question(table, line)
        case facts.VotesAsked(voters):
            return f"{' '.join(map(mention, voters))} Do you agree?"
        case facts.Declined(question, by, withdrawn):
            says = "no longer asks" if withdrawn else "does not agree"
            return f"{name(by)} {says} to {ASKED[question]}. Play goes on."
        case facts.Paused(by):
            return f"{name(by)} paused the game."
        case facts.Resumed(by):
            return f"▶️ {name(by)} resumed the game."
        case facts.Undone(by, with_later_moves):
            more = ", and all that followed. Any plans are cancelled" * with_later_moves
            return f"↩️ {name(by)} took back their last move{more}."
        case facts.Ended(by):
            return f"{name(by)} ended the game. Nobody wins."
        case facts.EndedByVote(by):
            return f"{name(by)} ended the game, as the table agreed. Nobody wins."
        case facts.VacationChanged(who, vacation):
            return f"🏖️ {name(who)} {vacation_status(vacation)}."
        case facts.TournamentGame(players):
            called = " ".join(map(mention, players))
            return f"🏆 {called} This is your table.\n-# {TOURNAMENT_RULES}"
        case facts.DroppedOut(who):
            return f"🚪 {name(who)} is out of the tournament. {name(who.successor)} takes the seat."
        case facts.TournamentGameEnded(cancelled):
            why = "The tournament is cancelled" if cancelled else "The game cannot be loaded"
            return f"{why}, so nobody wins here."
        case facts.PlanStopped(why):
            return f"🛑 **Your plan has stopped.** {why}"
        case facts.BoardShown(by, move, places):
            when = "" if move is None else f" after move {move}" if move else " at the start"
            ringed = f": {listed(map(plain, places))}" if places else ""
            return f"👉 {name(by)} shows the board{when}{ringed}."
    return _FIXED[type(line)]


def _opening(table: Table) -> str:
    pace = PACES[table.row.pace]
    lines = (
        f"## {table.title}",
        table.map.game.goal,
        f"-# {options}" if (options := options_in_words(table)) else "",
        order_of_play(table),
        f"The pace is {pace.name}: {pace.about}." if pace.limit else "",
        table.map.info.advice(len(table.row.seats)),
    )
    return "\n".join(filter(None, lines))


def _undo_question(table: Table, asked: facts.UndoAsked) -> str:
    events = (table.event_of(each) for each in asked.move if not isinstance(each, str))
    worded = next((each for each in asked.move if isinstance(each, str)), "")
    return (
        f"↩️ {player(table, asked.by)} asks to take back their last move:\n"
        f"{undone_move(table, asked.by, events) or worded}\n"
        + "**All that has been played since would go too.** " * asked.moved_since
        + "Hidden cards have been shown since, and would come up the same again. "
        * asked.shown_since
        + "All plans would be cancelled."
    )
