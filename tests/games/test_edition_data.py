"""The `edition` of records and map files, and the numbers that docs and `/rules` give for each."""

import json
from functools import reduce
from pathlib import Path

import pytest

import trackside
from tests.support.catalog import in_edition, shipped
from tests.support.tramways import map_of, opening, town_document
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.model.numbers import MapRules
from trackside.renderer.tramways.topics import make_topics

pytestmark = pytest.mark.quick

DOCS = Path(__file__).parents[2] / "docs"
RECORD = {"format": 1, "game": "tramways", "map": "paris", "players": 3, "seed": 1, "moves": []}
both_maps = pytest.mark.parametrize("map_id", ["paris", "new-york"])


@pytest.mark.parametrize(("edition", "written"), [(1, None), (2, 2)])
def test_a_record_names_its_edition_unless_that_is_the_first(edition, written):
    game = opening("paris", 3, edition=edition).play("pick 1")
    document = json.loads(game.match.record(game.state, game.moves).to_json())

    assert document.get("edition") == written
    assert shipped().read_record(document)[0].map.source == game.match.map.source


@pytest.mark.parametrize(("given", "edition"), [(None, 1), (1, 1), (2, 2), ("2", 2), (2.0, 2)])
def test_an_edition_is_read_as_other_programs_write_it(given, edition):
    assert shipped().read_record({**RECORD, "edition": given})[0].map.info.edition == edition
    assert map_of(town_document(edition=given)).info.edition == edition


@pytest.mark.parametrize("given", [0, 3, -1, 1.5, True, "second", [2]])
def test_any_other_edition_is_refused_by_name(given):
    with pytest.raises(Refusal, match=r"`edition`.*(integer|1 or 2)"):
        shipped().read_record({**RECORD, "edition": given})
    with pytest.raises(Refusal, match="`edition`: should be 1 or 2"):
        map_of(town_document(edition=given))


def test_a_map_without_the_key_has_the_first_editions_rules_cards_and_numbers():
    board, first = map_of(town_document()).board, in_edition("paris", 1).board

    assert (board.rules, board.numbers) == (MapRules(), first.numbers)
    assert all(card == first.cards[card.id] for card in board.cards.values() if card.id > 100)


def test_a_map_may_set_a_switch_against_its_edition():
    rules = map_of(town_document(edition=2, rules={"refills_shown": False})).board.rules

    assert (rules.refills_shown, rules.passenger_per_space) == (False, True)


def test_a_map_file_has_only_the_edition_that_it_names(tmp_path):
    (file := tmp_path / "own.json").write_text(json.dumps(town_document(id="paris", edition=2)))

    assert trackside.load_map("paris", edition=1).board.rules.refill_inland
    assert trackside.load_map(file, edition=2).info.edition == 2
    with pytest.raises(Refusal, match=r"has no edition `1`.* Set `edition` to 2\."):
        trackside.load_map(file, edition=1)


def documented_numbers(edition):
    """The table of numbers in the rules' page, shaped as a map file has them."""
    page = (DOCS / "tramways.md").read_text(encoding="utf-8")
    rows = page.partition("## The numbers")[2].partition("\n## ")[0].splitlines()
    numbers = {}
    for cells in (row.replace("−", "-").split("|") for row in rows if "| `" in row):
        *within, key = cells[2].strip(" `").split(".")
        editions = cells[3].strip(" )").split("(")
        values = tuple(map(int, editions[0 if edition == 2 else -1].split(",")))
        holder = reduce(lambda outer, name: outer.setdefault(name, {}), within, numbers)
        holder[key] = values if len(values) > 1 else values[0]
    return numbers


@both_maps
@pytest.mark.parametrize("edition", [1, 2])
def test_the_docs_give_each_editions_numbers(map_id, edition):
    assert documented_numbers(edition) == in_edition(map_id, edition).board.numbers.model_dump()


def test_the_docs_name_every_special_rule_and_switch():
    page = (DOCS / "tramways-maps.md").read_text(encoding="utf-8")

    assert [name for name in MapRules.model_fields if f"`{name}`" not in page] == []


@both_maps
def test_the_pages_of_the_rules_have_the_shipped_numbers(map_id):
    paris, new_york = (shipped().find(each).board.rules for each in ("paris", "new-york"))
    today, first = shipped().find(map_id), in_edition(map_id, 1)

    assert today.game.topics == make_topics(
        today.board.numbers, paris, new_york, first.board.numbers
    )


def test_a_tuned_number_shows_in_the_rules_and_its_old_value_under_the_first_edition():
    first = in_edition("paris", 1).board
    tuned = first.numbers.model_copy(update={"commerce_money": 8, "upgrade_building_hp": 6})
    *pages, last = (t.text for t in make_topics(tuned, first.rules, first.rules, first.numbers))

    assert "a Development card or $8" in "".join(pages)
    assert "its number: 6 HP" in "".join(pages)
    assert "or $5, +1 stress. Upgrading a building gives 3 HP.\n" in last
