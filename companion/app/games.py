"""Starting, finding and resuming games."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from companion.catalogue import find_game, find_logged_game
from companion.engine.errors import GameFault, Illegal, Refused
from companion.engine.game import AnyGame
from companion.engine.settings import Settings
from companion.engine.text import listed
from companion.referee.game_code import CANNOT_BE_REPLAYED, game_of, has_other_code
from companion.referee.match import Match
from companion.referee.phrases import numbered
from companion.referee.views import GameView, view_of, view_of_result
from companion.store.errors import LogError
from companion.store.log import Log
from companion.store.rows import GameRecord, SavedGame


class Setup(NamedTuple):
    """All that is needed to start a game: which one, who plays, and under which settings."""

    game: AnyGame
    names: tuple[str, ...]
    settings: Settings
    best_of: int = 0
    """The length of the series that it begins, or 0 for a single game."""

    def for_rematch(self) -> "Setup":
        return self._replace(names=self.game.seats.rotated(self.names))

    def describe(self) -> str:
        """Such as "Mia and Tom (2 laps of 28 steps)"."""
        state, _ = self.game.start(self.settings, self.names)
        everybody = self.game.everybody(self.settings, self.names)
        return f"{listed(everybody)} ({self.game.board(state).course or self.game.title})"


class GameDetails(NamedTuple):
    """One game as it stands, and its moves in words if they were asked for."""

    view: GameView
    moves: list[str]
    note: str = ""
    """Says so if the game's code is missing or has been changed."""


def new_setup(game: AnyGame, names: Sequence[str], given: Mapping[str, object]) -> Setup:
    """Raises `Refused` for a setting or a name that will not do."""
    settings = game.settings.read(given)
    return Setup(game, game.seated(settings, names), settings)


def default_setup(game: AnyGame) -> Setup:
    return Setup(game, game.seats.usual_names, game.settings.read({}))


def setup_of(saved: SavedGame | None) -> Setup | None:
    """How a logged game was set up, or None if that could not be played again."""
    if saved:
        with suppress(Refused, LogError, GameFault):
            record = saved.record
            setup = new_setup(game_of(record, find_game), record.names, record.settings)
            # Whoever got a new name in that game keeps their own numbers.
            at_start = setup.game.everybody(setup.settings, setup.names)
            at_end = setup.game.everybody(setup.settings, saved.names)
            settings = setup.settings.for_players(at_start, at_end)
            return setup._replace(names=saved.names, settings=settings)
    return None


def last_setup(log: Log, game: AnyGame) -> Setup | None:
    """How the newest game of one kind was set up, if that can be read."""
    with suppress(LogError):
        if game_id := log.newest_of(game.key):
            return setup_of(log.saved_game(game_id))
    return None


def start_game(log: Log, setup: Setup, seed: int | None = None) -> Match:
    """The game is locked for this table until the match is closed."""
    return Match.begin(log, setup.game, setup.settings, setup.names, seed)


def resume_game(log: Log, game_id: int | None = None) -> Match:
    """Without an id, the game that was played last. Raises `Busy` if another table has it."""
    return Match.load(log, _with_moves(log, game_id), find_game, playing=True)


def read_game(log: Log, game_id: int | None = None) -> Match:
    """Takes no lock, so it works while the game is being played."""
    return Match.load(log, _with_moves(log, game_id), find_game, playing=False)


def _with_moves(log: Log, game_id: int | None) -> GameRecord:
    if (saved := log.saved_game(game_id)).was_played_elsewhere:
        text = f"Game {saved.record.id} was played without the companion, so it has no moves."
        raise Illegal(text, "played_elsewhere")
    return saved.record


def check_rows(log: Log, game_id: int | None) -> SavedGame:
    """Raises `Damaged` if any row of the game fails its checksum. It is quicker than a replay."""
    saved = log.saved_game(game_id)
    for _ in log.entry_rows(saved.record.id):
        pass
    return saved


def game_details(log: Log, game_id: int | None, *, with_moves: bool = False) -> GameDetails:
    """A finished game is shown as its result was stored, whatever the rules say today."""
    saved = check_rows(log, game_id)
    title, note = find_logged_game(saved.record.game).title, note_on_code(log, saved)
    if saved.was_played_elsewhere or (saved.result and not with_moves):
        return GameDetails(view_of_result(saved, title), [], note)
    read = replayed_if_possible if saved.result else read_game
    match = read(log, saved.record.id)
    view = view_of(match) if match and not saved.result else view_of_result(saved, title)
    moves = list(map(numbered, match.head.since(0))) if match and with_moves else []
    return GameDetails(view, moves, note)


def replayed_if_possible(log: Log, game_id: int) -> Match | None:
    """None if the code that it needs is not here."""
    try:
        return read_game(log, game_id)
    except LogError as failure:
        if failure.code not in CANNOT_BE_REPLAYED:
            raise
    return None


def note_on_code(log: Log, saved: SavedGame) -> str:
    """A sentence if the game's code is missing or has been changed since, or else nothing."""
    if saved.was_played_elsewhere:
        return ""
    try:
        game = game_of(saved.record, find_game)
    except LogError as failure:
        return str(failure)
    is_changed = has_other_code(log, saved.record, game)
    return f"The code of {game.title} has changed since this game began." if is_changed else ""
