"""What a table tells about an action: moves that were made, notices and refusals."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple, Self

from companion.engine.board import Chart
from companion.engine.dice import Dice
from companion.engine.errors import Illegal, Problem
from companion.engine.events import Event, EventText
from companion.engine.moves import Answer
from companion.referee.history import Step
from companion.referee.phrases import in_words
from companion.store.rows import SOFTWARE


class Announcement(NamedTuple):
    """A move that has been saved, with the events that everybody may learn of."""

    events: tuple[tuple[Event, EventText], ...]
    dice: tuple[str, ...] = ()
    pipped: bool = False
    """The dice are ordinary ones, so they can be drawn with pips."""
    number: int = 0
    by_computer: bool = False
    """The computer threw or drew it."""

    @property
    def texts(self) -> list[EventText]:
        return [event_text for _, event_text in self.events]

    @property
    def headlines(self) -> list[EventText]:
        return [event_text for event_text in self.texts if event_text.headline]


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
    "tournament",
    "records",
    "join",
]
"""What kind of notice it is. A new kind needs a place in the groups below."""
HISTORY_TOPICS = ("undo", "redo", "correction")
NEWS_TOPICS = (*HISTORY_TOPICS, "info", "device", "auto", "question", "heat")
"""What everybody should learn of: the pages show these, and the voice says them."""
PAGE_TOPICS = ("help", "rules", "moves", "board", "charts", "join")
"""What takes time to read: the screen shows these in place of the board."""


class Notice(NamedTuple):
    """Anything worth telling that is neither a move nor a refusal."""

    topic: Topic
    text: str
    details: tuple[str, ...] = ()
    data: Mapping[str, object] = {}
    """The figures behind the text."""
    drawing: tuple[str, ...] = ()
    """Lines that must not be wrapped."""
    charts: tuple[Chart, ...] = ()
    short: str = ""
    """For a small display."""
    code: str = ""
    """Set where a front end may want to add what can be done about it."""
    typing_tip: str = ""
    """A further sentence, for people at a terminal only."""
    plain_text: str = ""
    """Shown in place of `text` to people who do not type, if `text` quotes typed words."""


class Refusal(NamedTuple):
    """Why an action was not carried out. A front end words the remedy from `code` and `data`."""

    text: str
    code: str
    data: Mapping[str, object] = {}
    unsaved: bool = False
    """The action may have been good, but the log or the program failed."""

    @classmethod
    def of(cls, problem: Problem) -> Self:
        return cls(str(problem), problem.code, problem.data)

    @classmethod
    def not_saved(cls, failure: Problem) -> Self:
        text = f"Not saved, so not counted. {failure}"
        return cls(text, failure.code, failure.data, unsaved=True)

    def as_error(self) -> Illegal:
        return Illegal(self.text, self.code, **self.data)


Message = Announcement | Notice | Refusal


def announce(step: Step) -> Announcement:
    """A move's events and dice. The dice include those of the answers that led on to it."""
    faces, pipped = list[str](), True
    for part in step.with_lead_in():
        prompt = part.prompt
        if isinstance(prompt, Dice) and isinstance(part.move, Answer) and not prompt.secret:
            faces += prompt.spell(part.move.value).split()
            pipped = pipped and prompt.has_pips
    events = in_words(step.game, step.events)
    by_computer = step.source == SOFTWARE.source and step.is_by_chance
    return Announcement(events, tuple(faces), pipped and bool(faces), step.number, by_computer)


def without_lead_ins(messages: Sequence[Message]) -> tuple[Message, ...]:
    """Leave out a move with no events if another follows it. That one shows the dice of both."""
    return tuple(
        message
        for message, following in zip_longest(messages, messages[1:])
        if not (isinstance(message, Announcement) and isinstance(following, Announcement))
        or message.events
    )
