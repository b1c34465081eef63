"""The checksums in the log. They are stored, so the way to work one out never changes."""

from collections.abc import Iterable
from itertools import chain
from zlib import crc32


def checksum_of(*values: object) -> int:
    return crc32("\0".join(map(str, values)).encode())


def game_checksum(uuid: str, header: Iterable[object], seats: Iterable[Iterable[object]]) -> int:
    """Covers all that is fixed when a game begins."""
    return checksum_of(uuid, *header, *chain.from_iterable(seats))
