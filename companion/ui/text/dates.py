"""Reading a date as people type it."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta

from companion.app.dates import date_in_words
from companion.engine.errors import Ambiguous, Unreadable
from companion.engine.text import fold, quoted

_DAYS_AGO = {"today": 0, "yesterday": 1}
_SPELLINGS = ("%Y %m %d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")
_DAY_FIRST, _MONTH_FIRST = "%d %m %Y", "%m %d %Y"


def read_date(text: str) -> date:
    """A date with dots has its day first. With slashes or hyphens it must read only one way."""
    if fold(text) in _DAYS_AGO:
        return date.today() - timedelta(days=_DAYS_AGO[fold(text)])
    words = " ".join(re.split(r"[\s.,/-]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", fold(text))))
    found = set()
    for spelling in (*_SPELLINGS, _DAY_FIRST, *([] if "." in text else [_MONTH_FIRST])):
        with suppress(ValueError):
            found.add(datetime.strptime(words.strip(), spelling).date())
    if len(found) > 1:
        one, other = sorted(found)
        raise Ambiguous(
            f"{quoted(text)} could be {date_in_words(one)} or {date_in_words(other)}.",
            expected=f"{one} or {other}",
        )
    if not found:
        raise Unreadable(f"{quoted(text)} is no date.", expected="one like 2026-03-14")
    return found.pop()
