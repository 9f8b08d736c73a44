"""Reading `--seats`: computer levels and `exec:` commands, between commas."""

import re

from trackside.engine.refusal import Refusal, quote
from trackside.games.game import Game

EXEC = "exec:"

# Up to a comma that is neither in quotes nor after a backslash, as a shell reads those.
_COMMAND = re.compile(r"""\s*exec:((?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^,'"\\])*)""", re.I | re.S)


def read_entries(game: Game, typed: str) -> list[str]:
    entries: list[str] = []
    while typed:
        if found := _COMMAND.match(typed):
            typed = typed[found.end() :]
            entries.append(_command(game, found[1].strip(), typed))
        else:
            level, _, typed = typed.partition(",")
            if level.strip():
                entries.append(_level(game, level, entries))
    return entries


def _command(game: Game, command: str, rest: str) -> str:
    if game.outside_question is None:
        why = f"{game.title} has no `exec:` seats."
        raise Refusal("no-exec", why, "Seat its computer levels, or choose another game's map.")
    if rest and rest[0] != ",":
        why = f"The `exec:` command has a {rest[0]} that nothing closes or follows."
        raise Refusal("bad-command", why, "Close it, or put a backslash before it.")
    if not command:
        remedy = "Write it as in `--seats 'exec:python3 player.py,easy'`."
        raise Refusal("bad-command", "`exec:` has no command after it.", remedy)
    return EXEC + command


def _level(game: Game, typed: str, earlier: list[str]) -> str:
    try:
        return game.level(typed)
    except Refusal as refusal:
        if not (earlier and earlier[-1].startswith(EXEC)):
            raise
        remedy = f"If {quote(typed)} belongs to the command, put its comma in quotes."
        raise Refusal(refusal.rule, refusal.why, f"{refusal.remedy} {remedy}") from None
