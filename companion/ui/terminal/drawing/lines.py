"""Styled lines that fit a width. Text is never parsed as markup."""

import io
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from rich.text import Text

from companion.engine.events import Tone
from companion.ui.terminal.charset import printable

if TYPE_CHECKING:
    from rich.console import Console

TONES: dict[Tone, str] = {"plain": "", "good": "green", "bad": "red", "faint": "dim"}


@cache
def measurer() -> "Console":
    """A console that lays text out, and prints nothing."""
    from rich.console import Console  # Slow to load, and only needed to wrap a line.

    return Console(file=io.StringIO(), legacy_windows=False)


def styled(text: str, style: str = "") -> Text:
    return Text.assemble((printable(text), style))


def wrapped(text: Text, width: int, indent: int = 0, hang: int = 0) -> list[Text]:
    """`text` in lines of `width` columns, with `hang` more indent after the first."""
    if text.cell_len + indent <= width:
        return [Text(" " * indent) + text if indent else text]
    lines = text.wrap(measurer(), max(width - indent - hang, 2), overflow="fold")
    for line in lines:
        line.rstrip()
    return [Text(" " * (indent + (hang if n else 0))) + line for n, line in enumerate(lines)]


def paragraphs(texts: Iterable[str], width: int, style: str = "", hang: int = 0) -> list[Text]:
    return [line for text in texts for line in wrapped(styled(text, style), width, hang=hang)]


def cropped(lines: Iterable[str], width: int) -> list[Text]:
    """A drawing's lines, cut off at the edge, because wrapping would spoil the drawing."""
    return [styled(line[:width]) for line in lines]


def padded(text: Text, width: int) -> Text:
    """`text` padded or shortened to exactly `width` columns."""
    cell = text.copy()
    if cell.cell_len > width > 3:
        cell.truncate(width - 2, overflow="crop")
        cell.append("..")
    cell.truncate(width, overflow="crop", pad=True)
    return cell
