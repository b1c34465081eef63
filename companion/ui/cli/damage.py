"""Ending a command that has printed what is sound, but has also met damage in the log."""

from collections.abc import Sequence

from companion.store.errors import LogError
from companion.ui.terminal.printing import warn


def report_damage(failures: Sequence[LogError]) -> None:
    """Name each failure. The last is raised, which gives the command its exit status."""
    if failures:
        warn(*map(str, failures[:-1]))
        raise failures[-1]
