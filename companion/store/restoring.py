"""Mending a damaged game or tournament from a sound version of it in another log.

This is the one place where rows are replaced, and only those that cannot be read. If the other
version lacks one of them, or differs from a row that is sound, nothing is changed.
"""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from companion.store import tournaments
from companion.store.errors import Damaged
from companion.store.log import Log

Row = TypeVar("Row")


def restore_game(source: Log, source_id: int, target: Log, game_id: int) -> bool:
    """Returns whether it was mended."""
    start, rows = source.game_row(source_id), list(source.entry_rows(source_id))
    try:
        has_lost_its_start = False
        if target.game_row(game_id).header != start.header:
            return False
    except Damaged:
        has_lost_its_start = True
    lost = _lost_rows(target.readable_entry_rows(game_id), rows)
    if lost is None:
        return False
    if has_lost_its_start:
        target.write("DELETE FROM seats WHERE game_id = ?", game_id)
        target.add_game_row(start, in_place_of=game_id)
    for number in lost:
        sql = "SELECT id FROM entries WHERE game_id = ? AND number = ?"
        old_id = next((found for (found,) in target.query(sql, game_id, number)), None)
        target.write("DELETE FROM results WHERE entry_id = ?", old_id)
        target.write("DELETE FROM entries WHERE id = ?", old_id)
        target.add_entry_row(game_id, number, rows[number - 1], old_id)
    return True


def restore_tournament(source: Log, source_id: int, target: Log, tournament: int) -> bool:
    """Returns whether it was mended."""
    rows = tournaments.decisions(source, source_id)
    lost = _lost_rows(tournaments.readable_decisions(target, tournament), rows)
    for number in lost or ():
        sql = "SELECT id FROM decisions WHERE tournament_id = ? AND number = ?"
        old_id = next((found for (found,) in target.query(sql, tournament, number)), None)
        target.write("DELETE FROM decisions WHERE id = ?", old_id)
        tournaments.add_decision(target, tournament, number, rows[number - 1], old_id)
    return bool(lost)


def _lost_rows(own: Mapping[int, Row | None], sound: Sequence[Row]) -> list[int] | None:
    """The numbers of the rows to take from `sound`, or None if that would not mend it.

    `own` has None for a row that cannot be read.
    """
    if not all(isinstance(number, int) and number > 0 for number in own):
        return None
    readable = {number: row for number, row in own.items() if row is not None}
    last = max(own, default=1)
    if any(row != sound[number - 1] for number, row in readable.items() if number <= len(sound)):
        return None
    if sum(number > len(sound) for number in readable) < last - len(sound):
        return None
    return [number for number in range(1, min(last, len(sound)) + 1) if number not in readable]
