"""The shipped Tramways boards and deck, and the checks on a map file."""

import json

import pytest

from tests.support.catalog import shipped
from tests.support.tramways import Game, map_of, town_document
from trackside.engine.tramways.model.cards import BUILDING_TYPES, Icon
from trackside.engine.tramways.model.grid import STEPS, coordinates, step
from trackside.engine.tramways.model.state import Phase
from trackside.games.catalog import Catalog
from trackside.maps.files import Faults

both_maps = pytest.mark.parametrize("map_id", ["paris", "new-york"])


def board_of(map_id):
    return shipped().find(map_id).board


def beside(board, site):
    return {step(space, way) for space in board.sites[site].spaces for way in STEPS}


@pytest.mark.parametrize(("map_id", "parcels"), [("paris", 24), ("new-york", 20)])
def test_a_board_has_enough_parcels_and_all_four_types(map_id, parcels):
    sites = board_of(map_id).sites.values()

    assert sum(site.printed is None for site in sites) >= parcels
    assert {site.printed for site in sites} == {None, *BUILDING_TYPES}
    assert all(site.name for site in sites)


def test_the_seine_has_four_buildings_and_five_parcels_from_west_to_east():
    board = board_of("paris")
    water = {space for space, kind in board.terrain.items() if kind.startswith(("water", "bridge"))}
    kinds = [board.sites[site].printed for site in board.river]
    columns = [coordinates(board.sites[site].spaces[0])[0] for site in board.river]

    assert [kind for kind in kinds if kind] == ["leisure", "commerce", "residence", "leisure"]
    assert kinds.count(None) == 5
    assert columns == sorted(set(columns))
    assert set(board.river) == {site for site in board.sites if beside(board, site) & water}


def test_a_size_four_residence_lies_due_north_of_the_riverside_one():
    board = board_of("paris")
    north, riverside = board.sites["belleville"], board.sites["marais"]

    assert (north.printed, len(north.spaces)) == ("residence", 4)
    assert {space[0] for space in north.spaces} >= {space[0] for space in riverside.spaces}
    assert "mountain" in {board.terrain[space] for space in beside(board, "sacre-coeur")}


@both_maps
def test_each_kind_of_card_is_made_as_the_rules_say(map_id):
    board = board_of(map_id)
    cards = {
        kind: [board.cards[card] for card in board.cards_of(kind)]
        for kind in ("parcel", "development", "auction", "building")
    }

    assert len(cards["development"]) == 20
    assert all(card.strip and len(card.icons) in (3, 4) for card in cards["development"])
    for card in cards["parcel"]:
        assert (card.strip, card.icons[0]) == (True, Icon("parcel", card.id))
        assert card.icons[1].kind in BUILDING_TYPES
        assert len(card.icons) in (3, 4)
    for players in (3, 4, 5):
        dealt = [board.cards[card] for card in board.auction_cards_for(players)]
        assert all(card.void or 2 <= len(card.icons) <= 4 for card in dealt)
        assert sum(bool(card.consequence) for card in dealt) > len(dealt) / 2
    for kind, ids in board.building_cards.items():
        for card in map(board.cards.get, ids):
            assert (card.strip, card.icons[0], len(card.icons)) == (True, Icon(kind), 3)


def with_site(**site):
    source = town_document()
    return {**source, "sites": [*source["sites"], {"id": "inn", "kind": "leisure", **site}]}


def with_card(card):
    return with_site(id=40, kind="parcel", spaces=["L9"], card=card)


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        (with_site(spaces=["M1"]), "inn is off the board, at M1"),
        (with_site(spaces=["G2"]), "inn lies on water or a blocked space, at G2"),
        (with_site(spaces=["A1"]), "home and inn both cover A1"),
        (with_site(spaces=["A3", "C3"]), "inn is in pieces"),
        (with_site(spaces=["C2", "D2", "E2", "F2", "F1"]), "`spaces`.*at most 4"),
        (with_site(spaces=["L9"], id="home"), "More than one site is called home"),
        (with_site(spaces=["L9"], id="boat"), "boat would mean something else"),
        (with_site(spaces=["L9"], id="home-shop"), "home-shop would mean something else"),
        (with_site(spaces=["L9"], id="boat-mill"), "boat-mill would mean something else"),
        (with_site(spaces=["L9"], name="B2"), "B2 would mean something else"),
        (with_site(spaces=["L9"], id=40), "a Parcel's `id` is a number"),
        (with_site(spaces=["L9"], id=40, kind="parcel"), "every Parcel has a `card`"),
        (with_card("strip leisure wroker"), r"entry 18.*wroker`\. Did you mean worker\?$"),
        (with_card("rail1 rail2 rail3 calm"), "over 4 icons"),
        (with_card("parcel1"), r"or `money3`, not `parcel1`\.$"),
        (with_card("rail1; doom"), "`stress`, `fee` or `discard`"),
        (town_document(river=["home"]), "home, which touches no water"),
        (town_document(river=["quay"]), "quay, which is no site"),
        (town_document(max_players=3), "Too few Parcels for 3 players: 12, but 16"),
        (town_document(supply={"2": {"leisure": 5}}), "Too few Leisure cards for 2 players"),
        (town_document(supply={"3": {}}), "`supply` has no entry for 2"),
        (town_document(deck={"auction": {"2": ["void"]}}), "Too few Auction cards"),
        (town_document(deck={"development": []}), "Too few Development cards"),
        (town_document(deck={"numbers": {"rounds": 0}}), "`deck`, `numbers`, `rounds`"),
        (town_document(deck={"numbers": {"refills_of_each_type": 1}}), "refill deck"),
        (town_document(deck="mine"), "`deck`: should be an object"),
        (town_document(terrain=["." * 12] * 8 + ["." * 11]), "Row 9 of `terrain` has 11"),
        (town_document(terrain=["." * 27] * 9), "4 to 26 of the signs"),
        (town_document(terrain=["." * 12] * 21), "at most 20"),
        (
            town_document(terrain=["..#" + "." * 9, "##" + "." * 10] + ["." * 12] * 7),
            "home is cut off",
        ),
    ],
)
def test_each_fault_is_named_with_its_place(source, fault):
    with pytest.raises(Faults, match=fault):
        map_of(source)


@pytest.mark.parametrize(
    "card", ["strip rail2 upgrade-link money3; fee", "Rail 2, Upgrade Link, $3, STRIP ; Fee"]
)
def test_a_card_is_read_as_people_write_it(card):
    read = map_of(with_card(card)).board.cards[40]

    assert [str(icon) for icon in read.icons] == ["parcel40", "rail2", "upgrade-link", "money3"]
    assert (read.strip, read.consequence) == (True, "fee")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it_in_capitals_reads_like_a_clean_one(tmp_path, encoding):
    text = json.dumps(town_document(), indent=1).upper().replace("\n", "\r\n")
    (tmp_path / "town.json").write_bytes(text.encode(encoding))
    saved, clean = Catalog.load(tmp_path).find("town"), map_of(town_document())

    assert saved.game.board_as_json(saved.board, 2) == clean.game.board_as_json(clean.board, 2)


def test_an_owners_cards_and_numbers_replace_the_standard_ones():
    deck = {"generic": ["strip rail3 rail1"], "numbers": {"rounds": 2, "stress_track": [0, 50]}}
    game = Game(map_of(town_document(deck=deck)), 2).play_until(Phase.OVER)

    assert game.position.round == 2
    assert game.board.cards_of("generic") == (101,)
    assert game.match.presenter.picture(game.position).png.startswith(b"\x89PNG")


def test_changing_one_destinations_stress_leaves_the_others():
    source = town_document(deck={"numbers": {"destination_stress": {"residence": 1}}})

    assert list(map_of(source).board.numbers.destination_stress.values()) == [1, 1, 0, 1]


def test_the_example_in_the_docs_plays_to_its_end(request):
    example = json.loads((request.config.rootpath / "docs/examples/harbour.json").read_bytes())
    game = Game(map_of(example), 2).play_until(Phase.OVER)

    assert game.rules.result(game.state).winners
    assert any(move.startswith("trip") for move in game.moves)
