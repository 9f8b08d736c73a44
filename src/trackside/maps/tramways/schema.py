"""The shape of a map file and of a deck. `docs/tramways-maps.md` describes it for map makers."""

import re
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, PlainValidator

from trackside.engine.tramways.model.board import Terrain
from trackside.engine.tramways.model.cards import PLAIN_ICONS, BuildingType, Consequence, Icon
from trackside.engine.tramways.model.grid import Space
from trackside.engine.tramways.model.numbers import MapRules, Numbers
from trackside.engine.words import Names, fold, grid_reference, whole_number
from trackside.maps.fields import About, Aliases, AnyCase, MapId, Name, Strict, at_most

MAX_COLUMNS, MAX_ROWS = 26, 20
MAX_SITES = 64
MAX_PLAYERS = 5
MAX_ICONS = 4
TERRAINS: dict[str, Terrain] = {
    ".": "plain",
    "^": "mountain",
    "#": "blocked",
    "~": "water",
    "|": "bridge-ns",
    "-": "bridge-ew",
}
_ICONS = Names(
    {
        **{kind: Icon(kind) for kind in PLAIN_ICONS},
        **{f"rail{points}": Icon("rail", points) for points in range(1, 4)},
        **{f"money{amount}": Icon("money", amount) for amount in range(1, 10)},
    }
)
_CONSEQUENCES: dict[str, Consequence] = {"stress": "stress", "fee": "fee", "discard": "discard"}


class CardFace(NamedTuple):
    icons: tuple[Icon, ...]
    strip: bool
    consequence: Consequence | None


def _card(value: object) -> CardFace:
    if not isinstance(value, str) or not value.strip() or len(value) > 200:
        raise ValueError('should be a card in words, as "strip rail2 worker; stress", or "void"')
    face, _, after = fold(value).partition(";")
    if after.strip() not in ("", *_CONSEQUENCES):
        raise ValueError("should have `stress`, `fee` or `discard` after its semicolon")
    face = re.sub(r"(rail|money|upgrade)\s+", r"\1", face.replace("$", "money"))
    words = [word for word in re.findall(r"[\w-]+", face) if word != "void"]
    icons = []
    for word in (word for word in words if word != "strip"):
        if (icon := _ICONS.find(word)) is None:
            guess = _ICONS.did_you_mean(word).strip()
            fault = "should name only icons, such as `rail2` or `money3`"
            raise ValueError(f"{fault}. {guess}" if guess else fault)
        icons.append(icon)
    if len(icons) > MAX_ICONS:
        raise ValueError(f"should have at most {MAX_ICONS} icons")
    return CardFace(tuple(icons), "strip" in words, _CONSEQUENCES.get(after.strip()))


def _row(text: str) -> str:
    row = "".join(text.split()).replace("–", "-").replace("—", "-")
    if set(row) - TERRAINS.keys() or not 4 <= len(row) <= MAX_COLUMNS:
        raise ValueError(f"should be 4 to {MAX_COLUMNS} of the signs {' '.join(TERRAINS)}")
    return row


def _space(text: str) -> Space:
    if (space := grid_reference(fold(text))) is None:
        raise ValueError("should be a column letter and a row number, as `D7`")
    return space


def _site_id(value: object) -> object:
    return str(number) if isinstance(number := whole_number(value), int) else value


def _checked_site_id(text: str) -> str:
    if not re.fullmatch(r"[1-9][0-9]?|[a-z][a-z-]{0,14}[a-z]", text):
        raise ValueError("should be a Parcel's number, 1 to 99, or 2 to 16 letters and dashes")
    return text


def _edition(value: object) -> object:
    return str(value) if isinstance(value, bool) else whole_number(value)  # `true` equals 1


Face = Annotated[CardFace, PlainValidator(_card)]
Faces = Annotated[tuple[Face, ...], at_most(40)]
Players = Annotated[int, Field(ge=2, le=MAX_PLAYERS)]
SiteName = Annotated[str, AnyCase, BeforeValidator(_site_id), AfterValidator(_checked_site_id)]
Coordinate = Annotated[float, Field(ge=0, le=MAX_COLUMNS)]


class SiteEntry(Strict):
    id: SiteName
    kind: Annotated[Literal["parcel", BuildingType], AnyCase]
    name: Name | None = None
    aliases: Aliases = ()
    spaces: list[Annotated[str, AfterValidator(_space)]] = Field(min_length=1, max_length=4)
    card: Face | None = None  # a Parcel's, without its number


class CaptionEntry(Strict):
    text: Name
    x: Coordinate
    y: Coordinate
    upright: bool = False


class Deck(Strict):
    numbers: Numbers
    generic: Annotated[Faces, at_most(4)]
    development: Faces
    auction: dict[Players, Annotated[Faces, at_most(24)]]  # added from that many players
    building: dict[BuildingType, Annotated[Faces, at_most(8)]]


class EditionKey(Strict):
    """The one key of a map file that is read before the others, as it fills in some of them."""

    model_config = ConfigDict(extra="ignore")

    edition: Annotated[Literal[1, 2], BeforeValidator(_edition)] = 1


class MapFile(EditionKey):
    model_config = ConfigDict(extra="forbid")

    id: MapId
    game: Any = None  # the catalog has read it, to choose this loader
    name: Name | None = None
    about: About = ""
    min_players: Players = 2
    max_players: Players = 4
    rules: MapRules = MapRules()
    supply: dict[Players, dict[BuildingType, Annotated[int, Field(ge=0, le=8)]]]
    terrain: list[Annotated[str, AfterValidator(_row)]] = Field(min_length=4, max_length=MAX_ROWS)
    sites: list[SiteEntry] = Field(max_length=MAX_SITES)
    river: list[SiteName] = Field([], max_length=MAX_SITES)
    captions: list[CaptionEntry] = Field([], max_length=40)
    deck: Deck
