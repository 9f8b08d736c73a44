"""The lobby's post: its text, its picture of the map, and its buttons."""

from collections.abc import Iterator, Sequence

from discord import ButtonStyle

from trackside.bot.views.controls import MAX_OPTIONS, Button, Click, Row, Select, UserSelect, option
from trackside.bot.views.guides import learn_buttons, rules_button
from trackside.bot.views.message import SMALL_PRINT, Attachment, Message, mentions
from trackside.bot.views.news import options_in_words
from trackside.engine.words import counted, listed
from trackside.games.game import GameMap
from trackside.renderer.players import plain
from trackside.tables.model.pace import PACES
from trackside.tables.model.rows import Status, Terms
from trackside.tables.model.table import Table


def lobby(table: Table, with_picture: bool) -> Message:
    row = table.row
    if row.status is not Status.LOBBY:
        title = f"{table.title}. " if table.loaded_map else ""
        closing = "The game has begun." if row.snapshot else "This lobby is closed."
        return Message(f"-# {title}{closing}")

    game, info = table.map.game, table.map.info
    picture = [Attachment.of(table.map.picture(), "map.png")] if with_picture else []
    if row.venue.is_dm:
        return Message(_practice_text(table), picture, _practice_controls(table))
    pace = PACES[row.pace]
    clock = f"The clock allows {pace.about}." if pace.limit else "There is no clock."
    chosen = f"{options_in_words(table)} {clock}".strip()
    lines = [f"## {table.title}", game.goal, plain(info.about), f"-# {chosen}"]
    if row.seatless_host:
        lines.append(f"Hosted by {mentions([row.host_id])}, who has no seat.")
    size = f"**Seats: {len(row.seats)} of {row.terms.seats or info.max_players}**"
    lines.append(size + " · 🔒 by invitation" * row.terms.private)
    for seat in row.seats:
        role = " · host" if seat.user_id == row.host_id else " · computer" if seat.level else ""
        # Not a Markdown list, in which a name that starts with a dash would be a list again.
        lines.append(f"{'🤖' if seat.level else '👤'} {plain(seat.name)}{role}")
    lines += *_invitations(row.terms), _when_it_starts(table), SMALL_PRINT
    return Message("\n".join(filter(None, lines)), picture, _lobby_buttons(table))


def _invitations(terms: Terms) -> Iterator[str]:
    for state, heading in ("open", "✉️ Invited"), ("declined", "-# Declined"):
        users = (each.user_id for each in terms.invitations if each.state == state)
        if named := mentions(user for user in users if user and user not in terms.kicked):
            yield f"{heading}: {named}"


def _when_it_starts(table: Table) -> str:
    row, info, taken = table.row, table.map.info, len(table.row.seats)
    if row.terms.seats:
        return f"It starts by itself with {counted(row.terms.seats - taken, 'more player')}."
    if taken < info.min_players:
        return f"It takes {info.min_players - taken} more to start: people, or computers."
    if not row.users:
        return "It takes a person to start."
    host = "The host" if row.seatless_host else table.host_name
    return f"{host} can start. {info.advice(taken)}".strip()


def thread_name(table: Table, number: int, host: str) -> str:
    """The name of a table's thread. `number` tells one host's nameless tables apart."""
    if table.row.terms.name:
        return table.raw_title
    return f"#{number} · " * (number > 1) + f"{table.raw_title} · {host}"


def _practice_text(table: Table) -> str:
    info, seats = table.map.info, table.row.seats
    rivals = listed(plain(seat.name) for seat in seats if seat.level)
    lines = (
        f"## {table.title}",
        table.map.game.goal,
        plain(info.about),
        f"-# A practice game has no clock, and is not rated. {options_in_words(table)}".strip(),
        f"🤖 You play against {rivals}. {info.advice(len(seats))}".strip(),
    )
    return "\n".join(filter(None, lines))


def _practice_controls(table: Table) -> list[Row]:
    row, info, game = table.row, table.map.info, table.map.game
    levels = [seat.level for seat in row.seats if seat.level]
    numbers = [
        option(counted(n, "computer"), str(n), chosen=n == len(levels))
        for n in range(info.min_players - 1, info.max_players)
    ]
    strengths = [option(f"Level: {n}", n, chosen=set(levels) == {n}) for n in game.levels]
    buttons = [
        Button("Start", Click("start", row.id), ButtonStyle.success),
        Button("Another game or map", Click("choose")),
        rules_button(game),
        *learn_buttons(game),
    ]
    return [
        Select("Number of computers", Click("opponents", row.id), numbers),
        Select("Level of the computers", Click("level", row.id), strengths),
        buttons,
    ]


def map_menu(maps: Sequence[GameMap]) -> Message:
    """A menu of maps, each of which opens a practice game's lobby."""
    options = [option(f"{m.game.title}: {m.info.name}", m.info.id, m.info.about) for m in maps]
    more = " `/new map:` has the rest." * (len(options) > MAX_OPTIONS)
    menu = Select("Games and maps", Click("setup"), options[:MAX_OPTIONS])
    return Message(f"Which would you like to play?{more}", rows=[menu])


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
    rows: list[Row] = [people, computers] if computers else [people]
    if row.terms.private:
        rows.append(UserSelect("Invite players", Click("invite", row.id)))
    return rows
