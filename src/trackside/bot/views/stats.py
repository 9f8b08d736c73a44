"""`/stats` as a message."""

from collections.abc import Mapping, Sequence

from discord import Embed

from trackside.bot.views.message import Message
from trackside.engine.words import ORDINALS, counted
from trackside.renderer.players import plain
from trackside.tables.model.ratings import rating
from trackside.tables.model.rows import Standing

_SHOWN = 10
_SMALL_PRINT = (
    "-# Ratings start at 1000, and move only in finished games between two people or more. "
    "Resigning counts as coming last, and never raises one."
)


def stats(games: Mapping[str, tuple[str, Sequence[Standing]]], user_id: int, own: bool) -> Message:
    """The `/stats` message. `games` maps a title to its unit of score and its standings."""
    embeds = []
    for title, (unit, standings) in games.items():
        if standings:
            theirs = next((each for each in standings if each.user_id == user_id), None)
            none = f"{'You have' if own else 'They have'} finished no game of it here."
            parts = _results(theirs, unit) if theirs else none, _ladder(standings, user_id)
            embeds.append(Embed(title=title, description="\n\n".join(filter(None, parts))))
    if not embeds:
        return Message("No game has been played to its end in this server. `/new` opens one.")
    return Message(f"## Results in this server\n{_SMALL_PRINT}", embeds=embeds)


def _results(standing: Standing, unit: str) -> str:
    facts = [f"won {standing.won} of {counted(standing.played, 'game')}"]
    if standing.forfeited:
        facts.append(f"gave up {standing.forfeited}")
    if standing.best_score is not None:
        facts.append(f"best score {counted(standing.best_score, unit.removesuffix('s'), unit)}")
    places = ", ".join(
        f"{ORDINALS[place - 1]} of {seats}" for place, seats in reversed(standing.places)
    )
    return f"**{plain(standing.name)}**: {', '.join(facts)}.\nLast games: {places}"


def _ladder(standings: Sequence[Standing], user_id: int) -> str:
    lines = [
        f"`{rank:>2}.` **{rating(each)}** {plain(each.name)} · {counted(each.rated, 'game')}"
        for rank, each in enumerate(standings, 1)
        if each.rated and (rank <= _SHOWN or each.user_id == user_id)
    ]
    return "\n".join(["**Ratings**", *lines]) if lines else ""
