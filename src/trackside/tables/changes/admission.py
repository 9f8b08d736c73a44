"""Who may sit at a table: invitations to a private one, and those who have been removed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from trackside.engine.refusal import Refusal
from trackside.engine.user_action import Phrase, UserAction
from trackside.renderer.players import tidy_name
from trackside.tables.model import facts
from trackside.tables.model.notices import LobbyNotice, Post
from trackside.tables.model.rows import Invitation, TableRow, Terms
from trackside.tables.model.table import Caller, Change, Table

MAX_INVITATIONS = 20  # at one table
MAX_KICKED = 100
MAX_UNACCEPTED = 3  # of one host's to one user within a day; any more come without a ping

_OWN_TABLE = Phrase("Open a game of your own with {}.", UserAction.NEW)


def check_not_kicked(row: TableRow, user_id: int, who: str = "You") -> None:
    if user_id in row.terms.kicked:
        remedy = _OWN_TABLE if who == "You" else "Choose somebody else."
        raise Refusal("kicked", f"{who} have been removed from this table, for good.", remedy)


def check_admitted(table: Table, user_id: int) -> None:
    row = table.row
    check_not_kicked(row, user_id)
    known = user_id in (row.host_id, row.opened_by, *row.users_ever)
    if row.terms.private and not (known or row.terms.invitation_of(user_id)):
        why = "This table is for those who are invited."
        raise Refusal("not-invited", why, Phrase("Ask {}. {}", table.host_name, _OWN_TABLE))


def check_may_invite(table: Table, caller: Caller) -> None:
    table.check_lobby(Phrase("{} offers a seat.", UserAction.REPLACE))
    table.check_in_charge(caller, "invite")
    if not table.row.terms.private:
        raise Refusal("not-private", "Anybody may join this table.", "Tell them of it.")


def invite(table: Table, caller: Caller, users: Sequence[int], unaccepted: Sequence[int]) -> Change:
    """Asks each user in the channel. `unaccepted` has a user once for each recent invitation."""
    check_may_invite(table, caller)
    row, posts = table.row, []
    invitations = list(row.terms.invitations)
    for user_id in dict.fromkeys(users):
        check_not_kicked(row, user_id, "They" if len(users) == 1 else "Some of them")
        if user_id in (*row.users, row.host_id) or row.terms.invitation_of(user_id):
            continue
        line = facts.Invited(
            facts.Person(caller.user_id, tidy_name(caller.name)), facts.Person(user_id)
        )
        pings = (user_id,) * (unaccepted.count(user_id) < MAX_UNACCEPTED)
        posts.append(Post((line,), pings=pings, question="invite", seat=len(invitations)))
        invitations.append(Invitation(user_id))
    if not posts:
        why = "They are at the table, or have been asked already. I ask nobody twice."
        raise Refusal("invited-already", why, Phrase("They can still {}.", UserAction.JOIN))
    if len(invitations) > MAX_INVITATIONS:
        why = f"A table has at most {MAX_INVITATIONS} invitations."
        raise Refusal("too-many-invitations", why, "Invite fewer, or open another table.")
    terms = replace(row.terms, invitations=tuple(invitations))
    return Change(replace(row, terms=terms, idle_since=None), (LobbyNotice(), *posts))


def decline(table: Table, caller: Caller) -> Change:
    table.check_lobby("There is nothing left to decline.")
    invitation = table.row.terms.invitation_of(caller.user_id)
    if invitation is None or invitation.state != "open":
        why = "You have no open invitation to this table."
        raise Refusal("not-invited", why, "Only the one who is invited can decline.")
    return Change(answered(table.row, caller.user_id, "declined"), (LobbyNotice(),))


def answered(row: TableRow, user_id: int, state: Literal["accepted", "declined"]) -> TableRow:
    invitations = (
        replace(each, state=state) if each.user_id == user_id else each
        for each in row.terms.invitations
    )
    return replace(row, terms=replace(row.terms, invitations=tuple(invitations)))


def barred(row: TableRow, user_id: int) -> TableRow:
    if user_id in row.terms.kicked:
        raise Refusal("kicked", "They have been removed already.", "They cannot come back.")
    if len(row.terms.kicked) >= MAX_KICKED:
        why = f"{MAX_KICKED} people have been removed from this table, which is the most."
        raise Refusal("too-many-kicked", why, "Close it, and open one that is `private`.")
    row = answered(row, user_id, "declined")
    return replace(row, terms=replace(row.terms, kicked=(*row.terms.kicked, user_id)))


def without(terms: Terms, user_id: int) -> Terms:
    """The terms with no trace of a user."""

    def others(users: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(each for each in users if each != user_id)

    if terms.named_by == user_id:
        terms = replace(terms, name="", named_by=None)
    return replace(
        terms,
        invitations=tuple(
            Invitation(0, "declined") if each.user_id == user_id else each
            for each in terms.invitations
        ),
        kicked=others(terms.kicked),
        told_ready=others(terms.told_ready),
        told_idle=others(terms.told_idle),
    )
