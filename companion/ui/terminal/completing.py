"""One line from the keyboard, with a menu of the names that fit what is typed."""

import re
from collections.abc import Iterator, Sequence

from prompt_toolkit import prompt
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from companion.engine.text import squashed
from companion.ui.terminal.charset import printable


class _Names(Completer):
    """Offers the names that hold every word typed since the last comma."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = [(squashed(name), printable(name)) for name in names]

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        typed = re.split(r",\s*", document.text_before_cursor)[-1]
        words = [squashed(word) for word in typed.split()]
        fitting = [pair for pair in self._names if words and all(w in pair[0] for w in words)]
        for _, name in sorted(fitting, key=lambda pair: not pair[0].startswith(words[0])):
            yield Completion(name, -len(typed))


def read_line(shown: str, completions: Sequence[str]) -> str:
    return prompt(shown, completer=_Names(completions) if completions else None)
