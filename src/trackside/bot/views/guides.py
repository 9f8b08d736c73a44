"""The pages of `/help`, `/rules` and `/maps`."""

from collections.abc import Sequence
from functools import lru_cache

import discord

from trackside.bot.views.controls import Button, Click, Row, Select, option
from trackside.bot.views.message import Attachment, Message
from trackside.engine.draft import distinct_labels
from trackside.games.game import Game, GameMap
from trackside.renderer.players import plain

_MAPS_A_PAGE = 8  # a message takes ten embeds, with 6,000 characters in all

HELP = Message(
    "## trackside\n"
    "Railway board games, in one sitting or over weeks.\n"
    "**New here?**\n"
    "`/learn` teaches you a game in a few minutes, in private.\n"
    "**Set up**\n"
    "`/tables` lists lobbies, and `/new` opens one. Then `/join`, `/leave`, add a `/computer`, "
    "and `/start`. See `/maps` and `/rules`.\n"
    "**Practise**\n"
    "`/new` in my DMs opens an unrated game against computers. Commands typed there are for that "
    "game; a server's game takes them in its channel.\n"
    "**Play**\n"
    "Press **Play** under the board or in a DM, or type `/play`. Out of turn, **Play** or `/plan` "
    "plans ahead. You can see your `/hand`, keep `/notes`, and `/undo`.\n"
    "**Over weeks**\n"
    "`/games` shows where it is your turn. Quiet hours (`/settings`) and `/vacation` stop your "
    "clock, except in `live` games. A table can `/pause` and `/resume`.\n"
    "**Leave**\n"
    "`/resign` to a computer, `/replace` with a person, or agree to `/end` the game.\n"
    "**Watch**\n"
    "`/board`, `/log`, `/replay`, `/stats`, or `/watch` by DM. `/show` posts the board.\n"
    "**Organise**\n"
    "Run a `/tournament`, set up the `/server`, or `/kick` somebody from a lobby.\n"
    "**Privacy**\n"
    "I keep your id, name and games until you use `/forget-me`."
)


_LIVE_BOARD = "**Open board**, under `/board`, lets you tap the map. That link is yours alone.\n"


def help_with(privacy_url: str | None, live_board: bool = False) -> Message:
    text = HELP.text.replace("**Over weeks**", _LIVE_BOARD * live_board + "**Over weeks**")
    return Message(f"{text} [Privacy policy](<{privacy_url}>)" if privacy_url else text)


def rules_button(game: Game) -> Button:
    return Button("Rules", Click("rules", text=game.id))


def learn_buttons(game: Game) -> list[Button]:
    """The button that opens the game's lesson, if it has one."""
    return [Button("Learn to play", Click("learn", text=game.id))] if game.lesson else []


def rules(games: Sequence[Game], game: Game, page: int = 0) -> Message:
    """A page of a game's rules. It may draw a picture: call it off the event loop."""
    topic = game.topics[page % len(game.topics)]
    pictures = [Attachment.of(topic.picture(), "rules.png")] if topic.picture else []
    options = [option(each.title, str(number)) for number, each in enumerate(game.topics)]
    rows: list[Row] = [Select("Other topics", Click("topic", text=game.id), options)]
    others = (
        Button(f"Rules of {g.title}", Click("topic", text=g.id)) for g in games if g is not game
    )
    if buttons := [*learn_buttons(game), *others]:
        rows.append(buttons)
    return Message(f"## {game.title}: {topic.title}\n{topic.text}", pictures, rows)


def maps(shown: Sequence[GameMap], pictured: int = 0) -> Message:
    """A page of maps. Only one is drawn, as a first drawing takes seconds: call it off the loop."""
    pictured %= len(shown)
    first = pictured - pictured % _MAPS_A_PAGE
    page = dict(enumerate(shown[first : first + _MAPS_A_PAGE], first))
    picture = _picture(shown[pictured])
    embeds = {number: _about(game_map) for number, game_map in page.items()}
    # Last, where it lies beside the menu that changes it.
    drawn = embeds.pop(pictured).set_image(url=f"attachment://{picture.name}")
    rows: list[Row] = []
    if len(page) > 1:
        names = distinct_labels([each.info.name for each in page.values()])
        options = [option(names[n - first], str(n), each.game.title) for n, each in page.items()]
        rows.append(Select("See another map", Click("maps"), options))
    if len(shown) > _MAPS_A_PAGE:
        following = first + _MAPS_A_PAGE if first + _MAPS_A_PAGE < len(shown) else 0
        rows.append([Button("More maps", Click("maps", text=str(following)))])
    return Message("## Maps", [picture], rows, [*embeds.values(), drawn])


def _about(game_map: GameMap) -> discord.Embed:
    info = game_map.info
    lines = [plain(info.about), info.advice(info.min_players), f"`/new map:{info.id}`"]
    return discord.Embed(
        title=f"{info.name} · {game_map.game.title} · {info.seats}",
        description="\n".join(filter(None, lines)),
    )


@lru_cache(maxsize=2 * _MAPS_A_PAGE)
def _picture(game_map: GameMap) -> Attachment:
    return Attachment.of(game_map.picture(), f"{game_map.info.id}.png")
