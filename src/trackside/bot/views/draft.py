"""Any game's draft as a private message: a preview, proposals, menus, a keypad and Confirm."""

from collections.abc import Callable, Sequence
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
from trackside.engine.game import Move, PrivateView, Seat
from trackside.games.game import Match
from trackside.tables.model.table import Table

_CHOICE, _PAGE = "=", ">"

Address = Callable[[str, str], Click]  # a control's click, from its action and its draft's text


def draft_screen(table: Table, seat: Seat, click: Click, lead: Sequence[str] = ()) -> Message:
    """The draft at a table after a click, with the way on if the seat's plan has stopped."""

    def address(action: str, text: str) -> Click:
        return Click(action, table.row.id, table.row.version, text)

    view = table.private_view(seat)
    draft = draft_after(table.match, view, click)
    stopped = why_stopped(table, seat) if click.action == "play" or draft.proposals else ""
    if stopped:
        draft = replace(draft, prompt=f"{stopped}\n{draft.prompt}")
    onward = continue_buttons(table, seat) if stopped else []
    message = draft_message(table.match, view, draft, click, address, lead, onward)
    return replace(message, opens=table)


def draft_after(match: Match, view: PrivateView, click: Click) -> Draft[Move]:
    """The draft that a click leads to: by the text in its id, or the one picked from its menu."""
    return replace(match.draft(view, _text_of(click)), whole_board=click.action == "whole")


def draft_message(
    match: Match,
    view: PrivateView,
    draft: Draft[Move],
    click: Click,
    address: Address,
    lead: Sequence[str],
    onward: Sequence[Button],
) -> Message:
    """Lays out the draft that a click has led to, with the `onward` buttons after its own.

    The `lead` goes before the prompt: its first line, and as many of its last as there is room for.
    """
    shown_pages = {}
    if click.picked and click.picked[0] == _PAGE:
        menu, _, page = click.picked[1:].partition(".")
        shown_pages[number_in(menu)] = number_in(page)
    step = _text_of(click) if draft.proposals else draft.text or _text_of(click)
    here = address("draft", step)
    rows: list[Row] = [_proposals(draft, address)] if draft.proposals else []
    rows += (_menu(menu, here, n, shown_pages.get(n, 0)) for n, menu in enumerate(draft.menus))
    rows += ([Button(key.label, address("draft", key.text)) for key in row] for row in draft.keypad)
    buttons = _last_buttons(draft, step, address, onward)
    rows += (buttons[first : first + MAX_BUTTONS] for first in range(0, len(buttons), MAX_BUTTONS))

    preview = Attachment.of(match.presenter.private_picture(view, draft), "draft.png")
    lines = [f"-# {line}" if line in draft.notes else line for line in draft.prompt.split("\n")]
    lines = [*lead, "\n".join(filter(None, lines))]
    while len("\n".join(lines)) > MAX_MESSAGE_LENGTH and len(lines) > 2:
        del lines[1]
    return Message("\n".join(lines), [preview], rows[:MAX_ROWS])


def _text_of(click: Click) -> str:
    if click.picked and click.picked[0] != _PAGE:
        return click.picked[1:]
    return proposal_text(0) if click.action == "play" else click.text


def _proposals(draft: Draft, address: Address) -> Row:
    return [
        Button(
            each.label + " ✓" * (place == draft.proposed),
            address("draft", each.text),
            ButtonStyle.secondary if place == draft.proposed else ButtonStyle.primary,
        )
        for place, each in enumerate(draft.proposals)
    ]


def _last_buttons(
    draft: Draft, step: str, address: Address, onward: Sequence[Button]
) -> list[Button]:
    """Confirm and its neighbours. The last of them is the one to do without."""
    buttons = []
    if draft.move is not None:
        confirm = address("confirm", draft.text or step)
        buttons.append(Button("Confirm", confirm, ButtonStyle.success))
    buttons += (Button(toggle.label, address("draft", toggle.text)) for toggle in draft.toggles)
    if draft.proposals:
        buttons.append(Button("My own move", address("draft", "")))
    if draft.back is not None:
        buttons.append(Button("Back", address("draft", draft.back)))
    label, action = ("Close-up", "draft") if draft.whole_board else ("Whole board", "whole")
    return [*buttons, *onward, Button(label, address(action, step), spare=True)]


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
