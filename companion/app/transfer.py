"""Moving a whole log to another machine."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from companion.app.tournaments.stored import read_decisions
from companion.engine.errors import Unreadable
from companion.store import transfer
from companion.store.log import Log
from companion.tournament.standings import standings
from companion.tournament.state import Tournament


def export_log(log: Log) -> Iterator[str]:
    """The export's lines, each with its line end."""
    return (f"{line}\n" for line in transfer.export_lines(log))


def import_log(log: Log, lines: Iterable[str], file_name: str) -> Counter[tuple[str, str]]:
    """Add all of an export, or nothing.

    Counts by kind ("game" or "tournament") and by what became of each: "added", "continued",
    "forked" or "known".
    """
    try:
        return transfer.import_lines(log, lines, _check_tournament)
    except Unreadable as trouble:
        raise Unreadable(f"The file {file_name} {trouble}", "bad_export") from None


def _check_tournament(bodies: Sequence[str]) -> None:
    """Rows that do not fit together show when the standings are worked out."""
    state = Tournament.replay(read_decisions(bodies))
    for row in standings(state):
        state.name(row.racer)
