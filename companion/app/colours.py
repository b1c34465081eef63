"""Each player's colour. It stays the same from game to game, and can be chosen."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from threading import Lock

from companion.app.preferences import read_preferences, write_preferences
from companion.engine.errors import Illegal
from companion.engine.text import fold
from companion.store.log import Log

# Bots are often named after the plainest colours, so those are handed out late.
COLOURS = (
    "orange", "teal", "purple", "lime", "pink", "blue", "green", "yellow", "red", "white", "brown",
    "silver",
)  # fmt: skip
_OTHER_NAMES = {"gold": "yellow", "grey": "silver", "gray": "silver", "violet": "purple"}
_FILE_ENDING = ".colours"
_writing = Lock()


def own_colours(log: Log) -> dict[str, str]:
    """By folded name, for everybody in the log. Newcomers take the least used colour."""
    colours, uses = dict[str, str](), Counter[str]()
    for name in log.folded_names():
        colours[name] = _named_after(name) or min(COLOURS, key=uses.__getitem__)
        uses[colours[name]] += 1
    chosen = read_preferences(log.path, _FILE_ENDING) if log.is_kept else {}
    return colours | {name: str(colour) for name, colour in chosen.items() if colour in COLOURS}


def colours_together(names: Sequence[str], own: Mapping[str, str]) -> dict[str, str]:
    """A different colour for each in one game. Somebody who is named after a colour keeps it."""
    wanted = {name: own.get(fold(name)) or _named_after(name) for name in names}
    given: dict[str, str] = {}
    for name in sorted(names, key=lambda name: wanted[name] != _named_after(name)):
        if (colour := wanted[name]) and colour not in given.values():
            given[name] = colour
    for name in names:
        given.setdefault(name, free_colour(given.values(), own))
    return {name: given[name] for name in names}


def colours_kept(names: Sequence[str], before: Mapping[str, str]) -> dict[str, str]:
    """The same colours for a rematch. A bot that has its usual name again gets the one left."""
    left = (colour for name, colour in before.items() if name not in names)
    return {name: before.get(name) or next(left) for name in names}


def free_colour(taken: Iterable[str], own: Mapping[str, str]) -> str:
    """One that is not taken, and that as few players as possible have as their own."""
    at_the_table, owners = Counter(taken), Counter(own.values())
    return min(COLOURS, key=lambda colour: (at_the_table[colour], owners[colour]))


def check_colour(colour: str) -> None:
    if colour not in COLOURS:
        raise Illegal("There is no such colour.")


def choose_colours(log_path: Path, chosen: Mapping[str, str]) -> None:
    """Raises `Illegal` if the choice cannot be saved."""
    with _writing:
        earlier = read_preferences(log_path, _FILE_ENDING)
        now = earlier | {fold(name): colour for name, colour in chosen.items()}
        if now != earlier:
            write_preferences(log_path, _FILE_ENDING, now)


def _named_after(name: str) -> str | None:
    word = fold(name).partition(" ")[0]
    return word if word in COLOURS else _OTHER_NAMES.get(word)
