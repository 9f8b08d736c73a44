import json

import pytest

from tests.support.catalog import shipped
from tests.support.tramways import opening, staged, town_document
from trackside.engine.record import replay
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import Phase

pytestmark = pytest.mark.quick


def paris():
    game = staged("paris", "rail3, residence, construct, strip", owners={"8": 0})
    return game.hold(0, 8, 201, 202, 203, 204)


@pytest.mark.parametrize(
    "typed",
    ["build marais belleville", "Build Le Marais to Belleville", "link MARAIS—belleville",
     "build marais M7 M6 M5 belleville", "build marais m7–m5 belleville", "build M8 M4",
     "build M8, M7, M6, M5, M4", "/play move: build marais belleville", "`build marais belleville`",
     "build from marais via M7 to belleville", "build marais belleville with 201 and 202",
     "build marais belleville using #201 rail 3, #202 Residence",
     "build marais M7-M6-M5 belleville with 201:rail3 202:residence"],
)  # fmt: skip
def test_ways_to_build_one_link(typed):
    assert paris().written(typed) == "build marais M7-M6-M5 belleville with 201:rail3 202:residence"


@pytest.mark.parametrize(
    "typed",
    ["construct 8 leisure", "construct leisure on parcel 8", "Construct L #8", "construct P5 L",
     "build a Leisure on République", "build republique leisure"],
)  # fmt: skip
def test_ways_to_construct(typed):
    assert paris().written(typed) == "construct 8 leisure with 8:parcel8 203:construct"


@pytest.mark.parametrize(
    "typed",
    ["trip marais plantes buy 1", "move passenger from Le Marais to Jardin des Plantes, buy 1 HP",
     "trip N8 by boat O12 buy1", "trip marais plantes by boat buy 1",
     "TRIP marais → plantes buy 1 with 204"],
)  # fmt: skip
def test_ways_to_travel(typed):
    assert paris().written(typed) == "trip marais boat plantes buy 1 with 204:strip"


@pytest.mark.parametrize("typed", ["take money", "take $2", "Take 2", "$2", "money", "cash"])
def test_ways_to_take_money(typed):
    assert paris().written(typed) == "take money"


@pytest.mark.parametrize("typed", ["pick 2", "take 2", "2", "pick Parcel 2", "draft ternes", "C3"])
def test_ways_to_pick(typed):
    assert opening("paris", 3).written(typed) == "pick 2"


@pytest.mark.parametrize("typed", ["bid 2", "BID $2", "bid2", "2", "$ 2"])
def test_ways_to_bid(typed):
    assert staged("paris", phase=Phase.AUCTION).written(typed) == "bid 2"


@pytest.mark.parametrize("name", ["sacre-coeur", "Sacré-Cœur", "sacre coeur", "SACRECOEUR"])
def test_names_need_no_accents(name):
    assert paris().written(f"build {name} I3 I4").startswith("build sacre-coeur I3-I4")


@pytest.mark.parametrize(
    "typed", ["build home A2 A3 A4 mill", "extend A3 A4 mill", "extend A4 mill", "build A3 mill"]
)
def test_ways_to_extend(typed):
    game = staged("town", "rail1, industry").lay(0, "home A2 A3")

    assert game.written(typed) == "extend A3 A4 mill with 201:rail1 202:industry"


@pytest.mark.parametrize(
    ("typed", "meant"), [("trip marais eifel", "iffel"), ("biuld marais 8", "build")]
)
def test_a_near_miss_gets_a_guess(typed, meant):
    assert f"{meant}?" in paris().refusal(typed).remedy


@pytest.mark.parametrize(
    "typed",
    ["", "🚋", "build", "build marais", "trip marais", "trip marais boat", "construct 8", "upgrade",
     "trip marais plantes buy", "take money twice", "bid"],
)  # fmt: skip
def test_nonsense_is_unreadable(typed):
    assert paris().broken_rule(typed) is Rule.UNREADABLE


@pytest.mark.parametrize("typed", ["build marais 99", "trip marais B2", "build marais Z1"])
def test_a_place_that_is_not_there(typed):
    assert paris().broken_rule(typed) is Rule.NO_SUCH_PLACE


def replayed(**keys):
    moves = [f"pick {n}" for n in range(1, 9)]
    source = {"format": 1, "game": "tramways", "map": "new-york", "players": 2, "moves": moves}
    match, record = shipped().read_record(json.loads(json.dumps({**source, **keys})))
    return list(replay(match.rules, record))[-1]


def test_a_record_may_give_a_seed_for_the_shuffles_that_it_leaves_out():
    order = [220.0, "219", *range(218, 200, -1)]
    state = replayed(seed=5, shuffles={"development": order})

    assert [book.top for book in state.position.books] == [220, 216]
    assert state.auction_deck == replayed(seed=5).auction_deck != replayed(seed=6).auction_deck


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({}, "Move 8.*shuffle `parcels` is missing"),
        ({"seed": 1, "shuffles": {"development": [201, 201]}}, "`development`.*list 201, 202"),
        ({"shuffles": [1]}, "not an object of lists"),
        ({"seed": "lucky"}, "whole number"),
        ({"seed": 1, "moves": ["seat7 admin keep"]}, "no seat 7"),
    ],
)
def test_a_records_bad_chance_is_refused(keys, complaint):
    with pytest.raises(Refusal, match=complaint):
        replayed(**keys)


@pytest.mark.parametrize("move", ["pick 999 with 101:rail2", "pick 26 with 101:strip"])
def test_a_card_that_does_not_exist_is_refused_whatever_the_payment(move):
    assert opening("paris", 3).broken_rule(move) is Rule.NOT_ON_OFFER


@pytest.mark.parametrize(
    "name", ["leisure-centre", "l-etoile", "rail-yard", "boat-house", "passenger-hall", "the-end"]
)
def test_a_name_may_begin_with_a_word_of_the_notation(name):
    source = town_document()
    source["sites"][0]["id"] = name
    game = staged(source, "rail3, industry, strip residence, upgrade-link, industry")

    for move in (f"build {name} mill", f"upgrade {name} mill", f"trip mill {name}"):
        assert game.written(game.written(move)) == game.written(move)
        game.play(move)


def test_two_unfinished_links_on_one_space_go_by_the_spaces_that_they_point_at():
    game = staged("town", "rail1, rail2, rail3, industry")
    game.lay(0, "B1 C1 C2 toward C3", "shop E2 D2 C2 toward B2")

    assert game.written("extend B2 mill").startswith("extend C2 B2-")
    assert game.written("extend C3 mill").startswith("extend C2 C3-")
    starts = [choice.label for choice in game.rules.draft(game.view, "@build").menus[0].choices]
    assert sum("unfinished" in label for label in starts) == 2
