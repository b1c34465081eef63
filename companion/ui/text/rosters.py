"""Reading the lines of a roster that somebody types, such as "3,7-9" or "Wolves:3"."""

import re

from companion.engine.errors import Unreadable
from companion.engine.text import fold, quoted
from companion.tournament.rosters.choices import Lines

_LINES = re.compile(r"\s*(?:([^:]+?):)??\s*(\d{1,9})(?:\s*-\s*(\d{1,9}))?\s*(?:,|$|(?<=\s))")


def read_lines(text: str) -> list[Lines]:
    found, at = list[Lines](), 0
    while at < len(text) and fold(text) != "none":
        match = _LINES.match(text, at)
        if match is None or int(match[3] or match[2]) < int(match[2]):
            raise Unreadable(f"{quoted(text)} names no lines.", expected="lines like 3,7-9")
        found.append(Lines(int(match[2]), int(match[3] or match[2]), (match[1] or "").strip()))
        at = match.end()
    return found
