"""A user's games whose channel has been deleted, with buttons to carry each on or give it up."""

from collections.abc import Sequence

from discord import ButtonStyle

from trackside.bot.views.controls import Button, Click
from trackside.bot.views.message import Message
from trackside.engine.words import listed
from trackside.tables.changes import relocate
from trackside.tables.model.table import Caller, Table

_MAX_SHOWN = 5  # a row of buttons each


def games_without_channel(games: Sequence[Table], caller: Caller) -> Message:
    lines, rows = ["## Your games whose channel was deleted"], []
    for number, table in enumerate(games[:_MAX_SHOWN], 1):
        lines.append(f"{number}. {table.title}, with {listed(map(str, table.cast))}")
        deed = "end" if relocate.may_end(table, caller.user_id) else "resign"
        buttons = [Button(f"{deed.title()} game {number}", Click("quit", table.row.id, text=deed))]
        if table.row.guild_id == caller.guild_id:
            carry = Click("carry", table.row.id)
            buttons.insert(0, Button(f"Carry on game {number} here", carry, ButtonStyle.success))
        rows.append(buttons)
    if len(games) > _MAX_SHOWN:
        lines.append(f"…and {len(games) - _MAX_SHOWN} more, once these are dealt with.")
    lines.append(
        "-# A game can go on in any free channel of its own server that all its players can see. "
        "Mind that everybody who can see it will see the game."
    )
    return Message("\n".join(lines), rows=rows)
