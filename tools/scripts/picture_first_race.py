"""Draws the pictures of "Your first race" from the screen of the real program.

It needs the font DejaVu Sans Mono.
"""

import fcntl
import os
import select
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

import pyte
from PIL import Image, ImageDraw, ImageFont
from pyte.screens import Char

ROOT = Path(__file__).parents[2]
COLUMNS, ROWS = 80, 24
CELL_WIDTH, CELL_HEIGHT, FONT_SIZE, MARGIN = 9, 18, 15, 12
BACKGROUND = "#1b1d23"
COLOURS = {
    "default": "#e6e6e6",
    "black": BACKGROUND,
    "red": "#ff6b6b",
    "green": "#69db7c",
    "brown": "#ffd43b",
    "blue": "#74a9ff",
    "magenta": "#e599f7",
    "cyan": "#66d9e8",
    "white": "#c8c8c8",
    "brightblack": "#8a8f98",
}
# A font's blocks leave gaps between the cells, so these are filled in: from top to bottom.
BLOCKS = {"█": (0, CELL_HEIGHT), "▀": (0, CELL_HEIGHT // 2), "▄": (CELL_HEIGHT // 2, CELL_HEIGHT)}
PATIENCE_SECONDS = 60
# The program refuses keys that follow each other faster than a person would press them.
PAUSE_SECONDS = 0.8

Capture = list[list[Char]]


class Terminal:
    """The program, running in an emulated terminal window."""

    def __init__(self, log: Path) -> None:
        self._pty, program_side = os.openpty()
        fcntl.ioctl(program_side, termios.TIOCSWINSZ, struct.pack("HHHH", ROWS, COLUMNS, 0, 0))
        self._process = subprocess.Popen(
            [sys.executable, "-m", "companion", "--db", str(log)],
            stdin=program_side,
            stdout=program_side,
            stderr=program_side,
            cwd=ROOT,
            env=os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"},
            start_new_session=True,
        )
        os.close(program_side)
        self._screen = pyte.Screen(COLUMNS, ROWS)
        self._stream = pyte.ByteStream(self._screen)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self._process.kill()
        self._process.wait()
        os.close(self._pty)

    def wait_for(self, *texts: str) -> Capture:
        """The screen, once it shows all the texts and has stopped changing."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            while select.select([self._pty], [], [], PAUSE_SECONDS)[0]:
                self._stream.feed(os.read(self._pty, 65536))
            cells = self._screen.buffer
            capture = [[cells[row][column] for column in range(COLUMNS)] for row in range(ROWS)]
            if all(text in text_of(capture) for text in texts):
                return capture
            if time.monotonic() > deadline:
                raise TimeoutError(f"{texts} did not appear on:\n{text_of(capture)}")

    def type(self, keys: str, *then_shown: str) -> Capture:
        os.write(self._pty, keys.encode())
        return self.wait_for(*then_shown)

    def enter(self, line: str, *then_shown: str) -> Capture:
        return self.type(f"{line}\r", *then_shown)


def text_of(capture: Capture) -> str:
    return "\n".join("".join(cell.data for cell in row).rstrip() for row in capture)


def play_first_race(log: Path) -> dict[str, Capture]:
    """Plays the race that the page describes, and returns its screens by name."""
    screens = {}
    with Terminal(log) as terminal:
        terminal.wait_for("[speed] >")
        terminal.enter("", "car 1")
        terminal.enter("Mia", "car 2")
        terminal.enter("Dad", "[no] >")
        terminal.enter("", "laps")
        terminal.enter("1", "[28] >")
        screens["questions"] = terminal.type("20", "> 20")
        screens["start"] = terminal.enter("", "Mia, throw", "tray")
        screens["sum"] = terminal.enter("7", "sum")
        screens["throw"] = terminal.enter("3 4", "Dad, throw")
        screens["again"] = terminal.enter("6 5", "move 11")
        screens["undo"] = terminal.enter("undo", "Took back")
    with Terminal(log) as terminal:
        screens["carry-on"] = terminal.wait_for("[yes] >")
        terminal.enter("", "Dad, throw")
        terminal.enter("2 2", "Dad: move 4")
        terminal.enter("5 3", "Mia: move 8")
        screens["engine"] = terminal.enter("6 6 6", "Dad: move 9")
        terminal.enter("4 2", "Mia: move 6")
        screens["finish"] = terminal.enter("3", "Mia wins")
    return screens


def colour_of(name: str) -> str:
    """pyte gives a colour as a name, or as six hex digits."""
    return COLOURS.get(name) or COLOURS.get(name.removeprefix("bright")) or f"#{name}"


def picture_of(capture: Capture) -> Image.Image:
    plain = ImageFont.truetype("DejaVuSansMono.ttf", FONT_SIZE)
    bold = ImageFont.truetype("DejaVuSansMono-Bold.ttf", FONT_SIZE)
    rows_in_use = len(text_of(capture).rstrip().splitlines())
    size = (COLUMNS * CELL_WIDTH + 2 * MARGIN, rows_in_use * CELL_HEIGHT + 2 * MARGIN)
    picture = Image.new("RGB", size, BACKGROUND)
    pen = ImageDraw.Draw(picture)
    for row, cells in enumerate(capture[:rows_in_use]):
        for column, cell in enumerate(cells):
            left, top = MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT
            right = left + CELL_WIDTH - 1
            ink = colour_of(cell.fg)
            paper = BACKGROUND if cell.bg == "default" else colour_of(cell.bg)
            if cell.reverse:
                ink, paper = paper, ink
            if paper != BACKGROUND:
                pen.rectangle((left, top, right, top + CELL_HEIGHT - 1), paper)
            if cell.data in BLOCKS:
                start, end = BLOCKS[cell.data]
                pen.rectangle((left, top + start, right, top + end - 1), ink)
            else:
                pen.text((left, top), cell.data, ink, bold if cell.bold else plain)
    return picture.quantize(32, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)


def main() -> None:
    with TemporaryDirectory() as folder:
        screens = play_first_race(Path(folder) / "log.db")
    for name in ("questions", "throw", "engine", "undo", "finish", "carry-on"):
        file = ROOT / "docs" / "pictures" / f"first-race-{name}.png"
        picture_of(screens[name]).save(file, optimize=True)


if __name__ == "__main__":
    main()
