"""The moves that stand, and the way back and forth through them.

Both are immutable chains that share their past, so a move, an undo and a redo cost the same
at move 2,000 as at move 10, and nothing changes in memory before it is saved.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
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

    @property
    def prompt(self) -> Prompt | None:
        if self.previous and self.move:
            return self.game.check(self.previous.state, self.move)
        return None

    @property
    def events(self) -> Events:
        if self.previous and self.move:
            return self.game.advance(self.previous.state, self.move)[1]
        return ()

    def then(self, move: Move, source: str, at: str) -> "Step":
        state, _ = self.game.apply(self.state, move)
        answers = self.answers + isinstance(move, Answer)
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
        """The last that the table knows of: what the software drew in secret does not count."""
        for step in self.backwards():
            if (prompt := step.prompt) and not (prompt.secret and prompt.automatic):
                return step
        return None


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Timeline:
    head: Step
    correction: str = ""
    """What was corrected, if that is how it came about. Otherwise a person's move did."""
    before: "Timeline | None" = None
    undone: "Timeline | None" = None
    kept: int = 0
    """How many of the moves before it it left as they were."""
    automatic: int = 0
    """How many of its moves came by themselves, after the person's."""

    def moved(self, head: Step, kept: int, correction: str) -> "Timeline":
        return Timeline(head, correction, before=self, kept=kept)

    def moved_by_itself(self, head: Step) -> "Timeline":
        """An automatic move goes wherever the person's move before it goes."""
        return replace(self, head=head, undone=None, automatic=self.automatic + 1)

    def undo(self) -> "Timeline":
        if self.before is None:
            raise Illegal("There is nothing to undo: this is the start.")
        return replace(self.before, undone=self)

    def redo(self) -> "Timeline":
        if self.undone is None:
            raise Illegal("There is nothing to redo: it works only straight after undo.")
        return self.undone
