"""Runs in MicroPython: the firmware of the board that the argument names, on its own clock."""

import sys

import board_clock
import prompt_probe

from firmware import loop


def main() -> None:
    tray = __import__("firmware.boards." + sys.argv[1], None, None, ["build"]).build()
    prompt_probe.attach(tray.host)
    loop.time = board_clock  # type: ignore[attr-defined]
    loop.run(tray)


if __name__ == "__main__":
    main()
