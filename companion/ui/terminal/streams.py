"""What this program's standard input and output are connected to."""

import os
import sys


def has_keyboard() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def has_screen() -> bool:
    """Whether there is a keyboard, and a terminal that can be drawn on."""
    return (
        has_keyboard() and sys.stdout.isatty() and os.environ.get("TERM") not in ("dumb", "unknown")
    )
