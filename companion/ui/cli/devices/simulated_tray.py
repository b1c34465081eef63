"""`tray simulate`: the firmware's keys on the computer's keyboard, and its display."""

import signal
import sys
from contextlib import suppress

from prompt_toolkit.application import Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.layout.controls import FormattedTextControl

from adapters.simulator.board import HOLD_MS, TAP_MS, SimulatedBoard, find_micropython
from companion.engine.errors import Illegal
from companion.ui.cli.own_command import own_command
from companion.ui.terminal.charset import can_draw
from companion.ui.terminal.printing import say
from companion.ui.terminal.streams import has_screen
from firmware.boards.pins import PICO_LAYOUT
from firmware.gestures import CALM_MS

Keys = dict[str, tuple[str, int]]

_KEYS: dict[str, Keys] = {
    "pico": {key.lower(): (key, TAP_MS) for key in "".join(PICO_LAYOUT)}
    | {"\r": ("#", TAP_MS), "\x7f": ("*", TAP_MS), "\x08": ("*", TAP_MS)}
    | {key: (held, HOLD_MS) for key, held in zip("urmts", "DC0*B", strict=True)},
    "xiao": {"1": ("L", TAP_MS), "2": ("M", TAP_MS), "3": ("R", TAP_MS), "4": ("R", HOLD_MS)},
}
_LEGENDS = {
    "pico": (
        "1 to 6: a die. 7 to 9: a choice. Enter (#): send. Backspace (*): clear.",
        "a: nitro, downhill or insist. b: that was the other car's throw.",
        "Long presses: u undo, r redo, m rematch, t the computer throws, s say again.",
    ),
    "xiao": ("1, 2 and 3 are the buttons, and 4 holds the right one down.",),
}


def run(name: str) -> None:
    # The firmware must stop with its window.
    for stop in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        signal.signal(stop, lambda number, frame: sys.exit(128 + number))
    micropython = find_micropython() if sys.platform != "win32" else None
    if name != "pico" and not micropython:
        raise Illegal("That tray's display needs micropython on PATH: leave --board out.")
    with SimulatedBoard(micropython, name) as board:
        say(
            f"The tray's firmware is running in {board.interpreter}. In another terminal, start:",
            "",
        )
        print(f"  {own_command('--dice', f'serial:{board.port}')}")
        say("", *_LEGENDS[name], "q: quit.")
        if has_screen():
            _follow_keyboard(board, _KEYS[name])
        else:
            _follow_lines(board, _KEYS[name])


def _follow_keyboard(board: SimulatedBoard, presses: Keys) -> None:
    keys = KeyBindings()

    @keys.add("<any>")
    @keys.add("enter")
    @keys.add("backspace")
    def press(event: KeyPressEvent) -> None:
        if event.data.lower() in presses and board.backlog() < 1:
            board.press(*presses[event.data.lower()])

    @keys.add("q")
    @keys.add("c-c")
    @keys.add("c-d")
    def leave(event: KeyPressEvent) -> None:
        event.app.exit()

    def face() -> str:
        if not board.is_running():
            return "The firmware has stopped."
        glass = board.oled().as_text() if can_draw() and board.interpreter != "CPython" else []
        return "\n".join(
            [*glass, "LED: (ON)" if board.led_history().endswith("1") else "LED: (  )"]
        )

    layout = Layout(Window(FormattedTextControl(face), dont_extend_height=True))
    with suppress(EOFError):
        Application[None](layout, key_bindings=keys, refresh_interval=0.1).run()


def _follow_lines(board: SimulatedBoard, presses: Keys) -> None:
    """Each line is a run of keys, followed by the pause that the firmware wants."""
    for line in sys.stdin.buffer:
        for char in line.decode(errors="replace").strip().lower():
            if char == "q":
                return
            if char in presses:
                board.press(*presses[char])
        board.touch("", CALM_MS)
        board.wait_for_keys()
