"""Plans: orders that a player leaves for turns to come, and the `Planner` that follows them.

A plan is a few lines of text in the players' own notation, so that it is stored as it is. It is
as secret as a hand.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Protocol, runtime_checkable

from trackside.engine.draft import Choice, Draft, Menu, Place
from trackside.engine.game import PrivateT_contra, PrivateView

Orders = tuple[str, ...]
MAX_ORDERS = 12


@dataclass(frozen=True, slots=True)
class Outcome:
    """What a plan makes of a turn. With neither a move nor a reason, it waits for a later one."""

    rest: Orders  # what is left of the plan
    move: str | None = None  # legal now
    stopped: str = ""  # why the player must decide after all, in sentences for them alone
    onward: str = ""  # the order that would carry the stopped plan on, if there is one


@dataclass(frozen=True, slots=True)
class Outline:
    """A plan as it is shown to its player."""

    lines: tuple[str, ...]  # in words, one for each order
    draft: str | None = None  # previews the plan through `Presenter.private_picture`


@dataclass(frozen=True, slots=True)
class PlanMenus:
    """Orders to add with one tap, in three rows at most. A choice's text is as it is typed."""

    prompt: str = ""  # what the choices mean, in a line or two
    keypad: tuple[tuple[Choice, ...], ...] = ()  # each text within `MAX_DRAFT_LENGTH`
    menus: tuple[Menu, ...] = ()  # of 25 choices at most, each text within 100 characters
    terms: str = ""  # the costs that were shown: a choice holds only while these are the same

    @property
    def texts(self) -> set[str]:
        groups = *self.keypad, *(menu.choices for menu in self.menus)
        return {choice.text for group in groups for choice in group}

    def reworded(self, reword: Callable[[str], str]) -> "PlanMenus":
        menus = tuple(menu.reworded(reword) for menu in self.menus)
        return replace(self, prompt=reword(self.prompt), menus=menus)


@runtime_checkable
class MenuPlanner(Protocol[PrivateT_contra]):
    """A planner whose usual orders can be given without typing."""

    def menus(self, view: PrivateT_contra, orders: Orders) -> PlanMenus:
        """What could be added next, in or out of turn. Nothing, once the round is planned."""


@runtime_checkable
class BoardPlanner(Protocol[PrivateT_contra]):
    """A planner whose orders can be given by the taps that make a move."""

    def board_draft(
        self, view: PrivateT_contra, orders: Orders, text: str, tapped: Place = ""
    ) -> Draft:
        """Like `BoardDrafter.board_draft`, for the seat's first decision that has no order yet.

        Its `move` is an order for `Planner.add`. Its preview shows the plan too, on this same view.
        If nothing can be planned by taps, it has no targets.
        """


class Planner(Protocol[PrivateT_contra]):
    """One game's orders. Only `follow` needs it to be the seat's turn."""

    hint: str  # what can be planned, in a few short lines of Markdown

    def add(self, view: PrivateT_contra, orders: Orders, typed: str) -> Orders:
        """The plan with the typed orders. Refuses any that is unreadable or can never be legal."""

    def suggest(self, view: PrivateT_contra, orders: Orders, typed: str = "") -> tuple[Choice, ...]:
        """Orders worth adding, that go on from what was typed."""

    def outline(self, view: PrivateT_contra, orders: Orders) -> Outline: ...

    def follow(self, view: PrivateT_contra, orders: Orders) -> Outcome: ...


AnyPlanner = Planner[PrivateView]
