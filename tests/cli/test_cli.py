"""`arena`, `replay` and `maps`: their output, their files and their exit codes."""

import io
import json
import re
import sys
from collections import Counter
from pathlib import Path

import pytest
from PIL import Image

from tests.support.tramways import town_document
from tests.support.trans_america import EAST, THIRD, WEST, tiny_document

RECORD = {
    "format": 1,
    "game": "trans-america",
    "map": "america",
    "players": 2,
    "options": {"vexation": True},
    "deals": [[WEST, EAST]],
    "moves": ["hub E9", "hub I6", "E9-E8 E8=E7", "I6-I7"],
}
WHOLE_GAME = Path(__file__).parents[1] / "games" / "america-3-players.json"
ARENA = "arena --map america --seats easy,easy,easy --games 4 --option points=3 --cores 1"


def save(name="game.json", document=RECORD, **changes):
    Path(name).write_text(json.dumps({**document, **changes}))


@pytest.mark.quick
def test_the_arenas_figures_are_those_of_its_records(trackside):
    summary = trackside(f"{ARENA} --seed 5 --records out/games --json").json()
    files = sorted(Path("out/games").iterdir())
    wins, by_position, points, rounds = Counter(), Counter(), Counter(), 0
    for number, file in enumerate(files):
        record, result = json.loads(file.read_text()), trackside(f"replay {file} --json").json()
        assert record["options"]["points"] == 3
        assert record["names"][number % 3] == "easy 1"
        rounds += len(record["deals"])
        for seat, name in enumerate(record["names"]):
            share = (seat in result["winners"]) / len(result["winners"])
            wins[name] += share
            by_position[seat] += share
            points[name] += result["scores"][seat]

    assert list(summary) == [
        "games",
        "seats",
        "wins_by_position",
        "intervals_by_position",
        "events",
    ]
    assert summary["games"] == len(files) == 4
    for number, entry in enumerate(summary["seats"], 1):
        assert entry.pop("ms_per_move") > 0
        name = f"easy {number}"
        low, high = entry.pop("interval")
        assert low <= entry.pop("share") == wins[name] / 4 <= high
        assert entry == {"player": "easy", "wins": wins[name], "mean_score": points[name] / 4}
    assert summary["wins_by_position"] == [by_position[seat] for seat in range(3)]
    assert {4, rounds, 3 * rounds} <= set(summary["events"].values())


def test_an_arena_run_is_fixed_by_its_seed(trackside):
    def records(folder, seed):
        assert "Wins by seat" in trackside(f"{ARENA} --seed {seed} --records {folder}").out
        return [file.read_text() for file in sorted(Path(folder).iterdir())]

    assert records("a", 1) == records("b", 1) != records("c", 2)


def test_on_a_terminal_the_arena_shows_progress_beside_its_json(trackside, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    result = trackside(f"{ARENA} --json")
    assert "100%" in result.err
    assert result.json()["games"] == 4


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("arena --map amerika --seats easy,easy", 1, "Did you mean america?"),
        ("arena --map america --seats easy", 1, "players, not 1"),
        ("arena --map america --seats easy,wizard", 1, "no computer player `wizard`"),
        (f"{ARENA} --option points", 1, "points=5"),
        (f"{ARENA} --option points=100", 1, "from 1 to 99"),
        (f"{ARENA} --option vexaton=on", 1, "Did you mean vexation?"),
        (f"{ARENA} --records game.json", 1, "cannot be written"),
        ("arena --map paris --seats exec:true,easy,easy", 1, "Tramways has no `exec:` seats"),
        ("arena --map america --seats exec:,easy", 1, "no command after it"),
        ("arena --map america --seats exec:it's,easy", 1, "has a ' that nothing closes"),
        ("arena --map america --seats exec:a,b,easy", 1, "put its comma in quotes"),
        ("arena --map america --seats exec:./missing,easy", 1, "./missing cannot be started"),
        (f"{ARENA} --cores 0", 2, "Invalid value"),
        (f"{ARENA} --games 0", 2, "Invalid value"),
        ("arena --map america", 2, "Missing option"),
        ("replay missing.json", 1, "missing.json: It cannot be read"),
        ("replay game.json --upto 5", 1, "only 4 moves"),
        ("replay game.json --seat 2 --png a.png", 1, "from 0 to 1"),
        ("replay game.json --png . --json", 1, "cannot be written"),
        ("maps show atlantis --json", 1, "no map `atlantis`"),
        ("maps show america --players 9", 1, "not 9"),
        ("maps check game.json", 1, "`junctions`: is missing"),
    ],
)
def test_a_wrong_command_says_why_and_writes_nothing(trackside, line, code, words):
    save()
    assert words in trackside(line, code).err
    assert [file.name for file in Path().iterdir()] == ["game.json"]


def test_replay_of_a_running_game(trackside):
    save()
    running = {"over": False, "to_move": [0], "scores": [13, 13], "winners": []}
    assert trackside("replay game.json --json").json() == running
    assert trackside("replay game.json --upto 0 --json").json() == running
    assert trackside("replay game.json --upto 3 --json").json() == {**running, "to_move": [1]}
    assert "To move: Red (seat 0)." in trackside("replay game.json").out


@pytest.mark.parametrize("number", [str, float])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_is_read_as_other_programs_save_it(trackside, number, encoding):
    options = {"Vexation": True, "points": number(7)}
    record = {**RECORD, "format": number(1), "players": number(2), "options": options}
    Path("game.json").write_text(json.dumps(record, indent=1), encoding, newline="\r\n")
    assert trackside("replay game.json --json").json()["scores"] == [7, 7]


def test_replay_of_a_finished_game(trackside):
    save(document=(record := json.loads(WHOLE_GAME.read_text())))
    scores = record["scores"]
    winners = [seat for seat, score in enumerate(scores) if score == max(scores)]
    expected = {"over": True, "to_move": [], "scores": scores, "winners": winners}
    assert trackside("replay game.json --json").json() == expected
    assert f"Won by {record['names'][winners[0]]}" in trackside("replay game.json").out

    save(document=record, moves=[*record["moves"], "hub E9"])
    assert f"Move {len(record['moves']) + 1}," in trackside("replay game.json", 1).err


def test_an_illegal_move_is_named_by_number_and_rule(trackside):
    save(moves=["hub E9", "hub I6", "A2-A3"])
    error = trackside("replay game.json --json --png a.png", 1).err

    assert "Move 3, `A2-A3`, is illegal (not-joined-to-hub). Track must connect" in error
    assert not Path("a.png").exists()
    assert trackside("replay game.json --upto 2 --json").json()["to_move"] == [0]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"format": 2}, "Upgrade"),
        ({"options": {"points": 2.5}}, "cannot be `2.5`"),
        ({"game": "chess"}, "no game `chess`"),
        ({"players": 3}, "not a list of 3 hands"),
        ({"options": {}}, "Move 3, `E9-E8 E8=E7`, is illegal (no-vexation)"),
        ({"moves": ["hub E9", 7]}, "`moves`, entry 2"),
        ({"deals": [[WEST, WEST]]}, "to two players"),
        ({"deals": []}, "no deal for round 1"),
        ({"deals": None}, "no list of `deals`"),
    ],
)
def test_a_faulty_record_is_refused_with_its_cause(trackside, changes, words):
    save(**changes)
    assert words in trackside("replay game.json", 1).err


def test_a_picture_shows_no_hand_but_that_of_the_seat_asked_for(trackside):
    def picture(flags=""):
        trackside(f"replay game.json --png out/board.png {flags}")
        return Path("out/board.png").read_bytes()

    save()
    public, first, second = picture(), picture("--seat 0"), picture("--seat 1")
    assert len({public, first, second, picture("--upto 2")}) == 4

    save(deals=[[WEST, THIRD]])
    assert (picture(), picture("--seat 0")) == (public, first)
    assert picture("--seat 1") != second


def test_maps_list_has_the_shipped_maps_and_ones_own(trackside, catalog, monkeypatch):
    Path("mine").mkdir()
    save("mine/tiny.json", tiny_document(about="Small."))
    Path("mine/bad.json").write_text("[]")
    monkeypatch.setenv("TRACKSIDE_MAPS", "mine")
    result = trackside("maps list --json")
    *shipped, tiny = result.json()

    assert [each["id"] for each in shipped] == [each.info.id for each in catalog.maps]
    assert tiny == {
        "id": "tiny",
        "game": "trans-america",
        "name": "Tiny",
        "min_players": 2,
        "max_players": 3,
        "about": "Small.",
    }
    assert "bad.json" in result.err
    assert re.search(r"\ntiny +Trans America, 2–3 players. Small.", trackside("maps list").out)


def test_maps_show_has_just_the_cities_in_play(trackside):
    for players, cities in ((3, 25), (4, 35)):
        board = trackside(
            f"maps show America --players {players} --json --png {players}.png"
        ).json()
        assert list(board) == ["id", "junctions", "doubles", "cities"]
        assert len(board["junctions"]) == 188
        assert sum(map(len, board["doubles"].values())) == 109
        assert len(board["cities"]) == cities
        assert list(board["cities"][0]) == ["name", "color", "at", "min_players", "lat", "lon"]
    assert Path("3.png").read_bytes() != Path("4.png").read_bytes()
    assert "Denver F6" in trackside("maps show america").out


def test_maps_check_passes_a_sound_file_and_places_a_fault(trackside):
    document = tiny_document()
    save("map.json", document)
    assert "sound" in trackside("maps check map.json --png map.png").out
    with Image.open("map.png") as picture:
        assert picture.format == "PNG"

    document["cities"][0]["at"] = "Z9"
    save("map.json", document)
    assert re.search("Ash.*Z9", trackside("maps check map.json", 1).err)


def test_maps_show_gives_paris_sites_and_its_river_from_west_to_east(trackside):
    paris = trackside("maps show paris --edition 1 --players 3 --json --png paris.png").json()
    kinds = {site["id"]: site["kind"] for site in paris["sites"]}

    assert {"id": "marais", "kind": "residence", "name": "Le Marais", "spaces": ["M8", "N8"]} in (
        paris["sites"]
    )
    assert [kinds[site] for site in paris["river"] if kinds[site] != "parcel"] == [
        "leisure",
        "commerce",
        "residence",
        "leisure",
    ]
    assert Counter(card["kind"] for card in paris["cards"])["auction"] == 11
    assert Image.open("paris.png").width > 1500
    assert "3–5 players, not 2" in trackside("maps show paris --players 2", code=1).err


def test_a_tramways_arena_game_replays_and_a_changed_move_is_named(trackside):
    line = "arena --map new-york --seats easy,easy --games 1 --cores 1 --records games --json"
    arena = trackside(line).json()
    (path,) = Path("games").iterdir()
    replayed = trackside(f"replay {path} --json --seat 1 --png seat.png").json()

    assert replayed["over"]
    assert replayed["scores"] == [seat["mean_score"] for seat in arena["seats"]]
    assert arena["events"]["administration"] == 2 * 6
    record = json.loads(path.read_text())
    record["moves"][1] = record["moves"][0]
    path.write_text(json.dumps(record))
    assert re.search("Move 2,.*not-on-offer", trackside(f"replay {path}", code=1).err)


def test_a_gif_stops_where_the_replay_does(trackside):
    save()
    shown = trackside("replay game.json --upto 3 --gif out/game.gif --json")

    assert (shown.json()["to_move"], shown.err) == ([1], "")
    assert Image.open("out/game.gif").n_frames == 4


def test_a_gif_is_of_no_seat_and_of_no_illegal_game(trackside):
    save()
    assert "only the public board" in trackside("replay game.json --seat 0 --gif a.gif", 1).err
    save(moves=["hub E9", "A2-A3"])
    assert "Move 2" in trackside("replay game.json --gif a.gif", 1).err
    assert not Path("a.gif").exists()


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("maps list", 0, "2-8 players"),
        ("maps show america --players 9", 1, "is for 2-8 players"),
        ("replay game.json", 0, "  Zoe... (seat 0): 13\n  'v (seat 1): 13"),
    ],
)
def test_an_ascii_locale_gets_the_nearest_signs(trackside, monkeypatch, line, code, words):
    save(names=["Zoë…", "אב"])
    terminal = io.TextIOWrapper(io.BytesIO(), "ascii")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stderr" if code else "stdout", terminal)
        trackside(line, code)
    terminal.seek(0)

    assert words in terminal.read()


def write_map(document, encoding="utf-8"):
    text = json.dumps(document, ensure_ascii=False, indent=1)
    Path("map.json").write_text(text, encoding=encoding)


@pytest.mark.parametrize(("name", "code"), [("Москва", 0), ("Сочи", 1)])
def test_a_map_that_is_not_unicode_is_said_to_be_so_sound_or_not(trackside, name, code):
    write_map({"name": name} | tiny_document(), "cp1251")
    said = trackside("maps check map.json", code).err
    assert re.search(r"map.json: It is not Unicode.*Windows-1252.*line 2\. Save it as UTF-8", said)

    write_map({"name": name} | tiny_document(), "utf-16")
    assert trackside("maps check map.json").err == ""


def test_a_record_that_is_not_unicode_is_said_to_be_so(trackside):
    text = json.dumps(RECORD | {"names": ["Zoë", "Bob"]}, ensure_ascii=False)
    Path("game.json").write_text(text, encoding="cp1252")
    said = trackside("replay game.json")
    assert "Zoë" in said.out
    assert "It is not Unicode" in said.err


@pytest.mark.parametrize("entries", ["cities", "sites"])
def test_names_that_the_fonts_lack_are_listed(trackside, entries):
    captions = {"captions": [{"text": "瀬戸内海", "x": 1, "y": 1}]}
    document = tiny_document(scenery=captions) if entries == "cities" else town_document(**captions)
    for entry, name in zip(document[entries], ["東京", "Neu 大阪", "Αθήνα"], strict=False):
        entry["name"] = name
    write_map(document | {"name": "Ελλάδα"})  # the font of titles has no Greek

    said = trackside("maps check map.json")

    assert "is a sound" in said.out
    assert re.findall("`(.*?)`", said.err) == ["東京", "Neu 大阪", "Ελλάδα", "瀬戸内海"]


def test_the_shipped_maps_are_drawn_whole(catalog):
    assert [warning for each in catalog.maps for warning in each.warnings()] == []


def test_the_arena_and_maps_reach_the_first_edition(trackside):
    arena = "arena --map new-york --seats easy,easy --games 1 --cores 1 --records out --edition 1"
    trackside(f"{arena} --option literal_sheet=on")
    record = json.loads(Path("out/new-york-0-1.json").read_text())

    assert ("edition" in record, record["options"]) == (False, {"literal_sheet": True})
    assert trackside("replay out/new-york-0-1.json --json").json()["over"]
    assert trackside("maps show paris --json").json()["edition"] == 2
    assert trackside("maps show paris --edition 1 --json").json()["rules"]["refill_inland"]
    assert "Set `edition` to 1." in trackside("maps show america --edition 2", 1).err


@pytest.mark.parametrize(("edition", "warned"), [({}, True), ({"edition": 2}, False)])
def test_a_record_that_fails_is_said_to_name_no_edition(trackside, edition, warned):
    record = {"format": 1, "game": "tramways", "map": "paris", "players": 3, "seed": 1}
    save(document=record, moves=["pass"], **edition)

    assert ("names no `edition`" in trackside("replay game.json", 1).err) == warned
