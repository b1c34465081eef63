"""The whole log as JSON Lines, and adding such a file to a log."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal
from uuid import UUID, uuid5
from zlib import crc32

from companion.engine.errors import Unreadable
from companion.store import tournaments
from companion.store.database import MIGRATIONS
from companion.store.errors import damaged
from companion.store.log import Log, adapter
from companion.store.rows import LogEntry, Result

_MARK = "companion log"

EntryRow = tuple[str, str, str, str | None, str | None, int, str, int, str | None, int | None]
"""Its kind, time, source, prompt, receipt, moves, body and checksum, then its result's two."""
_ENTRIES = """
    SELECT kind, at, source, prompt_id, receipt, moves, entries.body, entries.checksum,
           results.body, results.checksum
    FROM entries LEFT JOIN results ON entry_id = entries.id WHERE game_id = ? ORDER BY number
"""


@dataclass(frozen=True)
class _Game:
    """A game as one line of an export."""

    uuid: str
    header: tuple[str, int, str, str, str]
    """The game, its rules' version, its settings, its seed and its start."""
    seats: list[tuple[str, str]]
    entries: list[EntryRow]
    type: Literal["game"] = "game"


@dataclass(frozen=True)
class _Tournament:
    """A tournament as one line of an export."""

    uuid: str
    decisions: list[str]
    checksum: int
    type: Literal["tournament"] = "tournament"


def export_lines(log: Log) -> Iterator[str]:
    with log.snapshot():
        yield json.dumps({"type": _MARK, "format": len(MIGRATIONS)})
        for game_id, uuid, *header in log.query(
            "SELECT id, uuid, game, rules_version, settings, seed, started_at FROM games"
            " ORDER BY (SELECT max(id) FROM entries WHERE game_id = games.id)"
        ):
            seats = log.query(
                "SELECT name, player FROM seats WHERE game_id = ? ORDER BY seat", game_id
            )
            game = _Game(uuid, tuple(header), seats, log.query(_ENTRIES, game_id))
            if not _is_whole(game):
                raise damaged(log.path, f"a row of game {game_id} cannot be read")
            yield json.dumps(vars(game))
        for number, uuid in tournaments.tournaments(log):
            bodies = tournaments.decisions(log, number)
            yield json.dumps(vars(_Tournament(uuid, bodies, _checksum(bodies))))
        yield json.dumps({"type": "end"})


def import_lines(
    log: Log, lines: Iterable[str], check_tournament: Callable[[Sequence[str]], object]
) -> Counter[tuple[str, str]]:
    """All or nothing. Counts the games and tournaments by what became of them.

    Its errors go on from "The file FILE". `check_tournament` raises ValueError.
    """
    counts, numbered = Counter[tuple[str, str]](), enumerate(filter(str.strip, lines), 1)
    _check_heading(next(numbered, (0, ""))[1])
    with log.transaction():
        for number, line in numbered:
            try:
                if (kind := json.loads(line)["type"]) == "end":
                    return counts
                if kind == "game":
                    counts[kind, _add_game(log, adapter(_Game).validate_json(line))] += 1
                else:
                    tournament = adapter(_Tournament).validate_json(line)
                    check_tournament(tournament.decisions)
                    counts[kind, _add_tournament(log, tournament)] += 1
            except (ValueError, LookupError, TypeError, OverflowError, RecursionError):
                raise Unreadable(f"is damaged in line {number}, so nothing was added.") from None
        raise Unreadable("is cut short, so nothing was added.")


def _check_heading(line: str) -> None:
    try:
        heading = json.loads(line)
        is_ours, is_newer = heading["type"] == _MARK, heading["format"] > len(MIGRATIONS)
    except (ValueError, LookupError, TypeError, RecursionError):
        is_ours = is_newer = False
    if not is_ours:
        raise Unreadable("was not written by companion export.")
    if is_newer:
        raise Unreadable("was written by a newer companion: upgrade this one.")


def _checksum(bodies: Iterable[object]) -> int:
    return crc32("".join(map(str, bodies)).encode())


def _is_whole(game: _Game) -> bool:
    pairs = (pair for row in game.entries for pair in (row[6:8], row[8:]) if pair[0] is not None)
    return bool(game.entries) and all(_checksum([body]) == check for body, check in pairs)


def _find_place(
    log: Log,
    table: str,
    uuid: str,
    rows: Sequence[object],
    rows_of: Callable[[int], Sequence[object]],
) -> tuple[str, int | None, int]:
    """The UUID to keep some rows under, its id if it has one, and how many of them it has.

    What went on differently on two machines is kept twice, under a UUID made from where it forks.
    """
    uuid = str(UUID(uuid))
    while found := log.query(f"SELECT id FROM {table} WHERE uuid = ?", uuid):
        own = rows_of(found[0][0])
        fork = next((new for old, new in zip(own, rows, strict=False) if old != new), None)
        if fork is None:
            return uuid, found[0][0], len(own)
        uuid = str(uuid5(UUID(uuid), json.dumps(fork)))
    return uuid, None, 0


def _what_happened(is_forked: bool, had: int, rows: int) -> str:
    if had:
        return "continued" if had < rows else "known"
    return "forked" if is_forked else "added"


def _add_game(log: Log, game: _Game) -> str:
    if not _is_whole(game) or not isinstance(json.loads(game.header[2]), dict):
        raise ValueError("damaged")
    datetime.fromisoformat(game.header[4])
    uuid, game_id, had = _find_place(
        log, "games", game.uuid, game.entries, lambda id: log.query(_ENTRIES, id)
    )
    if game_id is None:
        log.query("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?)", uuid, *game.header)
        game_id = log.id_of(uuid)
        for seat, (name, player) in enumerate(game.seats, 1):
            row = (game_id, seat, log.player_called(name, player), name)
            log.query("INSERT INTO seats VALUES (?, ?, ?, ?)", *row)
    for number, entry in enumerate(game.entries[had:], had + 1):
        adapter(LogEntry).validate_json(entry[6], strict=True)
        log.query(f"INSERT INTO entries VALUES (NULL{', ?' * 10})", game_id, number, *entry[:8])
        if entry[8] is not None:
            adapter(Result).validate_json(entry[8], strict=True)
            log.query("INSERT INTO results VALUES (last_insert_rowid(), ?, ?)", *entry[8:])
    return _what_happened(uuid != game.uuid, had, len(game.entries))


def _add_tournament(log: Log, tournament: _Tournament) -> str:
    bodies = tournament.decisions
    if _checksum(bodies) != tournament.checksum:
        raise ValueError("damaged")
    uuid, own_id, had = _find_place(
        log, "tournaments", tournament.uuid, bodies, lambda id: tournaments.decisions(log, id)
    )
    own_id = own_id or tournaments.add_tournament(log, uuid)
    for number, body in enumerate(bodies[had:], had + 1):
        tournaments.add_decision(log, own_id, number, body)
    return _what_happened(uuid != tournament.uuid, had, len(bodies))
