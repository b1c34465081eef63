"""What to offer somebody whose roster was read in the wrong encoding."""

import re
from contextlib import suppress

_LATIN = ("cp1252", "mac_roman", "cp850", "cp1250", "cp1254", "cp1257")
"""Western Windows, Mac and DOS, and then Central European, Turkish and Baltic Windows."""
_OTHER_SCRIPTS = ("cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "cp949", "gb18030")
_CELL = re.compile(rb"[^\r\n\t,;]{1,40}")
_SAMPLE = 200_000


def spellings(data: bytes, encoding: str) -> dict[str, str]:
    """One cell of a text file as it reads in several encodings, starting with `encoding`.

    It is empty for plain letters and for sound Unicode, which leave no doubt.
    """
    with suppress(UnicodeError):
        if data.decode(encoding).isascii() or encoding.lower().startswith("utf"):
            return {}
    cells = _CELL.findall(data[:_SAMPLE])
    cell = max(cells, key=lambda one: sum(byte > 127 for byte in set(one))).strip(b'" ')
    found = {cell.decode(encoding, "replace"): encoding}
    for other in _LATIN if re.search(rb"[a-z]", cell) else _LATIN[:1] + _OTHER_SCRIPTS:
        with suppress(UnicodeError):
            data.decode(other)
            found.setdefault(cell.decode(other), other)
    return {name: spelling for spelling, name in found.items()}
