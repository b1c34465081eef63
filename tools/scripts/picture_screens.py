"""Draws docs/pictures/screens.png: the real firmware's display during each game."""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from adapters.simulator.board import SimulatedBoard, find_micropython
from firmware.screen import HEIGHT, WIDTH

ZOOM, MARGIN, COLUMNS = 2, 12, 3
# The board, the game, the lines that are typed and the buttons that are pressed.
SCREENS = (
    ("xiao", "speed Zoë Łukasz", "6 5", ""),
    ("xiao", "speed Zoë Łukasz", "3 4,6 6 6", "MMM"),
    ("xiao", "speed Zoë Łukasz", "3 4,2 2", "L"),
    ("pico", "ideas Zoë", "6,Castle", ""),
    ("xiao", "ideas Zoë", "6,Castle,submit,1 1,2,3,3 1", ""),
    ("xiao", "bmx Zoë Max --bots 1", "4 3", ""),
    ("pico", "bmx Zoë --bots-only --bots 2", "5", ""),
    (
        "xiao",
        "space-race Zoë Max --set ships_per_player=1",
        "gate Zoë Max,attack Zoë Max 1,hhhc,bb",
        "",
    ),
    ("xiao", "", "", ""),
)


def picture(board_name: str, game: str, lines: str, buttons: str) -> Image.Image:
    with SimulatedBoard(find_micropython(), board_name) as board, TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "companion", "--db", f"{folder}/log.db", "play"]
        command += [*game.split(), f"--dice=serial:{board.port}"] if game else ["--help"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as table:
            assert table.stdin
            for line in lines.split(",") if game else ():
                time.sleep(0.7)
                table.stdin.write(f"{line}\n".encode())
                table.stdin.flush()
            time.sleep(1.5)
            for button in buttons:
                board.press(button)
            board.wait_for_keys()
            time.sleep(0.5)
            pixels = bytes(255 if lit else 0 for row in board.oled().rows() for lit in row)
    return Image.frombytes("L", (WIDTH, HEIGHT), pixels).resize(
        (WIDTH * ZOOM, HEIGHT * ZOOM), Image.Resampling.NEAREST
    )


def main() -> None:
    across, down = WIDTH * ZOOM + 2 * MARGIN, HEIGHT * ZOOM + 2 * MARGIN
    sheet = Image.new("L", (across * COLUMNS, down * len(SCREENS) // COLUMNS), 255)
    for index, screen in enumerate(SCREENS):
        left, top = index % COLUMNS * across, index // COLUMNS * down
        sheet.paste(0, (left + 4, top + 4, left + across - 4, top + down - 4))
        sheet.paste(picture(*screen), (left + MARGIN, top + MARGIN))
    sheet.convert("1").save(Path(__file__).parents[2] / "docs" / "pictures" / "screens.png")


if __name__ == "__main__":
    main()
