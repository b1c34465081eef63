"""Lists of spaces and their effects, as they are typed or written in a track file."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from companion.engine.text import fold

SPACES_A_BOARD = 7
FASTEST = 20
_SPACES = "list spaces like 5 12, 8-14 or board 2, or say none"
_EFFECTS = "write each like 5:max3 or 9:+1, or in a file like 5 = { max = 3, bonus = 1 }"


class SpaceEffect(NamedTuple):
    """What a space does to a move that starts on it: a bonus, a speed limit, or both."""

    space: int
    bonus: int = 0
    max: int = 0
    """0 is no limit."""


def read_numbers(given: object, how: str) -> tuple[int, ...]:
    numbers = []
    for word in _words(given, how):
        if not re.fullmatch(r"[+-]?\d{1,4}", word):
            raise ValueError(how)
        numbers.append(int(word))
    return tuple(numbers)


def read_spaces(given: object) -> tuple[int, ...]:
    spaces, unit = set[int](), 1
    for word in _words(given, _SPACES):
        if word in ("board", "boards", "space", "spaces"):
            unit = SPACES_A_BOARD if word.startswith("board") else 1
        elif run := re.fullmatch(r"(\d{1,3})(?:-(\d{1,3}))?", word):
            first, last = int(run[1]), int(run[2] or run[1])
            if not 1 <= first <= last:
                raise ValueError("spaces count up from 1, so write a run like 8-14")
            spaces.update(range((first - 1) * unit + 1, last * unit + 1))
        elif word not in ("none", "no"):
            raise ValueError(_SPACES)
    return tuple(sorted(spaces))


def spell_spaces(spaces: Iterable[int]) -> str:
    by_run = groupby(enumerate(spaces), key=lambda pair: pair[1] - pair[0])
    runs = [[space for _, space in run] for _, run in by_run]
    return " ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs) or "none"


def read_effects(given: object) -> tuple[SpaceEffect, ...]:
    effects: dict[int, SpaceEffect] = {}
    for where, changes in _effect_entries(given):
        for key, amount in changes.items():
            if key not in ("bonus", "max") or type(amount) is not int:
                raise ValueError(_EFFECTS)
            least = 1 if key == "max" else 0
            if not least <= amount <= FASTEST:
                raise ValueError(f"use a {key} from {least} to {FASTEST}, not {amount}")
        for space in read_spaces(where):
            was = effects.get(space, SpaceEffect(space))._asdict()
            effects[space] = SpaceEffect(**was | changes)
    return tuple(sorted(effects.values()))


def spell_effect(effect: SpaceEffect) -> str:
    changes = []
    if effect.bonus:
        changes.append(f"+{effect.bonus}")
    if effect.max:
        changes.append(f"max {effect.max}")
    return ", ".join(changes)


def _effect_entries(given: object) -> list[tuple[object, dict[str, int]]]:
    if isinstance(given, str):
        text = re.sub(r"\s*(:|max)\s*", r"\1", fold(given))
        found = [
            re.fullmatch(r"([\d-]+):(max|\+)(\d{1,4})", word) for word in _words(text, _EFFECTS)
        ]
        if all(found):
            return [(m[1], {"max" if m[2] == "max" else "bonus": int(m[3])}) for m in found if m]
    elif isinstance(given, dict) and all(isinstance(entry, dict) for entry in given.values()):
        return list(given.items())
    elif isinstance(given, list | tuple):  # As they are stored.
        rows = [row for row in given if isinstance(row, list | tuple) and len(row) == 3]
        if len(rows) == len(given):
            return [
                (space, {"bonus": bonus} | ({"max": most} if most else {}))
                for space, bonus, most in rows
            ]
    raise ValueError(_EFFECTS)


def _words(given: object, how: str) -> list[str]:
    items = given if isinstance(given, list | tuple) else [given]
    if not all(type(item) in (int, str) for item in items):
        raise ValueError(how)
    text = fold(" ".join(map(str, items))).translate(str.maketrans("–—−", "---"))
    text = re.sub(r"(?<=\d)(?: - | to |\.\.)(?=\d)", "-", text)
    return [word for word in re.findall(r"[^\s,;\[\]()]+", text) if word != "and"]
