"""The firmware under CPython, behind a loopback socket, where MicroPython or ptys are missing.

Run as a script, with the stand-in pins on the path. It prints the port to connect to.
"""

import select
import socket

import board_clock
import prompt_probe

from firmware.boards import pico
from firmware.loop import SCAN_MS


def main() -> None:
    tray = pico.build()
    prompt_probe.attach(tray.host)
    server = socket.create_server(("127.0.0.1", 0))
    print(f"socket://127.0.0.1:{server.getsockname()[1]}", flush=True)
    host: socket.socket | None = None
    while True:
        readable, _, _ = select.select([host or server], [], [], SCAN_MS / 1000)
        try:
            received = b""
            if readable and host is None:
                host, _ = server.accept()
            elif readable and host and not (received := host.recv(256)):
                raise ConnectionError
            output = tray.step(received, board_clock.advance())
            if host:
                host.sendall(output)
        except ConnectionError:
            if host:
                host.close()
            host = None


if __name__ == "__main__":
    main()
