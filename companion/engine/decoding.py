"""The one place where the bytes of a file or a piped line become text."""

from collections.abc import Iterable
from math import inf

# Any bytes are valid latin_1 or mac_roman, so each of these lists always gives a match.
_USUAL = ("ascii", "utf_8", "utf_16", "utf_32", "cp1252", "latin_1")
_WITH_ZERO_BYTES = ("utf_8", "utf_16_le", "utf_16_be", "latin_1")
_LEGACY = (
    *("ascii", "utf_8"),  # The library heeds _PREFER_CP1252 only once it has tried these.
    *("cp1252", "mac_roman", "cp850"),  # Western. cp1250 would win their ties, so it is left out.
    *("cp1251", "koi8_r", "cp1253", "cp1255", "cp1256"),  # Cyrillic, Greek, Hebrew, Arabic
    *("cp874", "cp932", "cp949", "gb18030", "big5"),  # Thai, Japanese, Korean, Chinese
)
_ROSTER_SAMPLE = 200_000
_PREFER_CP1252 = b"charset=cp1252\r\n"
"""The library keeps an encoding that the text declares, unless the text looks garbled in it."""


def decode(data: bytes) -> str:
    """The text of a rules file, a squad file or a piped line, without any byte order mark."""
    return data.decode(encoding_of(data)).removeprefix("\ufeff")


def encoding_of(data: bytes) -> str:
    """The encoding that a byte order mark names, or else UTF-8 if valid, or else Windows-1252."""
    # With no sample to judge, the library takes the first encoding in which the bytes are valid.
    # A line is too short to judge: "Noël Côté" in UTF-8 would lose to a wrong reading.
    return _best_encoding(data, _USUAL, sample_size=0)


def roster_encoding(data: bytes) -> str:
    """The likeliest encoding of a roster. It can be a guess, so tell the user which one it was."""
    encoding = encoding_of(data)
    if encoding in ("utf_16", "utf_32"):
        return encoding.replace("_", "-")
    if b"\0" in data:  # Either UTF-16 without a byte order mark, or not text at all.
        return _best_encoding(data, _WITH_ZERO_BYTES, _ROSTER_SAMPLE).replace("_", "-")
    if encoding in ("ascii", "utf_8"):
        return "utf-8"
    return _best_encoding(_PREFER_CP1252 + data, _LEGACY, _ROSTER_SAMPLE)


def _best_encoding(data: bytes, candidates: Iterable[str], sample_size: int) -> str:
    from charset_normalizer import from_bytes  # Its tables would slow down the start.

    matches = from_bytes(
        data,
        steps=1,
        chunk_size=sample_size,
        cp_isolation=list(candidates),
        threshold=inf,  # Names are not running text, so reject no reading as too odd.
        preemptive_behaviour=sample_size > 0,  # Only a guess heeds a declared encoding.
    )
    return matches[0].encoding
