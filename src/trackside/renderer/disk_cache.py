"""Boards' bases as compressed arrays, kept in memory and in a folder that outlasts a restart.

The folder is only a cache: a file that is missing, spoilt or unwritable is painted again.
"""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
import PIL
from cachetools import LRUCache
from cramjam import lz4
from numpy.typing import NDArray

from trackside.renderer.stencil import clear_stamps

Arrays = Sequence[NDArray[Any]]

FOLDER_VARIABLE = "TRACKSIDE_CACHE"  # in the environment, so that workers use it too
MAX_FILES = 200  # of about 200 KB each; the oldest go
_SUFFIX = ".base"

in_memory = LRUCache[str, bytes](16 * 2**20, len)


def stored(subject: str, paint: Callable[[], Arrays]) -> Arrays:
    """What `paint` returns, which the subject must determine. It is not thread-safe."""
    name = sha256(_CODE + subject.encode()).hexdigest()[:40]
    folder = os.environ.get(FOLDER_VARIABLE)
    path = Path(folder, name + _SUFFIX) if folder else None
    packed = in_memory.get(name) or (path and _read(path))
    if not packed:
        clear_stamps()  # makes room, as painting briefly takes some 30 MB
        packed = _pack(paint())
        if path:
            _write(path, packed)
    in_memory[name] = packed
    return _unpack(packed)


def _pack(arrays: Arrays) -> bytes:
    """Not numpy's own compressed format, which is far slower to open."""
    content = BytesIO()
    for array in arrays:
        np.save(content, np.ascontiguousarray(array))
    return bytes(lz4.compress_block(content.getvalue(), mode="high_compression", compression=4))


def _unpack(packed: bytes) -> Arrays:
    """The arrays, read-only. `np.load` would copy each."""
    unpacked, arrays = lz4.decompress_block(packed), []
    while unpacked.tell() < len(unpacked):
        np.lib.format.read_magic(unpacked)
        shape, _, kind = np.lib.format.read_array_header_1_0(unpacked)
        arrays.append(np.ndarray(shape, kind, memoryview(unpacked).toreadonly(), unpacked.tell()))
        unpacked.seek(arrays[-1].nbytes, os.SEEK_CUR)
    return arrays


def _code_digest() -> bytes:
    """Changes with the drawing code, its fonts or Pillow, so no upgrade shows an old base."""
    digest = sha256(PIL.__version__.encode())
    for pattern in ("*.py", "*.ttf"):
        for path in sorted(Path(__file__).parent.rglob(pattern)):
            digest.update(path.read_bytes())
    return digest.digest()


_CODE = _code_digest()  # now, as the files may be replaced while this code still runs


def _checksum(path: Path, packed: bytes) -> bytes:
    return sha256(path.name.encode() + packed).digest()


def _read(path: Path) -> bytes | None:
    with suppress(OSError):
        content = path.read_bytes()
        if content[:32] == _checksum(path, content[32:]):
            return content[32:]
    return None


def _write(path: Path, packed: bytes) -> None:
    with suppress(OSError):  # what is half written fails its checksum
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(_checksum(path, packed) + packed)
        by_age = sorted(path.parent.glob(f"*{_SUFFIX}"), key=lambda each: each.stat().st_mtime)
        for old in by_age[:-MAX_FILES]:
            old.unlink()
