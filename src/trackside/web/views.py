"""What anybody may see of a table, as JSON. It draws pictures: call it off the event loop."""

from base64 import b64encode
from collections.abc import Iterable

from trackside.engine.game import PublicView
from trackside.engine.refusal import Refusal
from trackside.renderer.live_board import BoardPicture, Card, CardRow
from trackside.renderer.palette import Colour, ink_on
from trackside.renderer.players import Players
from trackside.renderer.presenter import AnyPresenter
from trackside.tables.model.rows import Status
from trackside.tables.model.table import Table
from trackside.tables.model.turn_clocks import deadline
from trackside.web.text import lines
from trackside.wording.history import History
from trackside.wording.links import link_to

Json = dict[str, object]

_RECENT_SCENES = 24


def table_json(history: History) -> Json:
    """The table as it stands, without its picture."""
    table = history.table
    row, view, presenter = table.row, table.public_view(), table.match.presenter
    over = row.status is Status.FINISHED
    return {
        **_position(table, view, presenter, table.cast),
        "title": table.raw_title,
        "channel": link_to(row.venue),
        "state": "paused" if row.paused else row.status.value,
        "task": presenter.task(view) if row.waiting else "",
        "waiting": [
            {"seat": seat, "until": round(deadline(row, row.seats[seat], table.times) or 0)}
            for seat in row.waiting
        ],
        "computers": [number for number, seat in enumerate(row.seats) if seat.level],
        "winners": table.match.rules.result(table.state).winners if over else (),
        "scenes": len(history.scenes),
        "round_end": _round_end(history),
        "log": log_json(history, len(history.scenes) - _RECENT_SCENES),
    }


def log_json(history: History, first: int = 0) -> list[Json]:
    """The log from that scene on."""
    places = range(max(0, first), len(history.scenes))
    return [{"scene": place, "lines": lines(*history.lines_of(place))} for place in places]


def _round_end(history: History) -> Json | None:
    """The scene of a board that has just been cleared away, until everybody has moved again."""
    scenes = history.scenes
    for number in reversed(range(1, len(scenes))):
        last, first = scenes[number - 1], scenes[number]
        if scenes[-1].move - first.move >= len(history.table.row.seats):
            break
        if last.move == first.move and last.round < first.round:
            return {"round": last.round, "scene": number - 1}
    return None


def scene_json(history: History, number: int) -> Json:
    """The public view at one step of the game's history."""
    if number >= len(history.scenes):
        raise Refusal("no-such-move", "The game has no such move.", "Move the slider back.")
    scene, table = history.scene(number), history.table
    return {
        **_position(table, scene.view, scene.presenter, table.players_after(scene.departures)),
        "move": scene.move,
        "moves": history.scenes[-1].move,
        "board": board_json(scene.presenter.board(scene.view)),
    }


def _position(table: Table, view: PublicView, presenter: AnyPresenter, players: Players) -> Json:
    return {
        "round": table.map.game.round_of(view),
        "players": [
            {
                "name": player.name,
                "letter": player.letter,
                "colour": _css(player.livery.colour),
                "ink": _css(ink_on(player.livery.colour)),
                "figures": presenter.figures(view, seat),
            }
            for seat, player in enumerate(players)
        ],
        "standing": lines(*presenter.standing(view).replace("-# ", "").split("\n")),
        "words": lines(presenter.in_words(view)),
        "cards": rows_json(presenter.table_cards(view), presenter),
    }


def board_json(board: BoardPicture) -> Json:
    return {"src": _data(board.png), "alt": board.alt, "focus": board.focus, "reach": board.reach}


def rows_json(rows: Iterable[CardRow], presenter: AnyPresenter) -> list[Json]:
    def card_json(card: Card) -> Json:
        return {
            "at": card.place,
            "title": card.title,
            "lines": lines(card.text),
            "src": card.png and _data(card.png),
            "note": card.note,
            "shapes": presenter.shapes_of(card.place),
        }

    return [{"title": row.title, "cards": [*map(card_json, row.cards)]} for row in rows]


def _data(png: bytes) -> str:
    # A picture travels with its text, so it needs no address that would have to be guarded.
    return f"data:image/png;base64,{b64encode(png).decode()}"


def _css(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"
