"""The numbers behind every estimate, nearly all of them in HP."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Weights:
    """The factors of every estimate. The defaults are guesses, and `easy` plays by them."""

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
    building: float = -0.5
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
    # For each passenger to come that a link brings within reach of Leisure.
    riders_to_leisure: float = 0
    part_built: float = 0.45
    # The other actions.
    trip: float = 0
    rivals_hp: float = 0.35
    contested: float = 2.0  # moving a passenger that would be gone by the next turn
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
    lower_bid: float = 0.3  # the chance that a rival who does not outbid still stays in
    outbidding: float = 0.7  # the share of a place's worth that a rival is likely to pay
    first_rider: float = 0.3  # for each building whose few passengers a rival can reach too
    # Others.
    small_change: float = 0  # more for each of the first few dollars
    new_riders: float = 0.1  # for each passenger to come that a link or building adds
    denial: float = 0  # taking a passenger that a rival could have moved
    to_upgrade: float = 0.1  # the share of an upgrade's HP that a new building is good for
    parcel_space: float = 0
    placed_passenger: float = 0.3  # in administration


PLAIN = Weights()
# Found by `scripts/tramways_tune.py`.
TUNED = Weights(
    rail=0.52,
    money=0.05,
    construct=0.37,
    upgrade_link=0.54,
    upgrade_building=0.32,
    worker=1.38,
    calm=0.6,
    passenger=0.21,
    residence=0.97,
    commerce=0.48,
    leisure=1.16,
    industry=0.66,
    strip=0.68,
    stress_consequence=1.23,
    fee_consequence=0.71,
    discard_consequence=0.17,
    new_card=0.49,
    glut=0.1,
    parcel_by_river=0.28,
    parcel_by_building=0.41,
    card_spent=0.18,
    weak_card=1.23,
    stale_card=1.17,
    cash_premium=0.17,
    useful_cash=20.44,
    early_stress=2.13,
    last_worker=1.99,
    spare_worker=0.83,
    building=-0.6,
    tile=0.06,
    traffic=0.1,
    between_buildings=0.15,
    to_residence=0.04,
    to_commerce=0.08,
    to_leisure=0.15,
    to_industry=0.06,
    by_own_links=0.21,
    by_river=0.15,
    fare=0.1,
    beside_rival=0.53,
    riders_to_leisure=0.93,
    part_built=0.35,
    trip=-0.03,
    rivals_hp=0.43,
    contested=2.12,
    last_passenger=0.4,
    new_building=0.31,
    served_building=0.34,
    new_leisure=0.07,
    new_industry=0.46,
    upgrade=0.06,
    first_place=1.0,
    first_pick=1.2,
    first_boat=1.11,
    lower_bid=0.24,
    small_change=0.08,
    denial=0.5,
    new_riders=0.2,
    to_upgrade=0.25,
)
