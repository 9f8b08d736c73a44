"""Messages whose files Discord refuses: they go without them, and say why."""

from dataclasses import replace

import discord

from trackside.bot.chat.message import Message
from trackside.bot.chat.setbacks import cause_of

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
    """The message with no attachment, and a line that says why it has none."""
    other = _TOO_LARGE if error.status == 413 else f"Discord refused it ({cause_of(error)})"
    pictures = all(each.name.endswith((".png", ".gif")) for each in message.attachments)
    what = "the picture" if pictures else "the picture and the file"
    embeds = [each.copy().set_image(url=None) for each in message.embeds]
    note = f"-# 🖼️ I could not upload {what}: {_CAUSES.get(error.code, other)}."
    return replace(message, attachments=(), embeds=embeds), note
