"""Whether the code that a logged game was played with is still here, and still the same."""

from collections.abc import Callable

from companion.engine.errors import Refused
from companion.engine.game import AnyGame
from companion.engine.text import quoted
from companion.store.errors import LogError
from companion.store.log import Log
from companion.store.rows import GameRecord

CANNOT_BE_REPLAYED = ("too_new", "code_missing", "code_changed")
"""The codes of the errors for a game that is sound in the log, but cannot be played here."""


def game_of(record: GameRecord, find_game: Callable[[str], AnyGame]) -> AnyGame:
    try:
        game = find_game(record.game)
    except Refused as refusal:
        if refusal.code != "unknown_game":
            raise LogError(
                f"Game {record.id} cannot be opened. {refusal}", "code_changed"
            ) from None
        text = (
            f"Game {record.id} is a game of {quoted(record.game)}, whose code is not here. "
            "That is somebody's own game, or it came with a newer companion."
        )
        raise LogError(text, "code_missing") from None
    if record.rules_version > game.rules_version:
        text = f"Game {record.id} was played with a newer companion: upgrade this one."
        raise LogError(text, "too_new")
    return game


def has_other_code(log: Log, record: GameRecord, game: AnyGame) -> bool:
    """Our own games have no checksum, since we keep every older game replayable."""
    return bool(game.code_checksum) and log.code_checksum(record.id) not in ("", game.code_checksum)


def code_changed(record: GameRecord, game: AnyGame, what: str) -> LogError:
    """`what` is the part of the logged game that no longer fits."""
    text = (
        f"The code of {game.title} has changed since game {record.id} was played, and no longer "
        f"fits {what}. That game stays in the log, and works again with the code as it was."
    )
    return LogError(text, "code_changed")
