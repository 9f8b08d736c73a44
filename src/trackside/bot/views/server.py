"""What the bot says for a server as a whole: its settings, a new lobby's ping, and a result."""

from collections.abc import Mapping

from trackside.bot.views.message import Message
from trackside.engine.words import listed
from trackside.renderer.fonts import figure
from trackside.tables.model.pace import NO_CLOCK, PACES
from trackside.tables.model.rows import ServerSettings
from trackside.tables.model.table import Table
from trackside.wording.links import link_to


def settings(chosen: ServerSettings, faults: Mapping[str, str]) -> Message:
    """Each setting under the name of its option, with what is wrong with it."""
    games, role, results = chosen.games_channel_id, chosen.ping_role_id, chosen.results_channel_id
    pace = PACES[chosen.pace or NO_CLOCK.name]
    said = {
        "games": f"Games open in <#{games}>." if games else "Games open where `/new` is typed.",
        "ping": f"A new lobby pings {f'<@&{role}>' if role else 'nobody'}.",
        "results": f"Results go to <#{results}>." if results else "Results stay with their game.",
        "pace": f"Unless it names a pace, a game has {pace.about}.",
        "tidy": "Old boards shrink to a line." if chosen.tidy else "Old posts stay as they are.",
    }
    lines = ["## This server's settings"]
    for name, line in said.items():
        lines += [f"`{name}` {line}", f"⚠️ {faults[name]}" if name in faults else ""]
    lines.append("-# `/server` with an option sets it, and `clear` unsets it.")
    return Message("\n".join(filter(None, lines)))


def lobby_ping(table: Table, role_id: int, with_link: bool) -> str:
    where = f" in {link_to(table.row.venue)}" if with_link else ""
    return f"<@&{role_id}> Players wanted for **{table.title}**{where}"


def result(table: Table) -> str:
    """A finished game in a few lines. It loads the game: call it off the event loop."""
    outcome, cast = table.match.rules.result(table.state), table.cast
    winners = listed(str(cast[seat]) for seat in outcome.winners)
    ranked = sorted(enumerate(outcome.scores), key=lambda e: (e[0] not in outcome.winners, -e[1]))
    scores = ", ".join(f"{cast[seat]} {figure(score)}" for seat, score in ranked)
    return (
        f"🏁 {winners} won **{table.title}**\n"
        f"-# {scores} {table.map.game.unit} · {link_to(table.row.venue)}"
    )
