"""The numbers of the rules, such as prices, and a map's special rules, such as its bridge toll."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from trackside.engine.tramways.model.cards import BuildingType

Amount = Annotated[int, Field(ge=0, le=99)]
Positive = Annotated[int, Field(ge=1, le=99)]
Few = Annotated[int, Field(ge=1, le=6)]


class _Data(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Numbers(_Data):
    rounds: Annotated[int, Field(ge=1, le=8)]
    money: Amount
    workers: Few
    rail_tiles: Annotated[int, Field(ge=1, le=40)]
    hand_limit: Annotated[int, Field(ge=1, le=9)]
    stress_track: Annotated[tuple[Amount, ...], Field(min_length=2, max_length=12)]

    parcels_a_pick: Annotated[int, Field(ge=1, le=3)]
    parcels_in_auction: Amount
    book_size: Few
    least_cards_shown: Annotated[int, Field(ge=1, le=5)]
    refills_of_each_type: Few
    first_place_stress: Amount
    last_round_first_place_stress: Amount

    fee: Amount
    income: Amount
    discard_price: Amount
    mountain_rail: Few
    bridge_rail: Few
    upgrade_link_hp: Amount
    construct_hp: Amount
    upgrade_building_hp: Amount
    industry_hand_limit: Annotated[int, Field(ge=0, le=1)]

    trip_hp: Amount
    fare_per_tile: Amount
    destination_stress: dict[BuildingType, Annotated[int, Field(ge=-6, le=6)]]
    commerce_money: Amount
    leisure_prices: Annotated[tuple[Positive, ...], Field(max_length=12)]

    link_hp: Amount
    money_per_hp: Positive


class MapRules(_Data):
    """A map's special rules, and its edition's. The engine asks these, never which map it is on.

    The defaults are the first edition.
    """

    generic_rail: Annotated[int, Field(ge=1, le=3)] | None = None  # replaces their Rail 2
    bridge_toll: Amount = 0
    bridge_hp: Amount = 0
    boat_fare: Amount = 0
    boat_hp: Amount = 0
    refill_inland: bool = False  # every building off the river refills, whatever its type

    construct_needs_type: bool = False  # an icon of the building's type, too
    refills_shown: bool = False  # every round's type, from the start
    discard_consequences: bool = False  # a discarded card's consequence applies too
    strip_on_every_card: bool = False  # but for a Void
    passenger_per_space: bool = False  # else a building holds one, whatever its size
    riverside_passengers: bool = False  # a Passenger icon may add one beside the river
