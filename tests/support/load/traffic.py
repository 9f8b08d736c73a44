"""Playing the games' scripts, and noting when each turn was answered and its board posted."""

import asyncio
from collections import defaultdict, deque
from dataclasses import dataclass, field
from itertools import cycle, islice
from time import monotonic

from tests.support.standin import TIMEOUT_S


@dataclass
class Turn:
    """Times are in seconds from when it was due, so a turn that had to wait counts as slow."""

    due: float
    acknowledged: float | None = None
    answered: float | None = None
    posted: asyncio.Future = field(default_factory=asyncio.Future)

    @property
    def board(self):
        return self.posted.result()


class Traffic:
    def __init__(self, discord, games):
        self.games = games
        self._awaiting_boards = defaultdict(deque)
        self._orderly = defaultdict(asyncio.Lock)
        discord.keep_only_fingerprints()
        discord.on_post.append(self._note)

    def _note(self, message):
        """A turn's own board is the one that asks for the next move, or brings the record."""
        if message.file("board.png") and (message.mentioned or message.file(".json")):
            turn = self._awaiting_boards[message.channel].popleft()
            turn.posted.set_result(message.sent_at - turn.due)

    async def turn(self, game):
        turn = Turn(monotonic())
        async with self._orderly[game.channel]:  # nobody plays before the last move is confirmed
            person, move = game.script.popleft()
            self._awaiting_boards[game.channel].append(turn)
            interaction = person.slash(game.channel, "play", move=move)
            answer = await interaction
        assert "You played" in answer.content, answer.content
        turn.acknowledged = interaction.acknowledged_at - turn.due
        turn.answered = interaction.answered_at - turn.due
        await asyncio.wait_for(turn.posted, TIMEOUT_S)
        return turn

    async def warm_up(self):
        """A turn and a look at a hand on each map, all at once, as after a restart."""

        async def use(game):
            assert (await game.script[0][0].slash(game.channel, "hand")).files
            await self.turn(game)

        await asyncio.gather(*map(use, {game.game_map: game for game in self.games}.values()))

    async def flat_out(self, turns, at_once):
        """A closed loop: as each board is posted, another turn is taken."""
        waiting, taken = islice(cycle(self.games), turns), []

        async def keep_going():
            for game in waiting:
                taken.append(await self.turn(game))

        await asyncio.gather(*(keep_going() for _ in range(at_once)))
        return taken
