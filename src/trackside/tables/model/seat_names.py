"""Finding the seat that somebody names."""

from collections.abc import Iterator

from trackside.engine.game import Seat
from trackside.engine.refusal import Refusal, quote
from trackside.engine.words import key_of, listed
from trackside.renderer.players import Player
from trackside.tables.model.table import Table


def named_seat(table: Table, typed: str) -> Seat:
    """The one seat that the text fits best. It is refused if there are several, or none."""
    found = next((seats for seats in _matches(table, typed.strip()) if seats), [])
    if len(found) == 1:
        return found[0]
    seats = found or range(len(table.cast))
    choices = listed((f"`{handle_of(table, n)}` for {table.cast[n]}" for n in seats), "or")
    if found:
        why = f"{quote(typed)} could mean more than one seat."
        raise Refusal("which-seat", why, f"Name it by its colour: {choices}.")
    why = f"There is no seat {quote(typed)}."
    raise Refusal("no-such-seat", why, f"Name it by its colour: {choices}.")


def handle_of(table: Table, number: Seat) -> str:
    """A text that names this seat alone: its colour, with the emoji if that is also a name."""
    player = table.cast[number]
    colour = player.livery.name.lower()
    return colour if _loosely(table, colour) == [number] else _full_handle(player)


def _full_handle(player: Player) -> str:
    return f"{player.livery.emoji} {player.livery.name.lower()}"


def _matches(table: Table, typed: str) -> Iterator[list[Seat]]:
    """The seats that the text fits in each way, the surest way first."""
    cast = list(enumerate(table.cast))
    yield [n for n, player in cast if typed == _full_handle(player)]
    yield [n for n, player in cast if player.name in (typed, typed.removeprefix("@"))]
    yield [n for n, player in cast if typed == player.livery.emoji]
    yield _loosely(table, typed)
    former = (gone for gone in table.row.departures if _alike(typed, gone.name))
    yield sorted({gone.seat for gone in former if table.row.seats[gone.seat].user_id is None})


def _loosely(table: Table, typed: str) -> list[Seat]:
    found = []
    for number, (seat, player) in enumerate(zip(table.row.seats, table.cast, strict=True)):
        short = seat.name.partition(" ")[0] if seat.user_id is None else seat.username
        if any(_alike(typed, name) for name in (player.name, player.livery.name, short)):
            found.append(number)
    return found


def _alike(typed: str, name: str) -> bool:
    return key_of(typed) == key_of(name) != ""
