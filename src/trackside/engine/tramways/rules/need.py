"""The icons and Strips that a deed needs, and checking that a payment is exactly those."""

from dataclasses import dataclass

from trackside.engine.game import Seat
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.model.board import SiteId
from trackside.engine.tramways.model.cards import PARCEL, RAIL, Icon
from trackside.engine.tramways.model.moves import Payment
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import Position
from trackside.engine.words import counted, listed

LET_ME_PAY = "Leave out `with` and what follows, and I will find a payment."


@dataclass(frozen=True, slots=True)
class Need:
    """The icons, rail points and Strips that a deed takes."""

    icons: tuple[tuple[Icon, ...], ...] = ()  # one of each group
    rail: int = 0  # exactly: every point of a Rail icon must be spent
    strips: int = 0
    least_strips: int = 0  # boat links may reuse a Strip, for stress
    optional: tuple[str, ...] = ()  # kinds of icon of which any number may be played

    def reused_strips(self, payment: Payment) -> int:
        return self.strips - sum(use.strip for use in payment)


def icons_naming(position: Position, seat: Seat, site: SiteId) -> tuple[Icon, ...]:
    """The icons that name a site: its building's type, and its number if it is the seat's."""
    by_type = (Icon(position.buildings[site]),) if site in position.buildings else ()
    return (*by_type, Icon(PARCEL, int(site))) if position.owners.get(site) == seat else by_type


def either(group: tuple[Icon, ...]) -> str:
    return listed((icon.title for icon in group), "or")


def check_payment(need: Need, payment: Payment) -> None:
    icons = [icon for use in payment for icon in use.icons]
    for group in need.icons:
        found = next((icon for icon in icons if icon in group), None)
        if found is None:
            raise Refusal(Rule.MISSING_ICON, f"That takes the icon {either(group)}.", LET_ME_PAY)
        icons.remove(found)
    if need.rail:
        points = sum(icon.value for icon in icons if icon.kind == RAIL)
        if points != need.rail:
            why = (
                f"Those tiles cost {counted(need.rail, 'rail point')}, but you play {points}. "
                "All points must be spent."
            )
            raise Refusal(Rule.RAIL_POINTS, why, LET_ME_PAY)
    allowed = (*need.optional, RAIL) if need.rail else need.optional
    if spare := next((icon for icon in icons if icon.kind not in allowed), None):
        raise Refusal(Rule.SPARE_ICON, f"That has no use for {spare.title}.", "Leave it out.")
    strips = sum(use.strip for use in payment)
    if not need.least_strips <= strips <= need.strips:
        least = f"{need.least_strips} to " if need.least_strips < need.strips else ""
        why = f"That takes {least}{counted(need.strips, 'Strip')}, not {strips}."
        raise Refusal(Rule.STRIPS, f"{why} A rail link never reuses one.", LET_ME_PAY)
