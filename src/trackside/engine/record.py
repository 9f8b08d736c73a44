"""A game's record (its JSON file of moves), and replaying it."""

import json
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictInt

from trackside.engine.game import MAX_SEATS, AnyRules, Move, State, Step, play_text
from trackside.engine.refusal import Refusal, quote
from trackside.engine.words import whole_number

MAX_MOVES = 20_000


class Record(BaseModel):
    """A game's setup and moves. Extra keys hold its chance, such as Trans America's `deals`."""

    model_config = ConfigDict(extra="allow", frozen=True)

    format: Annotated[Literal[1], BeforeValidator(whole_number)]
    game: str
    map: str
    edition: Annotated[StrictInt | None, BeforeValidator(whole_number)] = (
        None  # left out for the first
    )
    players: int
    options: dict[str, Any] = {}
    names: Any = None  # only for pictures, so a record is not refused over them
    colours: list[str] | None = Field(None, max_length=MAX_SEATS)  # by seat, unless the usual
    moves: list[str] = Field(max_length=MAX_MOVES)

    @property
    def chance(self) -> dict[str, Any]:
        return self.model_extra or {}

    def seat_names(self) -> tuple[str, ...] | None:
        if isinstance(self.names, list) and len(self.names) == self.players:
            return tuple(str(name or "") for name in self.names)
        return None

    def to_json(self) -> str:
        """One key, deal or move to a line, so that a person can read and cut it."""
        fields = self.model_dump(exclude_none=True)
        fields["moves"] = fields.pop("moves")
        lines = [f" {_json(key)}: {_spread(value)}" for key, value in fields.items()]
        return "{\n" + ",\n".join(lines) + "\n}\n"


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _spread(value: object) -> str:
    if isinstance(value, list) and value:
        return "[\n" + ",\n".join(f"  {_json(item)}" for item in value) + "\n ]"
    return _json(value)


def replay(rules: AnyRules, record: Record) -> Iterator[State]:
    """The state before the first move, then the state after each."""
    yield rules.start_recorded(record.chance)
    yield from (step.state for step in steps(rules, record))


def steps(rules: AnyRules, record: Record) -> Iterator[Step[State, Move]]:
    """Replays each move, and refuses the first that is illegal by its number."""
    state = rules.start_recorded(record.chance)
    for number, written in enumerate(record.moves, 1):
        try:
            if not rules.to_move(state):
                raise Refusal("game-over", "The game is already over.", "End the record before it.")
            step = play_text(rules, state, rules.author(state, written), written)
        except Refusal as refusal:
            raise Refusal(
                refusal.rule,
                f"Move {number}, {quote(written)}, is illegal ({refusal.rule}). {refusal.why}",
                refusal.remedy,
            ) from None
        state = step.state
        yield step
