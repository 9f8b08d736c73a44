"""Map files as people save them."""

import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from tests.support.catalog import shipped
from tests.support.trans_america import tiny_document
from trackside.engine.refusal import Refusal
from trackside.maps.files import (
    MAX_FILE_BYTES,
    MAX_NESTING,
    encoding_warnings,
    read_json,
    read_text,
)

CLEAN = json.dumps(tiny_document(), indent=1).replace("Ash", "Åsh")


def facts(raw):
    Path("map.json").write_bytes(raw)
    board = shipped().read(Path("map.json")).board
    return board.info, board.junctions, board.doubles, board.cities


def refusal(raw):
    with pytest.raises(Refusal) as raised:
        facts(raw)
    return str(raised.value)


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_end_reads_like_the_clean_file(encoding, line_end):
    assert facts(CLEAN.replace("\n", line_end).encode(encoding)) == facts(CLEAN.encode())


@pytest.mark.parametrize(
    ("clean", "written"),
    [
        ('"cities"', '"CITIES"'),
        ('"color"', '"Colour "'),
        ('"river"', '"River"'),
        ('"red"', '" RED"'),
        ('"red"', '"ｒｅｄ"'),
        ('"tiny"', '"Tiny"'),
        ('"A1"', '"a01"'),
        ('"A1"', '"Ａ１"'),
        ('"A4-A5"', '"a5 – a4"'),
        ("Åsh", "A\u030ash"),
        ('"at"', '"min_players": null, "at"'),
        ('"at"', '"min_players": "2", "at"'),
        (CLEAN, f"```json\n{CLEAN}\n```\n"),
    ],
    ids=lambda text: text[:20],
)
def test_other_spellings_read_like_the_clean_file(clean, written):
    assert clean in CLEAN
    assert facts(CLEAN.replace(clean, written).encode()) == facts(CLEAN.encode())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{\n "id": "a",\n}', "line 2, column 11: a comma stands before a closing bracket"),
        ('{\n "id": [1,\n\n]}', "line 2, column 10: a comma stands before a closing bracket"),
        ("// mine\n{}", "line 1, column 1: it has a comment"),
        ('{\n “id”: "a"}', "line 2, column 2: it has a single or curly quote"),
        ('{\n "id": "a"', "line 2, column 11: it ends too soon"),
        ('```\n{"a": 1\n "b": 2}\n```', "line 3, column 2: Expecting ',' delimiter"),
        ('{"id": "a", "ID": "b"}', "`id` appears twice"),
        ('{"id": "\\ud800"}', "broken character"),
        ("[]", "not a JSON object"),
        (" \n", "It is empty"),
    ],
)
def test_a_broken_file_gets_its_cause_and_place(text, words):
    assert words in refusal(text.encode())


def test_a_picture_is_not_text():
    assert "not text in a known encoding" in refusal(b"\x89PNG\r\n\x1a\n\x81\x8d")


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(['{{"names": ["{}"]}}', "TRACKSIDE_DB={}.db\n", "# {}\nA=1", "\n{}"]),
    st.text(st.characters(codec="cp1252", exclude_characters="\0\r"), max_size=6)
    | st.text(st.characters(codec="utf-8", exclude_characters="\0\r"), max_size=40),
)
@example("# {}\n", " Zürich")
@example("TRACKSIDE_DB={}.db\n", "서울 €5 # coding: cp1252")
@example("{}", "#" * 30)
@example("# Иван\nTRACKSIDE_MAPS={}", "Année 2024")
@example("# £\nTRACKSIDE_MAPS={}", "£")
@example("TRACKSIDE_DB={}.db", "€5 ½ ©®™")
def test_a_short_file_reads_as_it_was_written_whatever_its_letters(form, words):
    text, file = form.format(words), Path("short")
    unicode = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
    for raw in ((mark + text).encode(each) for each in unicode for mark in ("", "\ufeff")):
        file.write_bytes(raw)
        assert (read_text(file), list(encoding_warnings(file))) == (text, [])
    western = text.encode("cp1252", "ignore")
    if "\ufffd" in western.decode(errors="replace"):  # else it is UTF-8 as well
        file.write_bytes(western)
        assert read_text(file) == western.decode("cp1252")
        assert len(list(encoding_warnings(file))) == 1


@pytest.mark.parametrize("start", ["\u200b", "\u00a0", "“"])
@pytest.mark.parametrize("end", ["", "\n"])
def test_a_pasted_character_at_the_start_does_not_change_the_encoding(start, end):
    text = f"{start}TRACKSIDE_DB=été.db{end}"
    Path("short").write_bytes(text.encode())
    assert read_text(Path("short")) == text


@pytest.mark.parametrize(
    "raw",
    [
        '{"name": "東京、大阪"} '.encode("shift_jis"),
        '{"name": "Åsh"}'.encode("utf-16")[:-1],
        '{"name": "Åsh",'.encode("utf-8-sig") + '"about": "Åsh"}'.encode("cp1252"),
    ],
    ids=["Shift JIS", "UTF-16 cut short", "two encodings"],
)
def test_what_fits_no_encoding_is_not_read_as_nonsense(raw):
    assert "not text in a known encoding, or it mixes two" in refusal(raw)


def test_a_missing_file_is_refused():
    with pytest.raises(Refusal, match="cannot be read"):
        read_json(Path("nowhere.json"))


def test_the_limit_on_size():
    assert facts(CLEAN.encode().ljust(MAX_FILE_BYTES)) == facts(CLEAN.encode())
    assert "limit of 2 MB" in refusal(CLEAN.encode().ljust(MAX_FILE_BYTES + 1))


def test_the_limit_on_nesting():
    def nested(depth):
        return b'{"a":' * depth + b"1" + b"}" * depth

    assert "nested" not in refusal(nested(MAX_NESTING))
    assert "nested deeper than the limit of 12" in refusal(nested(MAX_NESTING + 1))
    assert "nested deeper" in refusal(b"[" * 1_000_000)


def test_brackets_within_text_are_not_nesting():
    info, *_ = facts(json.dumps(tiny_document(about='"[' * 50)).encode())

    assert info.about == '"[' * 50
