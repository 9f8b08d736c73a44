"""`/games` as a message. It loads each game: call it off the event loop."""

from collections.abc import Callable, Sequence

from discord import ButtonStyle

from trackside.bot.views.controls import MAX_BUTTONS, Button, Click
from trackside.bot.views.message import MAX_MESSAGE_LENGTH, Message
from trackside.bot.views.reminders import table_link
from trackside.bot.views.times import stamp
from trackside.engine.words import listed
from trackside.renderer.fonts import figure
from trackside.renderer.players import plain
from trackside.tables.model.rows import Status
from trackside.tables.model.table import Table
from trackside.tables.model.turn_clocks import deadline

_PAGE_LENGTH = MAX_MESSAGE_LENGTH - 300  # which leaves room for the heading and a footnote


def games(
    tables: Sequence[Table], user_id: int, page: int, reaches: Callable[[int], bool]
) -> Message:
    if not tables:
        return Message("You have no seat in any open game. `/new` opens one.")
    pages: list[dict[int, str]] = [{}]  # each game's text, by its number
    for number, table in enumerate(tables, 1):
        role = " · you host it" * (user_id == table.row.seatless_host)
        text = f"**{number}.** {_state(table, user_id, reaches)}{role}\n{_players(table)}"
        text += f"\n{table_link(table)}"
        length = len(text) + sum(map(len, pages[-1].values()))
        if len(pages[-1]) == MAX_BUTTONS or length > _PAGE_LENGTH:
            pages.append({})
        pages[-1][number] = text
    page %= len(pages)
    plays = [
        _play(table, user_id, f" {number}" * (len(tables) > 1))
        for number in pages[page]
        if _can_be_played(table := tables[number - 1], user_id) and _in_reach(table, reaches)
    ]
    more = Button(f"More games ({page + 1}/{len(pages)})", Click("games", text=str(page + 1)))
    others = [more] if len(pages) > 1 else []
    if any(table.row.stranded and user_id in table.row.users for table in tables):
        others.append(Button("Games without a channel", Click("stranded")))
    rows = [row for row in (plays, others) if row]
    return Message("\n".join(["## Your games", *pages[page].values()]), rows=rows)


def _in_reach(table: Table, reaches: Callable[[int], bool]) -> bool:
    return table.row.venue.is_dm or reaches(table.row.guild_id)


def _can_be_played(table: Table, user_id: int) -> bool:
    row = table.row
    present = any(seat.user_id == user_id and seat.present for seat in row.seats)
    return row.status is Status.PLAYING and present and not row.paused


def _play(table: Table, user_id: int, number: str) -> Button:
    mine = table.find_seat(user_id) in table.row.waiting
    style = ButtonStyle.primary if mine else ButtonStyle.secondary
    return Button(f"Play{number}", Click("play", table.row.id), style)


def _players(table: Table) -> str:
    """Who is at the table; and once the game has begun, the round and their scores."""
    if not table.loads:
        return listed(plain(name) for name in table.names) or "Nobody has a seat yet"
    game, scores = table.map.game, table.match.rules.result(table.state).scores
    now = game.round_of(table.public_view())
    scored = (f"{who} {figure(score)}" for who, score in zip(table.cast, scores, strict=True))
    return f"{f'Round {now}' if now else 'Set-up'}: {', '.join(scored)} {game.unit}"


def _state(table: Table, user_id: int, reaches: Callable[[int], bool]) -> str:
    row, mine = table.row, table.find_seat(user_id)
    if not _in_reach(table, reaches):
        return "🚪 I cannot reach its server; it waits until I am back there"
    if row.status is Status.LOBBY:
        return "🕐 Not yet begun"
    if row.stranded:
        return "🚧 Its channel was deleted; `/resume` in another of that server carries it on"
    if mine is not None and table.is_kept(mine):
        return "🤖 A computer keeps your seat; `/resume` there takes it back"
    if row.paused:
        return "⏸️ Paused"
    if row.venue.is_dm:
        return "🎓 Practice: go on whenever you like"
    seat = mine if mine is not None and mine in row.waiting else row.waiting[0]
    due = deadline(row, row.seats[seat], table.times)
    until = f", time runs out {stamp(due, 'R')}" if due else ""
    return f"🔔 **Your turn**{until}" if seat == mine else f"Waiting for {table.cast[seat]}{until}"
