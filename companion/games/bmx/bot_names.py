"""The bots' own names, as they are typed or written in a file."""

from companion.engine.seats import LONGEST_NAME
from companion.engine.text import quoted, storable, visible

EVERY_BOT = "all"
"""Stands for all the bots in a command."""
WEATHER = "Weather"
"""Stands for a name in the question about the weather."""
_NO_NAMES = "none"
_HOW = "give names with commas between them, like Lightning, Old Rusty"


def read_bot_names(given: object) -> tuple[str, ...]:
    if isinstance(given, str):
        given = [] if visible(given) in ("", _NO_NAMES) else given.split(",")
    if not (isinstance(given, list | tuple) and all(isinstance(name, str) for name in given)):
        raise ValueError(_HOW)
    names: list[str] = []
    for name in map(_tidied, given):
        _check(name, names)
        names.append(name)
    return tuple(names)


def _tidied(typed: str) -> str:
    # A shell takes the quotes off "Old Rusty", but a form does not.
    return " ".join(storable(typed).split()).strip('"“” ')


def _check(name: str, earlier: list[str]) -> None:
    if not visible(name):
        raise ValueError(f"one name is empty, so {_HOW}")
    if len(name) > LONGEST_NAME:
        raise ValueError(f"use {LONGEST_NAME} characters or fewer for each name")
    if "," in name:
        raise ValueError(f"a comma separates two names, so leave it out of {quoted(name)}")
    if visible(name) in map(visible, (EVERY_BOT, WEATHER, _NO_NAMES)):
        raise ValueError(f"{quoted(name)} has another meaning in a race, so use another name")
    if visible(name) in map(visible, earlier):
        raise ValueError(f"two bots are called {quoted(name)}, so give one another name")
