"""A bad link: frames are dropped, doubled or corrupted, and the rest is cut up anew."""

import os
import select
import tty
from pathlib import Path
from random import Random
from threading import Thread
from typing import Self

from firmware import beacon


class Noise:
    def __init__(self, seed: int, share: float = 0.1) -> None:
        self.frames = self.faults = 0
        self._rng = Random(seed)
        self._share = share
        self._unfinished = b""

    def __call__(self, data: bytes) -> list[bytes]:
        *lines, self._unfinished = (self._unfinished + data).split(b"\n")
        stream = b"".join(self._mangled(line + b"\n") for line in lines)
        return [stream[at : at + beacon.PIECE] for at in range(0, len(stream), beacon.PIECE)]

    def _mangled(self, line: bytes) -> bytes:
        self.frames += 1
        if self._rng.random() >= self._share:
            return line
        self.faults += 1
        corrupted = bytearray(line)
        corrupted[self._rng.randrange(len(line))] ^= self._rng.randrange(1, 256)
        return self._rng.choice([b"", line * 2, bytes(corrupted)])


class BadCable:
    """Joins a board's pty to one that `link` names, and which `pull` replaces."""

    def __init__(self, board_port: str, link: Path, upward: Noise, downward: Noise) -> None:
        self._board = os.open(board_port, os.O_RDWR | os.O_NOCTTY)
        self._link = link
        self._noises = upward, downward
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
