"""What belongs to a user across tables: settings, games, lessons, results and being forgotten."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import inf
from operator import attrgetter

from trackside.engine.refusal import Refusal
from trackside.engine.user_action import Phrase, UserAction
from trackside.support.failures import Unavailable
from trackside.tables.changes import erase_user, lobby, rename_user, stored_text
from trackside.tables.model import facts, ratings, turn_clocks
from trackside.tables.model.notices import NOTICES, Notice, Post
from trackside.tables.model.pace import PACES
from trackside.tables.model.preferences.profile import vacation_of
from trackside.tables.model.rows import Profile, SeatRow, Standing, Status, Venue
from trackside.tables.model.table import Caller, Change, Table
from trackside.tables.runtime.transactions import Transactions
from trackside.tables.store.users import UserStore

MAX_NOTE_LENGTH = 1000


class Users:
    def __init__(
        self,
        store: UserStore,
        tables: Transactions,
        reaches: Callable[[Venue], bool],
        delete: Callable[[int], Awaitable[None]],
        revoke_links: Callable[[int], Awaitable[bool]],
        leave_tournaments: Callable[[int], Awaitable[bool]],
    ) -> None:
        self._store = store
        self._tables = tables
        self._reaches = reaches
        self._delete = delete
        self._revoke_links = revoke_links
        self._leave_tournaments = leave_tournaments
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
            told = partial(_rescheduled, user_id, after.vacation_until != before.vacation_until)
            with suppress(Unavailable):  # it is saved, and that has made their tables due
                for table_id in table_ids:
                    await self._tables.change_stored(table_id, told)
            return after

    async def games(self, user_id: int) -> list[Table]:
        """A user's open tables. The most pressing of those that wait for them comes first."""
        return await self._by_urgency(user_id, await self._store.open_tables(user_id))

    async def games_waiting(self, user_id: int, besides: int) -> list[Table]:
        """The other tables, within reach, at which a user is to move: the most pressing first."""
        return await self._by_urgency(user_id, await self.ids_waiting(user_id, besides))

    async def ids_waiting(self, user_id: int, besides: int) -> list[int]:
        """The ids of `games_waiting`, in any order. A practice game keeps nobody waiting."""
        venues = await self._store.tables_waiting_for(user_id)
        return [each for each, venue in venues.items() if each != besides and self._reaches(venue)]

    async def server_venue(self, user_id: int, table_id: int) -> Venue | None:
        """Where a table is played, if that is a server's channel and the user has a seat there."""
        return await self._store.server_venue(user_id, table_id)

    async def _by_urgency(self, user_id: int, table_ids: list[int]) -> list[Table]:
        def urgency(table: Table) -> tuple[bool, bool, bool, float]:
            row, number = table.row, table.find_seat(user_id)
            seat = SeatRow("") if number is None else row.seats[number]
            mine = seat.clock is not None and not row.paused
            due = turn_clocks.deadline(row, seat, table.times) or inf
            out_of_reach = not self._reaches(row.venue)
            return out_of_reach, not mine, row.status is Status.LOBBY, due

        tables = [await self._tables.load(each) for each in table_ids]
        theirs = (t for t in tables if user_id in (*t.row.users, t.row.seatless_host))
        return sorted(theirs, key=urgency)

    async def note_on(self, table_id: int, caller: Caller, text: str | None = None) -> str:
        """A player's private note on a game, after any text has replaced it."""
        if text and len(text) > MAX_NOTE_LENGTH:
            why = f"A note has at most {MAX_NOTE_LENGTH:,} characters, and that has {len(text):,}."
            raise Refusal("too-long", why, "Shorten it. Your note is as it was.")
        (await self._tables.load(table_id)).seat_of(caller)
        if text is not None:
            await self._store.save_note(caller.user_id, table_id, text)
        return await self._store.note(caller.user_id, table_id)

    async def lesson_steps(self, user_id: int) -> dict[str, int]:
        """The step that a user has reached in each game's lesson, the last visited first."""
        return await self._store.lesson_steps(user_id)

    async def save_lesson_step(self, user_id: int, game: str, step: int) -> None:
        await self._store.save_lesson_step(user_id, game, step)

    async def standings(self, guild_id: int, game: str) -> list[Standing]:
        """A server's standings in one game, the best rated first."""
        await self._update_ratings(guild_id)
        found = await self._store.standings(guild_id, game)
        return sorted(found, key=lambda each: (not each.rated, -(ratings.rating(each) or 0)))

    async def update_ratings(self, caller: Caller) -> None:
        """Rates the server's finished games that are not yet rated, and notes the caller's name."""
        await self._update_ratings(caller.guild_id)
        await self.note_name(caller)

    async def _update_ratings(self, guild_id: int) -> None:
        async with self._one_at_a_time:
            if await self._store.needs_recount(guild_id):
                await self._recount(guild_id)
        for table_id in await self._store.unrated_tables(guild_id) if guild_id else ():  # not DMs
            async with self._one_at_a_time:
                await self._count(await self._tables.load(table_id))

    async def _count(self, table: Table) -> None:
        if not await asyncio.to_thread(lambda: table.loads):
            return
        row, game, finished = table.row, table.map.game.id, ratings.finishes(table)
        users = (each.user_id for each in finished if each.user_id is not None)
        known = await self._store.standings(row.guild_id, game, *users)
        before = {each.user_id: each for each in known}
        after = ratings.after_game(before, finished, len(row.seats), row.terms.rated)
        await self._store.save_standings(row.id, row.guild_id, game, after)

    async def _recount(self, guild_id: int) -> None:
        """Rates the counted games again. The players of one that no longer loads are skipped."""
        counts: dict[str, dict[int, Standing]] = {}
        for table_id in await self._store.rated_tables(guild_id):
            table = await self._tables.load(table_id)
            if await asyncio.to_thread(attrgetter("loads"), table):
                so_far = counts.setdefault(table.map.game.id, {})
                row, finished = table.row, ratings.finishes(table)
                after = ratings.after_game(so_far, finished, len(row.seats), row.terms.rated)
                so_far |= {each.user_id: each for each in after}
        recounted = {}
        for game, found in counts.items():
            recounted[game] = [
                replace(new, name=old.name)
                for old in await self._store.standings(guild_id, game)
                if (new := found.get(old.user_id)) and new.played == old.played
            ]
        await self._store.save_recount(guild_id, recounted)

    async def note_name(self, caller: Caller) -> None:
        """Gives a member's games and standings in a server the name that they have now."""
        guild_id, user_id, seat = caller.guild_id, caller.user_id, lobby.seat_for(caller)
        misnamed = partial(self._store.misnamed, guild_id, user_id, seat.name, seat.username)
        if not await misnamed():
            return
        async with self._one_at_a_time:
            for table_id in filter(None, await misnamed()):
                old = rename_user.old_names(await self._tables.load(table_id), caller)
                rename = partial(stored_text.replaced_in, names=old, new=seat.name)
                await self._store.rewrite_letters(table_id, partial(_rewritten, rename))
                await self._tables.change_stored(
                    table_id, partial(rename_user.rename, caller=caller)
                )
            await self._store.rename_standings(guild_id, user_id, seat.name)

    async def forget(self, caller: Caller) -> None:
        try:
            await self._forget(caller)
        except Unavailable as fault:  # whose own remedy says that nothing has changed
            why = f"{fault.why} You are not forgotten yet, but may have left some of your games."
            remedy = Phrase(
                "Use {} again later. If it lasts, tell whoever runs the bot.", UserAction.FORGET
            )
            raise Unavailable(fault.rule, why, remedy) from None

    async def _forget(self, caller: Caller) -> None:
        """Erases a user from one game after another, in steps that asking again can finish."""
        # First, so that none deals them in again.
        entered = await self._leave_tournaments(caller.user_id)
        table_ids = await self._store.tables_that_know(caller.user_id)
        rows = [(await self._tables.load(each)).row for each in table_ids]
        practice = {r.id for r in rows if r.venue.is_dm and r.users_ever == [caller.user_id]}
        for guild_id in {row.guild_id for row in rows}:
            await self._update_ratings(guild_id)  # the others keep what they won against them
        async with self._one_at_a_time:
            for table_id in table_ids:
                if table_id in practice:  # its channel's id would still name them
                    await self._delete(table_id)
                    continue
                names = erase_user.names_at(await self._tables.load(table_id), caller)
                erase = partial(erase_user.notice_without, user_id=caller.user_id, names=names)
                rewrite = partial(_rewritten, erase)
                await self._store.rewrite_letters(table_id, rewrite)
                await self._tables.change_stored(table_id, partial(erase_user.erase, caller=caller))
                await self._store.rewrite_letters(table_id, rewrite)  # any that came in between
                await self._store.erase_post_texts(table_id)
            linked = await self._revoke_links(caller.user_id)  # last, as a seat lets a DM make one
            await self._store.erase(caller.user_id, known=entered or linked or bool(table_ids))


def _rescheduled(user_id: int, new_vacation: bool, table: Table) -> Change:
    seat = table.find_seat(user_id)
    if seat is None or not new_vacation or table.row.status is not Status.PLAYING:
        return Change(table.row)
    if table.row.terms.tournament_id or not PACES[table.row.pace].allows_rest:
        return Change(table.row)
    vacation = vacation_of(table.times.profile(user_id), table.times.now)
    return Change(table.row, (Post((facts.VacationChanged(table.holder(seat), vacation),)),))


def _rewritten(rewrite: Callable[[Notice], Notice | None], stored: str) -> str | None:
    notice = rewrite(NOTICES.validate_json(stored))
    return None if notice is None else NOTICES.dump_json(notice).decode()
