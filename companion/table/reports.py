"""What the table tells its outputs. Everything here is the public view."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal, NamedTuple, Protocol

from companion.engine.board import Board, Chart, Outcome
from companion.engine.dice import Dice
from companion.engine.events import Event, EventText
from companion.engine.moves import Answer
from companion.engine.prompts import Prompt
from companion.store.rows import SavedGame
from companion.table.history import Step
from companion.table.match import Match
from companion.table.phrases import in_words


class Announcement(NamedTuple):
    """A move that is saved."""

    events: tuple[tuple[Event, EventText], ...]
    dice: tuple[str, ...] = ()
    pipped: bool = False
    number: int = 0

    @property
    def sayings(self) -> list[EventText]:
        return [saying for _, saying in self.events]

    @property
    def headlines(self) -> list[EventText]:
        return [saying for saying in self.sayings if saying.headline]


Topic = Literal[
    "undo",
    "redo",
    "correction",
    "device",
    "info",
    "help",
    "rules",
    "moves",
    "board",
    "charts",
    "auto",
    "private",
    "hint",
    "repeat",
    "question",
    "heat",
    "join",
]


class Notice(NamedTuple):
    topic: Topic
    text: str
    details: tuple[str, ...] = ()
    data: Mapping[str, object] = {}
    """For programs."""
    drawing: tuple[str, ...] = ()
    charts: tuple[Chart, ...] = ()
    short: str = ""


class Refusal(NamedTuple):
    text: str
    unsaved: bool = False
    """The input was good, but the log could not take it."""


Message = Announcement | Notice | Refusal


@dataclass(frozen=True)
class View:
    """How a game stands."""

    id: int
    game: str
    title: str
    moves: int
    board: Board
    outcome: Outcome | None
    prompt: Prompt | None = None
    prompt_id: str = ""
    commands: tuple[str, ...] = ()
    last_move: Announcement | None = None
    """The last answer, or a command since then that made a headline."""
    has_loose_order: bool = False
    """Whether a throw can turn out to be another player's."""


class Report(NamedTuple):
    """All that came of one input."""

    messages: tuple[Message, ...]
    view: View
    is_reply: bool = True
    """False for news that answers no line or throw, such as a tray being plugged in."""
    question: str = ""
    """A yes-or-no question that is put in place of the prompt."""
    has_device: bool = False
    keyed: str = ""
    """What is going on at the device's keypad."""
    rolling_for: tuple[str, ...] = ()
    """The players who have asked the software to throw for them."""
    short_question: str = ""
    legend: tuple[str, ...] = ()
    """How to work the tray now: a keypad's help, or the entry and what three buttons mean."""


class Output(Protocol):
    def show(self, report: Report) -> None: ...


def announce(step: Step) -> Announcement:
    """A move's events, and its dice after those that led on to it."""
    faces, pipped = list[str](), True
    for part in step.with_lead_in():
        prompt = part.prompt
        if isinstance(prompt, Dice) and isinstance(part.move, Answer) and not prompt.secret:
            faces += prompt.spell(part.move.value).split()
            pipped = pipped and prompt.sides == 6 and not prompt.faces
    events = in_words(step.game, step.events)
    return Announcement(events, tuple(faces), pipped and bool(faces), step.number)


def without_lead_ins(messages: Sequence[Message]) -> tuple[Message, ...]:
    """Leaves out a move with nothing to say before another, which shows its dice if they matter."""
    return tuple(
        message
        for message, following in zip_longest(messages, messages[1:])
        if not (isinstance(message, Announcement) and isinstance(following, Announcement))
        or message.events
    )


def _last_move(head: Step) -> Announcement | None:
    answer = head.last_answer()
    for step in head.backwards():
        if (announcement := announce(step)).headlines or step is answer:
            return announcement
    return None


def view_of(match: Match) -> View:
    game, state = match.game, match.head.state
    return View(
        match.id,
        game.key,
        game.title,
        match.head.number,
        game.board(state),
        game.outcome(state),
        prompt=next(iter(game.prompts(state)), None),
        prompt_id=match.prompt_id,
        commands=tuple(spec.name for spec in game.commands(state) if spec.offered),
        last_move=_last_move(match.head),
        has_loose_order=bool(game.early_prompts and not any(p.secret for p in game.prompts(state))),
    )


def view_of_result(standing: SavedGame, title: str) -> View:
    """A finished game as it was logged, which no later change to the rules can alter."""
    record, result = standing.record, standing.result
    assert result is not None
    return View(record.id, record.game, title, standing.moves, result.board, result.outcome)
