"""A whole game of each kind against the real process: Ann on a phone, and Bob in Discord."""

import json
import re
import sys
from collections import Counter

import pytest
from playwright.async_api import expect

from tests.support.standin import Process, begin, play_suggested, to_move, until
from trackside.demo.live_board import free_port

# `trackside`, with the same deal in every run.
SEEDED = (
    "import random, secrets; secrets.randbits = random.Random(1).getrandbits\n"
    "import trackside.__main__"
)
MOST_TAPS = 12  # for one move
ASIDE = "planning", "offline", "the end"  # what axe looks at, besides each task


class Game:
    def __init__(self, discord, visit):
        self.discord, self.channel, self._visit = discord, discord.channel, visit
        self.ann, self.bob = discord.person("ann"), discord.person("bob")
        self.tapped = Counter()  # by the kind of thing
        self.confirmed = []
        self.news = []  # the first line of what the channel was told of each
        self.audited = set()
        self._port = free_port()

    async def start_bot(self):
        command = sys.executable, "-c", SEEDED
        self.bot = await self.discord.start_bot(command=command, TRACKSIDE_WEB_PORT=self._port)

    async def play(self, stop, **options):
        """Plays to the end, with one restart, and returns the game's record."""
        await self.start_bot()
        await begin(self.channel, self.ann, self.bob, **options)
        answer = await self.ann.slash(self.channel, "board")
        (url,) = (each["url"] for each in answer.controls if each.get("label") == "Open board")
        self.screen = await self._visit(url, glides=True)
        restarted = False
        while waiting := to_move(self.channel):
            if self.ann in waiting:
                await self._move_on_the_page()
            elif len(self.confirmed) >= 3 and not restarted:
                await self._restart(stop)
                restarted = True
            else:
                await play_suggested(self.channel)

        assert restarted
        await expect(self.screen["#status"]).to_contain_text("Won by")
        await expect(self.screen["#confirm"]).to_be_hidden()
        await self._audit("the end")
        await self.screen.page.close()
        assert await self.bot.terminate() == 0
        for process in self.discord.processes:
            assert "ERROR" not in process.log
            assert url.partition("#")[2] not in process.log
        return json.loads(self.channel.boards[-1].file(".json").content)

    async def _restart(self, stop):
        screen = self.screen
        await screen.offers("Add to plan")
        await self._audit("planning")
        assert not screen.errors
        await screen.page.evaluate("globalThis.neverReloaded = true")
        await stop(self.bot)
        await expect(screen["#offline"]).to_contain_text("The connection was lost")
        await self._audit("offline")

        await self.start_bot()
        while self.ann not in to_move(self.channel):
            await play_suggested(self.channel)
        await expect(screen["#offline"]).to_be_hidden()
        await screen.offers("Confirm")
        assert await screen.page.evaluate("neverReloaded")
        screen.excuse("net::ERR_(CONNECTION|INCOMPLETE|EMPTY)|503")

    async def _audit(self, phase):
        if phase not in self.audited:
            self.audited.add(phase)
            async for tab in self.screen.each_tab():
                assert await self.screen.findings() == [], f"{phase}: {tab}"

    async def _move_on_the_page(self):
        screen, earlier = self.screen, len(self.channel.boards)
        await screen.offers("Confirm")
        await expect(screen["#status"]).to_contain_text("Your turn")
        task = re.match(r"Your turn: ([^.$\d]*)", await screen["#status"].inner_text())[1].strip()
        await self._choose(task)
        await self._audit(task)
        await screen.confirm()

        def posted():
            news = self.channel.boards[earlier:]
            return any(each.mentioned or each.file(".json") for each in news) and news

        assert not await screen["#note.refusal"].is_visible(), await screen["#note"].inner_text()
        self.confirmed.append(screen.sent("confirm")[-1]["text"])
        self.news.append((await until(posted))[0].content.partition("\n")[0])
        assert "**ann**" in self.news[-1]

    async def _choose(self, task):
        """Taps the likeliest thing until there is a whole move."""
        screen = self.screen
        if "administration" in task and await screen[".card.target"].count():
            await self._press("card", ".card.target")
            await self._press("use", "#note .choice")
        for _ in range(MOST_TAPS):
            more = "second line" in await screen["#prompt"].inner_text()
            if await screen["#confirm"].is_enabled() and not more:
                return
            places = await screen.targets()
            only_spaces = all(place.startswith("space:") for place in places)
            if await screen["#note .choice"].count():
                await self._press("use", "#note .choice")
            elif only_spaces and await screen[".card.target"].count():
                await self._press("card", ".card.target")
            elif only_spaces and await screen[".keys button"].count():
                await self._press("key", ".keys button")
            else:
                self.tapped["map"] += 1
                await screen.tap(places[0])
        pytest.fail(f"The taps lead to no move: {await screen['#prompt'].inner_text()}")

    async def _press(self, kind, selector):
        self.tapped[kind] += 1
        await self.screen.press(self.screen[selector].first)


async def test_trans_america_by_taps_across_a_kill(stand_in, visit):
    game = Game(stand_in, visit)
    record = await game.play(Process.kill, map="america", points=2)

    assert game.confirmed in (record["moves"][::2], record["moves"][1::2])
    for move, news in zip(game.confirmed, game.news, strict=True):
        assert all(part in news for part in move.split())
    assert game.audited == {"place your hub", "lay track", *ASIDE}
    assert set(game.tapped) == {"map"}


async def test_tramways_by_taps_across_a_clean_stop(stand_in, visit):
    game = Game(stand_in, visit)
    await game.play(Process.terminate, map="new-york")

    assert {move.split()[0] for move in game.confirmed} >= {"pick", "build", "trip", "@admin"}
    tasks = "draft a Parcel", "take a card", "bid", "take action", "do your administration"
    assert game.audited == {*tasks, *ASIDE}
    assert set(game.tapped) == {"map", "card", "use", "key"}
    assert game.screen.drags
