"""Stands in for a board's radio, with the limits of MicroPython's own module.

A loopback socket replaces the radio link. TRAY_RADIO_PORT names its port; without that, the import
fails. In each direction, a message is a line of words, with bytes in hex.
"""

import os
import select
import socket
from binascii import hexlify, unhexlify

import machine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_PORT = int(os.getenv("TRAY_RADIO_PORT") or 0)
if not _PORT:
    raise ImportError("no module named 'bluetooth'")

_PAYLOAD, _ADVERTISEMENT = 20, 31
_CONNECTION = 64
_READABLE = 1
_ENOMEM, _EINVAL, _ENOTCONN = 12, 22, 107
_OUT_OF_BUFFERS_EVERY = 7


def UUID(text: str) -> bytes:  # noqa: N802
    return bytes(reversed(unhexlify(text.replace("-", ""))))


class BLE:
    """The part of MicroPython's `bluetooth.BLE` that the firmware uses."""

    def __init__(self) -> None:
        self._handler: Callable[[int, tuple[int, ...]], None] = lambda event, data: None
        self._unread = b""
        self._values: dict[int, bytes] = {}
        self._buffers: dict[int, tuple[int, bool]] = {}
        self._is_connected = False
        self._notified = 0

    def active(self, on: bool) -> None:
        connection = socket.socket()
        try:
            connection.connect(socket.getaddrinfo("127.0.0.1", _PORT, socket.AF_INET)[0][-1])
        except OSError:
            connection.close()
            raise
        connection.setsockopt(6, 1, 1)  # TCP_NODELAY
        self._socket = connection
        self._poll = select.poll()  # type: ignore[attr-defined, unused-ignore]
        self._poll.register(connection, _READABLE)
        machine.interrupts.append(self._listen)

    def config(self, gap_name: bytes) -> None:
        pass

    def irq(self, handler: "Callable[[int, tuple[int, ...]], None]") -> None:
        self._handler = handler

    def gatts_register_services(
        self, services: tuple[tuple[bytes, tuple[tuple[bytes, int], ...]], ...]
    ) -> tuple[tuple[int, ...], ...]:
        ((service, characteristics),) = services
        for handle, (uuid, flags) in enumerate(characteristics, 16):
            self._values[handle] = b""
            self._send("characteristic", service, uuid, handle, flags)
        return (tuple(sorted(self._values)),)

    def gatts_set_buffer(self, handle: int, size: int, append: bool) -> None:
        self._buffers[handle] = size, append

    def gatts_read(self, handle: int) -> bytes:
        value = self._values[handle]
        if self._buffers.get(handle, (0, False))[1]:
            self._values[handle] = b""
        return value

    def gatts_notify(self, connection: int, handle: int, data: bytes) -> None:
        self._notified += 1
        if not (self._is_connected and connection == _CONNECTION):
            raise OSError(_ENOTCONN)
        if self._notified % _OUT_OF_BUFFERS_EVERY == 0:
            raise OSError(_ENOMEM)
        self._send("notify", handle, data[:_PAYLOAD])

    def gap_advertise(self, interval_us: int, adv_data: bytes, resp_data: bytes) -> None:
        if max(len(adv_data), len(resp_data)) > _ADVERTISEMENT:
            raise OSError(_EINVAL)
        self._send("advertise", adv_data + resp_data)

    def gap_disconnect(self, connection: int) -> None:
        self._send("drop")

    def _send(self, *words: str | int | bytes) -> None:
        spelled = [hexlify(w).decode() if isinstance(w, bytes) else str(w) for w in words]
        self._socket.send(" ".join(spelled).encode() + b"\n")

    def _listen(self) -> None:
        if not self._poll.poll(0):
            return
        lines = (self._unread + self._socket.recv(1024)).split(b"\n")
        self._unread = lines.pop()
        for line in lines:
            words = line.decode().split()
            if words[0] == "write":
                handle = int(words[1])
                size, append = self._buffers.get(handle, (_PAYLOAD, False))
                kept = self._values[handle] if append else b""
                self._values[handle] = (kept + unhexlify(words[2])[:_PAYLOAD])[:size]
                self._handler(3, (_CONNECTION, handle))
            else:
                self._is_connected = words[0] == "connect"
                self._handler(1 if self._is_connected else 2, (_CONNECTION, 0, 0))
