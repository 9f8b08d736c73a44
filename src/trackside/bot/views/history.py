"""The log and the replay as private messages. They play the game again: call them off the loop."""

from collections.abc import Sequence

from discord import ButtonStyle

from trackside.bot.views.controls import (
    LAST_PAGE,
    MAX_OPTIONS,
    Button,
    Click,
    Row,
    Select,
    cut,
    option,
)
from trackside.bot.views.message import MAX_MESSAGE_LENGTH, Attachment, Message, pages
from trackside.bot.views.news import order_of_play, player, undone_move
from trackside.engine.game import Event
from trackside.engine.refusal import Refusal
from trackside.tables.model import history
from trackside.tables.model.rows import LoggedMove, Remark, RemarkKind
from trackside.tables.model.table import Table

_PAGE = MAX_MESSAGE_LENGTH - 200  # which leaves room for a heading
_REMARKS: dict[RemarkKind, str] = {
    "timeout": "⏰ {who} ran out of time, so a computer played the turn.",
    "away": "🤖 A computer kept the seat of {who}.",
    "back": "👋 {who} came back.",
    "resign": "🏳️ {who} resigned, and {heir} took the seat.",
    "left": "🚪 {who} left the server, and {heir} took the seat.",
    "replace": "🔁 {heir} took over from {who}.",
    "pause": "⏸️ {who} paused the game.",
    "resume": "▶️ {who} resumed the game.",
    "stranded": "🚧 The game's channel was deleted, which paused it.",
    "undo": "↩️ {who} took back their last move{more}.",
}


def log(table: Table, entries: history.Log, page: int, earlier: int | None = None) -> Message:
    """A page of the log (the latest, if below 0), with a button for the id of an earlier game."""
    parts = pages("\n".join(log_lines(table, entries)), _PAGE)
    last = len(parts) - 1
    page = last if page < 0 else min(page, last)
    heading = f"## Log of {table.title}" + (f"\n-# Page {page + 1} of {last + 1}" if last else "")
    rows = [_steps(Click("log", table.row.id), page, last)] if last else []
    if earlier:
        rows.append([Button("Previous game", Click("log", earlier, text=LAST_PAGE))])
    return Message(f"{heading}\n{parts[page]}", rows=rows)


def replay(table: Table, entries: history.Log, place: int, move: int | None = None) -> Message:
    table.check_begun()
    try:
        scenes = history.scenes(table, entries)
    except Refusal:
        why = "This game cannot be replayed: it is damaged, or from another release."
        raise Refusal("no-replay", why, "`/log` lists its moves.") from None
    last, moves = len(scenes) - 1, scenes[-1].move
    if move is not None:
        if move > moves:
            why = f"The game has no move {move}."
            raise Refusal("no-such-move", why, f"Give a `move` from 0 to {moves}.")
        place = next(number for number, scene in enumerate(scenes) if scene.move == move)
    place = min(place, last)
    scene, here = scenes[place], Click("replay", table.row.id)
    rows: list[Row] = [_steps(here, place, last), *_rounds(here, scenes)]
    if not table.row.status.is_open:
        rows.append([Button("Make a GIF", Click("film", table.row.id), ButtonStyle.success)])
    lines = (
        f"**Replay · move {scene.move} of {moves}**",
        cut("\n".join(scene_lines(table, scene, first=place == 0)), _PAGE // 2),
        f"-# {scene.presenter.standing(scene.view)}",
    )
    picture = Attachment.of(scene.presenter.picture(scene.view), "replay.png")
    return Message("\n".join(lines), [picture], rows)


def log_lines(table: Table, log: history.Log) -> list[str]:
    """The whole log in words; or as it was written, if this release cannot play it again."""
    table.check_begun()
    try:
        scenes = enumerate(history.scenes(table, log))
        return [line for place, scene in scenes for line in scene_lines(table, scene, place == 0)]
    except Refusal:
        return [_words(table, entry) for entry in log]


def scene_lines(table: Table, scene: history.Scene, first: bool) -> list[str]:
    told = (
        scene.presenter.tell(entry) if isinstance(entry, Event) else _words(table, entry)
        for entry in scene.lines
    )
    lines = filter(None, told)
    return [order_of_play(table), *lines] if first else [*lines]


def _words(table: Table, entry: history.UndoneMove | LoggedMove | Remark) -> str:
    match entry:
        case history.UndoneMove(by, events):
            return f"~~{undone_move(table, by, events)}~~ (taken back)"
        case LoggedMove():
            who = player(table, history.mover_of(table, entry))
            return (
                f"~~{who} moved.~~ (taken back)"
                if entry.undone
                else f"{who} played `{entry.move}`."
            )
        case Remark(kind, seat, version, departures, undoes):
            if seat is None:
                return _REMARKS[kind].format(who=table.name_of(None))
            who, heir = (table.players_after(departures + later)[seat] for later in (0, 1))
            more = ", and all that followed" * (version - (undoes or version) > 1)
            return _REMARKS[kind].format(who=who, heir=heir, more=more)


def _steps(here: Click, place: int, last: int) -> Row:
    targets = {"First": 0, "Back": place - 1, "Next": place + 1, "Last": last}
    return [
        Button(
            label,
            Click(here.action, here.table, text=str(max(0, target))),
            ButtonStyle.primary if label == "Next" else ButtonStyle.secondary,
            disabled=target == place or not 0 <= target <= last,
        )
        for label, target in targets.items()
    ]


def _rounds(here: Click, scenes: Sequence[history.Scene]) -> list[Row]:
    starts: dict[int, int] = {}
    for place, scene in enumerate(scenes):
        starts.setdefault(scene.round, place)
    options = [option(f"Round {n}" if n else "Set-up", str(at)) for n, at in starts.items()]
    return [Select("Go to a round", here, options[-MAX_OPTIONS:])] if len(options) > 1 else []
