"""How a game stands. Every output is drawn from this one view."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal, NamedTuple

from companion.engine.board import Board, Outcome
from companion.engine.commands import CommandSpec
from companion.engine.prompts import Prompt
from companion.engine.text import score_line
from companion.referee.history import Step
from companion.referee.match import Match
from companion.referee.messages import Announcement, announce
from companion.store.rows import SavedGame


class Confirmation(NamedTuple):
    """Something that waits for a yes or a no. Each front end adds how to give one."""

    code: Literal["fix", "doubtful_faces", "extra_die"]
    text: str
    short: str
    """For a small display."""
    subject: str
    """A sentence that says what it is about."""
    picture: bytes = b""
    """A JPEG of the dice that it is about, if a camera has given one."""


class Series(NamedTuple):
    """How the same players' games stand: those of one day, or of a series of fixed length."""

    wins: Mapping[str, int]
    games: int
    """How many are finished."""
    best_of: int = 0

    @property
    def winner(self) -> str | None:
        """Whoever can no longer be caught. If the last game leaves a tie, another is played."""
        (leader, most), (_, second), *_ = *Counter(self.wins).most_common(), ("", 0)
        is_decided = self.best_of and most - second > max(self.best_of - self.games, 0)
        return leader if is_decided else None

    @property
    def score(self) -> str:
        return score_line(self.wins)

    @property
    def text(self) -> str:
        if self.winner:
            return f"{self.score}. {self.winner} wins the best of {self.best_of}!"
        return f"{f'Best of {self.best_of}' if self.best_of else 'Today'}: {self.score}."


class GameView(NamedTuple):
    """How a game stands. Only a prompt's `private` text is not for everybody to see."""

    id: int
    game: str
    title: str
    moves: int
    board: Board
    outcome: Outcome | None
    players: tuple[str, ...] = ()
    """The people, without the bots."""
    prompts: tuple[Prompt, ...] = ()
    prompt_id: str = ""
    """It changes with every move, undo and correction, and is never used twice."""
    offered_commands: tuple[CommandSpec, ...] = ()
    overrules: tuple[str, ...] = ()
    """The names of the commands that can overrule the referee at any time."""
    last_move: Announcement | None = None
    """The last answer, or a command since then that made a headline."""
    last_answered: Prompt | None = None
    follows_on: bool = False
    """The open prompt belongs with the last answer, and may be answered straight after it."""
    allows_wrong_player: bool = False
    """A throw can turn out to be another player's."""
    can_undo: bool = False
    can_redo: bool = False
    has_hints: bool = False
    rematch_offer: str = ""
    confirmation: Confirmation | None = None
    rolling_for: tuple[str, ...] = ()
    """The players who have asked the computer to throw for them."""
    series: Series | None = None
    """At the finish, if this is not the only game of these players."""
    heat: int = 0
    """Its number in a tournament, if it is a heat."""

    @property
    def label(self) -> str:
        """Such as "game 3" or "heat 6"."""
        return f"heat {self.heat}" if self.heat else f"game {self.id}"

    @property
    def series_goes_on(self) -> bool:
        """Whether it is over, in a series of fixed length that is not decided yet."""
        return bool(self.series and self.series.best_of and not self.series.winner)

    @property
    def ends_series(self) -> bool:
        return bool(self.series and self.series.winner)

    @property
    def prompt(self) -> Prompt | None:
        return self.prompts[0] if self.prompts else None

    @property
    def commands(self) -> tuple[str, ...]:
        return tuple(spec.name for spec in self.offered_commands)


def view_of(match: Match) -> GameView:
    game, head, prompts = match.game, match.head, match.prompts
    last_answer, last_prompt, commands = head.last_answer(), head.prompt, game.commands(head.state)
    return GameView(
        match.id,
        game.key,
        game.title,
        head.number,
        game.board(head.state),
        game.outcome(head.state),
        players=match.names,
        prompts=prompts,
        prompt_id=match.prompt_id,
        offered_commands=tuple(spec for spec in commands if spec.is_suggested),
        overrules=tuple(spec.name for spec in commands if spec.overrules),
        last_move=_last_move(head, last_answer),
        last_answered=last_answer.prompt if last_answer else None,
        follows_on=last_prompt is not None and last_prompt.leads_on,
        allows_wrong_player=game.early_prompts is not None and not any(p.secret for p in prompts),
        can_undo=match.timeline.before is not None,
        can_redo=match.timeline.undone is not None,
        has_hints=game.odds is not None,
        rematch_offer=game.rematch_offer,
    )


def view_of_result(saved: SavedGame, title: str) -> GameView:
    """A finished game as it was logged, which no later change to the rules can alter."""
    record, result = saved.record, saved.result
    assert result is not None
    return GameView(
        record.id, record.game, title, saved.moves, result.board, result.outcome, saved.names
    )


def _last_move(head: Step, last_answer: Step | None) -> Announcement | None:
    for step in head.backwards():
        if (announcement := announce(step)).headlines or step is last_answer:
            return announcement
    return None
