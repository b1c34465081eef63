"""Comparing a replayed game with what was stored when it was played.

This finds changed settings or names where no checksum covers them. Wording, and fields that only
one side has, are passed over, since those may change from one version to the next.

It also finds a changed rule in somebody's own game, whose events may be nothing but sentences.
"""

import re
from collections.abc import Collection, Mapping, Sequence

from companion.engine.board import Outcome
from companion.store.rows import MoveRecord


def is_same_move(
    stored: MoveRecord, replayed: MoveRecord, names: Collection[str], *, in_texts: bool = False
) -> bool:
    """Each stored event has to happen again, in the same order.

    With `in_texts`, the numbers in the events' sentences have to be the same too.
    """
    if in_texts and _numbers_said(stored) != _numbers_said(replayed):
        return False
    events = iter(replayed.events)
    for event in stored.events:
        again = next((one for one in events if one["event"] == event.get("event")), None)
        if again is None or not _agrees(event, again, names):
            return False
    return _agrees(stored.prompt, replayed.prompt, names)


def is_same_outcome(stored: Outcome | None, replayed: Outcome | None) -> bool:
    if stored is None or replayed is None:
        return stored is replayed
    return stored.places == replayed.places and _agrees(stored.figures, replayed.figures, ())


def _numbers_said(move: MoveRecord) -> list[str]:
    texts = (str(event.get("data", {}).get("text", "")) for event in move.events)
    return re.findall(r"\d+", " ".join(texts))


def _agrees(stored: object, replayed: object, names: Collection[str]) -> bool:
    """Whether all numbers, and all of these names, are the same."""
    if isinstance(replayed, str):
        return replayed not in names or stored == replayed
    if isinstance(stored, Mapping) and isinstance(replayed, Mapping):
        return all(_agrees(stored[key], replayed[key], names) for key in stored.keys() & replayed)
    if isinstance(stored, Sequence) and isinstance(replayed, Sequence):
        return all(_agrees(*pair, names) for pair in zip(stored, replayed, strict=False))
    return not (isinstance(stored, int) and isinstance(replayed, int)) or stored == replayed
