"""`tray simulate`: the firmware's keypad, on the computer's keyboard."""

import signal
import sys
import time
from contextlib import suppress

from prompt_toolkit.application import Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.layout.controls import FormattedTextControl

from adapters.simulator.board import CONTACTS, HOLD_MS, TAP_MS, SimulatedBoard, find_micropython
from companion.cli.own_command import own_command
from companion.cli.sitting import has_screen
from companion.console.transcript import say
from firmware.gestures import CALM_MS

_KEYS = {key.lower(): (key, TAP_MS) for key in CONTACTS} | {
    "\r": ("#", TAP_MS),
    "\x7f": ("*", TAP_MS),
    "\x08": ("*", TAP_MS),
    "u": ("D", HOLD_MS),
    "r": ("C", HOLD_MS),
    "m": ("0", HOLD_MS),
    "t": ("*", HOLD_MS),
}
_LEGEND = (
    "1 to 6: a die. 7 to 9: a choice. Enter (#): send. Backspace (*): clear.",
    "a: nitro, downhill or insist. b: that was the other car's throw.",
    "Long presses: u undoes, r redoes, m starts a rematch, t has the computer throw.",
    "q: quit.",
)


def run() -> None:
    # The firmware must stop with its window.
    for stop in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        signal.signal(stop, lambda number, frame: sys.exit(128 + number))
    with SimulatedBoard(find_micropython()) as board:
        say(
            f"The tray's firmware is running in {board.interpreter}. In another terminal, start:",
            "",
        )
        print(f"  {own_command('--dice', f'serial:{board.port}')}")
        say("", *_LEGEND)
        if has_screen():
            _follow_keyboard(board)
        else:
            _follow_lines(board)


def _follow_keyboard(board: SimulatedBoard) -> None:
    keys = KeyBindings()

    @keys.add("<any>")
    @keys.add("enter")
    @keys.add("backspace")
    def press(event: KeyPressEvent) -> None:
        if event.data.lower() in _KEYS and board.backlog() < 1:
            board.press(*_KEYS[event.data.lower()])

    @keys.add("q")
    @keys.add("c-c")
    @keys.add("c-d")
    def leave(event: KeyPressEvent) -> None:
        event.app.exit()

    def led() -> str:
        if not board.is_running():
            return "The firmware has stopped."
        return "LED: (ON)" if board.led_history().endswith("1") else "LED: (  )"

    layout = Layout(Window(FormattedTextControl(led), height=1))
    with suppress(EOFError):
        Application[None](layout, key_bindings=keys, refresh_interval=0.05).run()


def _follow_lines(board: SimulatedBoard) -> None:
    """Each line is a run of keys, followed by the pause that the firmware wants."""
    for line in sys.stdin.buffer:
        for char in line.decode(errors="replace").strip().lower():
            if char == "q":
                return
            if char in _KEYS:
                board.press(*_KEYS[char])
        board.touch("", CALM_MS)
        time.sleep(board.backlog())
