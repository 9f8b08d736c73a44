"""Commands and clicks on their way to the bot, and its answers to them."""

import asyncio
import secrets
from dataclasses import dataclass, field
from time import monotonic

from tests.support.standin import payloads
from tests.support.standin.limits import MAX_FILE_BYTES, ApiError, Violation, check_choices
from tests.support.standin.message_bodies import compose, rewrite
from tests.support.standin.world import EPHEMERAL, LOADING, Channel, Message, snowflake
from tests.support.waiting import TIMEOUT_S

COMMAND, COMPONENT, AUTOCOMPLETE = 2, 3, 4
_REPLY, _THINK, _DEFER_UPDATE, _UPDATE, _CHOICES = 4, 5, 6, 7, 8


@dataclass(eq=False)
class Interaction:
    """Await it for its answer: a message, or the choices of an autocomplete."""

    channel: Channel
    clicked: Message | None
    expired: bool  # as if it had been held up on its way to the bot
    original: Message | None = None
    followups: list[Message] = field(default_factory=list)
    answer: Message | list[dict] | None = None
    sent_at: float = field(default_factory=monotonic)
    acknowledged_at: float | None = None  # the first response, which may be a deferral
    answered_at: float | None = None
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    token: str = field(default_factory=lambda: f"made.up.{secrets.token_hex(16)}")
    id: int = field(default_factory=snowflake)

    def __await__(self):
        yield from asyncio.wait_for(self.answered.wait(), TIMEOUT_S).__await__()
        return self.answer

    def give(self, answer):
        if not self.answered.is_set():
            self.answer, self.answered_at = answer, monotonic()
            self.answered.set()


class Interactions:
    def __init__(self, discord):
        self.by_token = {}
        self.expire_next = False
        self._discord = discord

    def routes(self):
        message = "/webhooks/{application}/{token}/messages/{message}"
        return [
            ("POST", "/interactions/{interaction}/{token}/callback", self._callback),
            ("POST", "/webhooks/{application}/{token}", self._follow_up),
            ("GET", message, self._get),
            ("PATCH", message, self._edit),
            ("DELETE", message, self._delete),
        ]

    def send(self, kind, user, channel, data, clicked=None):
        bot, guild = self._discord.bot, channel.guild
        interaction, self.expire_next = Interaction(channel, clicked, self.expire_next), False
        self.by_token[interaction.token] = interaction
        event = {
            **{"id": str(interaction.id), "token": interaction.token, "type": kind, "data": data},
            **{"application_id": str(bot.id), "version": 1, "context": int(guild is None)},
            **{"channel_id": str(channel.id), "channel": payloads.channel(channel)},
            "app_permissions": str(channel.permissions(bot).value),
            "attachment_size_limit": MAX_FILE_BYTES,
        }
        if guild:
            granted = {"permissions": str(channel.permissions(user).value)}
            event |= {"guild_id": str(guild.id), "member": payloads.member(guild, user) | granted}
        else:
            event["user"] = payloads.user(user)
        if clicked:
            event["message"] = payloads.message(clicked, bot)
        self._discord.gateway.dispatch("INTERACTION_CREATE", event)
        return interaction

    def _callback(self, body, uploads, interaction, token):
        it, now = self.by_token.get(token), monotonic()
        if it is None or it.id != interaction or it.expired:
            raise ApiError(404, 10062, "Unknown interaction")
        if it.acknowledged_at:
            raise Violation(400, 40060, "interaction: it has been acknowledged already")
        if now - it.sent_at > self._discord.answer_window:
            raise Violation(404, 10062, f"interaction: answered after {now - it.sent_at:.1f} s")
        self._respond(it, body["type"], body.get("data") or {}, uploads)
        it.acknowledged_at = now
        reply = {"interaction": {"id": str(it.id)}, "resource": {"type": body["type"]}}
        if it.original and body["type"] != _DEFER_UPDATE:
            reply["interaction"] |= {
                "response_message_id": str(it.original.id),
                "response_message_loading": body["type"] == _THINK,
                "response_message_ephemeral": it.original.ephemeral,
            }
            reply["resource"]["message"] = self._payload(it.original)
        return reply

    def _respond(self, it, kind, data, uploads):
        if kind == _CHOICES:
            check_choices(data["choices"])
            it.give(data["choices"])
        elif kind == _THINK:
            flags = data.get("flags", 0) & EPHEMERAL | LOADING
            it.original = self._shown(Message(it.channel, flags=flags))
        elif kind == _REPLY:
            it.original = self._shown(compose(it.channel, data, uploads))
            it.give(it.original)
        elif kind in (_DEFER_UPDATE, _UPDATE) and it.clicked:
            it.original = it.clicked
            if kind == _UPDATE:
                rewrite(it.original, data, uploads)
                it.give(it.original)
        else:
            raise Violation(400, 50035, f"interaction: a response of type {kind}")

    def _follow_up(self, body, uploads, application, token):
        it = self._live(token)
        if it.original.flags & LOADING:  # it fills the placeholder, as public as that was
            return self._edit(body, uploads, application, token, "@original")
        it.followups.append(self._shown(compose(it.channel, body, uploads)))
        it.give(it.followups[-1])
        return self._payload(it.followups[-1])

    def _get(self, *_, application, token, message):
        return self._payload(self._message(token, message))

    def _edit(self, body, uploads, application, token, message):
        message = self._message(token, message)
        rewrite(message, body, uploads)
        self.by_token[token].give(message)
        return self._payload(message)

    def _delete(self, *_, application, token, message):
        if not (message := self._message(token, message)).ephemeral:
            self._discord.delete_message(message)

    def _live(self, token):
        it = self.by_token.get(token)
        if it is None or it.original is None:
            raise ApiError(404, 10015, "Unknown Webhook")
        if it.expired or monotonic() - it.sent_at > self._discord.token_life:
            raise ApiError(401, 50027, "Invalid Webhook Token")
        return it

    def _message(self, token, wanted):
        it = self._live(token)
        for message in (it.original, *it.followups):
            there = message.ephemeral or message in it.channel.messages
            if there and wanted in ("@original" if message is it.original else None, message.id):
                return message
        raise ApiError(404, 10008, "Unknown Message")

    def _shown(self, message):
        if not message.ephemeral:
            self._discord.post(message)
        return message

    def _payload(self, message):
        return payloads.message(message, self._discord.bot)
