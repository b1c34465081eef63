"""Each tournament's rows. The store looks into them only to find the games of heats."""

import re
from uuid import NAMESPACE_OID, uuid5

from companion.store.checksums import checksum_of
from companion.store.errors import Damaged
from companion.store.log import Log
from companion.store.rows import is_uuid

HEAT_GAME = re.compile(r'(?<="game":")[0-9a-f-]{36}(?=")')
"""The UUID of a heat's game, in a row. No name can match, since JSON escapes quotation marks."""
_IDS = "SELECT id FROM tournaments UNION SELECT tournament_id FROM decisions"
"""With the decisions, so that a tournament whose own row is lost is still named."""


def add_tournament(log: Log, uuid: str) -> int:
    ((number,),) = log.query(
        "SELECT 1 + max((SELECT coalesce(max(id), 0) FROM tournaments),"
        " (SELECT coalesce(max(tournament_id), 0) FROM decisions))"
    )
    return log.write("INSERT INTO tournaments VALUES (?, ?)", number, uuid)


def add_decision(
    log: Log, tournament: int, number: int, body: str, row_id: int | None = None
) -> None:
    checksum = checksum_of(body)
    row = (row_id, tournament, number, body, checksum, checksum_of(tournament, number, checksum))
    log.write("INSERT INTO decisions VALUES (?, ?, ?, ?, ?, ?)", *row)


def decisions(log: Log, tournament: int, known: int = 0) -> list[str]:
    """Those after the first `known`."""
    bodies = []
    for expected, (number, body) in enumerate(
        readable_decisions(log, tournament, known).items(), known + 1
    ):
        if number != expected or body is None:
            raise Damaged(log.path, "tournament", tournament, "a row cannot be read")
        bodies.append(body)
    return bodies


def readable_decisions(log: Log, tournament: int, known: int = 0) -> dict[int, str | None]:
    """By their numbers, with None for one that is damaged."""
    rows = log.query(
        "SELECT number, body, checksum, row_checksum FROM decisions"
        " WHERE tournament_id = ? AND number > ? ORDER BY number",
        tournament,
        known,
    )
    found = {}
    for number, body, checksum, row_checksum in rows:
        is_in_place = row_checksum in (None, checksum_of(tournament, number, checksum))
        found[number] = body if is_in_place and checksum_of(body) == checksum else None
    return found


def tournaments(log: Log) -> list[tuple[int, str]]:
    """Ids and UUIDs. The one that changed last is the last."""
    rows = log.query(
        "SELECT known.id, uuid"
        f" FROM ({_IDS}) AS known LEFT JOIN tournaments USING (id)"
        " WHERE typeof(known.id) = 'integer'"
        " ORDER BY (SELECT max(id) FROM decisions WHERE tournament_id = known.id)"
    )
    return [_identity(*row) for row in rows]


def tournaments_of(log: Log, game_uuid: str) -> list[tuple[int, str]]:
    """Those that have this game as a heat. The two copies of a merged one can share a game."""
    sql = "SELECT tournament_id FROM decisions WHERE instr(body, ?)"
    numbers = {number for (number,) in log.query(sql, f'"game":"{game_uuid}"')}
    return sorted(one for one in tournaments(log) if one[0] in numbers) if numbers else []


def _identity(number: int, uuid: str) -> tuple[int, str]:
    """A tournament that has lost only its UUID gets another, and goes on."""
    return number, uuid if is_uuid(uuid) else str(uuid5(NAMESPACE_OID, f"tournament {number}"))
