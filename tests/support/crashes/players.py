"""People who play on through crashes, knowing only what Discord and the live board show them."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from types import SimpleNamespace

import aiohttp

from tests.support.crashes.ledger import Attempt, Cup, Ledger
from tests.support.live_board import Page, words
from tests.support.standin import until

NAMES = "Ann", "Bob", "Cat", "Dan"
_ASKED = "an order for it is played at once"  # said only while the game waits for the reader


@dataclass(frozen=True)
class Lineup:
    map: str
    people: int
    computers: tuple[str, ...]
    options: dict = field(default_factory=dict)
    # Each turn takes one: also `buttons` and `page`. Or `plan` alone, if `Ledger.plans` can hold.
    ways: tuple[str, ...] = ("typing",)
    watchers: int = 0
    rounds: int = 0  # of a tournament at tables of two, in place of one game
    practice: bool = False  # in its one person's DM


class Players:
    def __init__(self, discord, session):
        self.ledgers, self.cups = [], []
        self._discord, self._session = discord, session
        self._pages = {}

    async def play(self, lineup, chance):
        """One whole game or tournament, in a server of its own."""
        discord, number = self._discord, len(self._discord.guilds)
        guild = discord.add_guild(f"Club {number}")
        names = [f"{name} {number}" for name in NAMES[: lineup.people]]
        people = [discord.person(name, "create_public_threads", guild=guild) for name in names]
        host, channel = people[0], discord.add_channel("table", guild)
        if lineup.rounds:
            return await self._hold_cup(lineup, channel, people, chance)
        if lineup.practice:
            return await self._practise(lineup, host, chance)
        fans = [discord.person(f"Fan {n}", guild=guild) for n in range(lineup.watchers)]
        self.ledgers.append(ledger := Ledger(channel, people, fans, "plan" in lineup.ways))
        await self._insist(host.slash, channel, "new", map=lineup.map, **lineup.options)
        for person in people[1:]:
            await self._insist(person.slash, channel, "join")
        for fan in fans:
            await self._insist(fan.slash, channel, "watch")
        for level in lineup.computers:
            await self._insist(host.slash, channel, "computer", level=level)
        await self._insist(host.slash, channel, "start")
        return await self._play_out(ledger, lineup, chance)

    async def _practise(self, lineup, person, chance):
        self.ledgers.append(ledger := Ledger(person.dm, [person]))
        await self._insist(person.slash, person.dm, "new", map=lineup.map, **lineup.options)
        await self._insist(person.slash, person.dm, "start")
        await self._play_out(ledger, lineup, chance)

    async def _hold_cup(self, lineup, channel, people, chance):
        terms = {"name": "Cup", "map": lineup.map, "rounds": lineup.rounds, "seats": 2}
        await self._insist(people[0].slash, channel, "tournament create", **terms, **lineup.options)
        for person in people:
            await self._insist(person.slash, channel, "tournament join")
        await self._insist(people[0].slash, channel, "tournament start")
        self.cups.append(cup := Cup(self._discord, channel, lineup.rounds * len(people) // 2))
        for played in range(cup.tables):
            await self._until(lambda played=played: len(cup.threads) > played)
            self.ledgers.append(ledger := Ledger(cup.threads[played], people))
            await self._play_out(ledger, lineup, chance)
        await self._until(lambda: cup.endings)

    async def _play_out(self, ledger, lineup, chance):
        await self._until(lambda: ledger.boards and ledger.to_move)
        while not ledger.record:
            await self._turn(ledger, getattr(self, f"_by_{chance.choice(lineup.ways)}"), chance)

    async def _turn(self, ledger, way, chance):
        board = ledger.boards[-1]
        for person in ledger.to_move:
            # There is none if a move that was in doubt was played, and its board is still owed.
            if attempt := await way(ledger, person):
                if attempt.confirmed:
                    break
                recent = ledger.attempts[-10:]
                gets_on = len(recent) < 10 or any(a.confirmed or a.in_doubt for a in recent)
                assert gets_on, f"Suggestions are refused: {attempt.interaction.answer.content}"
                return
        await self._until(lambda: ledger.boards[-1] is not board)
        await asyncio.sleep(chance.uniform(0, 0.2))

    async def _by_typing(self, ledger, person):
        if not (choices := await self._insist(person.autocomplete, ledger.channel)):
            return None
        move = choices[0]["value"]
        interaction, life = await self._ask(person.slash, ledger.channel, "play", move=move)
        ledger.attempts.append(attempt := Attempt(person, move, interaction, "typing"))
        await self._answer(interaction, life)
        return attempt

    async def _by_buttons(self, ledger, person):
        board = await self._insist(person.slash, ledger.channel, "board")
        draft = _control(board, "Play") and await self._insist(person.click, board, "Play")
        if not (confirm := draft and _control(draft, "Confirm")):
            return None
        interaction, life = await self._ask(person.click, draft, "Confirm")
        text = confirm["custom_id"].split(":", 5)[-1]
        ledger.attempts.append(attempt := Attempt(person, text, interaction, "buttons"))
        await self._answer(interaction, life)
        return attempt

    async def _by_plan(self, ledger, person):
        """The first suggestion, in place of any plan that has stopped."""
        channel = ledger.channel
        if _ASKED not in (await self._insist(person.slash, channel, "plan")).content:
            return None
        await self._insist(person.slash, channel, "plan", move="cancel")
        order = (await self._insist(person.autocomplete, channel, "plan"))[0]["value"]
        interaction, life = await self._ask(person.slash, channel, "plan", move=order)
        ledger.attempts.append(attempt := Attempt(person, order, interaction, "plan"))
        await self._answer(interaction, life)
        return attempt

    async def _by_page(self, ledger, person):
        """A person's first link has to last through every kill."""
        if (key := (ledger.channel, person)) not in self._pages:
            board = await self._insist(person.slash, ledger.channel, "board")
            self._pages[key] = Page(self._session, _control(board, "Open board")["url"])
        page = self._pages[key]
        if (step := await self._step(page))["suggest"]:
            step = await self._step(page, text=step["suggest"], decision=step["decision"])
        if step["mode"] != "move":
            return None
        sent = SimpleNamespace(answer=None)
        ledger.attempts.append(attempt := Attempt(person, step["confirm"], sent, "page"))
        with suppress(aiohttp.ClientError):
            answer = await page.ask("confirm", text=step["confirm"], version=step["version"])
            text = answer.why if answer.rule else words(answer.data["lines"])
            sent.answer = SimpleNamespace(content=text)
        return attempt

    async def _step(self, page, **fields):
        while True:
            await self._until(self._is_up)
            with suppress(aiohttp.ClientError):
                answer = await page.ask("step", **fields)
                if answer.status == 200:
                    return answer.data
                assert answer.status in (429, 503), answer.why
            await asyncio.sleep(0.1)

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

    def _is_up(self):
        return self._discord.gateway.connected and self._discord.processes[-1].returncode is None

    async def _ask(self, deed, *arguments, **options):
        await self._until(self._is_up)
        return deed(*arguments, **options), self._discord.processes[-1]

    async def _answer(self, interaction, life):
        await until(lambda: interaction.answered.is_set() or life.returncode is not None)
        return interaction.answer


def _control(message, label):
    return next((each for each in message.controls if each.get("label") == label), None)
