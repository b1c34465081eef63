"""The one place where the bytes of a file or a piped line become text."""

from collections.abc import Iterable
from math import inf

# Any bytes are valid latin_1 or mac_roman, so each of these lists always gives a match.
_PROMISED = ("ascii", "utf_8", "utf_16", "utf_32", "cp1252", "latin_1")
_OF_ROSTERS = {
    "ascii": "utf-8",
    "utf_8": "utf-8",
    "utf_16": "utf-16",
    "utf_16_le": "utf-16-le",
    "utf_16_be": "utf-16-be",
    "utf_32": "utf-32",
    "cp1252": "cp1252",
    "cp1253": "cp1253",
    "cp850": "cp850",
    "koi8_r": "koi8_r",
    "mac_roman": "mac_roman",
    "ptcp154": "cp1251",
}
"""Each encoding that the library may choose for a roster, and the one that we then read it in.

A few accents often leave the library with a tie, which goes to the first name in the alphabet.
So cp1250 and cp1251 are not offered: they would take most Western rosters away from cp1252.
ptcp154 stands in for cp1251, because it has the same Russian letters and a later name.
"""
_ROSTER_SAMPLE = 200_000


def decode(data: bytes) -> str:
    """The text of a rules file, a squad file or a piped line, without any byte order mark."""
    return data.decode(encoding_of(data)).removeprefix("\ufeff")


def encoding_of(data: bytes) -> str:
    """The encoding that a byte order mark names, or else UTF-8 if valid, or else Windows-1252."""
    # With no sample to judge, the library takes the first encoding in which the bytes are valid.
    # A line is too short to judge: "Noël Côté" in UTF-8 would lose to a wrong reading.
    return _best_encoding(data, _PROMISED, sample_size=0)


def roster_encoding(data: bytes) -> str:
    """The likeliest encoding of a roster. It is a guess, so tell the user which one it was."""
    return _OF_ROSTERS[_best_encoding(data, _OF_ROSTERS, _ROSTER_SAMPLE)]


def _best_encoding(data: bytes, candidates: Iterable[str], sample_size: int) -> str:
    from charset_normalizer import from_bytes  # Its tables would slow down the start.

    matches = from_bytes(
        data,
        steps=1,
        chunk_size=sample_size,
        cp_isolation=list(candidates),
        # Names are not running text, so reject no reading as too odd and look for no language.
        threshold=inf,
        language_threshold=inf,
        preemptive_behaviour=False,
    )
    return matches[0].encoding
