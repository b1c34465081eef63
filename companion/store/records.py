"""The log's rows, as the rest of the program sees them."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

from companion.engine.board import Board, Outcome
from companion.engine.moves import Move

EntryKind = Literal["start", "move", "automatic", "undo", "redo", "correction"]


def timestamp() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


@dataclass(frozen=True)
class GameRecord:
    id: int
    uuid: str
    game: str
    rules_version: int
    settings: dict[str, Any]
    seed: str
    started_at: datetime
    names: tuple[str, ...]


@dataclass(frozen=True)
class MoveRecord:
    move: Move
    source: str
    at: str
    prompt: dict[str, Any] | None
    events: tuple[dict[str, Any], ...]


@dataclass(frozen=True)
class Entry:
    """One change to a game. A move adds to the moves that stand; a correction keeps the first
    `keep` of them and replaces the rest."""

    kind: EntryKind
    moves: tuple[MoveRecord, ...] = ()
    keep: int = 0
    label: str = ""


@dataclass(frozen=True)
class Provenance:
    source: str
    prompt_id: str | None = None
    receipt: str | None = None


TYPED = Provenance("typed")
SOFTWARE = Provenance("software")


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    board: Board


@dataclass(frozen=True)
class Standing:
    """How a game stands, known without a replay."""

    record: GameRecord
    moves: int
    result: Result | None
