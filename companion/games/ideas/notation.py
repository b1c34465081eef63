"""Die faces and rows of numbers, as they are typed or written in a rules file."""

import re
from collections.abc import Iterable

from companion.engine.text import fold

FACES = range(1, 7)
_HOW_FACES = "list faces from 1 to 6, like 5,6 or 1-4"


def read_faces(given: object) -> tuple[int, ...]:
    """Some of a die's faces, in order. It may be none."""
    words = [word for word in _words(given, _HOW_FACES) if word not in ("and", "or")]
    if words in (["none"], ["no"]):
        return ()
    faces = set[int]()
    for word in words:
        run = re.fullmatch(r"([1-6])(?:-([1-6]))?", word)
        if run is None or run[1] > (last := run[2] or run[1]):
            raise ValueError(_HOW_FACES)
        faces.update(range(int(run[1]), int(last) + 1))
    return tuple(sorted(faces))


def read_row(given: object, how: str) -> tuple[int, ...]:
    """A number for each face of a die. `how` is the advice for anything else."""
    words = _words(given, how)
    if len(words) != len(FACES) or not all(re.fullmatch(r"-?\d{1,9}", word) for word in words):
        raise ValueError(how)
    return tuple(map(int, words))


def spell_numbers(numbers: Iterable[int]) -> str:
    return ",".join(map(str, numbers)) or "none"


def _words(given: object, how: str) -> list[str]:
    items = given if isinstance(given, list | tuple) else [given]
    if not all(type(item) in (int, str) for item in items):
        raise ValueError(how)
    text = re.sub(r"(?<=\d)(?: - | to |–)(?=\d)", "-", fold(" ".join(map(str, items))))
    return re.findall(r"[^\s,;\[\]()]+", text)
