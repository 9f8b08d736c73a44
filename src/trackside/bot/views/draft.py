"""Any game's draft as a private message: a preview, proposals, menus, a keypad and Confirm."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from discord import ButtonStyle

from trackside.bot.views.controls import (
    MAX_BUTTONS,
    MAX_OPTIONS,
    MAX_ROWS,
    Button,
    Click,
    Row,
    Select,
    number_in,
    option,
)
from trackside.bot.views.message import MAX_MESSAGE_LENGTH, Attachment, Message
from trackside.bot.views.plan import continue_buttons, why_stopped
from trackside.engine.draft import Draft, Menu, proposal_text
from trackside.engine.game import Seat
from trackside.tables.model.table import Table

_CHOICE, _PAGE = "=", ">"


def draft_screen(table: Table, seat: Seat, click: Click, lead: Sequence[str] = ()) -> Message:
    """The draft after a click: the text in its id, or the one picked from its menu.

    The `lead` goes before the prompt: its first line, and as many of its last as there is room for.
    """
    opening = click.action == "play"
    text, shown_pages = proposal_text(0) if opening else click.text, {}
    if click.picked and click.picked[0] == _PAGE:
        menu, _, page = click.picked[1:].partition(".")
        shown_pages[number_in(menu)] = number_in(page)
    elif click.picked:
        text = click.picked[1:]

    view = table.private_view(seat)
    draft = replace(table.match.draft(view, text), whole_board=click.action == "whole")
    step = text if draft.proposals else draft.text or text
    here = Click("draft", table.row.id, table.row.version, step)
    rows: list[Row] = [_proposals(draft, here)] if draft.proposals else []
    rows += (_menu(menu, here, n, shown_pages.get(n, 0)) for n, menu in enumerate(draft.menus))
    rows += (
        [Button(key.label, replace(here, text=key.text)) for key in row] for row in draft.keypad
    )
    stopped = why_stopped(table, seat) if opening or draft.proposals else ""
    buttons = _last_buttons(draft, here, continue_buttons(table, seat) if stopped else [])
    rows += (buttons[first : first + MAX_BUTTONS] for first in range(0, len(buttons), MAX_BUTTONS))

    preview = Attachment.of(table.match.presenter.private_picture(view, draft), "draft.png")
    lines = [f"-# {line}" if line in draft.notes else line for line in draft.prompt.split("\n")]
    prompt = "\n".join(filter(None, (stopped, *lines)))
    lines = [*lead, prompt]
    while len("\n".join(lines)) > MAX_MESSAGE_LENGTH and len(lines) > 2:
        del lines[1]
    return Message("\n".join(lines), [preview], rows[:MAX_ROWS])


def _proposals(draft: Draft, here: Click) -> Row:
    return [
        Button(
            each.label + " ✓" * (place == draft.proposed),
            replace(here, text=each.text),
            ButtonStyle.secondary if place == draft.proposed else ButtonStyle.primary,
        )
        for place, each in enumerate(draft.proposals)
    ]


def _last_buttons(draft: Draft, here: Click, onward: Sequence[Button]) -> list[Button]:
    """Confirm and its neighbours. The last of them is the one to do without."""
    buttons = []
    if draft.move is not None:
        confirm = replace(here, action="confirm", text=draft.text or here.text)
        buttons.append(Button("Confirm", confirm, ButtonStyle.success))
    buttons += (Button(toggle.label, replace(here, text=toggle.text)) for toggle in draft.toggles)
    if draft.proposals:
        buttons.append(Button("My own move", replace(here, text="")))
    if draft.back is not None:
        buttons.append(Button("Back", replace(here, text=draft.back)))
    whole = Button("Whole board", replace(here, action="whole"))
    return [*buttons, *onward, Button("Close-up", here) if draft.whole_board else whole]


def _menu(menu: Menu, here: Click, number: int, page: int) -> Select:
    options = [option(each.label, _CHOICE + each.text, each.detail) for each in menu.choices]
    if len(options) <= MAX_OPTIONS:
        return Select(menu.title, here, options)
    size = MAX_OPTIONS - 1  # the last place turns the page
    pages = ceil(len(options) / size)
    page %= pages
    following = (page + 1) % pages
    turn = option("More…", f"{_PAGE}{number}.{following}", f"Page {following + 1} of {pages}")
    shown = options[page * size : (page + 1) * size]
    return Select(f"{menu.title} ({page + 1}/{pages})", here, [*shown, turn])
