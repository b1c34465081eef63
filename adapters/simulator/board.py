"""A simulated board: starts the firmware, presses its keys and watches its display."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

import firmware
from adapters.boards import main_program
from adapters.simulator.oled import Glass
from firmware.boards import pins
from firmware.gestures import LONG_PRESS_MS

FIRMWARE = Path(firmware.__file__).parent
STANDINS = Path(__file__).parent / "standins"
CONTACTS = {
    key: f"{row}-{column}"
    for row, keys in zip(pins.PICO_ROWS, pins.PICO_LAYOUT, strict=True)
    for column, key in zip(pins.PICO_COLUMNS, keys, strict=True)
} | {key: f"{pin}-GND" for key, pin in zip("LMR", pins.XIAO_BUTTONS, strict=True)}
HEAP = ("-X", "heapsize=512K")
TAP_MS = 50
HOLD_MS = LONG_PRESS_MS + 200


def find_micropython() -> str | None:
    beside_python = str(Path(sys.executable).parent)
    return shutil.which("micropython") or shutil.which("micropython", path=beside_python)


class SimulatedBoard:
    def __init__(
        self,
        micropython: str | None,
        board: str = "pico",
        *,
        display: bool = True,
        air: int = 0,
        camera: bool = False,
    ) -> None:
        """Without MicroPython, or on Windows, the Pico's firmware runs in CPython, undisplayed.

        `air` is the port for the radio's stand-in, if the board is to have one.
        """
        self.arguments = [*HEAP, "-c", main_program(board)]
        self._air = air
        self._micropython = micropython if sys.platform != "win32" else None
        self.interpreter = "MicroPython" if self._micropython else "CPython"
        self.port = ""
        self._folder = TemporaryDirectory(prefix="companion-tray-")
        self._pins = Path(self._folder.name)
        self._process: subprocess.Popen[bytes] | None = None
        self._pty: tuple[int, ...] = ()
        self._busy_until = 0.0
        self._glass, self._bus_read = Glass(), 0
        self.connect_display(display and bool(self._micropython))
        if camera:
            self.film(b"")

    def __enter__(self) -> Self:
        self.plug_in()
        return self

    def __exit__(self, *failure: object) -> None:
        self.unplug()
        self._folder.cleanup()

    def plug_in(self) -> None:
        """Power it up, on a new port."""
        if self._micropython and sys.platform != "win32":
            import tty

            self._pty = os.openpty()
            tty.setraw(self._pty[1])
            self.port = os.ttyname(self._pty[1])
        self.reset()

    def unplug(self) -> None:
        self._halt()
        for end in self._pty:
            os.close(end)
        self._pty = ()

    def reset(self) -> None:
        """Start the firmware afresh."""
        self._halt()
        for name in ("contacts", "led"):
            (self._pins / name).write_bytes(b"")
        path = os.pathsep.join(map(str, (STANDINS, FIRMWARE.parent)))
        environment = os.environ | {"TRAY_PINS": str(self._pins), "TRAY_AIR": str(self._air)}
        if self._micropython:
            self._process = subprocess.Popen(
                [self._micropython, *self.arguments],
                stdin=self._pty[0],
                stdout=self._pty[0],
                env=environment | {"MICROPYPATH": f"{path}:.frozen"},
                start_new_session=True,  # Ctrl-C is for whoever runs the simulation.
            )
        else:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "adapters.simulator.cpython_board"],
                stdout=subprocess.PIPE,
                env=environment | {"PYTHONPATH": path},
                start_new_session=True,
            )
            assert self._process.stdout
            with self._process.stdout as announcement:
                self.port = announcement.readline().decode().strip()

    def is_running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def touch(self, keys: str, milliseconds: int) -> None:
        """Queue a spell with just `keys` down."""
        with (self._pins / "contacts").open("ab") as script:
            script.write(
                " ".join([str(milliseconds), *map(CONTACTS.__getitem__, keys)]).encode() + b"\n"
            )
        self._busy_until = max(self._busy_until, time.monotonic()) + milliseconds / 1000

    def press(self, key: str, milliseconds: int = TAP_MS) -> None:
        """Queue a press and a release, each with a real contact's bounce."""
        for keys, spell in (
            (key, 4),
            ("", 4),
            (key, milliseconds),
            ("", 4),
            (key, 4),
            ("", TAP_MS),
        ):
            self.touch(keys, spell)

    def backlog(self) -> float:
        """Seconds of key presses that are still queued."""
        return max(self._busy_until - time.monotonic(), 0)

    def film(self, frames: bytes) -> None:
        """Queue grey frames of 320x240 for the camera."""
        with (self._pins / "lens").open("ab") as lens:
            lens.write(frames)

    def connect_camera(self, connected: bool) -> None:
        (self._pins / "no-sensor").touch()
        if connected:
            (self._pins / "no-sensor").unlink()

    def led_history(self) -> str:
        return (self._pins / "led").read_text()

    def connect_display(self, connected: bool) -> None:
        self._glass, self._bus_read = Glass(), 0
        (self._pins / "i2c").unlink(missing_ok=True)
        if connected:
            (self._pins / "i2c").touch()

    def glass(self) -> Glass:
        with suppress(FileNotFoundError), (self._pins / "i2c").open("rb") as bus:
            bus.seek(self._bus_read)
            for line in bus:
                if line.endswith(b"\n"):
                    self._bus_read += len(line)
                    self._glass.write(bytes.fromhex(line.decode()))
        return self._glass

    def _halt(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()
            self._process = None
