"""Plays the arena's games, in worker processes when it can use several cores."""

from collections import deque
from collections.abc import Generator, Iterator, Mapping
from concurrent.futures import Future
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import partial
from time import perf_counter

from trackside.cli.exec_player import ExecPlayer
from trackside.cli.seat_option import EXEC
from trackside.engine.arena import ArenaGame, ExternalPlayer, play_game
from trackside.engine.game import State
from trackside.engine.refusal import Refusal
from trackside.games.match_spec import MatchSpec
from trackside.support.workers.pool import WorkerFailure, Workers

GameAndRecord = tuple[ArenaGame, str]  # the record is empty unless records are kept

_QUEUED_PER_CORE = 8  # so that one long game leaves no core idle


@dataclass(frozen=True)
class ArenaGames:
    """A series of games between the same entries, fixed by its seed."""

    recipe: MatchSpec
    entries: tuple[str, ...]
    seed: int
    keeps_records: bool

    def play(self, games: int, cores: int, patience: float) -> Generator[GameAndRecord, None, None]:
        """Yields the games in order. Closing it ends every process that it started.

        `patience` is the timeout of an `exec:` seat's move, in seconds.
        """
        commands = {n: e[len(EXEC) :] for n, e in enumerate(self.entries) if e.startswith(EXEC)}
        cores = min(cores, games)
        with ExitStack() as stack:
            if cores > 1 and not commands:
                workers = stack.enter_context(closing(Workers(cores)))
                yield from self._in_parallel(workers, games, cores * _QUEUED_PER_CORE)
                return
            # An `exec:` player is started once and may remember, so it gets its games in order.
            outsiders = {
                n: stack.enter_context(closing(ExecPlayer(c, self.recipe.match, patience)))
                for n, c in commands.items()
            }
            yield from (self.game(number, outsiders) for number in range(games))

    def game(
        self, number: int, outsiders: Mapping[int, ExternalPlayer] | None = None
    ) -> GameAndRecord:
        match = self.recipe.match
        game = play_game(match.rules, self.entries, self.seed, number, perf_counter, outsiders)
        record = ""
        if self.keeps_records:
            names = tuple(f"{self.entries[n].partition(':')[0]} {n + 1}" for n in game.entries)
            record = replace(match, names=names).record(game.state, game.moves).to_json()
        return replace(game, state=State(None), events=()), record  # they are long, and not needed

    def _in_parallel(self, workers: Workers, games: int, queued: int) -> Iterator[GameAndRecord]:
        pending: deque[Future[GameAndRecord]] = deque()
        for number in range(games):
            while len(pending) < min(queued, games - number):
                pending.append(workers.submit(partial(self.game, number + len(pending))))
            try:
                yield pending.popleft().result()
            except WorkerFailure as failure:
                why = f"Game {number + 1} was not finished. {failure}\n"
                remedy = "Try again with `--cores 1`, which plays without workers."
                raise Refusal("worker-failed", why, remedy) from None
