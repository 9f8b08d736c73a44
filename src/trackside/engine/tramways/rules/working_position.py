"""The working copy of a position while one move is carried out."""

from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, TypeVar

from trackside.engine.game import Seat
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.model.board import Board, SiteId
from trackside.engine.tramways.model.cards import CardId
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import PlayerState, Position, Trace

T = TypeVar("T", Position, PlayerState)
_VALUES: dict[type, "attrgetter[Any]"] = {
    kind: attrgetter(*kind.__match_args__) for kind in (Position, PlayerState)
}


def _replaced(old: T, changes: dict[str, Any]) -> T:
    """`dataclasses.replace` in half its time, as advice and computers try out many moves."""
    values = [*_VALUES[type(old)](old)]
    for name, value in changes.items():
        values[old.__match_args__.index(name)] = value
    return type(old)(*values)


@dataclass
class WorkingPosition:
    """A position that one move is changing, with its payments, debts and stress."""

    board: Board
    position: Position
    seat: Seat
    gained: list[CardId] = field(default_factory=list)  # into the hand
    tallies: list[str] = field(default_factory=list)
    stress_taken: int = 0  # also what the top of the track turned into lost HP
    fell_short: bool = False
    calm_wasted: int = 0  # steps below the foot of the track
    hp_for_stress: int = 0  # steps above its top

    @property
    def me(self) -> PlayerState:
        return self.position.players[self.seat]

    def change(self, **fields: Any) -> None:
        self.position = _replaced(self.position, fields)

    def change_player(self, seat: Seat, **fields: Any) -> None:
        players = self.position.players
        changed = _replaced(players[seat], fields)
        self.change(players=(*players[:seat], changed, *players[seat + 1 :]))

    def give(self, seat: Seat, hp: int = 0, money: int = 0, workers: int = 0) -> None:
        old = self.position.players[seat]
        self.change_player(
            seat, hp=old.hp + hp, money=old.money + money, workers=old.workers + workers
        )

    def strain(self, steps: int) -> None:
        """Adds steps of stress, or takes them away. Steps above the track cost HP."""
        if steps:
            wanted, top = self.me.stress + steps, len(self.board.numbers.stress_track) - 1
            hp = self.me.hp - max(0, wanted - top)
            self.change_player(self.seat, stress=max(0, min(top, wanted)), hp=hp)
            self.stress_taken += max(0, steps)
            self.calm_wasted += max(0, -wanted)
            self.hp_for_stress += max(0, wanted - top)

    def pay_debt(self, owed: int) -> int:
        """Pays what the mover can of a debt. Falling short costs 1 stress, once in a move."""
        paid = min(owed, self.me.money)
        self.give(self.seat, money=-paid)
        if paid < owed and not self.fell_short:
            self.fell_short = True
            self.strain(1)
        return paid

    def purchase(self, price: int, what: str, remedy: str) -> None:
        if price > self.me.money:
            why = f"{what} takes ${price} in cash, and you would have ${self.me.money} to pay with."
            raise Refusal(Rule.CANNOT_AFFORD, why, remedy)
        self.give(self.seat, money=-price)

    def add_passengers(self, *sites: SiteId) -> tuple[SiteId, ...]:
        """Adds a passenger at each site that has room, and returns those that were added."""
        added: list[SiteId] = []
        for site in sites:
            if self.position.passengers.count(site) + added.count(site) < self.board.capacity(site):
                added.append(site)
        self.change(passengers=tuple(sorted((*self.position.passengers, *added))))
        return tuple(added)

    def leave(self, trace: Trace) -> None:
        others = (each for each in self.position.traces if each.seat != self.seat)
        self.change(traces=(*others, trace))
