"""Each tournament's rows. What they say is no concern of the store."""

from zlib import crc32

from companion.store.errors import damaged
from companion.store.log import Log


def add_tournament(log: Log, uuid: str) -> int:
    log.query("INSERT INTO tournaments (uuid) VALUES (?)", uuid)
    return int(log.query("SELECT last_insert_rowid()")[0][0])


def add_decision(log: Log, tournament: int, number: int, body: str) -> None:
    row = (tournament, number, body, crc32(body.encode()))
    log.query("INSERT INTO decisions VALUES (NULL, ?, ?, ?, ?)", *row)


def decisions(log: Log, tournament: int, known: int = 0) -> list[str]:
    """Those after the first `known`."""
    rows = log.query(
        "SELECT number, body, checksum FROM decisions"
        " WHERE tournament_id = ? AND number > ? ORDER BY number",
        tournament,
        known,
    )
    for expected, (number, body, checksum) in enumerate(rows, known + 1):
        if number != expected or not isinstance(body, str) or crc32(body.encode()) != checksum:
            raise damaged(log.path, f"a row of tournament {tournament} cannot be read")
    return [body for _, body, _ in rows]


def tournaments(log: Log) -> list[tuple[int, str]]:
    """Ids and UUIDs. The one that changed last is the last."""
    return log.query(
        "SELECT id, uuid FROM tournaments"
        " ORDER BY (SELECT max(id) FROM decisions WHERE tournament_id = tournaments.id)"
    )


def tournament_of(log: Log, game_uuid: str) -> tuple[int, str] | None:
    rows = log.query(
        "SELECT tournaments.id, uuid FROM decisions JOIN tournaments ON tournaments.id ="
        " tournament_id WHERE instr(body, ?) ORDER BY decisions.id LIMIT 1",
        f'"game":"{game_uuid}"',
    )
    return rows[0] if rows else None
