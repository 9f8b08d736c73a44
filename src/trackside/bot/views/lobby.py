"""The lobby's post: its text, its picture of the map, and its buttons."""

from discord import ButtonStyle

from trackside.bot.views.controls import Button, Click, Row
from trackside.bot.views.guides import learn_buttons, rules_button
from trackside.bot.views.message import SMALL_PRINT, Attachment, Message
from trackside.bot.views.news import options_in_words
from trackside.renderer.players import plain
from trackside.tables.model.pace import PACES
from trackside.tables.model.rows import Status
from trackside.tables.model.table import Table


def lobby(table: Table, with_picture: bool) -> Message:
    row = table.row
    if row.status is not Status.LOBBY:
        title = f"{table.title}. " if table.loaded_map else ""
        closing = "The game has begun." if row.snapshot else "This lobby is closed."
        return Message(f"-# {title}{closing}")

    game, info = table.map.game, table.map.info
    picture = [Attachment.of(table.map.picture(), "map.png")] if with_picture else []
    pace = PACES[row.pace]
    clock = f"The clock allows {pace.about}." if pace.limit else "There is no clock."
    chosen = f"{options_in_words(table)} {clock}".strip()
    lines = [f"## {table.title}", game.goal, plain(info.about), f"-# {chosen}"]
    lines.append(f"**Seats: {len(row.seats)} of {info.max_players}**")
    for seat in row.seats:
        role = " · host" if seat.user_id == row.host_id else " · computer" if seat.level else ""
        # Not a Markdown list, in which a name that starts with a dash would be a list again.
        lines.append(f"{'🤖' if seat.level else '👤'} {plain(seat.name)}{role}")
    missing = info.min_players - len(row.seats)
    if missing > 0:
        lines.append(f"It takes {missing} more to start: people, or computers.")
    else:
        lines.append(f"{table.host_name} can start. {info.advice(len(row.seats))}".strip())
    lines.append(SMALL_PRINT)
    return Message("\n".join(filter(None, lines)), picture, _lobby_buttons(table))


def _lobby_buttons(table: Table) -> list[Row]:
    row, levels = table.row, table.map.game.levels
    full = len(row.seats) >= table.map.info.max_players
    computers = [
        Button(f"Add {level} computer", Click("computer", row.id, text=level), disabled=full)
        for level in levels
    ]
    if any(seat.level for seat in row.seats):
        computers.append(Button("Remove computer", Click("dismiss", row.id)))
    people = [
        Button("Join", Click("join", row.id), ButtonStyle.primary),
        Button("Leave", Click("leave", row.id)),
        Button("Start", Click("start", row.id), ButtonStyle.success),
        rules_button(table.map.game),
        *learn_buttons(table.map.game),
    ]
    return [people, computers] if computers else [people]
