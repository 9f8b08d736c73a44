"""A tournament's messages: its sign-up, its standings and its notices."""

from collections.abc import Sequence
from fractions import Fraction

from discord import ButtonStyle

from trackside.bot.views.controls import Button, Click, Row
from trackside.bot.views.guides import rules_button
from trackside.bot.views.message import (
    MAX_MESSAGE_LENGTH,
    PAGE_LENGTH,
    Attachment,
    Message,
    mentions,
    page_heading,
    pages,
)
from trackside.bot.views.news import TOURNAMENT_RULES
from trackside.bot.views.refusals import words_of
from trackside.bot.views.times import stamp
from trackside.engine.refusal import Refusal
from trackside.engine.words import counted, listed
from trackside.games.game import GameMap
from trackside.renderer.players import plain
from trackside.tables.model.pace import PACES
from trackside.tables.model.tournaments.export import as_csv, rounded
from trackside.tables.model.tournaments.rows import Pairing, Phase, Tournament, TournamentNotice
from trackside.tables.model.tournaments.standings import WIN, Tally, champions, standings

CONSENT = "Joining brings you a thread for each round, DMs with your hand, and pings."
_SCORING = (
    f"-# First place gets {WIN} points and last 0, evenly spaced; ties share. "
    "Tie-breaks: wins, opponents' mean points, total score."
)
_OUT = {"left": "left", "removed": "removed", "absent": "dropped for absence"}
_MAX_TABLES_SHOWN = 8
_MAX_RANKS_SHOWN = 20


def button(
    label: str, action: str, tournament: Tournament, style: ButtonStyle = ButtonStyle.secondary
) -> Button:
    return Button(label, Click(action, text=str(tournament.id)), style)


def post(tournament: Tournament, game_map: GameMap) -> Message:
    """The one post that is kept current: the sign-up, and then the standings."""
    title = [f"## 🏆 {plain(tournament.name)}", f"{game_map.game.title}: {game_map.info.name}"]
    if tournament.phase is Phase.SIGN_UP:
        return _sign_up(tournament, game_map, title)
    if not tournament.rounds:
        return Message("\n".join([*title, _status(tournament)]))
    playing = [line for line, each in _tables(tournament) if not each.outcomes or each.is_void]
    head = [*title, _status(tournament), *_first(playing, _MAX_TABLES_SHOWN, 500)]
    room = MAX_MESSAGE_LENGTH - len("\n".join([*head, _SCORING])) - 40
    ranks = _first([_rank(each) for each in standings(tournament)], _MAX_RANKS_SHOWN, room)
    rows = [[button("Full standings", "standings", tournament)]]
    return Message("\n".join([*head, "", *ranks, _SCORING]), rows=rows)


def _sign_up(tournament: Tournament, game_map: GameMap, title: list[str]) -> Message:
    chosen, entrants = tournament.options, tournament.entrants
    options = (each.tell(chosen.get(each.name, each.default)) for each in game_map.game.options)
    clock = f"The clock allows {PACES[tournament.pace].about}."
    names = [plain(entrants[number].name) for number in tournament.active]
    organiser = mentions([tournament.organiser_id]) if tournament.organiser_id else "A manager"
    lines = [
        *title,
        f"{counted(tournament.length, 'round')} at tables of {tournament.seats}. {clock}",
        f"-# {' '.join(filter(None, [*options, TOURNAMENT_RULES]))}",
        _SCORING,
        f"**Players: {len(names)}**",
        ", ".join(_first(names, len(names), 800)),
        f"{organiser} starts it, once {game_map.info.min_players} or more have joined.",
        f"-# {CONSENT}",
    ]
    buttons = [
        button("Join", "enter", tournament, ButtonStyle.primary),
        button("Leave", "exit", tournament),
        button("Start", "begin", tournament, ButtonStyle.success),
        rules_button(game_map.game),
    ]
    return Message("\n".join(filter(None, lines)), rows=[buttons])


def full_standings(tournament: Tournament, page: int, hindrance: Refusal | None) -> Message:
    """A page of every player with their tie-breaks, and of this round's tables."""
    lines = [words_of(hindrance)] if hindrance else []
    lines.append(_status(tournament))
    for each in standings(tournament):
        breaks = f"{counted(each.wins, 'win')}, opp. {rounded(each.opposition)}, score {each.score}"
        if tournament.rounds:
            lines.append(_rank(each) + f" ({breaks})" * bool(each.met))
        elif not each.entrant.out:
            lines.append(f"👤 {plain(each.entrant.name)}")
    for line, table in _tables(tournament):
        names = (plain(tournament.entrants[number].name) for number in table.players)
        lines.append(f"{line}\n-# {', '.join(names)}")
    parts = _front_filled(lines, PAGE_LENGTH - len(_SCORING))
    page, last = page % len(parts), len(parts) - 1
    onward = Click("ranks", version=page + 1, text=str(tournament.id))
    rows: list[Row] = [[Button("Next page" if page < last else "First page", onward)]]
    heading = page_heading(f"🏆 {plain(tournament.name)}", page, last)
    return Message(f"{heading}\n{parts[page]}\n{_SCORING}", rows=rows * bool(last))


def _front_filled(lines: Sequence[str], limit: int) -> list[str]:
    """Like `pages`, but the first is the fullest."""
    backwards = pages("\n".join("\n".join(lines).split("\n")[::-1]), limit)
    return ["\n".join(part.split("\n")[::-1]) for part in backwards[::-1]]


def export(tournament: Tournament, text: str = "") -> Message:
    sheet = Attachment(f"tournament-{tournament.id}.csv", as_csv(tournament), "The standings")
    return Message(text or f"The standings of **{plain(tournament.name)}**.", [sheet])


def notice(tournament: Tournament, told: TournamentNotice, hindrance: Refusal | None) -> Message:
    name = f"**{plain(tournament.name)}**"
    if told.kind == "finished":
        winners = [each.entrant.user_id for each in champions(tournament)]
        pings = [user_id for user_id in winners if user_id][:_MAX_TABLES_SHOWN]
        text = f"🏆 {name} is over. {_champions(tournament)} {mentions(pings)}"
        return Message(text.strip(), pings=pings)
    if told.kind == "channel-deleted":
        gone = f"The channel of {name} was deleted, so it is over. These were its standings."
        return export(tournament, gone)
    pings = [tournament.organiser_id] if tournament.organiser_id else []
    if told.kind == "void":
        until = stamp(tournament.rounds[-1].tables[told.table - 1].restart_by or 0, "f")
        text = (
            f"Table {told.table} of {name} was ended early, and counts as a draw. To have it "
            f"played again, use `/tournament restart table:{told.table}` by {until}."
        )
    else:
        text = (
            f"{name} is held up.\n{words_of(hindrance) if hindrance else ''}\n"
            "-# I try again every 10 minutes, and when somebody uses `/tournament standings`."
        )
    return Message(f"{mentions(pings)} {text}".strip(), pings=pings)


def _status(tournament: Tournament) -> str:
    played = len(tournament.rounds)
    if tournament.phase is Phase.SIGN_UP:
        return f"The sign-up is open, with {counted(len(tournament.active), 'player')}."
    if tournament.phase is Phase.CANCELLED:
        return "This tournament was cancelled."
    if tournament.phase is Phase.FINISHED:
        early = " It ended early, as too few players were left." * (played < tournament.length)
        return _champions(tournament) + early
    status = f"**Round {played or 1} of {tournament.length}**"
    if played and (byes := tournament.rounds[-1].byes):
        names = listed(plain(tournament.entrants[number].name) for number in byes)
        status += f"\nA bye, worth {WIN} points: {names}"
    return status


def _champions(tournament: Tournament) -> str:
    if not (best := champions(tournament)):
        return "There is no champion."
    names = listed(_first([f"**{plain(each.entrant.name)}**" for each in best], 8, 600))
    title = "is the champion" if len(best) == 1 else "share the title"
    return f"{names} {title}, with {_points(best[0].points)}."


def _tables(tournament: Tournament) -> list[tuple[str, Pairing]]:
    """A line for each table of the round that is being played."""
    lines = []
    for slot, each in tournament.tables.items() if tournament.phase is Phase.RUNNING else ():
        link = f" <#{each.channel_id}>" if each.channel_id else ""
        state = "void" if each.is_void else "over" if each.outcomes else "" if link else "opening"
        lines.append((f"Table {slot.table}:{link} {state}".strip(), each))
    return lines


def _rank(tally: Tally) -> str:
    out = f" · {_OUT[tally.entrant.out]}" if tally.entrant.out else ""
    # Not a Markdown list, which would number shared ranks anew.
    return f"`{tally.rank:>2}` {plain(tally.entrant.name)} · **{rounded(tally.points)}**{out}"


def _points(points: Fraction) -> str:
    return f"{rounded(points)} point{'s' * (points != 1)}"


def _first(items: Sequence[str], most: int, room: int) -> list[str]:
    """As many as fit in so many characters, and then how many more there are."""
    shown: list[str] = []
    for item in items[:most]:
        if (room := room - len(item) - 2) < 0:
            break
        shown.append(item)
    return shown + [f"{len(items) - len(shown)} more"] * (len(shown) < len(items))
