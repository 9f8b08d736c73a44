"""The moves of Tramways. Each is a deed, such as a bid or a trip, and the cards played for it."""

from dataclasses import dataclass
from typing import Literal

from trackside.engine.game import Seat
from trackside.engine.tramways.model.board import SiteId
from trackside.engine.tramways.model.cards import BuildingType, CardId, Icon
from trackside.engine.tramways.model.state import Cards, Path


@dataclass(frozen=True, slots=True)
class Pick:
    card: CardId


@dataclass(frozen=True, slots=True)
class Bid:
    amount: int


@dataclass(frozen=True, slots=True)
class Pass:
    kind: Literal["pass"] = "pass"  # as JSON, the deeds without fields would all look alike


@dataclass(frozen=True, slots=True)
class Build:
    path: Path  # from a site, or from the last tile of an unfinished link


@dataclass(frozen=True, slots=True)
class UpgradeLink:
    one: SiteId
    other: SiteId


@dataclass(frozen=True, slots=True)
class Construct:
    site: SiteId
    type: BuildingType


@dataclass(frozen=True, slots=True)
class UpgradeBuilding:
    site: SiteId


@dataclass(frozen=True, slots=True)
class Leg:
    owner: Seat | None  # of the link; None for the boat
    to: SiteId


@dataclass(frozen=True, slots=True)
class Buy:
    hp: int


@dataclass(frozen=True, slots=True)
class Cash:
    kind: Literal["cash"] = "cash"


DestinationChoice = Buy | Pick | Cash


@dataclass(frozen=True, slots=True)
class Trip:
    start: SiteId
    legs: tuple[Leg, ...]
    choice: DestinationChoice | None = None  # at a Leisure or a Commerce

    @property
    def end(self) -> SiteId:
        return self.legs[-1].to

    @property
    def stops(self) -> tuple[SiteId, ...]:
        return (self.start, *(leg.to for leg in self.legs))

    @property
    def steps(self) -> tuple[tuple[SiteId, Leg], ...]:
        """Each leg, with the site where it begins."""
        return tuple(zip(self.stops, self.legs, strict=False))

    @property
    def rail_legs(self) -> int:
        return sum(leg.owner is not None for leg in self.legs)


@dataclass(frozen=True, slots=True)
class TakeMoney:
    kind: Literal["take-money"] = "take-money"


@dataclass(frozen=True, slots=True)
class Administer:
    seat: Seat  # several seats move at once, so a record has to say whose move it is
    passengers: tuple[SiteId, ...] = ()  # a building for each Passenger icon, in order
    discards: Cards = ()


Action = Build | UpgradeLink | Construct | UpgradeBuilding | Trip | TakeMoney
Deed = Pick | Bid | Pass | Action | Administer


@dataclass(frozen=True, slots=True)
class Use:
    """One card played, and what is used of it."""

    card: CardId
    icons: tuple[Icon, ...] = ()
    strip: bool = False

    @property
    def further_icons(self) -> int:
        return max(0, len(self.icons) - 1)


Payment = tuple[Use, ...]


@dataclass(frozen=True, slots=True)
class Move:
    deed: Deed
    payment: Payment = ()
    lost: Cards = ()  # discarded for a consequence; after taking a Void card, the first is for that

    @property
    def discarded(self) -> Cards:
        """The cards that leave the hand without being played."""
        return (*self.lost, *(self.deed.discards if isinstance(self.deed, Administer) else ()))

    @property
    def cards_gone(self) -> Cards:
        return (*(use.card for use in self.payment), *self.discarded)
