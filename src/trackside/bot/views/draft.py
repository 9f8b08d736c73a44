"""Any game's draft as a private message: a preview, menus, a keypad and Confirm."""

from dataclasses import replace
from math import ceil

from discord import ButtonStyle

from trackside.bot.views.controls import MAX_OPTIONS, Button, Click, Row, Select, number_in, option
from trackside.bot.views.message import Attachment, Message
from trackside.bot.views.plan import why_stopped
from trackside.engine.draft import Menu
from trackside.engine.game import Seat
from trackside.tables.model.table import Table

_CHOICE, _PAGE = "=", ">"


def draft_screen(table: Table, seat: Seat, click: Click) -> Message:
    """The draft after a click: the text in its id, or the one picked from its menu."""
    text, shown_pages = click.text, {}
    if click.picked and click.picked[0] == _PAGE:
        menu, _, page = click.picked[1:].partition(".")
        shown_pages[number_in(menu)] = number_in(page)
    elif click.picked:
        text = click.picked[1:]

    view = table.private_view(seat)
    draft = table.match.draft(view, text)
    here = Click("draft", table.row.id, table.row.version, draft.text or text)
    rows: list[Row] = [
        _menu(menu, here, number, shown_pages.get(number, 0))
        for number, menu in enumerate(draft.menus)
    ]
    rows += (
        [Button(key.label, replace(here, text=key.text)) for key in row] for row in draft.keypad
    )
    last_row = [Button(toggle.label, replace(here, text=toggle.text)) for toggle in draft.toggles]
    if draft.move is not None:
        last_row.insert(0, Button("Confirm", replace(here, action="confirm"), ButtonStyle.success))
    if draft.back is not None:
        last_row.append(Button("Back", replace(here, text=draft.back)))
    preview = Attachment.of(table.match.presenter.private_picture(view, draft), "draft.png")
    lines = (f"-# {line}" if line in draft.notes else line for line in draft.prompt.split("\n"))
    prompt = "\n".join(filter(None, (why_stopped(table, seat), *lines)))
    return Message(prompt, [preview], [*rows, last_row] if last_row else rows)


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
