"""What is on Discord, and what a server's admins can do to it. The bot is told as it would be."""

from dataclasses import replace

from tests.support.standin import payloads
from tests.support.standin.gateway import Gateway
from tests.support.standin.people import Person
from tests.support.standin.world import INVITED, Channel, Guild, Role, User, bits, fingerprint

_EVERYONE = bits(
    "view_channel", "send_messages", "send_messages_in_threads", "use_application_commands"
)


class Community:
    """It begins with one server, `guild`, that has one channel, `channel`."""

    def __init__(self):
        self.bot = User("trackside", bot=True)
        self.users = {self.bot.id: self.bot}
        self.guilds = []
        self.channels = {}
        self.on_post = []  # each is called with every new message that is not ephemeral
        self.gateway = Gateway(self)
        self._dms = {}
        self.guild = self.add_guild("Railway club")
        self.channel = self.add_channel("table")

    @property
    def joined(self):
        return [guild for guild in self.guilds if self.bot in guild.members]

    def channels_of(self, guild):
        return [channel for channel in self.channels.values() if channel.guild is guild]

    def person(self, name, *permissions, guild=None):
        """A member, with a role of their own if they have permissions such as `manage_channels`."""
        person, guild = Person(name, discord=self), guild or self.guild
        self.users[person.id] = person
        guild.members[person] = [Role(name, bits(*permissions))] if permissions else []
        for role in guild.members[person]:
            self._tell_of_role("GUILD_ROLE_CREATE", guild, role)
        return person

    def dm_of(self, user):
        if user not in self._dms:
            self._dms[user] = channel = Channel(user.name, recipient=user)
            self.channels[channel.id] = channel
        return self._dms[user]

    def add_guild(self, name):
        owner, everyone = User("owner"), Role("@everyone", _EVERYONE)
        self.guilds.append(Guild(name, owner, everyone, Role("trackside", INVITED), {owner: []}))
        self.invite_bot(self.guilds[-1])
        return self.guilds[-1]

    def invite_bot(self, guild=None):
        guild = guild or self.guild
        guild.members[self.bot] = [guild.bot_role]
        self.gateway.announce(guild)

    def remove_bot(self, guild=None):
        guild = guild or self.guild
        self._tell("GUILD_DELETE", guild, {"id": str(guild.id)})
        del guild.members[self.bot]

    def set_role(self, role, guild=None, **permissions):
        """As in `set_role(guild.bot_role, attach_files=False)`."""
        role.permissions = role.permissions & ~bits(*permissions) | _given(permissions, True)
        self._tell_of_role("GUILD_ROLE_UPDATE", guild or self.guild, role)

    def give_bot(self, role, guild=None):
        guild = guild or self.guild
        guild.members[self.bot].append(role)
        self._tell_of_role("GUILD_ROLE_CREATE", guild, role)
        member = payloads.member(guild, self.bot) | {"guild_id": str(guild.id)}
        self._tell("GUILD_MEMBER_UPDATE", guild, member)

    def set_permissions(self, channel, holder=None, **permissions):
        """Replaces the channel's overwrite for a user or a role; by default, for the bot."""
        overwrite = _given(permissions, True), _given(permissions, False)
        channel.overwrites[holder or self.bot] = overwrite
        self._tell_of("UPDATE", channel)

    def add_channel(self, name, guild=None):
        return self._add(Channel(name, guild or self.guild))

    def add_thread(self, name, parent=None, owner=None):
        parent = parent or self.channel
        return self._add(Channel(name, parent.guild, parent, owner=owner))

    def set_thread(self, thread, archived=None, locked=None):
        thread.archived = thread.archived if archived is None else archived
        thread.locked = thread.locked if locked is None else locked
        self._tell_of("UPDATE", thread)

    def delete_channel(self, channel):
        """Its threads go with it, and the bot is not told of each."""
        self.channels = {
            key: each for key, each in self.channels.items() if channel not in (each, each.parent)
        }
        self._tell_of("DELETE", channel)

    def post(self, message):
        message.channel.messages.append(message)
        for listener in self.on_post:
            listener(message)

    def keep_only_fingerprints(self, fingerprint=fingerprint):
        """Of the pictures that are posted from now on, so that a long run fits in memory."""

        def shrink(message):
            message.files = message.first_files = [
                replace(file, content=fingerprint(file.content))
                if file.name.endswith(".png")
                else file
                for file in message.files
            ]

        self.on_post.append(shrink)

    def delete_message(self, message):
        message.channel.messages.remove(message)

    def _add(self, channel):
        self.channels[channel.id] = channel
        self._tell_of("CREATE", channel)
        return channel

    def _tell_of(self, change, channel):
        kind = "THREAD" if channel.parent else "CHANNEL"
        self._tell(f"{kind}_{change}", channel.guild, payloads.channel(channel))

    def _tell_of_role(self, event, guild, role):
        self._tell(event, guild, {"guild_id": str(guild.id), "role": payloads.role(role)})

    def _tell(self, event, guild, data):
        if self.bot in guild.members:
            self.gateway.dispatch(event, data)


def _given(permissions, wanted):
    return bits(*(name for name, value in permissions.items() if value is wanted))
