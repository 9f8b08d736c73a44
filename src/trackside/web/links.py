"""Signed links, which are the live board's only login.

A key is `table.seat.departures.expires.nonce.signature`, with no seat for a spectator. It is in
the address's fragment, which a browser sends to no server and in no referrer.
"""

import re
from dataclasses import dataclass, field
from hashlib import sha256
from hmac import compare_digest
from typing import Self

from itsdangerous import Signer

from trackside.engine.game import Seat
from trackside.engine.refusal import Refusal
from trackside.tables.model.hours import DAY
from trackside.tables.model.table import Table
from trackside.tables.service import Tables

_LIFETIME_DAYS = 14
LINK_LIFETIME_S = _LIFETIME_DAYS * DAY
MAX_KEY_LENGTH = 128

_KEY = re.compile(r"(\d+)\.(\d*)\.(\d+)\.(\d+)\.([\w-]+)\.[\w-]+", re.ASCII)
_REMEDY = "Type `/board` in the game's channel in Discord, and press Open board."


@dataclass(frozen=True, slots=True)
class Grant:
    """What a key allows. Its `expires` is a time on the tables' clock."""

    table_id: int
    user_id: int
    nonce: str = field(repr=False)
    expires: float
    seat: Seat | None = field(default=None, repr=False)  # as it was then: ask `seat_at`
    departures: int = field(default=0, repr=False)  # how many the table had seen by then

    def seat_at(self, table: Table) -> Seat | None:
        """The seat that the key plays; None for a spectator's, and once it has changed hands."""
        row = table.row
        if row.id != self.table_id or table.find_seat(self.user_id) != self.seat:
            return None
        changed_hands = any(gone.seat == self.seat for gone in row.departures[self.departures :])
        return None if changed_hands else self.seat


class Links:
    def __init__(self, tables: Tables, url: str, secret: str) -> None:
        self._tables = tables
        self._url = url.rstrip("/")
        self._signer = Signer(secret, "board", key_derivation="hmac", digest_method=sha256)

    @classmethod
    async def open(cls, tables: Tables, url: str) -> Self:
        return cls(tables, url, await tables.links.secret())

    async def url_for(self, table: Table, user_id: int) -> str:
        """A link for the user's seat, or else a spectator's. Check first that they may look."""
        row = table.row
        seat = table.find_seat(user_id) if row.snapshot else None  # a lobby's seats are not final
        nonce = await self._tables.links.nonce_for(table, user_id)
        expires = int(self._tables.clock.now() + LINK_LIFETIME_S)
        claims = row.id, "" if seat is None else seat, len(row.departures), expires, nonce
        return f"{self._url}/tables/{row.id}/#{self._signed('.'.join(map(str, claims)))}"

    async def read(self, key: str | None, table_id: int) -> Grant:
        """What a key allows at a table. Only one that is signed and in date costs a query."""
        if not key:
            raise Refusal("no-key", "This address lacks the key that opens the board.", _REMEDY)
        found = _KEY.fullmatch(key) if len(key) <= MAX_KEY_LENGTH else None
        # Not `unsign`, which takes several spellings of one signature.
        if not (found and compare_digest(self._signed(key.rpartition(".")[0]), key)):
            raise Refusal("bad-key", "This link is incomplete, or has been altered.", _REMEDY)
        table, seat, departures, expires, nonce = found.groups()
        if int(table) != table_id:
            raise Refusal("bad-key", "This link's key is for another game.", _REMEDY)
        if self._tables.clock.now() >= int(expires):
            why = f"This link has expired, as each does after {_LIFETIME_DAYS} days."
            raise Refusal("expired-key", why, _REMEDY)
        if (user_id := await self._tables.links.user_of(table_id, nonce)) is None:
            why = "This link has been ended, by asking for a new one or to be forgotten."
            raise Refusal("revoked-key", why, _REMEDY)
        held = int(seat) if seat else None
        return Grant(table_id, user_id, nonce, int(expires), held, int(departures))

    def _signed(self, claims: str) -> str:
        return self._signer.sign(claims).decode()
