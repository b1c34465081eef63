"""The one place where the bytes of a file or a piped line become text."""

from math import inf

# Any bytes are valid latin_1, so this list always gives a match.
_USUAL = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]


def decode(data: bytes) -> str:
    """The text of a rules file, a squad file or a piped line, without any byte order mark."""
    return data.decode(encoding_of(data)).removeprefix("\ufeff")


def encoding_of(data: bytes) -> str:
    """The encoding that a byte order mark names, or else UTF-8 if valid, or else Windows-1252."""
    from charset_normalizer import from_bytes  # Its tables would slow down the start.

    # With no sample to judge, the library takes the first encoding in which the bytes are valid.
    # A line is too short to judge: "Noël Côté" in UTF-8 would lose to a wrong reading.
    return from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=_USUAL, threshold=inf, preemptive_behaviour=False
    )[0].encoding


def guess_text(data: bytes) -> tuple[str, str]:
    """A roster's text and its encoding. Unless that is Unicode, it is a guess by chardet."""
    from bs4.dammit import UnicodeDammit  # It takes a tenth of a second to load.

    read = UnicodeDammit(data, user_encodings=["utf-8"])
    return read.unicode_markup or "", read.original_encoding or "utf-8"
