"""Mostly on the board drawn in `town_document`."""

import pytest

from tests.support.tramways import staged
from trackside.engine.tramways.model.rule import Rule

pytestmark = pytest.mark.quick

RICH = "rail1, rail1, rail2, rail3, rail3, commerce, residence, leisure, industry"


def town(hand=RICH, *others, **position):
    return staged("town", hand, *others, **position)


def test_a_link_takes_a_worker_tiles_rail_points_and_an_icon_for_its_end():
    game = town("rail2, rail1, industry").play("build home A2 A4 mill")

    assert game.moves == ["build home A2-A3-A4 mill with 201:rail2 202:rail1 203:industry"]
    assert (game.player().workers, game.player().tiles) == (1, 21)
    assert game.player().discards == (201, 202, 203)
    assert game.position.link_between(0, "mill", "home").tiles == ("A2", "A3", "A4")


def test_every_rail_point_must_be_spent():
    game = town("rail2, rail2, industry")

    assert game.broken_rule("build home A2 A4 mill") is Rule.MISSING_ICON
    move = "build home A2 A4 mill with 201:rail2 202:rail2 203:industry"
    assert game.broken_rule(move) is Rule.RAIL_POINTS


def test_the_end_is_named_by_its_type_or_by_the_number_of_ones_own_parcel():
    game = town("rail1, residence, leisure", owners={"1": 0})
    assert "Parcel 1" in game.refusal("build home B2 1").why

    game.hold(0, 1, 201)
    assert game.written("build home B2 1") == "build home B2 1 with 1:parcel1 201:rail1"
    game.stage(buildings={**game.position.buildings, "1": "residence"})
    assert game.written("build home B2 1 with 201 1:parcel").endswith("1:parcel1 201:rail1")
    assert game.written("build home B2 1 with 201 1:residence").endswith("1:residence 201:rail1")


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("build 1 B2 home", Rule.BAD_START),
        ("build 3 D4 toward D3", Rule.BAD_START),
        ("build C2 D2 toward E2", Rule.BAD_START),
        ("build home B2 1", Rule.BAD_END),
        ("build A1 A2 B2 B1", Rule.BAD_END),
        ("build home A2 C3 toward C4", Rule.BROKEN_PATH),
        ("build home C1 D1 C1 toward C2", Rule.BROKEN_PATH),
        ("build home B2 B4", Rule.NO_TILE_THERE),
        ("build villa L4 K4 toward K3", Rule.NO_TILE_THERE),
        ("build shop E4 H4", Rule.NO_TILE_THERE),
        ("build shop F3 G3 toward G2", Rule.BRIDGE_STRAIGHT),
        ("build shop E4 F4", Rule.DEAD_END),
        ("build villa K5 toward K4", Rule.DEAD_END),
        ("build home C1 toward C0", Rule.UNREADABLE),
        ("build home A2 toward Z2", Rule.NO_SUCH_PLACE),
    ],
)
def test_illegal_rails(move, rule):
    assert town(owners={"1": 1}).broken_rule(move) is rule


def test_a_link_cannot_point_off_the_board():
    assert "points off the board" in town().refusal("build shop E2 E1").why


def test_without_a_worker_or_enough_tiles_nothing_is_built():
    assert town().stage_player(workers=0).broken_rule("build home mill") is Rule.NO_WORKER
    assert town().stage_player(tiles=2).broken_rule("build home A2 A4 mill") is Rule.NO_TILES
    assert town().stage_player(tiles=2).broken_rule("build home mill") is Rule.NO_ROUTE


def test_a_mountain_tile_costs_two():
    assert (
        town("rail2, rail3, commerce")
        .written("build home C1 E1 E2 shop")
        .endswith("with 201:rail2 202:rail3 203:commerce")
    )


def test_an_unfinished_link_stays_and_only_its_owner_extends_it():
    game = town("rail2, rail1, industry", "rail1, industry").play("build home A2 A3")
    assert game.moves == ["build home A2-A3 toward A4 with 201:rail2"]
    assert game.position.completed_links(0) == []

    assert game.turn_of(1).broken_rule("extend A3 A4 mill") is Rule.BAD_START
    game.turn_of(0).play("extend A3 mill")

    assert [link.tiles for link in game.position.links] == [("A2", "A3", "A4")]
    assert game.player().workers == 0


def test_an_unfinished_link_may_end_on_a_bridge():
    assert town().play("build shop F3 G3").position.links[0].path[-2:] == ("G3", "H3")


def test_two_tiles_share_a_space_if_they_share_no_side():
    game = town().lay(1, "home C1 C3 toward C4")

    assert game.written("build shop D3 D2 B2 home").startswith("build shop D3-D2-C2-B2 home")
    assert game.written("build shop E2 D2 D1 toward E1")
    assert game.broken_rule("build shop D3 C3 toward C2") is Rule.SIDE_TAKEN
    assert game.broken_rule("build home B2 C2 toward C3") is Rule.SIDE_TAKEN


def test_two_curves_share_a_space():
    game = town().lay(1, "shop E2 D2 toward D1")

    assert game.written("build home B2 D2 D3 shop").startswith("build home B2-C2-D2-D3 shop")


def test_no_tile_takes_the_side_that_a_rivals_unfinished_link_points_at():
    game = town().lay(1, "home A2 A3")

    assert game.broken_rule("build mill A4 toward A3") is Rule.SIDE_TAKEN
    assert game.written("build mill A4 toward B4")


def test_one_link_a_player_between_two_sites():
    game = town().lay(0, "home A2 A4 mill")
    assert game.broken_rule("build mill home") is Rule.SECOND_LINK

    assert town().lay(1, "home A2 A4 mill").written("build mill home")


def test_the_hudson_and_central_park_take_no_tile():
    game = staged("new-york", RICH)

    assert game.broken_rule("build times-square B8 A8 toward A7") is Rule.NO_TILE_THERE
    assert game.broken_rule("build times-square D7 D6 toward D5") is Rule.NO_TILE_THERE


def test_the_bot_takes_a_longer_way_to_spend_every_point():
    game = town("rail2, rail2, industry")

    assert game.written("build home mill").startswith("build home B2-A2-A3-A4 mill")


def test_the_bot_builds_part_of_a_way_and_offers_that_when_the_whole_is_too_dear():
    game = town("rail2, leisure")
    refusal = game.refusal("build home fair")

    assert "costs 11 rail points" in refusal.why
    assert game.written(refusal.remedy.split("`")[1]) == "build home C1-D1 toward E1 with 201:rail2"
