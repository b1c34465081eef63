"""Whether an input still counts, if the game has moved on since its sender last looked."""

from companion.engine.errors import Illegal
from companion.engine.moves import Answer, Command
from companion.engine.prompts import Prompt
from companion.referee.history import Step
from companion.referee.match import Match
from companion.referee.playing import TOO_LATE


def too_late() -> Illegal:
    return Illegal(
        "Somebody was quicker, so that is not counted: look at what is asked now.", TOO_LATE
    )


class LateAnswers:
    """Remembers what was open under each recent prompt id.

    Where all players choose or report at once, one player's move must not make another's late.
    """

    def __init__(self) -> None:
        self._open: dict[str, tuple[Prompt, set[str]]] = {}
        """For each player: the open prompt, and the ids under which it has been shown."""
        self._heads: dict[str, Step] = {}
        """By prompt id, back to the last change that was not a command."""
        self.answered_by_device: set[str] = set()
        """Prompt ids. A line that was begun under one of them is late."""

    def note(self, match: Match) -> None:
        """Call this after every change."""
        move, before = match.head.move, self._open
        newest = next(reversed(self._heads.values()), None)
        if not (isinstance(move, Command) and match.head.previous is newest):
            self._heads = {}
        self._heads[match.prompt_id] = match.head
        self._open = {}
        for prompt in reversed(match.prompts):
            old, ids = before.get(prompt.who, (prompt, set()))
            is_bystander = isinstance(move, Answer) and move.who != prompt.who and len(before) > 1
            is_same = old.asks_the_same(prompt) and old.limits() == prompt.limits()
            kept = ids if is_bystander and is_same else set()
            self._open[prompt.who] = prompt, kept | {match.prompt_id}

    def prompt_for(self, who: str, seen_id: str) -> Prompt:
        """The prompt that `who` saw under that id. Raises `Illegal` if it is no longer open."""
        prompt, ids = self._open.get(who, (None, set()))
        if prompt is None or seen_id not in ids:
            raise too_late()
        return prompt

    def check_command(self, match: Match, command: Command, seen_id: str) -> None:
        """Raises `Illegal` if more has happened since than commands about something else."""
        if (seen := self._heads.get(seen_id)) is None:
            raise too_late()
        for step in match.head.since(seen.number):
            other = step.move
            assert isinstance(other, Command)
            if command.name == other.name and _subjects(command) & _subjects(other):
                raise too_late()


def _subjects(command: Command) -> set[str]:
    return {value for value in command.args.values() if isinstance(value, str)} or {""}
