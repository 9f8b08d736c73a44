"""A fast PNG encoder for indexed images.

Pillow tries five filters on every row, which takes longer than the compression, and makes such a
picture larger than no filter does.
"""

import struct

import numpy as np
from isal import isal_zlib
from zlib_ng import zlib_ng

from trackside.renderer.palette import Palette, Pixels

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_INDEXED = 3  # the colour type
_BAND = 256  # rows
# ISA-L is three times as fast as zlib-ng, and a sixth larger: past this size, over 300 KB.
# Its choice of matches depends on a memory address, so equal pictures rarely differ in bytes.
_MAX_QUICK_PIXELS = 3_000_000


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
    quick = pixels.size <= _MAX_QUICK_PIXELS
    packer, parts = isal_zlib.compressobj(1) if quick else zlib_ng.compressobj(3), []
    band = np.zeros((_BAND, 1 + pixels.shape[1]), np.uint8)  # a row's first 0 means no filter
    for top in range(0, len(pixels), _BAND):
        rows = pixels[top : top + _BAND]
        band[: len(rows), 1:] = rows
        parts.append(packer.compress(band[: len(rows)].data))
    return b"".join([*parts, packer.flush()])


def _chunk(kind: bytes, content: bytes) -> bytes:
    check = zlib_ng.crc32(content, zlib_ng.crc32(kind))
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", check)
