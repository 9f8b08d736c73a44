"""Players' colours, letters and names, and escaping users' text for Markdown."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_uppercase

from trackside.engine.refusal import Refusal, quote
from trackside.engine.words import bidi_isolated, fold, listed, sanitised
from trackside.renderer.fonts import drawable
from trackside.renderer.palette import Colour

MAX_NAME_LENGTH = 32


@dataclass(frozen=True, slots=True)
class PlayerColour:
    name: str
    emoji: str
    colour: Colour


# Spread in lightness as well as hue, so that they stay apart for colour-blind eyes.
PLAYER_COLOURS = (
    PlayerColour("Red", "🔴", (224, 40, 40)),
    PlayerColour("Blue", "🔵", (24, 72, 208)),
    PlayerColour("Yellow", "🟡", (255, 232, 72)),
    PlayerColour("Green", "🟢", (16, 160, 136)),
    PlayerColour("Purple", "🟣", (200, 144, 255)),
    PlayerColour("Orange", "🟠", (244, 140, 24)),
    PlayerColour("White", "⚪", (255, 255, 255)),
    PlayerColour("Umber", "🟤", (84, 48, 32)),
)
COLOURS: tuple[str, ...] = tuple(each.name.lower() for each in PLAYER_COLOURS)

_MARKUP = re.compile(r"[\\*_~`|>#\[\]<]")
# A zero-width space after these stops mentions, links, emoji codes and time stamps.
_TRIGGERS = re.compile(r"[@<]|[:.](?=\S)")
_BEGINS_A_LIST = re.compile(r"^( *\d*)([-.](?: |$))", re.MULTILINE)
_BLANK_LETTERS = re.compile("[\u115f\u1160\u2800\u3164\uffa0]")
# On a piece, capitals that look alike must count as one.
_LOOK_ALIKES = str.maketrans(
    "АВЕКМНОРСТУХΑΒΕΖΗΙΚΜΝΟΡΤΥΧΓΛΠΦІЈЅ", "ABEKMHOPCTYXABEZHIKMNOPTYXГЛПФIJS"
)


def tidy_name(name: str, limit: int = MAX_NAME_LENGTH) -> str:
    """Returns a name as one short line without control characters; empty if none of it shows."""
    words = sanitised(_BLANK_LETTERS.sub(" ", name[: 4 * limit])).split()
    line = " ".join(words)[:limit].strip()
    return line if fold(line).strip() else ""


def plain(text: str) -> str:
    """Escapes a user's text, so that no markup, mention or link can come of it."""
    escaped = _BEGINS_A_LIST.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))
    return bidi_isolated(_TRIGGERS.sub("\\g<0>\u200b", escaped))


def verbatim(text: str) -> str:
    """Puts a user's lines in a code block, where Discord reads no markup."""
    # A zero-width space keeps backticks from closing the block, and a mention from counting.
    inert = re.sub("[`@<]", "\\g<0>\u200b", "\n".join(text.splitlines()))
    return f"```\n{inert if inert.strip() else chr(0x200B)}\n```"


def share_colours(wishes: Sequence[str | None]) -> tuple[str, ...]:
    """Returns each seat's colour: the preferred one, else its usual one, else the first free.

    Earlier seats win a clash.
    """
    shared = [""] * len(wishes)
    for choices in (
        [[wanted] if wanted in COLOURS else [] for wanted in wishes],
        [[usual] for usual in COLOURS],
        [COLOURS] * len(wishes),
    ):
        for seat, colour in enumerate(shared):
            shared[seat] = colour or next((c for c in choices[seat] if c and c not in shared), "")
    return tuple(shared)


def check_colours(colours: Sequence[str], players: int) -> None:
    remedy = f"Give each of the {players} players a different one of {listed(COLOURS)}."
    for colour in colours:
        if colour not in COLOURS:
            raise Refusal("bad-colours", f"`colours`: there is no colour {quote(colour)}.", remedy)
    if not players == len(colours) == len(set(colours)):
        raise Refusal("bad-colours", "`colours` must name one colour for each seat.", remedy)


@dataclass(frozen=True, slots=True)
class Player:
    """A player as messages and pictures show them. `str` gives their name in Markdown."""

    name: str
    livery: PlayerColour
    letter: str  # on their pieces, and different from everybody else's
    drawn_name: str

    def __str__(self) -> str:
        return f"{self.livery.emoji}\u00a0**{plain(self.name)}**"


Players = tuple[Player, ...]


@lru_cache(maxsize=256)
def players_of(
    names: tuple[str, ...], colours: tuple[str, ...] = (), usernames: tuple[str, ...] = ()
) -> Players:
    """Returns the players. A name that cannot be drawn gives way to the username or the colour."""
    player_colours = [
        PLAYER_COLOURS[COLOURS.index(colour)] for colour in colours or COLOURS[: len(names)]
    ]
    tidied = [tidy_name(name) or own.name for name, own in zip(names, player_colours, strict=True)]
    drawn = [
        ("" if is_drawable(name) else _drawn(username)) or _drawn(name) or own.name
        for name, username, own in zip(
            tidied, usernames or ("",) * len(names), player_colours, strict=True
        )
    ]
    by_colour = [name == own.name for name, own in zip(drawn, player_colours, strict=True)]
    return tuple(map(Player, tidied, player_colours, _letters(drawn, by_colour), drawn))


def is_drawable(name: str) -> bool:
    """Whether the font has all the letters of a name, and something of it is left to show."""
    letters = "".join(filter(str.isalpha, unicodedata.normalize("NFKC", name)))
    return drawable(letters) == letters and any(map(str.isalnum, _drawn(name)))


def _drawn(name: str) -> str:
    """Returns the part of a name that the font can draw, or "" if that has lost every letter."""
    whole = unicodedata.normalize("NFKC", name)
    drawn = drawable("".join(c for c in whole if unicodedata.category(c)[0] != "M"))
    lost_its_letters = any(map(str.isalpha, whole)) and not any(map(str.isalpha, drawn))
    return "" if lost_its_letters else drawn[:MAX_NAME_LENGTH]


def _letters(names: Sequence[str], by_colour: Sequence[bool]) -> list[str]:
    """Returns a different letter for each player's pieces.

    It is their initial if that is free, else a later word's, else any letter of the name.
    Where an initial is shared, a name that ends in a digit goes by that, as "easy 2" does.
    Whoever goes by their colour chooses first, as "Green" marked R would be taken for Red.
    """
    capitals = (fold(name).upper().translate(_LOOK_ALIKES) for name in names)
    spelt = [re.findall("[A-ZΑ-ΩЂ-Я]+", name) for name in capitals]
    initials = ["".join(words)[:1] for words in spelt]
    digits = [
        re.findall("[1-9]$", name) if not initial or initials.count(initial) > 1 else []
        for name, initial in zip(names, initials, strict=True)
    ]
    letters = [""] * len(names)
    for choices in (
        [[*initial] * first for initial, first in zip(initials, by_colour, strict=True)],
        digits,
        [[*initial] for initial in initials],
        [[word[0] for word in words] for words in spelt],
        [[*"".join(words), *ascii_uppercase] for words in spelt],
    ):
        for seat, wanted in enumerate(choices):
            letters[seat] = letters[seat] or next((c for c in wanted if c not in letters), "")
    return letters
