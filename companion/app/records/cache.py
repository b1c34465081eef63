"""Figures that took long to work out. Losing them costs only time."""

import marshal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any
from zlib import crc32

WORTH_CACHING = 500
"""Games."""
_VERSION = f"1 {sys.version}".encode()


def load(file: Path) -> Any:
    """None if it is missing, damaged or another version's."""
    with suppress(OSError):
        data = file.read_bytes()
        if data[:4] == _seal(data[4:]):
            return marshal.loads(data[4:])
    return None


def save(file: Path, value: Any) -> None:
    data = marshal.dumps(value)  # Several times quicker to read than JSON.
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(_seal(data) + data)


def _seal(data: bytes) -> bytes:
    return crc32(data, crc32(_VERSION)).to_bytes(4)
