"""The numbers behind every estimate, nearly all of them in HP."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from trackside.engine.tramways.model.board import Board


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
    denial: float = 0  # taking a passenger from the rivals' links
    boat_denial: float = 0  # and one that could take the boat
    riders_to_boat: float = 0  # for each passenger to come that a link brings to the river
    to_upgrade: float = 0.1  # the share of an upgrade's HP that a new building is good for
    parcel_space: float = 0
    placed_passenger: float = 0.3  # in administration


PLAIN = Weights()
# Found by `scripts/tramways_tune.py`.
TUNED = Weights(
    rail=0.62,
    money=0.06,
    construct=0.51,
    upgrade_link=0.41,
    upgrade_building=0.58,
    worker=1.50,
    calm=0.66,
    passenger=0.17,
    residence=0.92,
    commerce=0.47,
    leisure=0.91,
    industry=0.68,
    strip=0.89,
    stress_consequence=1.05,
    fee_consequence=0.86,
    discard_consequence=0.12,
    new_card=0.35,
    glut=0.09,
    parcel_by_river=0.27,
    parcel_by_building=0.34,
    card_spent=0.15,
    weak_card=1.17,
    stale_card=1.15,
    cash_premium=0.11,
    useful_cash=17.34,
    early_stress=0.92,
    last_worker=2.83,
    spare_worker=1.52,
    building=-1.55,
    tile=-0.01,
    traffic=0.12,
    between_buildings=0.11,
    to_residence=0.04,
    to_commerce=0.11,
    to_leisure=0.00,
    to_industry=0.07,
    by_own_links=0.26,
    by_river=0.17,
    fare=0.12,
    beside_rival=0.53,
    riders_to_leisure=0.36,
    part_built=0.25,
    trip=0,
    rivals_hp=0.39,
    contested=0.9,
    last_passenger=0.65,
    new_building=0.40,
    served_building=0.26,
    new_leisure=0.10,
    new_industry=0.50,
    upgrade=0.06,
    first_place=0.80,
    first_pick=0.88,
    first_boat=1.05,
    lower_bid=0.23,
    outbidding=0.56,
    first_rider=0.33,
    small_change=0.07,
    new_riders=0.06,
    denial=1.3,
    boat_denial=1.2,
    riders_to_boat=0.6,
    to_upgrade=0.41,
    parcel_space=0.15,
    placed_passenger=0.49,
)
# Found with `--level hard`, which counts what later actions and administration give back.
PLANNING = replace(
    TUNED,
    cash_premium=0.12,
    useful_cash=21.62,
    small_change=0.04,
    early_stress=0.44,
    last_worker=1.73,
    spare_worker=0.81,
    building=-0.19,
    traffic=0.04,
    between_buildings=0.20,
    by_own_links=0.22,
    by_river=0.20,
    fare=0.18,
    riders_to_leisure=0.59,
    riders_to_boat=1.56,
    new_riders=0.12,
    trip=0.52,
    rivals_hp=0.61,
    last_passenger=0.63,
    denial=1.35,
    boat_denial=1.32,
    new_building=0.38,
    new_industry=0.52,
    to_upgrade=0.37,
    upgrade=0.23,
    new_card=0.42,
    first_boat=1.39,
    first_place=1.52,
    first_pick=0.60,
    outbidding=0.72,
    lower_bid=0.09,
    parcel_by_river=0.15,
    weak_card=1.20,
    placed_passenger=0.57,
)

# What cards, cash and stress are worth with the first edition's deck, prices and steeper track.
# They choose a payment, so a Confirm button that was posted long ago needs them as they are.
FIRST_EDITION = {
    "rail": 0.52,
    "money": 0.05,
    "construct": 0.37,
    "upgrade_link": 0.54,
    "upgrade_building": 0.32,
    "worker": 1.38,
    "calm": 0.6,
    "passenger": 0.21,
    "residence": 0.97,
    "commerce": 0.48,
    "leisure": 1.16,
    "industry": 0.66,
    "strip": 0.68,
    "stress_consequence": 1.23,
    "fee_consequence": 0.71,
    "discard_consequence": 0.17,
    "new_card": 0.49,
    "glut": 0.1,
    "card_spent": 0.18,
    "weak_card": 1.23,
    "stale_card": 1.17,
    "cash_premium": 0.17,
    "useful_cash": 20.44,
    "small_change": 0,
    "early_stress": 2.13,
}


class Fit(NamedTuple):
    """The weights that were fitted to one edition."""

    tuned: Weights
    planning: Weights


_FITS = {
    1: Fit(replace(TUNED, **FIRST_EDITION), replace(PLANNING, **FIRST_EDITION)),
    2: Fit(TUNED, PLANNING),
}


def fit_for(board: Board) -> Fit:
    return _FITS[board.info.edition]
