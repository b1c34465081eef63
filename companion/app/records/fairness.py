"""Counts the faces that each source of dice has shown, and judges whether they look fair."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from math import erfc, exp, gamma, sqrt
from typing import Any, Literal, NamedTuple

from companion.app.games import read_game
from companion.app.records.changes import read_record_changes
from companion.engine.dice import Dice
from companion.engine.moves import Answer
from companion.store import summaries
from companion.store.errors import LogError
from companion.store.log import Log
from companion.store.rows import SOFTWARE

# How often the rarest face must be expected before dice can be called fair, or uneven.
_ENOUGH_FOR_FAIR, _ENOUGH_FOR_UNEVEN = 20, 5
# The p-values under which dice are called uneven, with enough throws and with only a few.
_UNLIKELY, _VERY_UNLIKELY = 0.01, 0.0001


class FaceCounts(NamedTuple):
    """How often each face came up, for one kind of die from one source."""

    source: str
    sides: tuple[str, ...]
    """What each side shows. Symbols may repeat."""
    counts: Mapping[str, int]

    @property
    def dice(self) -> int:
        return sum(self.counts.values())

    @property
    def expected(self) -> dict[str, float]:
        """How often fair dice would show each face, on average."""
        return {face: self.dice * n / len(self.sides) for face, n in Counter(self.sides).items()}

    @property
    def p_value(self) -> float:
        """How often fair dice would be at least this uneven, by Pearson's chi-squared test."""
        expected = self.expected
        chi_squared = sum((self.counts[face] - n) ** 2 / n for face, n in expected.items())
        return _chi_squared_tail(chi_squared, degrees_of_freedom=len(expected) - 1)

    @property
    def verdict(self) -> Literal["too few", "fair", "uneven"]:
        rarest = min(self.expected.values())
        if rarest >= _ENOUGH_FOR_FAIR:
            return "uneven" if self.p_value < _UNLIKELY else "fair"
        if rarest >= _ENOUGH_FOR_UNEVEN and self.p_value < _VERY_UNLIKELY:
            return "uneven"
        return "too few"


class DiceStatistics(NamedTuple):
    """The counts of each source and kind of die, and an error for each unreadable game."""

    by_source: Sequence[FaceCounts]
    """The most used first, and the computer's own dice last."""
    failures: Sequence[LogError]


class _Throw(NamedTuple):
    """The dice of one move."""

    source: str
    prompt: Mapping[str, Any]
    """As `Dice.describe` gives it."""
    sides_up: Any
    """The answer: the number of each side that is up, counted from 1."""


def dice_statistics(log: Log, since: date | None = None) -> DiceStatistics:
    """Count the dice of every game that is not hidden, except those undone or corrected."""
    counts = defaultdict[tuple[str, tuple[str, ...]], Counter[str]](Counter)
    failures = []
    with log.snapshot():
        hidden = set(summaries.game_ids(log, read_record_changes(log).hidden_games()))
        for game_id in (one for one in log.game_ids() if one not in hidden):
            try:
                if since and _last_day(log, game_id) < since:
                    continue
                for source, prompt, sides_up in _throws(log, game_id):
                    sides = tuple(prompt.get("faces") or map(str, range(1, prompt["sides"] + 1)))
                    counts[source, sides].update(sides[side - 1] for side in sides_up)
            except LogError as failure:
                failures.append(failure)
    found = [FaceCounts(source, sides, count) for (source, sides), count in counts.items()]
    found.sort(key=lambda one: (one.source == SOFTWARE.source, -one.dice))
    return DiceStatistics(found, failures)


def _last_day(log: Log, game_id: int) -> date:
    log.saved_game(game_id)  # Raises if it is damaged.
    return log.last_played_at(game_id).astimezone().date()


def _throws(log: Log, game_id: int) -> Iterator[_Throw]:
    """Replaying is several times slower, so it is done only where it is needed."""
    moves = summaries.stored_moves(log, game_id)
    return _replayed_throws(log, game_id) if moves is None else _stored_throws(moves)


def _stored_throws(moves: Sequence[Mapping[str, Any]]) -> Iterator[_Throw]:
    for move in moves:
        if move["prompt"] and move["prompt"]["kind"] == Dice.kind:
            yield _Throw(move["source"], move["prompt"], move["move"]["value"])


def _replayed_throws(log: Log, game_id: int) -> Iterator[_Throw]:
    match = read_game(log, game_id)
    for step in match.head.since(0):
        if isinstance(step.move, Answer) and isinstance(prompt := step.prompt, Dice):
            assert isinstance(step.move.value, tuple)
            yield _Throw(step.source, prompt.describe(), step.move.value)


def _chi_squared_tail(chi_squared: float, degrees_of_freedom: int) -> float:
    """The chance of this value or a larger one, by the finite series for whole degrees."""
    half = chi_squared / 2
    terms, is_odd = divmod(degrees_of_freedom, 2)
    powers = [term + 0.5 if is_odd else term for term in range(terms)]
    tail = exp(-half) * sum(half**power / gamma(power + 1) for power in powers)
    if is_odd:
        tail += erfc(sqrt(half))
    return float(min(tail, 1.0))
