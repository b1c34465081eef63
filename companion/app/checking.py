"""Going through a log to find what is damaged."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.app.games import check_rows, read_game
from companion.app.records.changes import read_record_changes
from companion.app.tournaments.stored import StoredTournament
from companion.engine.text import counted
from companion.referee.game_code import CANNOT_BE_REPLAYED
from companion.store import backups, database, record_changes, tournaments
from companion.store.errors import Damaged, LogError, explained
from companion.store.log import Log
from companion.store.record_changes import ChangeRow
from companion.tournament.standings import standings
from companion.tournament.state import Tournament


class Findings(NamedTuple):
    """What a check of the whole log found."""

    games: int
    """With the damaged ones. So is `tournaments`."""
    tournaments: int
    damaged: Sequence[Damaged]
    notes: Sequence[str]
    """What is not damage, but should be known."""
    losses: Sequence[str]
    """What is missing from the log, and cannot be laid to one game or tournament."""
    has_sound_pages: bool
    """False if the file needs a repair."""
    backups: Sequence[Path]
    """The newest comes last."""

    @property
    def is_sound(self) -> bool:
        return self.has_sound_pages and not self.damaged and not self.losses


def check_log(log: Log) -> Findings:
    """Check the file's pages, replay every game and work out every tournament's standings."""
    has_sound_pages, damaged, notes = log.check_pages(), [], []
    with log.snapshot():
        game_ids, identities = log.game_ids(), tournaments.tournaments(log)
        for game_id in game_ids:
            try:
                check_game(log, game_id)
            except Damaged as failure:
                damaged.append(failure)
            except LogError as failure:
                if failure.code not in CANNOT_BE_REPLAYED:
                    raise
                notes.append(str(failure))
        for identity in identities:
            try:
                state = check_tournament(log, identity)
            except Damaged as failure:
                damaged.append(failure)
            else:
                for heat in heats_without_game(log, state):
                    notes.append(
                        f"The moves of heat {heat} of tournament {identity[0]} are not in this log."
                    )
        damaged += read_record_changes(log).damaged
        missing = log.missing_rows()
    copies, losses = backups.backups_of(log.path), []
    if missing > 0:
        losses.append(
            f"The log has lost {counted(missing, 'row')}. "
            "A game or a tournament may lack its last move or result."
        )
    if copies and not (game_ids or identities):
        losses.append("The log is empty, although its copies are not. You can go back to one.")
    return Findings(len(game_ids), len(identities), damaged, notes, losses, has_sound_pages, copies)


def best_copy(findings: Findings) -> tuple[Path, list[Damaged]] | None:
    """The newest copy of those that have the most of what is damaged, and what it has of that."""
    found = [(copy, _sound_in(copy, findings.damaged)) for copy in reversed(findings.backups)]
    return max((one for one in found if one[1]), key=lambda one: len(one[1]), default=None)


def _sound_in(copy: Path, damaged: Sequence[Damaged]) -> list[Damaged]:
    """Games and tournaments have the same numbers in a copy."""
    sound = []
    with suppress(LogError), Log(copy, writing=False) as log:
        for one in damaged:
            with suppress(LogError):
                if one.kind == "game":
                    check_game(log, one.number)
                elif one.kind == "tournament":
                    check_tournament(log, (one.number, ""))
                elif not isinstance(dict(record_changes.rows(log)).get(one.number), ChangeRow):
                    continue
                sound.append(one)
    return sound


def check_game(log: Log, game_id: int) -> None:
    """Raises `Damaged`."""
    if not check_rows(log, game_id).was_played_elsewhere:
        read_game(log, game_id)


def check_tournament(log: Log, identity: tuple[int, str]) -> Tournament:
    """Raises `Damaged`. Rows that do not fit together show when the standings are worked out."""
    try:
        state = StoredTournament(log, identity).state
        for row in standings(state):
            state.name(row.racer)
    except (ValueError, LookupError):
        raise Damaged(log.path, "tournament", identity[0], "its rows do not fit together") from None
    return state


def heats_without_game(log: Log, state: Tournament) -> Iterator[int]:
    """The refereed heats whose game is not in the log."""
    for heat, runs in state.runs.items():
        if any(run.game and log.find_game_id(run.game) is None for run in runs):
            yield heat


def repair_log(path: Path) -> Path:
    """Build the file anew from its readable rows. Returns where the damaged file is kept."""
    with explained(path):
        return database.repair(path)
