"""Progress bars and tables. They import rich when called, as the bot is smaller without it."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


def with_progress(
    steps: Iterable[T], label: str, total: int, transient: bool = False
) -> Iterable[T]:
    """The steps, with a bar on standard error if that is a terminal."""
    from rich.console import Console
    from rich.progress import track

    errors = Console(stderr=True)
    hidden = not errors.is_terminal
    return track(steps, label, total, console=errors, transient=transient, disable=hidden)


def print_table(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Prints rows that are each a name and its figures."""
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    figures = (Column(heading, justify="right", no_wrap=True) for heading in headings[1:])
    table = Table(Column(headings[0], overflow="fold"), *figures, title=title)
    for row in rows:
        table.add_row(*map(Text, row))  # brackets are not markup
    Console().print(table)
