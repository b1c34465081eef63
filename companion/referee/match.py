"""Starting, loading and adding to one game in the log."""

import secrets
from collections.abc import Callable, Sequence
from itertools import islice
from random import Random
from typing import Self
from uuid import uuid4

from companion.engine.checks import check_move, check_places, check_state
from companion.engine.errors import GameFault, Problem, Refused
from companion.engine.game import AnyGame
from companion.engine.moves import Move
from companion.engine.prompts import Prompt, RandomSource, random_source
from companion.engine.settings import Settings
from companion.referee.comparing import is_same_move, is_same_outcome
from companion.referee.game_code import code_changed, game_of, has_other_code
from companion.referee.history import Step, Timeline
from companion.referee.replay import Correction
from companion.store.errors import Damaged, LogError
from companion.store.lock import Busy
from companion.store.log import Log
from companion.store.rows import (
    EntryKind,
    EntryRow,
    GameRecord,
    LogEntry,
    MoveRecord,
    Origin,
    Result,
    timestamp,
)

_DOES_NOT_FIT = "its moves do not fit its players and settings"


class Match:
    """One game in the log, with its history. Every change is saved before it is made here."""

    def __init__(
        self,
        log: Log,
        game: AnyGame,
        identity: tuple[int, str],
        settings: Settings,
        names: tuple[str, ...],
        seed: str,
    ) -> None:
        self.log = log
        self.game = game
        self.id, self.uuid = identity
        self.settings = settings
        self.original_names = game.everybody(settings, names)
        """The people and then the bots, as they were called at the start."""
        self.seed = seed
        self.has_other_code = False
        """The game's code has been changed since this match began."""
        self._people = len(names)
        state, self.opening_events = game.start(settings, names)
        self.timeline = Timeline(Step(game, state))
        self._newest_row = 1
        self._prompts: tuple[Step, tuple[Prompt, ...]] | None = None

    @classmethod
    def begin(
        cls, log: Log, game: AnyGame, settings: Settings, names: Sequence[str], seed: int | None
    ) -> Self:
        seated = game.seated(settings, names)
        opening = game.start(settings, seated)  # The rules may refuse; then nothing is logged.
        settings = settings.tied_to_names(game.everybody(settings, seated))
        if game.code_checksum:
            check_state(game, opening[0], tuple(opening[1]))
        uuid, seed = str(uuid4()), secrets.randbits(128) if seed is None else seed
        log.lock(uuid)
        game_id = log.add_game(
            uuid,
            game.key,
            game.rules_version,
            settings.data(),
            str(seed),
            seated,
            game.code_checksum,
        )
        return cls(log, game, (game_id, uuid), settings, seated, str(seed))

    @classmethod
    def load(
        cls, log: Log, record: GameRecord, find_game: Callable[[str], AnyGame], *, playing: bool
    ) -> Self:
        """Replays the game. Raises `Damaged` if a row is damaged, or does not fit the others."""
        try:
            game = game_of(record, find_game)
        except LogError:
            if record.is_upgraded:  # It is older than this program, so its game has to be known.
                raise Damaged(log.path, "game", record.id, "there is no such game") from None
            raise
        if playing:
            try:
                log.lock(record.uuid)
            except Busy:
                raise Busy(
                    f"Game {record.id} is already open at another table: "
                    "play it there, or quit that."
                ) from None
        try:
            return cls._replayed(log, record, game)
        except Problem:
            if playing:
                log.unlock(record.uuid)
            raise

    @classmethod
    def _replayed(cls, log: Log, record: GameRecord, game: AnyGame) -> Self:
        is_changed = has_other_code(log, record, game)
        compares = is_changed or (record.is_upgraded and record.rules_version == game.rules_version)
        match = None

        def unfit() -> LogError:
            if not game.code_checksum:
                return Damaged(log.path, "game", record.id, _DOES_NOT_FIT)
            what = f"move {first_unsure}" if match else "its settings or its players"
            return code_changed(record, game, what)

        try:
            settings = game.settings.read(record.settings)
            names = game.seated(settings, record.names)
            match = cls(log, game, (record.id, record.uuid), settings, names, record.seed)
            match.has_other_code, first_unsure = is_changed, 1
            for row in islice(log.entry_rows(record.id), 1, None):
                entry = log.parsed(LogEntry, row.body, record.id)
                first_unsure = entry.keep + 1
                match._replay(entry)
                if compares and not match._is_as_stored(entry, row):
                    raise unfit()
            if is_changed:
                check_state(game, match.head.state, ())
        except (Refused, GameFault) as failure:
            raise unfit() from failure
        return match

    @property
    def everybody(self) -> tuple[str, ...]:
        """The people and then the bots, as they are called now."""
        return self._names_in(self.head)

    @property
    def names(self) -> tuple[str, ...]:
        """The people, as they are called now."""
        return self.everybody[: self._people]

    @property
    def current_settings(self) -> Settings:
        """With what the table has changed during the game."""
        current = self.game.current_settings
        return current(self.head.state) if current else self.settings

    def settings_for_a_rematch(self) -> Settings:
        """Those of the start. Whoever has a new name keeps what is theirs."""
        everybody = self.game.everybody(self.settings, self.names)
        return self.settings.for_players(self.original_names, everybody)

    def close(self) -> None:
        """Let another table open this game."""
        self.log.unlock(self.uuid)

    @property
    def prompts(self) -> tuple[Prompt, ...]:
        if self._prompts is None or self._prompts[0] is not self.head:
            self._prompts = self.head, tuple(self.game.prompts(self.head.state))
        return self._prompts[1]

    @property
    def head(self) -> Step:
        return self.timeline.head

    @property
    def prompt_id(self) -> str:
        return f"{self.uuid[:8]}-{self._newest_row}"

    def has_prompt_id(self, prompt_id: str) -> bool:
        """Whether an id is of this game, now or earlier."""
        return prompt_id.startswith(f"{self.uuid[:8]}-")

    def dice_for(self, step: Step) -> RandomSource:
        """The computer's dice for the answer after `step`: the same again after an undo.

        Commands are not counted, or one that changes nothing would buy another roll.
        """
        return random_source(Random(f"{self.seed}:{step.answers + 1}").random)

    def play(self, move: Move, origin: Origin, *, automatic: bool = False) -> Step:
        step = self.head.then(move, origin.source, timestamp())
        self.extend(step, origin, "automatic" if automatic else "move")
        return step

    def extend(self, head: Step, origin: Origin, kind: EntryKind = "move") -> None:
        """Add the moves that lead to `head`. They are saved, and undone, as one."""
        keep = self.head.number
        entry = LogEntry(kind, tuple(map(_record, head.since(keep))), keep)
        self._commit(entry, self._after(entry, head), origin)

    def correct(self, correction: Correction, origin: Origin) -> None:
        moves = tuple(map(_record, correction.head.since(correction.keep)))
        entry = LogEntry("correction", moves, correction.keep, correction.label)
        self._commit(entry, self._after(entry, correction.head), origin)

    def undo(self, origin: Origin) -> None:
        self._commit(LogEntry("undo"), self.timeline.undo(), origin)

    def redo(self, origin: Origin) -> None:
        self._commit(LogEntry("redo"), self.timeline.redo(), origin)

    def _after(self, entry: LogEntry, head: Step) -> Timeline:
        if entry.kind == "automatic":
            return self.timeline.moved_by_itself(head)
        return self.timeline.moved(head, entry.keep, entry.label)

    def _commit(self, entry: LogEntry, timeline: Timeline, origin: Origin) -> None:
        state, row = timeline.head.state, self._newest_row + 1
        if self.game.code_checksum and entry.moves:
            self._check_is_sound(timeline.head)
        result = None
        if outcome := self.game.outcome(state):
            names = zip(self.original_names, self._names_in(timeline.head), strict=True)
            new_names = {old: new for old, new in names if old != new}
            result = Result(outcome, self.game.board(state), new_names)
        self.log.add_entry(self.id, row, entry, origin, timeline.head.number, result)
        self.timeline, self._newest_row = timeline, row

    def _names_in(self, step: Step) -> tuple[str, ...]:
        return (
            self.game.current_names(step.state) if self.game.current_names else self.original_names
        )

    def _check_is_sound(self, step: Step) -> None:
        """A move after which somebody's own game could not even be shown is not saved."""
        if step.previous and step.move:
            check_move(self.game, step.previous.state, step.move, step.state)
            check_places(self.game, step.state, self._names_in(step))

    def _replay(self, entry: LogEntry) -> None:
        self._newest_row += 1
        if entry.kind == "undo":
            self.timeline = self.timeline.undo()
        elif entry.kind == "redo":
            self.timeline = self.timeline.redo()
        else:
            step = self.head.rewound(entry.keep)
            for record in entry.moves:
                step = step.then(record.move, record.source, record.at)
            self.timeline = self._after(entry, step)

    def _is_as_stored(self, entry: LogEntry, row: EntryRow) -> bool:
        """Whether the row that was just replayed has led to what it did when it was played."""
        steps = self.head.since(self.head.number - len(entry.moves))
        result = self.log.parsed(Result, row.result, self.id) if row.result else None
        return (
            (row.kind, row.moves) == (entry.kind, self.head.number)
            and is_same_outcome(
                result.outcome if result else None, self.game.outcome(self.head.state)
            )
            and all(
                is_same_move(stored, _record(step), self.names, in_texts=self.has_other_code)
                for stored, step in zip(entry.moves, steps, strict=True)
            )
        )


def _record(step: Step) -> MoveRecord:
    assert step.move is not None
    prompt = asked.describe() if (asked := step.prompt) else None
    events = tuple({"event": event.name, "data": event.data()} for event in step.events)
    return MoveRecord(step.move, step.source, step.at, prompt, events)
