"""What this program is connected to."""

import os
import sys

from companion.ui.cli.options import Common
from companion.ui.terminal.guide import LineReader


def has_keyboard() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def has_screen() -> bool:
    return (
        has_keyboard() and sys.stdout.isatty() and os.environ.get("TERM") not in ("dumb", "unknown")
    )


def is_served(common: Common) -> bool:
    """Whether phones run the table, so that it needs no keyboard."""
    return common.site is not None and common.site.has_lobby


def can_ask(common: Common) -> bool:
    return has_keyboard() and not common.as_json


def line_reader() -> LineReader:
    if not has_screen():
        return lambda shown, completions: input(shown)
    from companion.ui.terminal.completing import read_line

    return read_line
