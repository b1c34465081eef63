"""Names of ships and mines, and the one-word keys that prompts offer them by."""

import re
from collections.abc import Sequence
from itertools import count

from companion.engine.text import visible

USUAL_RANGES = ("1", "2", "3")
RANGES = (*USUAL_RANGES, "0")
"""Only edition 2.5 allows an attack at range 0."""
COVERS = ("obstructed", "gas")
WEAPONS = tuple(f"{kind}-{dice}" for kind in ("weapon", "ordnance") for dice in range(1, 7))
_RESERVED = (
    "none",
    "no",
    *RANGES,
    *COVERS,
    *WEAPONS,
    *(f"mine {number}" for number in range(1, 6)),
)


def key_of(name: str) -> str:
    return re.sub(r"[\s,+]+", "-", name)


def name_of(key: str, names: Sequence[str]) -> str:
    return next(name for name in names if key_of(name) == key)


def unique_name(wanted: str, taken: Sequence[str]) -> str:
    """A name for a ship that cannot be mistaken for another ship, a mine or a prompt's key."""
    used = {visible(key_of(name)) for name in (*_RESERVED, *taken)}
    names = (wanted + " ship" * more for more in count())
    return next(name for name in names if visible(key_of(name)) not in used)
