"""What people can do, whether they type it or click it."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from trackside.bot.commands.answering import Manner, suggestions
from trackside.bot.commands.answering import log as log
from trackside.bot.commands.autocomplete import Clicks
from trackside.bot.commands.lobby_check import check_can_post, confirm_posted
from trackside.bot.commands.membership import Membership
from trackside.bot.commands.personal import PersonalActions
from trackside.bot.commands.plans import PlanActions
from trackside.bot.commands.seats import SeatActions
from trackside.bot.commands.watching import WatchActions
from trackside.bot.gateway.visibility import ShutOut
from trackside.bot.views import guides, posts
from trackside.bot.views import review as review_screen
from trackside.bot.views.controls import Button, Click, number_in, unknown_click
from trackside.bot.views.draft import draft_screen
from trackside.bot.views.message import CONSENT, Message
from trackside.bot.views.stale_draft import stale_draft_screen
from trackside.engine.draft import Choice
from trackside.engine.game import MAX_MOVE_LENGTH
from trackside.engine.refusal import Refusal
from trackside.tables.changes import lobby, turns
from trackside.tables.model import authors
from trackside.tables.model.pace import NO_CLOCK
from trackside.tables.model.table import Caller, Change, Status, Table
from trackside.tables.service import Tables
from trackside.tables.users import Users

_CLOSE_LOBBY = "Close this lobby?", "Close the lobby", "Keep it open"
_END_GAME = (
    "End this game for everybody? Nobody wins, it cannot be taken up again, "
    "and its record is posted, which shows every hand.",
    "End the game",
    "Keep playing",
)
_OTHERS_MUST_AGREE = (
    "\nI will ask the other people, and **all of them must agree**. "
    "To leave the game without asking, use `/resign`."
)


class Actions:
    def __init__(
        self, tables: Tables, shut_out: ShutOut | None = None, membership: Membership | None = None
    ) -> None:
        self._tables = tables
        self._membership = membership or Membership(tables)
        self._catalog = tables.catalog
        self._people = people = Users(tables)
        self.seats = SeatActions(tables, shut_out)
        self.plans = PlanActions(tables)
        self.watching = WatchActions(tables, people)
        self.personal = PersonalActions(tables, people)

    def for_click(
        self, caller: Caller, click: Click
    ) -> tuple[Callable[[], Awaitable[Message]], Manner]:
        quiet, private, in_place = Manner.QUIET, Manner.PRIVATE, Manner.IN_PLACE
        clicks: Clicks = {
            "join": (partial(self.join, caller), quiet),
            "leave": (partial(self.leave, caller), quiet),
            "computer": (partial(self.add_computer, caller, click.text), quiet),
            "dismiss": (partial(self.remove_computer, caller), quiet),
            "start": (partial(self.start, caller), quiet),
            "play": (partial(self.draft, caller, click, None), private),
            "draft": (partial(self.draft, caller, click, click.version), in_place),
            "confirm": (partial(self.confirm, caller, click), in_place),
            "hand": (partial(self.hand, caller), private),
            "review": (partial(self.review, caller), private),
            "rematch": (partial(self.rematch, caller), private),
            "end": (partial(self.end, caller, click.version), in_place),
            "keep": (partial(self.say, Message("Nothing has changed.")), in_place),
            "rules": (partial(self.topic, click), private),
            "topic": (partial(self.topic, click), in_place),
            "maps": (lambda: self.maps(None, number_in(click.picked or click.text)), in_place),
        }
        for others in (self.seats, self.plans, self.watching, self.personal):
            clicks |= others.clicks(caller, click)
        return clicks.get(click.action, (_refuse_unknown, private))

    async def attend(self, caller: Caller, work: Callable[[], Awaitable[Message]]) -> Message:
        """Does the work of any command or click, after noting the name that its caller has now."""
        if caller.guild_id:
            with suppress(Refusal):  # the store has failed, but the work may not need it
                await self._people.note_name(caller)
        return await self._membership.unblocking(caller, work)

    async def say(self, message: Message) -> Message:
        return message

    async def new(
        self,
        caller: Caller,
        map_name: str,
        options: Mapping[str, object],
        pace: str = NO_CLOCK.name,
        open_thread: Callable[[str], Awaitable[int]] | None = None,
    ) -> Message:
        game_map, where = self._catalog.find(map_name), ""
        if open_thread:
            # Whatever can be refused is refused first, so that no thread stays empty.
            host = lobby.open_table(caller, game_map, options, pace).row.seats[0].name
            await self._tables.check_room(caller.guild_id)
            thread_id = await open_thread(f"{game_map.game.title}: {game_map.info.name} · {host}")
            caller, where = replace(caller, channel_id=thread_id), f" in <#{thread_id}>"
        else:
            check_can_post(caller)
        opened = await self._tables.open_table(caller, game_map, options, pace)
        late = await confirm_posted(self._tables, caller, opened)
        return Message(f"The lobby is open{where}, and you are its host. {CONSENT}{late}")

    async def rematch(self, caller: Caller) -> Message:
        check_can_post(caller)
        late = await confirm_posted(self._tables, caller, await self._tables.rematch(caller))
        return Message(f"You have a seat in the rematch. {CONSENT}{late}")

    async def join(self, caller: Caller) -> Message:
        await self._tables.change(caller, lambda table: lobby.join(table, caller))
        return Message(f"You have a seat. {CONSENT}")

    async def leave(self, caller: Caller) -> Message:
        await self._tables.change(caller, lambda table: lobby.leave(table, caller))
        return Message("You have left the table.")

    async def add_computer(self, caller: Caller, level: str | None) -> Message:
        change = await self._tables.change(caller, lambda t: lobby.add_computer(t, caller, level))
        return Message(f"**{change.row.seats[-1].name}** has a seat.")

    async def remove_computer(self, caller: Caller) -> Message:
        await self._tables.change(caller, lambda table: lobby.remove_computer(table, caller))
        return Message("The computer has left the table.")

    async def start(self, caller: Caller) -> Message:
        if (table := await self._tables.find(caller)).row.status is Status.LOBBY:
            await self._membership.check(table, caller)
        await self._tables.change(caller, lambda t: turns.start(t, caller, self._tables.seeds()))
        return Message("The game has begun.")

    async def play(self, caller: Caller, move: str) -> Message:
        return _receipt(await self._tables.change(caller, lambda t: turns.play(t, caller, move)))

    async def suggest(self, caller: Caller, typed: str) -> tuple[Choice, ...]:
        def choices(table: Table) -> tuple[Choice, ...]:
            view = table.private_view(table.turn_of(caller))
            return table.match.rules.suggest(view, typed[:MAX_MOVE_LENGTH])

        return await suggestions(self._tables, caller, choices)

    async def draft(self, caller: Caller, click: Click, seen_version: int | None) -> Message:
        def screen(table: Table) -> Message:
            return draft_screen(table, table.turn_of(caller, seen_version), click)

        try:
            return await self._show(caller, screen)
        except Refusal as refusal:
            return await self._if_stale(refusal, caller, click)

    async def confirm(self, caller: Caller, click: Click) -> Message:
        confirm = partial(
            turns.confirm, caller=caller, draft=click.text, seen_version=click.version
        )
        try:
            return _receipt(await self._tables.change(caller, confirm))
        except Refusal as refusal:
            return await self._if_stale(refusal, caller, click)

    async def _if_stale(self, refusal: Refusal, caller: Caller, click: Click) -> Message:
        """Explains the refusal of a stale draft. Any other is raised again."""
        if refusal.rule != "stale":
            raise refusal
        table = await self._tables.find(caller)
        table.check_open()
        seat, history = table.seat_of(caller), await self._tables.store.log(table.row)
        return await asyncio.to_thread(stale_draft_screen, table, seat, history, click.version)

    async def hand(self, caller: Caller) -> Message:
        def screen(table: Table) -> Message:
            table.check_open()
            message = posts.hand(table, table.private_view(table.seat_of(caller)))
            my_turn = table.seat_of(caller) in table.row.waiting
            play = Button("Play", Click("play", table.row.id), ButtonStyle.primary)
            return replace(message, rows=[[play]] if my_turn else [])

        return await self._show(caller, screen)

    async def board(self, caller: Caller) -> Message:
        table = await self._tables.find(caller)
        table = await self._membership.check(table, caller, everybody=False)
        return await asyncio.to_thread(posts.board, table)

    async def review(self, caller: Caller) -> Message:
        table, reviews = await self._tables.find_past(caller), self._tables.reviews
        progress = await reviews.progress(table)
        chart = partial(review_screen.chart, table, progress)
        if (seat := authors.seat_held(table, caller.user_id)) is None:
            return await asyncio.to_thread(chart, "-# Its players also get their costliest turns.")
        moves = authors.own_moves(table, await self._tables.store.log(table.row), caller.user_id)

        async def in_full() -> Message:
            verdict = await reviews.verdict(table, seat, moves)
            screen = partial(review_screen.with_verdict, table, progress, seat, verdict)
            return await asyncio.to_thread(screen)

        if await reviews.has_verdict(table, seat, moves):
            return await in_full()
        meanwhile = "⏳ I am going through your turns. They will appear here."
        return replace(await asyncio.to_thread(chart, meanwhile), sequel=in_full)

    async def ask_to_end(self, caller: Caller) -> Message:
        table = await self._tables.find(caller)
        turns.check_may_end(table, caller)
        table = await self._membership.check(table, caller)
        question, yes, no = _CLOSE_LOBBY if table.row.status is Status.LOBBY else _END_GAME
        if await asyncio.to_thread(turns.must_ask_to_end, table, caller.user_id):
            question += _OTHERS_MUST_AGREE
        end = Button(yes, Click("end", table.row.id, table.row.version), ButtonStyle.danger)
        return Message(question, rows=[[end, Button(no, Click("keep"))]])

    async def end(self, caller: Caller, seen_version: int) -> Message:
        change = await self._tables.change(caller, lambda t: turns.end(t, caller, seen_version))
        return Message(change.told)

    async def rules(self, caller: Caller, map_name: str | None) -> Message:
        if map_name:
            game = self._catalog.find(map_name).game
        else:
            try:
                game = (await self._tables.find(caller)).map.game
            except Refusal:
                game = self._catalog.games[0]
        return await asyncio.to_thread(guides.rules, self._catalog.games, game)

    async def topic(self, click: Click) -> Message:
        game = self._catalog.game(click.text)
        page = number_in(click.picked or "0")
        return await asyncio.to_thread(guides.rules, self._catalog.games, game, page)

    async def maps(self, map_name: str | None, pictured: int = 0) -> Message:
        shown = [self._catalog.find(map_name)] if map_name else self._catalog.maps
        return await asyncio.to_thread(guides.maps, shown, pictured)

    async def _show(self, caller: Caller, screen: Callable[[Table], Message]) -> Message:
        return await asyncio.to_thread(screen, await self._tables.find(caller))


async def _refuse_unknown() -> Message:
    raise unknown_click()


def _receipt(change: Change) -> Message:
    return Message(f"✅ You played {change.told}.")
