"""Naming places of a Tramways board, to point at them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.tramways import opening, staged
from trackside.engine.refusal import Refusal

pytestmark = pytest.mark.quick


def read(typed, map_id="paris"):
    return opening(map_id, 3).match.presenter.read_places(typed)


@pytest.mark.parametrize(
    ("typed", "places"),
    [
        ("eiffel tower", ["Tour Eiffel"]),
        ("SACRE COEUR and the marais", ["Sacré-Cœur", "Le Marais"]),
        ("javel,aligre; parcel 7", ["Javel", "Aligre", "Parcel 7"]),
        ("1 2 #12", ["Parcel 1", "Parcel 2", "Parcel 12"]),
        ("m 06, b3-b4", ["M6", "B3", "B4"]),
        ("E9 eiffel K5", ["Tour Eiffel", "Parcel 7"]),
        ("1 2 3 4 5 6 7 8 8", [f"Parcel {number}" for number in range(1, 9)]),
    ],
)
def test_places_are_read_forgivingly(typed, places):
    assert list(read(typed)) == places


@pytest.mark.parametrize("map_id", ["paris", "new-york"])
def test_every_completion_reads_as_itself(map_id):
    game = opening(map_id, 3)
    names = game.match.presenter.place_names()

    assert len(names) == len(game.board.sites)
    assert [read(name, map_id) for name in names] == [(name,) for name in names]


@pytest.mark.parametrize(
    ("typed", "rule", "said"),
    [
        (
            "javel bellevile 7",
            "unknown-place",
            "`bellevile` on this board. Did you mean Belleville?",
        ),
        ("tour eifel", "unknown-place", "Did you mean Tour Eiffel?"),
        ("U1", "unknown-place", "a space from A1 to T15"),
        ("parcel 26", "unknown-place", "`26`"),
        (" , and", "no-place", "Name a building"),
        ("1 2 3 4 5 6 7 8 9", "too-many-places", "9 places"),
    ],
)
def test_what_is_no_place_is_refused(typed, rule, said):
    with pytest.raises(Refusal) as raised:
        read(typed)

    assert raised.value.rule == rule
    assert said in str(raised.value)


@given(st.text() | st.text("AM019 ,-and", max_size=12))
def test_any_text_is_refused_or_read_as_names_that_read_as_themselves(typed):
    try:
        places = read(typed)
    except Refusal:
        return
    assert read(", ".join(places)) == places


def test_the_alt_text_begins_with_what_is_ringed():
    game = staged("town", "")
    picture = game.match.presenter.picture_of(game.position, ["Home", "C2"], False)

    assert picture.alt.startswith("Rings around Home and C2. The Town board")
