"""Dealing hands from a seed, and checking the deals that a record brings."""

from random import Random

from trackside.engine.refusal import Refusal, quote
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import Deal, Hand


def deal(setup: Setup, seed: int, round_number: int) -> Deal:
    chance = Random(f"{seed}/{round_number}")
    piles = {colour: chance.sample(pile, setup.players) for colour, pile in setup.piles.items()}
    hands = []
    for seat in range(setup.players):
        # Where a hand has fewer cities than there are colours, each player's are drawn alone.
        colours = sorted(chance.sample(list(piles), setup.board.hand_size))
        hands.append(tuple(piles[colour][seat] for colour in colours))
    return tuple(hands)


def read_deals(setup: Setup, written: object) -> tuple[Deal, ...]:
    if not isinstance(written, list):
        raise Refusal(
            "bad-deal",
            "The record has no list of `deals`.",
            "Give one list of hands per round, each hand a list of city names.",
        )
    return tuple(_read_deal(setup, hands, f"Deal {n}") for n, hands in enumerate(written, 1))


def _read_deal(setup: Setup, written: object, where: str) -> Deal:
    if not isinstance(written, list) or len(written) != setup.players:
        why = f"{where} is not a list of {setup.players} hands."
        raise Refusal("bad-deal", why, "Give one hand per player, in seat order.")
    hands = tuple(
        _read_hand(setup, hand, f"{where}, seat {seat}") for seat, hand in enumerate(written)
    )
    dealt = [name for hand in hands for name in hand]
    if twice := next((name for name in dealt if dealt.count(name) > 1), None):
        why = f"{where} gives {twice} to two players."
        raise Refusal("bad-deal", why, "Give one of them another city of that colour.")
    return hands


def _read_hand(setup: Setup, written: object, where: str) -> Hand:
    size = setup.board.hand_size
    remedy = f"A hand is a list of {size} cities, all of different colours."
    if not isinstance(written, list) or len(written) != size:
        raise Refusal("bad-deal", f"{where}: the hand does not have {size} cities.", remedy)
    cities = []
    for name in map(str, written):
        city = setup.city_names.find(name)
        if city is None:
            raise Refusal(
                "bad-deal",
                f"{where}: {quote(name)} is not a city in play with {setup.players} players.",
                f"{setup.city_names.did_you_mean(name[:40])}`trackside maps show "
                f"{setup.board.info.id} --players {setup.players}` lists them.",
            )
        cities.append(city)
    colours = [city.colour for city in cities]
    if twice := next((colour for colour in colours if colours.count(colour) > 1), None):
        raise Refusal("bad-deal", f"{where}: the hand has two {twice} cities.", remedy)
    return tuple(city.name for city in cities)
