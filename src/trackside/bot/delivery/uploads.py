"""Messages whose files Discord refuses: they go without them, and say why."""

from dataclasses import replace

import discord

from trackside.bot.gateway.retries import cause_of
from trackside.bot.views.message import RECORD_ATTACHED, Message

_TOO_LARGE = "it is too large for this server"
_CAUSES = {
    400001: "Discord has limited uploads in this server",
    40005: _TOO_LARGE,
    50045: _TOO_LARGE,
    20009: "Discord's content filter refused it",
}


def names_the_upload(error: discord.HTTPException) -> bool:
    """Whether an error is surely about the files, and not the text or the channel."""
    return error.code in _CAUSES or error.status == 413


def without_files(message: Message, error: discord.HTTPException) -> tuple[Message, str]:
    """The message without its pictures, or if it has none its record, and a line that says why."""
    other = _TOO_LARGE if error.status == 413 else f"Discord refused it ({cause_of(error)})"
    cause = _CAUSES.get(error.code, other)
    records = [each for each in message.attachments if each.name.endswith(".json")]
    if len(records) == len(message.attachments):
        bare = replace(message, text=message.text.replace(RECORD_ATTACHED, ""), attachments=())
        return bare, f"-# I could not upload the game's record: {cause}."
    embeds = [each.copy().set_image(url=None) for each in message.embeds]
    bare = replace(message, attachments=records, embeds=embeds)
    return bare, f"-# 🖼️ I could not upload the picture: {cause}."
