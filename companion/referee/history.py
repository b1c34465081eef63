"""The moves that stand, and the way back and forth through them.

`Step` and `Timeline` are immutable chains that share their past. So a move, an undo and a redo
cost the same at move 2,000 as at move 10, and nothing changes in memory before it is saved.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from typing import Any

from companion.engine.errors import Illegal
from companion.engine.game import AnyGame, Events
from companion.engine.moves import Answer, Move
from companion.engine.prompts import Prompt


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Step:
    """A state, and the move that led to it. The first step has no move.

    Its prompt and events are worked out again when wanted, which keeps a long game small.
    """

    game: AnyGame
    state: Any
    previous: "Step | None" = None
    move: Move | None = None
    source: str = ""
    at: str = ""
    number: int = 0
    answers: int = 0
    """How many of the moves so far were answers rather than commands."""

    @property
    def prompt(self) -> Prompt | None:
        return _prompt_of(self)

    @property
    def events(self) -> Events:
        return _events_of(self)

    @property
    def is_by_chance(self) -> bool:
        """Whether this move was a throw or a draw."""
        return bool(self.prompt and self.prompt.by_chance)

    @property
    def is_secret_draw(self) -> bool:
        """Whether the computer made this move, and only one player may know its result."""
        return bool(self.prompt and self.prompt.secret and self.prompt.automatic)

    def then(self, move: Move, source: str, at: str) -> "Step":
        state, _ = self.game.apply(self.state, move)
        answers = self.answers + 1 if isinstance(move, Answer) else self.answers
        return Step(self.game, state, self, move, source, at, self.number + 1, answers)

    def backwards(self) -> Iterator["Step"]:
        step: Step | None = self
        while step:
            yield step
            step = step.previous

    def rewound(self, number: int) -> "Step":
        step = self
        while step.number > number and step.previous:
            step = step.previous
        return step

    def since(self, number: int) -> list["Step"]:
        """The steps after move `number`, in order."""
        return list(islice(self.backwards(), self.number - number))[::-1]

    def with_lead_in(self) -> list["Step"]:
        """This step, after those whose prompts led on to it."""
        before = self.previous
        if before and (prompt := before.prompt) and prompt.leads_on and self.prompt:
            return [*before.with_lead_in(), self]
        return [self]

    def last_answer(self) -> "Step | None":
        """The last answer that the players know of. The computer's secret draws are skipped."""
        for step in self.backwards():
            if step.prompt and not step.is_secret_draw:
                return step
        return None


# A new move's prompt and events are wanted several times: to save, announce and show it.
@lru_cache(maxsize=16)
def _prompt_of(step: Step) -> Prompt | None:
    if step.previous and step.move:
        return step.game.check(step.previous.state, step.move)
    return None


@lru_cache(maxsize=16)
def _events_of(step: Step) -> Events:
    if step.previous and step.move:
        return tuple(step.game.advance(step.previous.state, step.move)[1])
    return ()


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Timeline:
    """The moves that stand, with where an undo and a redo would lead."""

    head: Step
    correction: str = ""
    """The label of the correction that made this timeline. Empty after an ordinary move."""
    before: "Timeline | None" = None
    undone: "Timeline | None" = None
    kept: int = 0
    """How many of the earlier moves were left as they were."""
    automatic: int = 0
    """How many of its moves came by themselves, after the person's."""
    was_corrected: bool = False
    """A correction led to it, or to one before it."""

    @property
    def last_by_a_person(self) -> Step:
        """The last step before those that came by themselves."""
        return self.head.rewound(self.head.number - self.automatic)

    def moved(self, head: Step, kept: int, correction: str) -> "Timeline":
        was_corrected = self.was_corrected or bool(correction)
        return Timeline(head, correction, before=self, kept=kept, was_corrected=was_corrected)

    def moved_by_itself(self, head: Step) -> "Timeline":
        """An automatic move is undone and redone with the person's move before it."""
        return replace(self, head=head, undone=None, automatic=self.automatic + 1)

    def undo(self) -> "Timeline":
        if self.before is None:
            raise Illegal("There is nothing to undo: this is the start.", "nothing_to_undo")
        return replace(self.before, undone=self)

    def redo(self) -> "Timeline":
        if self.undone is None:
            raise Illegal(
                "There is nothing to redo: it works only straight after undo.", "nothing_to_redo"
            )
        return self.undone
