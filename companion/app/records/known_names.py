"""The names that a log knows, and which of them a new name may be a slip for."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cache

from companion.app.records.changes import read_record_changes
from companion.app.records.names import PlayerNames
from companion.engine.text import fold, squashed
from companion.store import tournaments
from companion.store.log import Log
from companion.store.rows import timestamp

_ALIKE = 0.75
"""Of difflib's ratio. Tom and Tommy reach it, and Tom and Tim do not."""


def recent_players(log: Log) -> list[str]:
    """Everybody who has been in a game, the latest first. Cars stay as they are."""
    names = PlayerNames(read_record_changes(log))
    found = (names.player(name, at, follows_cars=False) for name, at in log.recent_names())
    return _each_once(list(found))


def known_players(log: Log) -> list[str]:
    """The same, followed by the drivers of cars and the racers of tournaments."""
    names = PlayerNames(read_record_changes(log))
    found = recent_players(log) + names.drivers()
    if tournaments.tournaments(log):
        from companion.app.tournaments.finding import Tournaments  # Loads the tournament code.

        for one in Tournaments(log).sound():
            at = one.decisions[0].at
            found += (names.player(r.name, at, follows_cars=False) for r in one.state.racers)
    return _each_once(found)


def likely_slips(log: Log, typed: Sequence[str], present: Sequence[str] = ()) -> dict[str, str]:
    """For each new name that is nearly a known one, that one. Nobody `present` can be meant."""
    names, now, known = PlayerNames(read_record_changes(log)), timestamp(), known_players(log)
    is_known = set(map(fold, (*known, *names.second_names(now), *names.cars(now))))
    taken, by_initial = set(map(fold, (*typed, *present))), dict[str, list[str]]()
    for name in known:
        by_initial.setdefault(squashed(name)[:1], []).append(name)
    found = {}
    for name in (name for name in typed if fold(name) not in is_known):
        others = (one for one in by_initial.get(squashed(name)[:1], ()) if fold(one) not in taken)
        likeness, meant = max(((_likeness(name, one), one) for one in others), default=(0, ""))
        if likeness >= _ALIKE:
            found[name] = meant
            taken.add(fold(meant))
    return found


def _likeness(one: str, other: str) -> float:
    """That of the least alike words, so that a shared last name is not enough."""
    (words, digits), (other_words, other_digits) = _parts(one), _parts(other)
    if digits != other_digits or not (words and other_words):
        return 0
    if len(words) != len(other_words):
        return float("".join(words) == "".join(other_words))
    pairs = zip(words, other_words, strict=True)
    return min(1 if a == b else SequenceMatcher(None, a, b).ratio() for a, b in pairs)


@cache
def _parts(name: str) -> tuple[list[str], list[str]]:
    return list(filter(None, map(squashed, name.split()))), re.findall(r"\d+", name)


def _each_once(names: list[str]) -> list[str]:
    first = {fold(name): name for name in reversed(names)}
    return list(dict.fromkeys(first[fold(name)] for name in names))
