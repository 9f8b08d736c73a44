"""The routes for the application, servers, channels and their messages."""

from time import monotonic

from tests.support.standin import payloads
from tests.support.standin.limits import ApiError, Violation, check_commands, check_size
from tests.support.standin.message_bodies import compose, rewrite
from tests.support.standin.world import snowflake


class Resources:
    def __init__(self, discord):
        self._discord = discord
        self._bot = discord.bot
        self._by_nonce = {}

    def routes(self):
        message = "/channels/{channel}/messages/{message}"
        pin = "/channels/{channel}/messages/pins/{message}"
        return [
            ("GET", "/users/@me", lambda *_: payloads.user(self._bot)),
            ("GET", "/gateway/bot", lambda *_: self._discord.gateway.offer()),
            ("GET", "/oauth2/applications/@me", lambda *_: payloads.application(self._bot)),
            (
                "GET",
                "/applications/{application}/commands",
                lambda *_, **__: self._discord.commands,
            ),
            ("PUT", "/applications/{application}/commands", self._sync),
            ("GET", "/users/@me/guilds", self._guilds),
            ("GET", "/guilds/{guild}", lambda *_, guild: payloads.guild(self._guild(guild))),
            ("GET", "/guilds/{guild}/roles", self._roles),
            ("GET", "/guilds/{guild}/channels", self._channels),
            ("GET", "/guilds/{guild}/threads/active", self._active_threads),
            ("GET", "/guilds/{guild}/members/{user}", self._member),
            ("POST", "/users/@me/channels", self._open_dm),
            ("GET", "/channels/{channel}", self._get_channel),
            ("POST", "/channels/{channel}/threads", self._open_thread),
            ("POST", f"{message}/threads", self._open_thread),
            ("PUT", "/channels/{channel}/thread-members/{user}", self._add_to_thread),
            ("POST", "/channels/{channel}/messages", self._send),
            ("GET", message, self._get_message),
            ("PATCH", message, self._edit),
            ("DELETE", message, self._delete),
            ("PUT", pin, lambda *_, **where: self._pin(True, **where)),
            ("DELETE", pin, lambda *_, **where: self._pin(False, **where)),
            ("*", "/{rest:.*}", _unknown),
        ]

    def _sync(self, body, _, application):
        check_commands(body or [])
        ids = ({"id": str(snowflake()), "application_id": str(application)} for _ in body)
        self._discord.commands = [a | b for a, b in zip(body, ids, strict=True)]
        return self._discord.commands

    def _guilds(self, query, _):
        def brief(guild):
            granted = guild.everyone.permissions | guild.bot_role.permissions
            return {"id": str(guild.id), "name": guild.name, "permissions": str(granted)}

        later = [each for each in self._discord.joined if each.id > int(query.get("after", 0))]
        return [brief(guild) for guild in later[: int(query.get("limit", 200))]]

    def _roles(self, *_, guild):
        return payloads.guild(self._guild(guild))["roles"]

    def _channels(self, *_, guild):
        channels = self._discord.channels_of(self._guild(guild))
        return [payloads.channel(each) for each in channels if not each.parent]

    def _active_threads(self, *_, guild):
        channels = self._discord.channels_of(self._guild(guild))
        active = (each for each in channels if each.parent and not each.archived)
        return {"threads": [payloads.channel(each) for each in active], "members": []}

    def _add_to_thread(self, *_, channel, user):
        self._channel(channel, "send_messages_in_threads")

    def _member(self, *_, guild, user):
        guild, user = self._guild(guild), self._discord.users.get(user)
        if user not in guild.members:
            raise ApiError(404, 10007, "Unknown Member")
        return payloads.member(guild, user)

    def _open_dm(self, body, _):
        user = self._discord.users.get(int(body["recipient_id"]))
        if user is None:
            raise ApiError(404, 10013, "Unknown User")
        return payloads.channel(self._discord.dm_of(user))

    def _get_channel(self, *_, channel):
        return payloads.channel(self._channel(channel))

    def _open_thread(self, body, _, channel, message=None):
        channel = self._channel(channel, "create_public_threads")
        check_size("thread name", body["name"], 100, 1)
        if channel.parent or channel.recipient:
            raise ApiError(400, 50024, "Cannot execute action on this channel type")
        if message:
            self._message(channel, message)
        return payloads.channel(self._discord.add_thread(body["name"], channel, self._bot))

    def _send(self, body, uploads, channel):
        discord, channel = self._discord, self._channel(channel)
        self._check_may_send(channel, body, uploads)
        message = compose(channel, body, uploads)
        first = self._by_nonce.get(message.nonce) if body.get("enforce_nonce") else None
        if first and monotonic() - first.sent_at < discord.nonce_window:
            discord.repeats += 1
            return payloads.message(first, self._bot)
        if message.nonce:
            self._by_nonce[message.nonce] = message
        if channel.archived:
            discord.set_thread(channel, archived=False)
        discord.post(message)
        return payloads.message(message, self._bot)

    def _check_may_send(self, channel, body, uploads):
        if user := channel.recipient:
            if not any(user in guild.members for guild in self._discord.joined):
                raise ApiError(403, 50278, "Cannot send messages: no mutual guilds")
            if not user.takes_dms:
                raise ApiError(403, 50007, "Cannot send messages to this user")
        self._channel(
            channel.id,
            "send_messages_in_threads" if channel.parent else "send_messages",
            *["attach_files"] * bool(uploads),
            *["embed_links"] * bool(body.get("embeds")),
        )
        if channel.locked and not channel.permissions(self._bot).manage_threads:
            raise ApiError(403, 160005, "Thread is locked")

    def _get_message(self, *_, channel, message):
        channel = self._channel(channel, "read_message_history")
        return payloads.message(self._message(channel, message), self._bot)

    def _edit(self, body, uploads, channel, message):
        channel = self._channel(channel, *["attach_files"] * bool(uploads))
        message = self._changeable(channel, message)
        rewrite(message, body, uploads)
        return payloads.message(message, self._bot)

    def _delete(self, *_, channel, message):
        self._discord.delete_message(self._message(self._channel(channel), message))

    def _pin(self, pinned, channel, message):
        self._changeable(self._channel(channel, "pin_messages"), message).pinned = pinned

    def _guild(self, guild_id):
        for guild in self._discord.joined:
            if guild.id == guild_id:
                return guild
        raise ApiError(404, 10004, "Unknown Guild")

    def _channel(self, channel_id, *needed):
        channel = self._discord.channels.get(channel_id)
        if channel is None:
            raise ApiError(404, 10003, "Unknown Channel")
        granted = channel.permissions(self._bot)
        if not granted.view_channel:
            raise ApiError(403, 50001, "Missing Access")
        if not all(getattr(granted, name) for name in needed):
            raise ApiError(403, 50013, "Missing Permissions")
        return channel

    def _message(self, channel, message_id):
        for message in channel.messages:
            if message.id == message_id:
                return message
        raise ApiError(404, 10008, "Unknown Message")

    def _changeable(self, channel, message_id):
        message = self._message(channel, message_id)
        if channel.archived:
            raise ApiError(400, 50083, "Thread is archived")
        return message


def _unknown(*_, rest):
    raise Violation(404, 0, "the stand-in has no such route")
