"""Hypothesis strategies that spoil a real input in a few places, so that it gets deep inside."""

import re
from copy import deepcopy

from hypothesis import strategies as st

ODD_WORDS = (
    *("", " ", "\n", "\0", "`", "```", "**", "\\", "@everyone", "<@1>", "<t:1:R>", "http://a.bc"),
    *("0", "-1", "1", "99", "007", "1e9", "1.5", "9" * 30, "²", "٣", "①", "½", "１２", "A0", "Z99"),
    *("\u202e", "\u2066", "\u200b", "\ufeff", "e\u0301" * 9, "\ufdfa", "ß", "İ", "🚂", "駅", "אב"),
    *"-=@|.,:;$#()",
)
ODD_VALUES = (
    *(None, True, False, [], {}, [[]], [None], {"": None}, "x" * 3000),
    *(-1, 0, 1, 2, 3, 5, 8, 9, 40, 99, 100, 2**31, 10**30, 10**3000),
    *(0.5, 2.0, -0.0, 1e308, float("inf"), float("nan")),
)
_PIECES = re.compile(r"\w+|\W")


def pieces_of(texts):
    return sorted({piece for text in texts for piece in _PIECES.findall(text)})


@st.composite
def spoilt_text(draw, text, vocabulary=ODD_WORDS):
    """Words dropped, repeated, cut, put in and swapped for others."""
    pieces = _PIECES.findall(text)
    known = st.sampled_from(vocabulary)
    other = st.one_of(known, known.map(" {} ".format), st.sampled_from(ODD_WORDS), st.characters())
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(pieces)))
        match draw(st.sampled_from(["swap", "insert", "drop", "repeat", "cut", "end"])):
            case "swap":
                pieces[at : at + 1] = [draw(other)]
            case "insert":
                pieces.insert(at, draw(other))
            case "drop":
                del pieces[at : at + draw(st.integers(1, 4))]
            case "repeat":
                pieces[at:at] = pieces[at : at + draw(st.integers(1, 4))] * draw(st.integers(1, 90))
            case "cut":
                pieces[at : at + 1] = [piece[:-1] for piece in pieces[at : at + 1]]
            case "end":
                del pieces[at:]
    return "".join(pieces).encode(errors="replace").decode()  # Discord sends no half characters


@st.composite
def _place_in(draw, document):
    """A list or an object, and a key of it. A long list is no likelier than a lone value."""
    within = document
    while True:
        key = draw(st.sampled_from(list(within) if type(within) is dict else range(len(within))))
        inner = within[key]
        if not (inner and isinstance(inner, dict | list) and draw(st.integers(0, 5))):
            return within, key
        within = inner


@st.composite
def spoilt_document(draw, document):
    """JSON with values dropped, repeated, renamed, nudged, wrapped and swapped for others."""
    document = deepcopy(document)
    for _ in range(draw(st.integers(1, 2))):
        within, key = draw(_place_in(document))
        value = within[key]
        match draw(st.sampled_from(["nudge", "odd", "borrow", "drop", "twin", "wrap"])), value:
            case "nudge", str():
                within[key] = draw(spoilt_text(value))
            case "nudge", int() | float():
                within[key] = value + draw(st.integers(-9, 40))
            case "nudge", list():
                within[key] = value[: draw(st.integers(0, len(value)))]
            case "borrow", _:
                source, at = draw(_place_in(within))
                within[key] = deepcopy(source[at])
            case "drop", _:
                del within[key]
            case "twin", _ if isinstance(within, list):
                within.insert(key, deepcopy(value))
            case "twin", _:
                within[draw(spoilt_text(key))] = deepcopy(value)
            case "wrap", _:
                within[key] = draw(st.sampled_from([[value], {"name": value}, str(value)]))
            case _:
                within[key] = deepcopy(draw(st.sampled_from(ODD_VALUES + ODD_WORDS)))
    return document


@st.composite
def spoilt_bytes(draw, text):
    """A file in some encoding, with a few bytes gone wrong."""
    encoding = draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32-be", "cp1252"]))
    raw = text.encode(encoding, errors="replace")
    at = draw(st.integers(0, len(raw)))
    slips = st.sampled_from([b"\\ud800", b"\\u0000", b"[" * 20, b'"', b"9" * 5000, b"```", b","])
    return raw[:at] + draw(slips | st.binary(max_size=3)) + raw[at + draw(st.integers(0, 3)) :]
