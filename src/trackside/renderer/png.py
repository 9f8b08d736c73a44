"""A fast PNG encoder for indexed images.

Pillow tries five filters on every row, which takes longer than the compression, and makes such a
picture larger than no filter does. The rows are compressed in bands, which are cached, as about
half of a picture's have been in an earlier one.
"""

import struct
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached
from isal import isal_zlib
from xxhash import xxh3_128_digest
from zlib_ng import zlib_ng

from trackside.renderer.palette import Palette, Pixels

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_INDEXED = 3  # the colour type
_ZLIB_HEADER, _LAST_BLOCK, _ADLER_MODULUS = b"\x78\x01", b"\x03\x00", 65521  # RFCs 1950 and 1951
_BAND = 64  # rows
_WANTED_BYTES = 290_000  # so that a phone loads a picture quickly


class _Band(NamedTuple):
    blocks: bytes  # of deflate's format, which can follow any others
    length: int  # before compression, as is the checksum
    adler: int


def encode(pixels: Pixels, palette: Palette) -> bytes:
    height, width = pixels.shape
    header = struct.pack(">IIBBxxx", width, height, 8, _INDEXED)
    parts = (
        *_chunk(b"IHDR", header),
        *_chunk(b"PLTE", palette.channels.ljust(3 * 256, b"\0")),
        *_chunk(b"IDAT", *_compressed(pixels)),
        *_chunk(b"IEND"),
    )
    return b"".join([_SIGNATURE, *parts])


def _compressed(pixels: Pixels) -> list[bytes]:
    """The parts of the rows' zlib stream."""
    pixels = np.ascontiguousarray(pixels)
    parts = [pixels[top : top + _BAND] for top in range(0, len(pixels), _BAND)]
    bands = [_band(rows, quick=True) for rows in parts]
    for place in sorted(range(len(bands)), key=lambda place: -len(bands[place].blocks)):
        if sum(len(band.blocks) for band in bands) <= _WANTED_BYTES:
            break
        bands[place] = _band(parts[place], quick=False)
    low, high = 1, 0  # the two sums of the whole stream's Adler-32
    for _, length, adler in bands:
        high = (high + (adler >> 16) + length * (low - 1)) % _ADLER_MODULUS
        low = (low + (adler & 0xFFFF) - 1) % _ADLER_MODULUS
    blocks = (band.blocks for band in bands)
    return [_ZLIB_HEADER, *blocks, _LAST_BLOCK, struct.pack(">HH", high, low)]


@cached(
    LRUCache(3 * 2**20, lambda band: len(band.blocks) + 400),
    lambda rows, quick: (xxh3_128_digest(rows), rows.shape, quick),
    Lock(),
)
def _band(rows: Pixels, quick: bool) -> _Band:
    """ISA-L is three times as quick as zlib-ng, and a sixth larger.

    Its choice of matches depends on a memory address, so equal rows rarely differ in bytes.
    """
    lines = np.empty((len(rows), 1 + rows.shape[1]), np.uint8)
    lines[:, 0], lines[:, 1:] = 0, rows  # a row's first 0 means no filter
    packer = isal_zlib.compressobj(1, wbits=-15) if quick else zlib_ng.compressobj(3, wbits=-15)
    blocks = packer.compress(lines.data) + packer.flush(zlib_ng.Z_SYNC_FLUSH)
    return _Band(blocks, lines.size, zlib_ng.adler32(lines.data))


clear_bands = _band.cache_clear


def _chunk(kind: bytes, *parts: bytes) -> tuple[bytes, ...]:
    check = zlib_ng.crc32(kind)
    for part in parts:
        check = zlib_ng.crc32(part, check)
    return struct.pack(">I", sum(map(len, parts))), kind, *parts, struct.pack(">I", check)
