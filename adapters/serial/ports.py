"""Which serial port may be opened. Opening a stranger's port can reset a printer."""

import errno
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

KNOWN_BOARDS = {(0x2E8A, 0x0005), (0x303A, 0x4001)}
"""USB ids of MicroPython on a Pico and on an ESP32-S3."""
DIALECTS = ("serial", "lines")
_PTY_FOLDERS = ("/dev/pts/", "/dev/ttys")


class Port(NamedTuple):
    path: str
    identity: str
    """Stays the same when a replug renames the port, and changes when another device takes it."""
    known_board: bool = False


class Candidate(NamedTuple):
    port: Port
    dialect: str
    guessed: bool = False
    """It is some MicroPython board, and only a greeting can tell whether it is a tray."""

    @property
    def address(self) -> str:
        return f"{self.dialect} {self.port.identity}"


class NoTray(Exception):
    pass


def listed_ports() -> list[Port]:
    from serial.tools.list_ports import comports

    ports = []
    for found in comports():
        identity = f"port:{found.device}"
        if found.vid is not None:
            unit = found.serial_number or f"at-{found.location or found.device}"
            identity = f"usb:{found.vid:04x}:{found.pid or 0:04x}:{unit}"
        ports.append(Port(found.device, identity, (found.vid, found.pid) in KNOWN_BOARDS))
    return ports


def port_at(path: str, ports: Sequence[Port]) -> Port:
    try:
        real = str(Path(path).resolve())
        for port in ports:
            if port.path in (path, real):
                return port
        # A pty's name is soon reused for somebody's terminal; its creation time is not.
        return Port(path, f"node:{Path(path).stat().st_ctime_ns}:{path}")
    except (OSError, RuntimeError, ValueError):
        return Port(path, "")


class NamedPort:
    """The port that the user named, followed to its new name after a replug."""

    def __init__(self, dialect: str, path: str) -> None:
        self._dialect = dialect
        self._path = path
        self._usb_identity = ""
        self._pty: tuple[str, int] | None = None

    def choose(self) -> Candidate:
        ports = listed_ports()
        for port in ports:
            if port.identity == self._usb_identity:
                return Candidate(port, self._dialect)
        port = port_at(self._path, ports)
        if port.identity.startswith("usb:"):
            if self._usb_identity and not port.known_board:
                raise NoTray(f"Another device is on {self._path} now.")
            self._usb_identity = port.identity
        elif port.identity and str(Path(self._path).resolve()).startswith(_PTY_FOLDERS):
            self._refuse_reused_pty(port)
        return Candidate(port, self._dialect)

    def _refuse_reused_pty(self, port: Port) -> None:
        """A closed pty never comes back. Only a link that was made anew can name its successor."""
        path = Path(self._path)
        link_made_at = path.lstat().st_ctime_ns if path.is_symlink() else 0
        if self._pty and self._pty[0] != port.identity and self._pty[1] == link_made_at:
            raise NoTray(f"Something else is on {self._path} now.")
        self._pty = port.identity, link_made_at

    def found(self, candidate: Candidate) -> None:
        pass

    def rule_out(self, candidate: Candidate) -> None:
        pass


class AnyTray:
    """The remembered tray, or else the one known board that is plugged in."""

    def __init__(self, remembered: str | None, dialects: Sequence[str] = DIALECTS) -> None:
        self._remembered = remembered or ""
        self._dialects = dialects
        self._ruled_out: set[Port] = set()

    def choose(self) -> Candidate:
        ports = listed_ports()
        dialect, _, identity = self._remembered.partition(" ")
        if identity.startswith("node:"):
            ports.append(port_at(identity.split(":", 2)[-1], []))
        for port in ports:
            if port.identity == identity and dialect in self._dialects:
                return Candidate(port, dialect)
        self._ruled_out &= set(ports)  # A replugged board gets another chance.
        boards = [port for port in ports if port.known_board and port not in self._ruled_out]
        if len(boards) > 1:
            choices = " or ".join(f"--dice serial:{port.path}" for port in boards)
            raise NoTray(f"Which board is the dice tray? Next time, start with {choices}.")
        if not boards:
            raise NoTray("No dice tray is plugged in.")
        return Candidate(boards[0], "serial", guessed=True)

    def found(self, candidate: Candidate) -> None:
        self._remembered = candidate.address

    def rule_out(self, candidate: Candidate) -> None:
        self._ruled_out.add(candidate.port)


def explain_open_failure(path: str, error: Exception) -> str:
    code = getattr(error, "errno", None)
    # On Windows, pyserial gives the cause only in its message, and "denied" means busy.
    if code in (errno.ENOENT, errno.ENODEV, errno.ENXIO) or "FileNotFoundError" in str(error):
        return f"There is no port {path}: plug the tray in."
    if code in (errno.EAGAIN, errno.EBUSY) or "PermissionError" in str(error):
        return f"Another program is using {path}: close it."
    if code == errno.EACCES:
        return f"You may not open {path}: join the group {_group_of(path)}, then log in again."
    return f"{path} does not open as a serial port ({error})."


def _group_of(path: str) -> str:
    if sys.platform != "win32":
        try:
            return Path(path).group()
        except (OSError, KeyError):
            pass
    return "that owns it"
