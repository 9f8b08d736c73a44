"""Whose links to the live board hold: a random nonce for each user and table, and one secret."""

import secrets
from collections.abc import Callable

from trackside.engine.refusal import Refusal
from trackside.engine.user_action import Phrase, UserAction
from trackside.tables.model.table import Table
from trackside.tables.model.updates import LinksRevoked, Update
from trackside.tables.store.links import LinkStore


class LinkRegistry:
    def __init__(self, store: LinkStore, publish: Callable[[Update], None]) -> None:
        self._store = store
        self._publish = publish

    async def secret(self) -> str:
        """What signs the keys. It is made on first use."""
        while (secret := await self._store.secret()) is None:
            await self._store.add_secret(secrets.token_urlsafe(32))
        return secret

    async def nonce_for(self, table: Table, user_id: int) -> str:
        """What all of a user's links to a table hold, until they are revoked.

        Refused if it would be new, and the seat that `table` shows for them has gone since it was
        loaded: they may have been forgotten, and must not be stored again.
        """
        table_id = table.row.id
        if nonce := await self._store.nonce(table_id, user_id):
            return nonce
        seated = user_id in table.row.users
        await self._store.add(table_id, user_id, secrets.token_urlsafe(16), if_seated=seated)
        if nonce := await self._store.nonce(table_id, user_id):
            return nonce
        remedy = Phrase("{} shows how it stands.", UserAction.BOARD)
        raise Refusal("no-link", "The game has changed meanwhile.", remedy)

    async def user_of(self, table_id: int, nonce: str) -> int | None:
        """The user whose links hold the nonce; None once they are revoked."""
        return (await self._store.users_by_nonce(table_id)).get(nonce)

    async def live_nonces(self, table_id: int) -> set[str]:
        return set(await self._store.users_by_nonce(table_id))

    async def revoke(self, table_id: int, user_id: int) -> None:
        """Ends a user's links to a table. The next one that they are given has a new nonce."""
        await self._store.remove(table_id, user_id)
        self._publish(LinksRevoked(table_id))

    async def revoke_all(self, user_id: int) -> bool:
        """Ends all of a user's links, and returns whether they had any."""
        for table_id in (found := await self._store.remove_all(user_id)):
            self._publish(LinksRevoked(table_id))
        return bool(found)
