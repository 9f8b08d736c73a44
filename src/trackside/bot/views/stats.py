"""`/stats` as messages: results with a page of the ratings, and a player's finished games."""

from collections.abc import Mapping, Sequence

from discord import ButtonStyle, Embed

from trackside.bot.views.controls import Button, Click
from trackside.bot.views.message import Message, mentions
from trackside.bot.views.times import stamp
from trackside.engine.words import ORDINALS, counted, listed
from trackside.renderer.players import plain
from trackside.tables.model.ratings import finishes, rating
from trackside.tables.model.rows import Standing
from trackside.tables.model.table import Table

MAX_GAMES = 5  # on a page, so that their buttons fill one row
_SHOWN = 10
_SMALL_PRINT = (
    "-# Ratings start at 1000, and move only in rated games between two people or more. "
    "Resigning counts as coming last, and never raises one."
)


def stats(
    games: Mapping[str, tuple[str, Sequence[Standing]]], user_id: int, own: bool, page: int = 0
) -> Message:
    """The `/stats` message. `games` maps a title to its unit of score and its standings."""
    longest = max((sum(bool(s.rated) for s in each) for _, each in games.values()), default=0)
    last = max(0, longest - 1) // _SHOWN
    page, embeds, has_played = min(page, last), [], False
    for title, (unit, standings) in games.items():
        if standings:
            theirs = next((each for each in standings if each.user_id == user_id), None)
            none = f"{'You have' if own else 'They have'} finished no game of it here."
            parts = _results(theirs, unit) if theirs else none, _ladder(standings, user_id, page)
            has_played |= theirs is not None
            embeds.append(Embed(title=title, description="\n\n".join(filter(None, parts))))
    if not embeds:
        return Message("No game has been played to its end in this server. `/new` opens one.")
    turns = ("Higher ratings", page - 1), ("Lower ratings", page + 1)
    buttons = [_button(label, "ratings", user_id, to) for label, to in turns if 0 <= to <= last]
    if has_played:
        buttons.append(_button("Finished games", "past", user_id))
    text = f"## Results in this server\n{_SMALL_PRINT}"
    return Message(text, rows=[buttons] if buttons else [], embeds=embeds)


def finished_games(
    games: Sequence[tuple[Table, float | None]], user_id: int, first: int, next_place: int | None
) -> Message:
    """A page of games, each with the time of its last move. It loads their states."""
    lines, replays = (
        ["## Finished games", f"Played by {mentions([user_id])}, the latest first."],
        [],
    )
    for number, (table, ended_at) in enumerate(games, 1):
        names = [plain(seat.name) for seat in table.row.seats if seat.user_id != user_id]
        others = names if len(names) <= 3 else [*names[:2], f"{len(names) - 2} others"]
        facts = stamp(ended_at, "d") if ended_at else "", "friendly" * (not table.row.terms.rated)
        about = " · ".join(filter(None, (*facts, f"with {listed(others)}")))
        lines.append(f"`{number}` **{table.title}**\n{_outcome(table, user_id)}\n-# {about}")
        click = Click("recall", table.row.id, text="0")
        replays.append(Button(f"Replay {number}", click, ButtonStyle.primary))
    if not games:
        lines.append(f"None {'so far ' * bool(next_place)}was in a channel that you can see.")
    turns = [_button("Latest", "past", user_id)] if first else []
    if next_place:
        turns.append(_button("Earlier games", "past", user_id, next_place))
    turns.append(_button("Ratings", "ratings", user_id))
    return Message("\n".join(lines), rows=[row for row in (replays, turns) if row])


def _button(label: str, action: str, user_id: int, place: int = 0) -> Button:
    return Button(label, Click(action, version=place, text=str(user_id)))


def _outcome(table: Table, user_id: int) -> str:
    if not table.loads:
        return "Its result cannot be read."
    finish = next((each for each in finishes(table) if each.user_id == user_id), None)
    if finish is None or finish.score is None:
        return "Gave up" if finish else "Passed the seat on"
    place = f"{ORDINALS[finish.place - 1]} of {len(table.row.seats)}"
    return f"{'🏆 ' * (finish.place == 1)}{place}, with {_score(finish.score, table.map.game.unit)}"


def _score(score: int, unit: str) -> str:
    return counted(score, unit.removesuffix("s"), unit)


def _results(standing: Standing, unit: str) -> str:
    facts = [f"won {standing.won} of {counted(standing.played, 'game')}"]
    if standing.forfeited:
        facts.append(f"gave up {standing.forfeited}")
    if standing.best_score is not None:
        facts.append(f"best score {_score(standing.best_score, unit)}")
    places = ", ".join(
        f"{ORDINALS[place - 1]} of {seats}" for place, seats in reversed(standing.places)
    )
    return f"**{plain(standing.name)}**: {', '.join(facts)}.\nLast games: {places}"


def _ladder(standings: Sequence[Standing], user_id: int, page: int) -> str:
    lines = [
        f"`{rank:>2}.` **{rating(each)}** {plain(each.name)} · {counted(each.rated, 'game')}"
        for rank, each in enumerate(standings, 1)
        if each.rated and ((rank - 1) // _SHOWN == page or each.user_id == user_id)
    ]
    return "\n".join(["**Ratings**", *lines]) if lines else ""
