"""Changing the log from a command line: asking where a yes is needed, and saying what was done."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TypeVar

from companion.engine.agreement import NeedsYes
from companion.engine.errors import Illegal
from companion.referee.messages import Notice, Topic
from companion.store.log import Log
from companion.ui.cli.options import SharedOptions
from companion.ui.cli.output.json_lines import notice_record, write_json
from companion.ui.terminal.name_questions import as_meant
from companion.ui.terminal.printing import print_messages
from companion.ui.terminal.questions import Question, Quit, ask_alone, yes_or_no

T = TypeVar("T")


@contextmanager
def open_log(shared: SharedOptions, *, writing: bool = True) -> Iterator[Log]:
    """Quitting a question ends the command quietly."""
    with Log(shared.log_path, writing=writing) as log, suppress(Quit):
        yield log


def tell(shared: SharedOptions, notice: Notice) -> None:
    if shared.as_json:
        write_json([notice_record(notice)])
    else:
        print_messages([notice])


def tell_about_records(shared: SharedOptions, text: str, **data: object) -> None:
    tell(shared, Notice("records", text, data=data))


def once_agreed(
    shared: SharedOptions,
    change: Callable[[Sequence[str]], T],
    *,
    yes: bool,
    topic: Topic = "records",
) -> T:
    """Call `change` with what has been agreed to, until it no longer raises `NeedsYes`."""
    agreed: list[str] = []
    while True:
        try:
            return change(agreed)
        except NeedsYes as stopped:
            tell(shared, Notice(topic, stopped.heading, stopped.texts))
            agreed += stopped.texts
            if not (yes or shared.can_ask) and any(
                o.always_needs_yes for o in stopped.consequences
            ):
                raise
        asks = shared.can_ask and not yes
        if asks and ask_alone(Question("Go ahead?", "no", "", yes_or_no)) == "no":
            raise Illegal("Nothing has changed.")


def names_as_meant(
    shared: SharedOptions, log: Log, typed: Sequence[str], present: Sequence[str] = ()
) -> list[str]:
    """Where somebody can be asked, a name that is nearly a known one is questioned."""
    return as_meant(ask_alone, log, typed, present) if shared.can_ask else list(typed)
