"""A throw, drawn as dice."""

from rich.text import Text

from companion.referee.messages import Announcement
from companion.ui.terminal.charset import can_draw, printable

_PIPS = {
    "1": ("...", ".o.", "..."),
    "2": ("o..", "...", "..o"),
    "3": ("o..", ".o.", "..o"),
    "4": ("o.o", "...", "o.o"),
    "5": ("o.o", ".o.", "o.o"),
    "6": ("o.o", "o.o", "o.o"),
}


def dice_inline(throw: Announcement) -> str:
    return " ".join(f"[{face}]" for face in throw.dice)


def dice_picture(throw: Announcement) -> list[Text]:
    dice = [_die(face, throw.pipped) for face in throw.dice]
    return [Text(" ".join(row)) for row in zip(*dice, strict=True)]


def _die(face: str, pipped: bool) -> list[str]:
    corners, edge, side, pip = ("╭╮╰╯", "─", "│", "●") if can_draw() else ("++++", "-", "|", "O")
    if pipped:
        rows = [" ".join(row).replace(".", " ").replace("o", pip) for row in _PIPS[face]]
    else:
        rows = ["", printable(face)[:7], ""]
    return [
        corners[0] + edge * 7 + corners[1],
        *(f"{side}{row:^7}{side}" for row in rows),
        corners[2] + edge * 7 + corners[3],
    ]
