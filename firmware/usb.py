"""The link to the host over the board's USB console."""

import select
import sys

_MOST_AT_ONCE = 256  # A flood must not keep the keypad from being scanned.


class UsbLink:
    """Carries bytes to and from the host over standard input and output."""

    def __init__(self) -> None:
        self._poll = select.poll()
        self._poll.register(sys.stdin, select.POLLIN)

    def read(self, elapsed: int) -> bytes:
        data = b""
        # A read blocks until it is complete, so take single bytes, each after a poll.
        while len(data) < _MOST_AT_ONCE and self._poll.poll(0):
            byte = sys.stdin.buffer.read(1)
            if not byte:
                break
            data += byte
        return data

    def write(self, data: bytes) -> None:
        if data:
            sys.stdout.write(data.decode())
