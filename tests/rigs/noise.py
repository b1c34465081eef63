"""A bad link: frames are dropped, doubled or corrupted, and the rest is cut into new packets."""

import os
import select
import tty
from pathlib import Path
from random import Random
from threading import Thread
from typing import Self

from firmware import ble_service


class FrameNoise:
    """Damages a share of the frames in a stream of bytes, and counts how many."""

    def __init__(self, seed: int, share: float = 0.1) -> None:
        self.frames = self.faults = 0
        self._rng = Random(seed)
        self._share = share
        self._unfinished = b""

    def __call__(self, data: bytes) -> list[bytes]:
        *lines, self._unfinished = (self._unfinished + data).split(b"\n")
        stream = b"".join(self._mangled(line + b"\n") for line in lines)
        return [
            stream[at : at + ble_service.PACKET_SIZE]
            for at in range(0, len(stream), ble_service.PACKET_SIZE)
        ]

    def _mangled(self, line: bytes) -> bytes:
        self.frames += 1
        if self._rng.random() >= self._share:
            return line
        self.faults += 1
        corrupted = bytearray(line)
        corrupted[self._rng.randrange(len(line))] ^= self._rng.randrange(1, 256)
        return self._rng.choice([b"", line * 2, bytes(corrupted)])


class BadCable:
    """A noisy cable from a board's pty to the pty that `link` names. `pull` replugs it."""

    def __init__(
        self, board_port: str, link: Path, to_host: FrameNoise, to_tray: FrameNoise
    ) -> None:
        self._board = os.open(board_port, os.O_RDWR | os.O_NOCTTY)
        self._link = link
        self._noises = to_host, to_tray
        self._is_pulled = self._is_done = False
        self._ends = self._plug_in()
        self._thread = Thread(target=self._carry, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *failure: object) -> None:
        self._is_done = True
        self._thread.join()
        for end in (self._board, *self._ends):
            os.close(end)

    def pull(self) -> None:
        self._is_pulled = True

    def _plug_in(self) -> tuple[int, int]:
        ends = os.openpty()
        tty.setraw(ends[1])
        self._link.unlink(missing_ok=True)
        self._link.symlink_to(os.ttyname(ends[1]))
        return ends

    def _carry(self) -> None:
        while not self._is_done:
            if self._is_pulled:
                old, self._ends, self._is_pulled = self._ends, self._plug_in(), False
                for end in old:
                    os.close(end)
            pair = (self._board, self._ends[0])
            for source in select.select(pair, [], [], 0.05)[0]:
                index = pair.index(source)
                os.write(pair[1 - index], b"".join(self._noises[index](os.read(source, 4096))))
