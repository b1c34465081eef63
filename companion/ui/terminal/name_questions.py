"""Asking whether a new name is a slip for one that the log knows."""

from collections.abc import Callable, Sequence

from companion.engine.text import fold
from companion.store import record_changes, tournaments
from companion.store.log import Log
from companion.ui.terminal.questions import Question, slip_question


def as_meant(
    ask: Callable[[Question], str], log: Log, typed: Sequence[str], present: Sequence[str] = ()
) -> list[str]:
    """The names, after asking about each one that may be mistyped. Raises `Quit`."""
    known = set(log.folded_names())
    is_first_game = not (known or tournaments.tournaments(log))
    if is_first_game or (known.issuperset(map(fold, typed)) and not record_changes.has_rows(log)):
        return list(typed)
    from companion.app.records.known_names import likely_slips  # Most games have no new name.

    slips = likely_slips(log, typed, present).items()
    meant = {name: other for name, other in slips if ask(slip_question(name, other)) == "yes"}
    return [meant.get(name, name) for name in typed]
