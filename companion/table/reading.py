"""The moves in one typed line. Reading changes nothing: it gives the step they would lead to."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from companion.engine.errors import Ambiguous, Doubtful, Illegal, Refused
from companion.engine.moves import Command
from companion.engine.prompts import Prompt, RandomSource
from companion.engine.text import abbreviates, fold, listed, quoted
from companion.store.rows import SOFTWARE, TYPED
from companion.table.history import Step
from companion.table.phrases import spell_command
from companion.ui.text.remedies import explain

INSIST = "!"
_SURELY_A_COMMAND = "/"
_ALL_OR_NOTHING = " None of that line is counted."
_LONGEST_ANSWER = 8
"""In parts, for an answer that shares its line."""


class Reader(NamedTuple):
    at: str
    names: Sequence[str] = ()
    """An answer that starts with one of these is that player's."""
    chance: Callable[[Step], RandomSource] | None = None
    """Without it, `roll` is no answer."""
    insists: int = 0
    """On how many questioned answers. Each needs a mark of its own."""
    source: str = TYPED.source

    def line(self, step: Step, text: str) -> Step:
        """Answer the first open prompt, or that of the player whom the line names."""
        if not (answerable := step.game.answerable(step.state)):
            raise Illegal("The game is over before the end of that line.")
        prompt = answerable[0]
        try:
            return self.answering(step, prompt, text)
        except Refused:
            names = list(dict.fromkeys((*self.names, *(own.who for own in answerable))))
            named = None if prompt.takes_any_words else _addressee(names, text, prompt)
            if named is None:
                raise
        name, rest = named
        theirs = [own for own in answerable if own.who == name]
        theirs = theirs or [own for own in answerable if own.owner == name]
        if len({own.who for own in theirs}) > 1:
            raise Ambiguous(
                f"{name} could be {listed((own.who for own in theirs), 'or')}: say which."
            )
        if theirs:
            return self.answering(step, theirs[0], rest)
        is_a_turn = prompt.owner or prompt.who in self.names
        problem = (
            f"It is {prompt.who}'s turn, not {name}'s" if is_a_turn else f"{name} is not asked now"
        )
        raise Illegal(f"{problem}: type {prompt.how_to_answer()}.")

    def command(self, step: Step, text: str) -> Step | None:
        """The step after the game's command that the line gives, if it gives one."""
        word, _, rest = text.rstrip(INSIST + " ").removeprefix(_SURELY_A_COMMAND).partition(" ")
        spec = next((s for s in step.game.commands(step.state) if s.name == fold(word)), None)
        if spec is None:
            return None
        prompt = step.game.prompts(step.state)[0]
        could_answer = prompt.has_key(word) and not text.startswith(_SURELY_A_COMMAND)
        try:
            command: Command = spec.read(rest)
        except Refused:
            if could_answer:
                return None
            raise
        if could_answer and self._fits(step, prompt, text):
            raise Ambiguous(
                f"{quoted(text)} could be {prompt.who}'s answer, or the command "
                f'{spell_command(command)}: start the line with "{prompt.who}:" for the one, '
                f'or with "{_SURELY_A_COMMAND}" for the other.'
            )
        return step.then(replace(command, insisted=text.endswith(INSIST)), self.source, self.at)

    def answering(self, step: Step, prompt: Prompt, text: str) -> Step:
        """Answer `prompt`, and those that it leads on to if the line goes on."""
        if text.endswith(INSIST) and not prompt.takes_any_words:
            bare = text.rstrip(INSIST + " ")
            return self._replace(insists=text[len(bare) :].count(INSIST)).answering(
                step, prompt, bare
            )
        try:
            return self._one(step, prompt, text)
        except Refused as refusal:
            if prompt.implied_answer and (text[:1].isdecimal() or fold(text) == "roll"):
                return self.line(self._one(step, prompt, prompt.implied_answer), text)
            if not prompt.leads_on:
                raise
            return self._shared(step, prompt, text, refusal)

    def _fits(self, step: Step, prompt: Prompt, text: str) -> bool:
        with suppress(Refused):
            return bool(self.answering(step, prompt, text))
        return False

    def _shared(self, step: Step, prompt: Prompt, text: str, objection: Refused) -> Step:
        """The shortest start of the line that answers `prompt` does, and the rest goes on."""
        parts = prompt.parts(text)
        for cut in range(1, min(len(parts), _LONGEST_ANSWER + 1)):
            try:
                first = self._one(step, prompt, " ".join(parts[:cut]))
            except Doubtful:
                raise
            except Refused as refusal:
                objection = refusal if cut == 1 else objection
                continue
            try:
                rest = self._replace(
                    insists=self.insists - bool(first.move and first.move.insisted)
                )
                return rest.line(first, " ".join(parts[cut:]))
            except Doubtful:
                raise
            except Refused as refusal:
                raise Illegal(
                    f"{explain(refusal).removesuffix(_ALL_OR_NOTHING)}{_ALL_OR_NOTHING}"
                ) from None
        raise objection

    def _one(self, step: Step, prompt: Prompt, text: str) -> Step:
        if self.chance and prompt.by_chance and fold(text) == "roll":
            value, source = prompt.sample(self.chance(step)), SOFTWARE.source
        else:
            value, source = prompt.read(text), self.source
        try:
            return step.then(prompt.answer(value), source, self.at)
        except Doubtful:
            if not self.insists:
                raise
        return step.then(replace(prompt.answer(value), insisted=True), source, self.at)


def _addressee(names: Sequence[str], text: str, asked: Prompt) -> tuple[str, str] | None:
    words = text.split()
    for length in range(min(max(len(name.split()) for name in names), len(words) - 1), 0, -1):
        written = " ".join(words[:length])
        typed = written.removesuffix(":")
        # A car called "3" must not turn a mistyped throw into its own, nor a ship called Red
        # take the red manoeuvre out of a line.
        if typed == written and (typed.isdecimal() or asked.has_key(typed)):
            continue
        fitting = [name for name in names if fold(name) == fold(typed)] or [
            name
            for name in names
            if fold(name).split()[0] == fold(typed) or abbreviates(typed, name)
        ]
        if len(fitting) == 1:
            return fitting[0], " ".join(words[length:])
    return None
