"""People who play on through crashes, knowing only what Discord shows them."""

import asyncio
from dataclasses import dataclass, field

from tests.support.crashes.ledger import Attempt, Ledger
from tests.support.standin import to_move, until


@dataclass(frozen=True)
class Lineup:
    map: str
    people: int
    computers: tuple[str, ...]
    options: dict = field(default_factory=dict)


class Players:
    def __init__(self, discord):
        self.ledgers = []
        self._discord = discord

    async def play(self, lineup, chance):
        """One whole game, in a server of its own."""
        discord, number = self._discord, len(self.ledgers) + 1
        guild = discord.add_guild(f"Club {number}")
        names = [f"{name} {number}" for name in ("Ann", "Bob", "Cat", "Dan")[: lineup.people]]
        people = [discord.person(name, guild=guild) for name in names]
        self.ledgers.append(ledger := Ledger(discord.add_channel("table", guild), people))
        host, channel = people[0], ledger.channel
        await self._insist(host.slash, channel, "new", map=lineup.map, **lineup.options)
        for person in people[1:]:
            await self._insist(person.slash, channel, "join")
        for level in lineup.computers:
            await self._insist(host.slash, channel, "computer", level=level)
        await self._insist(host.slash, channel, "start")
        await self._until(lambda: channel.boards and to_move(channel))
        while not ledger.record:
            await self._turn(ledger, chance)

    async def _turn(self, ledger, chance):
        channel, board = ledger.channel, ledger.channel.boards[-1]
        for person in to_move(channel):
            # There are none if a move that was in doubt was played, and its board is still owed.
            if choices := await self._insist(person.autocomplete, channel):
                move = choices[0]["value"]
                interaction, life = await self._ask(person.slash, channel, "play", move=move)
                ledger.attempts.append(attempt := Attempt(person, move, interaction))
                await self._answer(interaction, life)
                if attempt.confirmed:
                    break
                recent = ledger.attempts[-10:]
                gets_on = len(recent) < 10 or any(a.confirmed or a.in_doubt for a in recent)
                assert gets_on, f"Suggestions are refused: {interaction.answer.content}"
                return
        await self._until(lambda: channel.boards[-1] is not board)
        await asyncio.sleep(chance.uniform(0, 0.2))

    async def _insist(self, deed, *arguments, **options):
        """Does it again until it is answered."""
        answer = None
        while answer is None:
            answer = await self._answer(*await self._ask(deed, *arguments, **options))
        return answer

    async def _until(self, condition):
        """Patience begins anew with each start, as kills can come faster than a board is drawn."""
        lives = self._discord.processes
        while not condition():
            await until(lambda so_far=lives[:]: condition() or lives != so_far)

    async def _ask(self, deed, *arguments, **options):
        discord = self._discord
        await self._until(
            lambda: discord.gateway.connected and discord.processes[-1].returncode is None
        )
        return deed(*arguments, **options), discord.processes[-1]

    async def _answer(self, interaction, life):
        await until(lambda: interaction.answered.is_set() or life.returncode is not None)
        return interaction.answer
