"""The numbers behind every estimate, nearly all of them in HP."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Weights:
    """The defaults are plain guesses, and are what `easy` plays by."""

    # A card, by what is on it. Rail and Money count for each point.
    rail: float = 0.3
    money: float = 0.12
    construct: float = 0.3
    upgrade_link: float = 0.5
    upgrade_building: float = 0.3
    worker: float = 0.7
    calm: float = 0.6
    passenger: float = 0.2
    residence: float = 0.45
    commerce: float = 0.45
    leisure: float = 0.45
    industry: float = 0.45
    strip: float = 0.5
    stress_consequence: float = 0.8
    fee_consequence: float = 0.5
    discard_consequence: float = 0.3
    # Taking a card, and spending one.
    new_card: float = 0.45
    glut: float = 0  # for each icon of the kind that the player owns already
    parcel_by_river: float = 0.25
    parcel_by_building: float = 0.3
    card_spent: float = 0.11  # times its worth, for each action left
    weak_card: float = 0.9  # worth less than a fresh draw
    stale_card: float = 1.5
    # What a player has.
    cash_premium: float = 0.14  # for a dollar that can still buy HP, or pay fares and bids
    useful_cash: float = 15
    early_stress: float = 1.5
    last_worker: float = 2.2
    spare_worker: float = 1.0
    # A link: what building costs, then its traffic for each round left.
    building: float = 0.5
    tile: float = 0.05
    traffic: float = 0.1
    between_buildings: float = 0.2
    to_residence: float = 0.1
    to_commerce: float = 0.06
    to_leisure: float = 0.15
    to_industry: float = 0.09
    by_own_links: float = 0.12
    by_river: float = 0.12
    fare: float = 0.1
    beside_rival: float = 0.6
    # For each passenger that a link is likely to carry, and to bring within reach of Leisure.
    riders: float = 0
    riders_to_leisure: float = 0
    part_built: float = 0.45
    # The other actions.
    trip: float = 0
    rivals_hp: float = 0.35
    contested: float = 2.0  # moving a passenger that anybody could, by boat
    last_passenger: float = 0  # emptying a building that will not refill at once
    new_building: float = 0.25
    served_building: float = 0.3
    new_leisure: float = 0.15
    new_industry: float = 0.24
    upgrade: float = 0
    # Going earlier than the others.
    first_place: float = 0.3
    first_pick: float = 1.0
    first_boat: float = 1.2
    lower_bid: float = 0.3


PLAIN = Weights()
# Found by `scripts/tramways_tune.py`.
TUNED = Weights()
