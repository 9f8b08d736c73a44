"""Buttons and menus that hold no memory: all that a click means is in its id."""

import re
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol, Self, cast

import discord
from discord import ButtonStyle, Interaction, SelectOption, ui

from trackside.engine.refusal import Refusal

MAX_OPTIONS = 25  # in a menu, or among a command's suggestions
MAX_ROWS = 5
MAX_BUTTONS = 5  # in a row
LAST_PAGE = "last"  # a click's text, in place of a page's number

_MAX_USERS = 5  # picked at once
_ID = r"(?P<action>[a-z]+):(?P<table>\d{1,18}):(?P<version>\d{1,9}):\d+:(?P<text>.*)"


@dataclass(frozen=True, slots=True)
class Click:
    action: str
    table: int = 0
    version: int = 0
    text: str = ""
    picked: str | None = None  # a menu's chosen value

    def custom_id(self, kind: str, slot: int) -> str:
        # The slot keeps two controls that mean the same apart, as Discord demands.
        return f"{kind}:{self.action}:{self.table}:{self.version}:{slot}:{self.text}"

    @classmethod
    def parse(cls, match: re.Match[str]) -> "Click":
        return cls(match["action"], int(match["table"]), int(match["version"]), match["text"])


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    click: Click
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False
    spare: bool = False  # gives its place to Open board, if the rows are full


@dataclass(frozen=True, slots=True)
class Select:
    title: str
    click: Click
    options: Sequence[SelectOption]


@dataclass(frozen=True, slots=True)
class UserSelect(Select):
    """A menu of the server's members. What is picked is their ids, with spaces between."""

    options: Sequence[SelectOption] = ()


@dataclass(frozen=True, slots=True)
class _Link:
    url: str = field(repr=False)


Row = Sequence[Button] | Select
_LaidOut = list[Button | _Link] | Select


class _ClickHandler(Protocol):
    handle_click: Callable[[Interaction[Any], Click], Awaitable[None]]


class ButtonItem(ui.DynamicItem[ui.Button[Any]], template=f"b:{_ID}"):
    def __init__(self, item: ui.Button[Any], click: Click) -> None:
        super().__init__(item)
        self._click = click

    @classmethod
    async def from_custom_id(
        cls, interaction: Interaction[Any], item: ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(ui.Button(custom_id=match[0]), Click.parse(match))

    async def callback(self, interaction: Interaction[Any]) -> None:
        await cast(_ClickHandler, interaction.client).handle_click(interaction, self._click)


class SelectItem(ui.DynamicItem[ui.Select[Any]], template=f"s:{_ID}"):
    def __init__(self, item: ui.Select[Any], click: Click) -> None:
        super().__init__(item)
        self._click = click

    @classmethod
    async def from_custom_id(
        cls, interaction: Interaction[Any], item: ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(ui.Select(custom_id=match[0]), Click.parse(match))

    async def callback(self, interaction: Interaction[Any]) -> None:
        click = replace(self._click, picked=next(iter(self.item.values), None))
        await cast(_ClickHandler, interaction.client).handle_click(interaction, click)


class UserSelectItem(ui.DynamicItem[ui.UserSelect[Any]], template=f"u:{_ID}"):
    def __init__(self, item: ui.UserSelect[Any], click: Click) -> None:
        super().__init__(item)
        self._click = click

    @classmethod
    async def from_custom_id(
        cls, interaction: Interaction[Any], item: ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(ui.UserSelect(custom_id=match[0]), Click.parse(match))

    async def callback(self, interaction: Interaction[Any]) -> None:
        people = " ".join(str(user.id) for user in self.item.values if not user.bot)
        click = replace(self._click, picked=people)
        await cast(_ClickHandler, interaction.client).handle_click(interaction, click)


def unknown_click() -> Refusal:
    """The refusal of a click that is forged, or whose button another release posted."""
    why = "This button is not one that I know."
    return Refusal("unknown-click", why, "`/board` brings fresh ones.")


def number_in(text: str) -> int:
    """The number in a click's text, or in its picked value."""
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise unknown_click()
    return int(text)


def user_in(text: str) -> int:
    """The user's id in a click's text."""
    if not re.fullmatch(r"[0-9]{1,19}", text) or int(text) >= 2**63:
        raise unknown_click()
    return int(text)


def cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def option(label: str, value: str, detail: str = "", chosen: bool = False) -> SelectOption:
    description = cut(detail, 100) or None
    return SelectOption(label=cut(label, 100), value=value, description=description, default=chosen)


def view_of(rows: Iterable[Row], board_url: str | None = None) -> discord.ui.View:
    """The rows as discord.py's view. Call it on the event loop.

    A `board_url` adds Open board. It is somebody's login: give it only for what they alone see.
    """
    laid_out: list[_LaidOut] = [row if isinstance(row, Select) else [*row] for row in rows]
    if board_url:
        _add_link(laid_out, _Link(board_url))
    view = ui.View(timeout=None)
    for number, row in enumerate(laid_out):
        slot = len(view.children)
        items: list[ui.Item[Any]]
        if isinstance(row, UserSelect):
            users: ui.UserSelect[Any] = ui.UserSelect(
                custom_id=row.click.custom_id("u", slot),
                placeholder=row.title,
                max_values=_MAX_USERS,
            )
            items = [UserSelectItem(users, row.click)]
        elif isinstance(row, Select):
            menu: ui.Select[Any] = ui.Select(
                custom_id=row.click.custom_id("s", slot),
                placeholder=cut(row.title, 150),
                options=list(row.options),
            )
            items = [SelectItem(menu, row.click)]
        else:
            items = [_button_item(button, slot + place) for place, button in enumerate(row)]
        for item in items:
            item.row = number
            view.add_item(item)
    # A stopped view is never stored. A stored one would cost memory, and could unregister the
    # dynamic classes for every table when it ended.
    view.stop()
    return view


def _add_link(rows: list[_LaidOut], link: _Link) -> None:
    """Puts it last; in full rows, in place of a spare button, or else wherever there is room."""
    of_buttons = [row for row in rows if isinstance(row, list)]
    with_room = [row for row in of_buttons if len(row) < MAX_BUTTONS]
    if with_room and with_room[-1] is rows[-1]:
        with_room[-1].append(link)
    elif len(rows) < MAX_ROWS:
        rows.append([link])
    elif spare := [row for row in of_buttons if isinstance(row[-1], Button) and row[-1].spare]:
        spare[-1][-1] = link
    elif with_room:
        with_room[-1].append(link)


def _button_item(button: Button | _Link, slot: int) -> ui.Item[Any]:
    if isinstance(button, _Link):
        return ui.Button(label="Open board", url=button.url)
    item: ui.Button[Any] = ui.Button(
        label=cut(button.label, 80),
        style=button.style,
        disabled=button.disabled,
        custom_id=button.click.custom_id("b", slot),
    )
    return ButtonItem(item, button.click)
