"""Blank pictures for tests that do not look at them, and equal bytes for tests that do."""

from hashlib import sha256
from threading import Condition

import discord
from cachetools import LRUCache, cached

from trackside.bot.views import guides
from trackside.renderer import png
from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.tramways.colours import PALETTE, PANEL

BLANK_PNG = IndexedImage.blank((1, 1), PANEL, PALETTE).png()


class _Blank:
    """Takes the place of a painter and of what it paints: every method but `png` returns it."""

    def __getattr__(self, name):
        return lambda *_, **__: self

    def png(self):
        return BLANK_PNG


def encode_equal_pictures_once():
    """Lets tests compare PNGs by bytes: the compressor's differ about once in 3,000 times."""
    png.encode = cached(
        LRUCache(256),
        lambda pixels, palette: (sha256(pixels.tobytes()).digest(), pixels.shape, palette),
        condition=Condition(),
    )(png.encode)


def draw_blanks(monkeypatch):
    """Makes both games draw blanks. Reading one back fails, as all blanks would compare equal."""
    blank, read = _Blank(), discord.Attachment.read

    async def read_unless_blank(attachment):
        content = await read(attachment)
        assert content != BLANK_PNG, "A test that looks at a picture needs the mark real_pictures."
        return content

    monkeypatch.setattr("trackside.renderer.trans_america.presenter.Painter", blank.painter)
    monkeypatch.setattr("trackside.renderer.tramways.presenter.picture", blank)
    monkeypatch.setattr(guides, "_picture", guides._picture.__wrapped__)  # keeps blanks uncached
    monkeypatch.setattr(discord.Attachment, "read", read_unless_blank)
