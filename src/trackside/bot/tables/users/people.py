"""What belongs to a user across all tables: settings, games, results, and being forgotten."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import inf

from trackside.bot.store.faults import Unavailable
from trackside.bot.store.rows import Profile, Standing, Status
from trackside.bot.tables.letters import LETTERS, Post
from trackside.bot.tables.service import Tables
from trackside.bot.tables.table import Caller, Change, Table
from trackside.bot.tables.timing import turn_clocks
from trackside.bot.tables.users import forgetting, ratings
from trackside.bot.tables.users.preferences import vacation_in_words
from trackside.engine.refusal import Refusal

LONGEST_NOTE = 1000


class People:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._store = tables.store.people
        # So that nothing read before a user is forgotten is written back after it.
        self._one_at_a_time = asyncio.Lock()

    async def profile(self, user_id: int) -> Profile:
        return (await self._store.profiles([user_id])).get(user_id, Profile())

    async def change_profile(self, user_id: int, decide: Callable[[Profile], Profile]) -> Profile:
        async with self._one_at_a_time:
            before = await self.profile(user_id)
            after = await asyncio.to_thread(decide, before)
            if after == before:
                return after
            table_ids = await self._store.open_tables(user_id)
            for table_id in table_ids:  # the time that has passed counts as it did then
                await self._tables.change_stored(table_id, lambda table: Change(table.row))
            await self._store.save_profile(user_id, after)
            told = partial(_rewound, user_id, after.vacation_until != before.vacation_until)
            with suppress(Unavailable):  # it is saved, and that has made their tables due
                for table_id in table_ids:
                    await self._tables.change_stored(table_id, told)
            return after

    async def games(self, user_id: int) -> list[Table]:
        """Those that wait for them first, the most pressing at the top."""

        def urgency(table: Table) -> tuple[bool, bool, bool, float]:
            row, seat = table.row, table.row.seats[table.find_seat(user_id) or 0]
            mine = seat.clock is not None and not row.paused
            due = turn_clocks.deadline(row, seat, table.times) or inf
            out_of_reach = not self._tables.courier.reaches(row.guild_id)
            return out_of_reach, not mine, row.status is Status.LOBBY, due

        tables = await self._tables.open_games_of(user_id)
        return sorted((each for each in tables if user_id in each.row.users), key=urgency)

    async def note(self, caller: Caller, text: str | None = None) -> tuple[int, str]:
        """The table's id, and their note on it, after that is replaced by any text."""
        if text and len(text) > LONGEST_NOTE:
            why = f"A note has at most {LONGEST_NOTE:,} characters, and that has {len(text):,}."
            raise Refusal("too-long", why, "Shorten it. Your note is as it was.")
        table = await self._tables.find(caller)
        table.seat_of(caller)
        if text is not None:
            await self._store.save_note(caller.user_id, table.row.id, text)
        return table.row.id, await self._store.note(caller.user_id, table.row.id)

    async def standings(self, guild_id: int, game: str) -> list[Standing]:
        """The best rated first."""
        await self._catch_up(guild_id)
        found = await self._store.standings(guild_id, game)
        return sorted(found, key=lambda each: (not each.rated, -(ratings.rating(each) or 0)))

    async def _catch_up(self, guild_id: int) -> None:
        for table_id in await self._store.unrated_tables(guild_id):
            async with self._one_at_a_time:
                await self._count(await self._tables.load(table_id))

    async def _count(self, table: Table) -> None:
        if not await asyncio.to_thread(lambda: table.loads):
            return
        row, game, finished = table.row, table.map.game.id, ratings.finishes(table)
        known = await self._store.standings(row.guild_id, game, *(f.user_id for f in finished))
        after = ratings.after_game({each.user_id: each for each in known}, finished, len(row.seats))
        await self._store.save_standings(row.id, row.guild_id, game, after)

    async def forget(self, caller: Caller) -> None:
        try:
            await self._forget(caller)
        except Unavailable as fault:  # whose own remedy says that nothing has changed
            why = f"{fault.why} You are not forgotten yet, but may have left some of your games."
            remedy = "Use `/forget-me` again later. If it lasts, tell whoever runs the bot."
            raise Unavailable(fault.rule, why, remedy) from None

    async def _forget(self, caller: Caller) -> None:
        """Table by table, each in a way that asking again can finish."""
        table_ids = await self._store.tables_that_know(caller.user_id)
        for guild_id in {(await self._tables.load(each)).row.guild_id for each in table_ids}:
            await self._catch_up(guild_id)  # the others keep what they won against them
        async with self._one_at_a_time:
            for table_id in table_ids:
                names = forgetting.names_at(await self._tables.load(table_id), caller)
                rewrite = partial(_rewritten, caller.user_id, names)
                await self._store.rewrite_letters(table_id, rewrite)
                await self._tables.change_stored(
                    table_id, partial(forgetting.forget, caller=caller)
                )
                await self._store.rewrite_letters(table_id, rewrite)  # any that came in between
            await self._store.erase(caller.user_id)


def _rewound(user_id: int, new_vacation: bool, table: Table) -> Change:
    seat = table.find_seat(user_id)
    if seat is None or not new_vacation or table.row.status is not Status.PLAYING:
        return Change(table.row)
    state = vacation_in_words(table.times.profile(user_id), table.times.now)
    return Change(table.row, (Post((f"🏖️ {table.cast[seat]} {state}.",)),))


def _rewritten(user_id: int, names: set[str], written: str) -> str | None:
    letter = forgetting.letter_without(LETTERS.validate_json(written), user_id, names)
    return None if letter is None else LETTERS.dump_json(letter).decode()
