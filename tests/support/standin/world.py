"""Users, servers, channels and messages, and who may do what where."""

import re
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import count
from time import monotonic, time

from discord import Permissions

TOKEN = "made.up.token"
INVITED = 2252109051448320  # the permissions of the bot's invite link
TEXT, DM, PUBLIC_THREAD = 0, 1, 11
EPHEMERAL, LOADING = 64, 128

_DISCORD_EPOCH = 1420070400
_serial = count()


def snowflake():
    return int((time() - _DISCORD_EPOCH) * 1000) << 22 | next(_serial) % 2**22


def fingerprint(content):
    return sha256(content).digest()


def bits(*names):
    return Permissions(**dict.fromkeys(names, True)).value


@dataclass(eq=False)
class User:
    name: str
    bot: bool = False
    takes_dms: bool = True
    id: int = field(default_factory=snowflake)


@dataclass(eq=False)
class Role:
    name: str
    permissions: int
    id: int = field(default_factory=snowflake)


@dataclass(eq=False)
class Guild:
    name: str
    owner: User
    everyone: Role  # its id is the server's
    bot_role: Role
    members: dict[User, list[Role]] = field(default_factory=dict, repr=False)

    @property
    def id(self):
        return self.everyone.id

    @property
    def roles(self):
        held = (role for roles in self.members.values() for role in roles)
        return list(dict.fromkeys((self.everyone, self.bot_role, *held)))


@dataclass(eq=False)
class Channel:
    name: str
    guild: Guild | None = field(default=None, repr=False)
    parent: "Channel | None" = None  # of a thread
    recipient: User | None = None  # of a DM
    owner: User | None = None  # of a thread, unless it is the server's
    archived: bool = False
    locked: bool = False
    # For a role or a user, what is allowed here and what is denied.
    overwrites: dict[Role | User, tuple[int, int]] = field(default_factory=dict, repr=False)
    messages: list["Message"] = field(default_factory=list, repr=False)  # that everybody sees
    id: int = field(default_factory=snowflake)

    @property
    def type(self):
        return DM if self.recipient else PUBLIC_THREAD if self.parent else TEXT

    @property
    def messages_path(self):
        return f"/channels/{self.id}/messages"

    @property
    def boards(self):
        """The messages that were posted with a board, though most have shrunk since."""
        return [m for m in self.messages if any(f.name == "board.png" for f in m.first_files)]

    def permissions(self, user):
        guild = self.guild
        if guild is None:
            return Permissions(bits("view_channel", "send_messages", "attach_files", "embed_links"))
        if user not in guild.members:
            return Permissions.none()
        granted = Permissions(guild.everyone.permissions)
        for role in guild.members[user]:
            granted.value |= role.permissions
        if granted.administrator or user is guild.owner:
            return Permissions.all()
        overwrites = (self.parent or self).overwrites
        for holders in ([guild.everyone], guild.members[user], [user]):
            pairs = [overwrites[holder] for holder in holders if holder in overwrites]
            for _, denied in pairs:
                granted.value &= ~denied
            for allowed, _ in pairs:
                granted.value |= allowed
        return granted if granted.view_channel else Permissions.none()


@dataclass(frozen=True)
class File:
    name: str
    content: bytes = field(repr=False)
    description: str | None
    id: int = field(default_factory=snowflake)


@dataclass(eq=False)
class Message:
    channel: Channel = field(repr=False)
    content: str = ""
    files: list[File] = field(default_factory=list)
    first_files: list[File] = field(default_factory=list, repr=False)  # before any edit
    embeds: list[dict] = field(default_factory=list, repr=False)
    components: list[dict] = field(default_factory=list, repr=False)
    flags: int = 0
    nonce: str | None = None
    pinged: list[int] = field(default_factory=list)  # the users whom it notified
    pinned: bool = False
    sent_at: float = field(default_factory=monotonic)
    id: int = field(default_factory=snowflake)

    @property
    def ephemeral(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def mentioned(self):
        return [int(user) for user in re.findall(r"<@!?(\d+)>", self.content)]

    @property
    def controls(self):
        return [control for row in self.components for control in row["components"]]

    def file(self, ending):
        return next((file for file in self.files if file.name.endswith(ending)), None)
