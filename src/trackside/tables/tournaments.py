"""All that can be done about a tournament. A verb that is refused changes nothing."""

import asyncio
from collections.abc import Mapping
from functools import partial

from trackside.engine.refusal import Refusal
from trackside.games.game import GameMap
from trackside.tables.changes import tournaments as rules
from trackside.tables.model.table import Caller
from trackside.tables.model.tournaments.rows import Tournament
from trackside.tables.runtime.director import Director
from trackside.tables.store.tournaments import TournamentStore

MAX_ORGANISED = 5  # open tournaments of one person in a server


class Tournaments:
    def __init__(self, store: TournamentStore, director: Director) -> None:
        self._store = store
        self._director = director
        self._creating = asyncio.Lock()

    async def find(self, caller: Caller) -> Tournament:
        """The latest tournament of the caller's channel, or the one whose thread they are in."""
        if (found := await self._store.latest_at(caller.channel_id)) is None:
            why = "There is no tournament in this channel."
            raise Refusal("no-tournament", why, "Go to its channel, or create one.")
        return found

    async def create(
        self,
        caller: Caller,
        name: str,
        game_map: GameMap,
        options: Mapping[str, object],
        rounds: int = rules.USUAL_ROUNDS,
        seats: int | None = None,
        pace: str = rules.USUAL_PACE,
    ) -> Tournament:
        new = rules.create(caller, name, game_map, options, rounds, seats, pace)
        async with self._creating:
            latest = await self._store.latest_at(caller.channel_id)
            if latest and latest.phase.is_open:
                remedy = "Use another channel, or have its organiser cancel it."
                raise Refusal("one-tournament", "This channel has a tournament already.", remedy)
            if (
                len(await self._store.organised_by(caller.guild_id, caller.user_id))
                >= MAX_ORGANISED
            ):
                why = f"You organise {MAX_ORGANISED} tournaments in this server, which is the most."
                raise Refusal("too-many-tournaments", why, "Finish or cancel one first.")
            new = await self._store.add(new)
        self._director.ask(new.id)
        return new

    async def join(self, tournament_id: int, caller: Caller) -> Tournament:
        return await self._director.change(tournament_id, partial(rules.join, caller=caller))

    async def leave(self, tournament_id: int, caller: Caller) -> Tournament:
        return await self._director.change(tournament_id, partial(rules.leave, caller=caller))

    async def start(self, tournament_id: int, caller: Caller) -> Tournament:
        info = (await self._director.map_of(await self._store.load(tournament_id))).info
        return await self._director.change(tournament_id, lambda t: rules.start(t, caller, info))

    async def remove(self, tournament_id: int, caller: Caller, user_id: int) -> Tournament:
        return await self._director.change(
            tournament_id, lambda t: rules.remove(t, caller, user_id)
        )

    async def restart(self, tournament_id: int, caller: Caller, table: int) -> Tournament:
        return await self._director.change(tournament_id, lambda t: rules.restart(t, caller, table))

    async def cancel(self, tournament_id: int, caller: Caller) -> Tournament:
        return await self._director.change(tournament_id, partial(rules.cancel, caller=caller))

    async def erase(self, user_id: int) -> bool:
        """Erases a user from every tournament, and returns whether any knew them."""
        for tournament_id in (found := await self._store.that_know(user_id)):
            await self._director.change(tournament_id, partial(rules.erase, user_id=user_id))
        return bool(found)
