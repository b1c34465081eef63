"""A sequence of throws that MicroPython and CPython agree on."""

from binascii import crc32


def numbered_throw(number: int) -> tuple[int, int]:
    """Never a six, so that no engine blows."""
    mixed = crc32(str(number * number).encode())
    return mixed % 5 + 1, mixed // 5 % 5 + 1
