"""The real program on a pty, and a stand-in for its tray on a second pty."""

import fcntl
import os
import select
import struct
import subprocess
import sys
import termios
import time
import tty
from pathlib import Path
from typing import Self

from firmware import wire
from tools.benchmarks.builds import TODAY, Build

COMPANION = str(Path(sys.executable).with_name("companion"))
LONG_RACE = ("play", "speed", "Mustang", "Camaro", "--laps", "20", "--lap-length", "10000")
COLUMNS, ROWS = 80, 24
END_OF_FRAME = b"\x1b[?25h"
"""The screen shows its cursor again when it has finished drawing."""
_TIMEOUT_SECONDS = 60


def _read(descriptor: int) -> bytes:
    if not select.select([descriptor], [], [], _TIMEOUT_SECONDS)[0]:
        raise TimeoutError("the program went quiet")
    return os.read(descriptor, 65536)


class Program:
    """The companion, running on a pty of 80 by 24 until the `with` block ends."""

    def __init__(self, db: Path, *arguments: str, build: Build = TODAY) -> None:
        self._screen, program_end = os.openpty()
        fcntl.ioctl(program_end, termios.TIOCSWINSZ, struct.pack("HHHH", ROWS, COLUMNS, 0, 0))
        environment = os.environ | {"TERM": "xterm", "PYTHONIOENCODING": "utf-8"}
        self.started_at = time.perf_counter()
        self.process = subprocess.Popen(
            build.command("--db", db, *arguments),
            cwd=build.folder,
            stdin=program_end,
            stdout=program_end,
            env=environment,
            start_new_session=True,
        )
        os.close(program_end)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self._screen)

    def read_until(self, marker: bytes) -> bytes:
        output = b""
        while marker not in output:
            output += _read(self._screen)
        return output

    def drain(self, seconds: float = 0) -> bytes:
        """Read until the program has been quiet for this long."""
        output = b""
        while select.select([self._screen], [], [], seconds)[0]:
            output += os.read(self._screen, 65536)
        return output


class FakeTray:
    """Speaks the tray's protocol on a pty. `option` tells the program to connect to it."""

    def __init__(self) -> None:
        self._cable, self._port_end = os.openpty()
        tty.setraw(self._port_end)
        self.option = f"--dice=serial:{os.ttyname(self._port_end)}"
        self._decoder = wire.Decoder()
        self._prompt = ""
        self._sequence = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        os.close(self._cable)
        os.close(self._port_end)

    def answer_greetings(self) -> None:
        """Call this often, or the program concludes that the tray is gone."""
        while select.select([self._cable], [], [], 0)[0]:
            self._read_frames()

    def await_next_prompt(self) -> None:
        answered = self._prompt
        while self._prompt == answered:
            self._read_frames()

    def send(self, kind: str, payload: str) -> float:
        """Send a frame, and return the moment just before the frame's last byte was written."""
        self._sequence += 1
        frame = wire.encode(kind, "bench", self._sequence, self._prompt, payload)
        os.write(self._cable, frame[:-1])
        moment = time.perf_counter()
        os.write(self._cable, frame[-1:])
        return moment

    def _read_frames(self) -> None:
        for kind, *fields in self._decoder.feed(_read(self._cable)):
            if kind == "HI":
                os.write(self._cable, wire.encode("HELLO", 1, "bench", "bench", "keys"))
            elif kind == "ASK":
                self._prompt = fields[0]


def play_piped(db: Path, moves: int, build: Build = TODAY) -> None:
    """Start a long race and play its first `moves`."""
    command = build.command("--db", db, *LONG_RACE, "--dice", "typed", "--json")
    throws = b"2 3\n" * moves
    subprocess.run(command, cwd=build.folder, input=throws, stdout=subprocess.DEVNULL, check=True)
