"""The log's rows, as the rest of the program sees them."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple

from companion.engine.board import Board, Outcome
from companion.engine.moves import Move

EntryKind = Literal["start", "move", "automatic", "undo", "redo", "correction"]


def timestamp() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


@dataclass(frozen=True)
class GameRecord:
    """What was fixed when a game began: its rules, settings, seed and players."""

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
    """One move as it is stored, with what was asked and what came of it."""

    move: Move
    source: str
    at: str
    prompt: dict[str, Any] | None
    events: tuple[dict[str, Any], ...]


@dataclass(frozen=True)
class LogEntry:
    """One change to a game. A move adds to the moves that stand; a correction keeps the first
    `keep` of them and replaces the rest."""

    kind: EntryKind
    moves: tuple[MoveRecord, ...] = ()
    keep: int = 0
    label: str = ""


class Origin(NamedTuple):
    """Where an input came from."""

    source: str
    """Such as "typed", "phone", "software" or a device's name."""
    prompt_id: str | None = None
    """The prompt that a device was answering."""
    receipt: str | None = None
    """The same each time that a device sends one message again."""

    @property
    def is_device(self) -> bool:
        return self.source not in (TYPED.source, PHONE.source, SOFTWARE.source)


TYPED = Origin("typed")
PHONE = Origin("phone")
SOFTWARE = Origin("software")


@dataclass(frozen=True)
class Result:
    """How a game ended, and its last board. A later change to the rules cannot alter it."""

    outcome: Outcome
    board: Board


class SavedGame(NamedTuple):
    """A game in the log, as far as it is known without replaying its moves."""

    record: GameRecord
    moves: int
    result: Result | None
