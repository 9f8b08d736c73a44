"""Cards, and the icons on them."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

CardId = int  # a Parcel's card has the Parcel's number; the other kinds count from these:
FIRST_GENERIC, FIRST_DEVELOPMENT, FIRST_AUCTION, FIRST_BUILDING = 101, 201, 301, 401

BuildingType = Literal["residence", "commerce", "leisure", "industry"]
BUILDING_TYPES: tuple[BuildingType, ...] = ("residence", "commerce", "leisure", "industry")
Consequence = Literal["stress", "fee", "discard"]
CardKind = Literal["generic", "parcel", "development", "auction", "building"]

RAIL, PARCEL, MONEY = "rail", "parcel", "money"  # these three carry a number
UPGRADE_LINK, CONSTRUCT, UPGRADE_BUILDING = "upgrade-link", "construct", "upgrade-building"
WORKER, CALM, PASSENGER = "worker", "calm", "passenger"
ADMINISTRATION_ICONS = (WORKER, MONEY, CALM, PASSENGER)
PLAIN_ICONS = (UPGRADE_LINK, CONSTRUCT, UPGRADE_BUILDING, *BUILDING_TYPES, WORKER, CALM, PASSENGER)


class Icon(NamedTuple):
    kind: str
    value: int = 0

    def __str__(self) -> str:
        """The icon as the notation and map files write it."""
        return f"{self.kind}{self.value or ''}"

    @property
    def title(self) -> str:
        if self.kind == MONEY:
            return f"${self.value}"
        return f"{self.kind.replace('-', ' ').title()} {self.value or ''}".strip()


@dataclass(frozen=True, slots=True)
class Card:
    id: CardId
    kind: CardKind
    icons: tuple[Icon, ...]
    strip: bool
    consequence: Consequence | None = None

    @property
    def void(self) -> bool:
        return not self.icons and not self.strip
