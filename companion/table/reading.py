"""The answers in one typed line. Reading changes nothing: it gives the step they would lead to."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from companion.engine.errors import Illegal, Refused
from companion.engine.prompts import Chance, Prompt
from companion.engine.text import fold
from companion.store.records import SOFTWARE, TYPED
from companion.table.history import Step

_LONGEST_ANSWER = 8
"""In parts, for an answer that shares its line."""


class Reader(NamedTuple):
    at: str
    names: Sequence[str] = ()
    """An answer that starts with one of these is that player's."""
    chance: Callable[[Step], Chance] | None = None
    """Without it, `roll` is no answer."""

    def line(self, step: Step, text: str) -> Step:
        """Answer the first open prompt, or that of the player whom the line names."""
        prompt = step.game.prompts(step.state)[0]
        try:
            return self.answering(step, prompt, text)
        except Refused:
            named = None if prompt.takes_any_words else _addressee(self.names, text)
            if named is None:
                raise
        name, rest = named
        for own in step.game.answerable(step.state):
            if own.who == name:
                return self.answering(step, own, rest)
        raise Illegal(f"It is {prompt.who}'s turn, not {name}'s: type {prompt.how_to_answer()}.")

    def answering(self, step: Step, prompt: Prompt, text: str) -> Step:
        """Answer `prompt`, and those that it leads on to if the line goes on."""
        try:
            return self._one(step, prompt, text)
        except Refused as refusal:
            if not prompt.leads_on:
                raise
            objection = refusal
        parts = prompt.parts(text)
        for cut in range(1, min(len(parts), _LONGEST_ANSWER + 1)):
            first = None
            try:
                first = self._one(step, prompt, " ".join(parts[:cut]))
                return self.line(first, " ".join(parts[cut:]))
            except Refused as refusal:
                # The reading that got furthest knows best what is wrong.
                objection = refusal if first or cut == 1 else objection
        raise objection

    def _one(self, step: Step, prompt: Prompt, text: str) -> Step:
        if self.chance and prompt.by_chance and fold(text) == "roll":
            value, source = prompt.sample(self.chance(step)), SOFTWARE.source
        else:
            value, source = prompt.read(text), TYPED.source
        return step.then(prompt.answer(value), source, self.at)


def _addressee(names: Sequence[str], text: str) -> tuple[str, str] | None:
    words = text.split()
    for name in sorted(names, key=len, reverse=True):
        length = len(name.split())
        typed, rest = " ".join(words[:length]).rstrip(":"), " ".join(words[length:])
        # A car called "3" must not turn a mistyped throw into its own.
        if rest and fold(typed) == fold(name) and not typed.isdecimal():
            return name, rest
    return None
