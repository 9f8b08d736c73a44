"""A fast PNG encoder for indexed images.

Pillow tries five filters on every row, which takes longer than the compression, and makes such a
picture larger than no filter does.
"""

import struct

import numpy as np
from zlib_ng import zlib_ng

from trackside.renderer.palette import Palette, Pixels

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_INDEXED = 3  # the colour type
_BAND = 256  # rows
_COMPRESSION = 3  # level 2 comes too near 300 KB on the largest map


def encode(pixels: Pixels, palette: Palette) -> bytes:
    height, width = pixels.shape
    chunks = {
        b"IHDR": struct.pack(">IIBBxxx", width, height, 8, _INDEXED),
        b"PLTE": palette.channels.ljust(3 * 256, b"\0"),
        b"IDAT": _compressed(pixels),
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(_chunk(kind, content) for kind, content in chunks.items())


def _compressed(pixels: Pixels) -> bytes:
    """Compresses the rows in bands, which saves a copy of the whole picture on every turn."""
    packer, parts = zlib_ng.compressobj(_COMPRESSION), []
    for top in range(0, len(pixels), _BAND):
        # Each row begins with its filter, which is 0 for none.
        parts.append(packer.compress(np.pad(pixels[top : top + _BAND], ((0, 0), (1, 0))).data))
    return b"".join([*parts, packer.flush()])


def _chunk(kind: bytes, content: bytes) -> bytes:
    check = zlib_ng.crc32(content, zlib_ng.crc32(kind))
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", check)
