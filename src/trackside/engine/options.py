"""The options that a table may choose, described once for every front end."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from trackside.engine.refusal import Refusal, quote
from trackside.engine.words import Names, counted, listed, whole_number

OptionValues = Mapping[str, int | bool]

# `/new` has one such option for all games.
HINTS_HELP = "Advise each player, with proposed moves and the best choices first (default on)"

_SWITCH_WORDS = {
    **dict.fromkeys(("on", "true", "yes", "1"), True),
    **dict.fromkeys(("off", "false", "no", "0"), False),
}


@dataclass(frozen=True, slots=True)
class Option:
    """A switch, or a whole number if `numbers` is given."""

    name: str
    default: int | bool
    help: str
    numbers: range | None = None
    when_on: str = ""  # what it means for the players; for a number, with `{}` for `show`'s words
    when_off: str = ""
    default_recorded: bool = True  # if not, releases that lack the option still read such records

    def read(self, given: object) -> int | bool:
        value = whole_number(str(given).strip().lower())
        if self.numbers is None:
            if str(value) in _SWITCH_WORDS:
                return _SWITCH_WORDS[str(value)]
            remedy = "Give `true` or `false`."
        else:
            if isinstance(value, int) and value in self.numbers:
                return value
            remedy = f"Give a whole number from {self.numbers[0]} to {self.numbers[-1]}."
        raise Refusal("bad-option", f"The option `{self.name}` cannot be {quote(given)}.", remedy)

    def show(self, value: int | bool) -> str:
        name = self.name.replace("_", " ")
        if self.numbers:
            return counted(value, name.removesuffix("s"), name)
        return f"{name} {'on' if value else 'off'}"

    def tell(self, value: int | bool) -> str:
        """What a value means, as a sentence; empty if it goes without saying."""
        if not (self.when_on or self.when_off):
            return f"{self.show(value).capitalize()}."
        return self.when_on.format(self.show(value)) if self.numbers or value else self.when_off


def to_record(offered: Sequence[Option], values: OptionValues) -> dict[str, int | bool]:
    """The values that a game's record holds."""
    unsaid = {(each.name, each.default) for each in offered if not each.default_recorded}
    return {name: value for name, value in values.items() if (name, value) not in unsaid}


def choose_options(offered: Sequence[Option], given: Mapping[str, object]) -> OptionValues:
    """Every option's value: the given one, checked, or else its default."""
    names = Names({option.name: option for option in offered})
    values = {option.name: option.default for option in offered}
    for name, value in given.items():
        option = names.find(name)
        if option is None:
            known = listed(f"`{known}`" for known in values)
            remedy = f"Its options: {known}." if known else "It takes none, so leave it out."
            why = f"This game has no option {quote(name)}."
            raise Refusal("bad-option", why, names.did_you_mean(name) + remedy)
        values[option.name] = option.read(value)
    return values
