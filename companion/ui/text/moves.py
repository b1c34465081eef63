"""Reading the moves in one typed line. Reading changes nothing."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from companion.engine.aliases import Alias, fitting_aliases, match_alias
from companion.engine.errors import Ambiguous, Doubtful, Illegal, Refused
from companion.engine.moves import Answer, Command
from companion.engine.prompts import Prompt
from companion.engine.text import abbreviates, fold, listed, quoted
from companion.referee.actions import Roll, WantedMove
from companion.referee.history import Step
from companion.referee.match import Match
from companion.referee.phrases import spell_command
from companion.referee.playing import as_out_of_turn, rolled
from companion.store.rows import SOFTWARE
from companion.ui.text.remedies import explain

INSIST = "!"
_SURELY_A_COMMAND = "/"
_ALL_OR_NOTHING = " None of that line is counted."
_LONGEST_ANSWER = 8
"""In words, for an answer that shares its line."""
_MOST_DOUBTS = 8
_SHORTEST_ALIAS = 3
"""In letters, at the start of a line and with no colon after it."""


def read_answers(match: Match, text: str) -> tuple[WantedMove, ...]:
    """The answers in a line, for the first open prompt or for the player whom the line names."""
    reader = _Reader(match, match.everybody, can_roll=True)
    try:
        return _moves(match.head, text, lambda line: reader.line(match.head, line))
    except Refused as refusal:
        raise as_out_of_turn(match, refusal, lambda early: early.read(text)) from None


def read_replacement(match: Match, wrong: Step, text: str) -> tuple[WantedMove, ...]:
    """The answers in a line that is to take the place of an earlier answer."""
    before, prompt = wrong.previous, wrong.prompt
    assert before is not None
    assert prompt is not None
    return _moves(before, text, lambda line: _Reader(match).answering(before, prompt, line))


def read_command(match: Match, step: Step, text: str, *, surely: bool = False) -> Command | None:
    """The game's command that a line gives after `step`, or None if it gives none.

    Unless it is `surely` a command, a line that could also be an answer is refused.
    """
    word, _, rest = text.rstrip(INSIST + " ").removeprefix(_SURELY_A_COMMAND).partition(" ")
    spec = next((s for s in step.game.commands(step.state) if s.name == fold(word)), None)
    if spec is None:
        return None
    prompt = step.game.prompts(step.state)[0]
    # "Pit 3 4" is the throw of a car that is called Pit.
    is_a_name = bool(rest) and any(fold(name).startswith(fold(word)) for name in match.everybody)
    could_answer = not (surely or text.startswith(_SURELY_A_COMMAND)) and (
        prompt.has_key(word) or (is_a_name and _Reader(match, match.everybody).fits(step, text))
    )
    try:
        command = spec.read(rest)
    except Refused:
        if could_answer:
            return None
        raise
    if could_answer and _Reader(match, match.everybody if is_a_name else ()).fits(step, text):
        raise Ambiguous(
            f"{quoted(text)} could be {prompt.who}'s answer, or the command "
            f'{spell_command(command)}: start the line with "{prompt.who}:" for the one, '
            f'or with "{_SURELY_A_COMMAND}" for the other.'
        )
    return replace(command, insisted=text.endswith(INSIST))


def _moves(start: Step, text: str, read: Callable[[str], Step]) -> tuple[WantedMove, ...]:
    """A doubtful answer is read like any other. It is for the table to question it."""
    for doubts in range(_MOST_DOUBTS):
        with suppress(Doubtful):
            return _wanted(read(text + INSIST * doubts).since(start.number), doubts)
    return _wanted(read(text).since(start.number), 0)


def _wanted(steps: Sequence[Step], not_insisted: int) -> tuple[WantedMove, ...]:
    """The last `not_insisted` doubtful answers were insisted on only in order to read the line."""
    moves: list[WantedMove] = []
    for step in reversed(steps):
        move = step.move
        assert isinstance(move, Answer)
        if move.insisted and not_insisted:
            move, not_insisted = replace(move, insisted=False), not_insisted - 1
        moves.append(Roll(move.who, move.topic) if step.source == SOFTWARE.source else move)
    return tuple(reversed(moves))


class _Reader(NamedTuple):
    """Tries the answers of a line out on the rules, since each decides what is asked next."""

    match: Match
    names: Sequence[str] = ()
    """An answer that starts with one of these is that player's."""
    can_roll: bool = False
    insists: int = 0
    """How many doubtful answers to accept: one for each `!`."""

    def line(self, step: Step, text: str) -> Step:
        """Answer the first open prompt, or that of the player whom the line names."""
        if not (answerable := step.game.answerable(step.state)):
            raise Illegal("The game is over before the end of that line.")
        prompt = answerable[0]
        try:
            return self.answering(step, prompt, text)
        except Refused:
            names = list(dict.fromkeys((*self.names, *(own.who for own in answerable))))
            aliases = step.game.aliases(step.state)
            named = None if prompt.takes_any_words else _addressee(names, aliases, text, prompt)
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
        raise Illegal(f"{problem}.", "not_their_turn", expected=prompt.how_to_answer())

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

    def fits(self, step: Step, text: str) -> bool:
        with suppress(Refused):
            if self.names:
                return bool(self.line(step, text))
            return bool(self.answering(step, step.game.prompts(step.state)[0], text))
        return False

    def _shared(self, step: Step, prompt: Prompt, text: str, objection: Refused) -> Step:
        """Give `prompt` the shortest start of the line that answers it, and go on with the rest."""
        parts = prompt.parts(text)
        for cut in range(1, min(len(parts), _LONGEST_ANSWER + 1)):
            try:
                first = self._one(step, prompt, " ".join(parts[:cut]))
            except Doubtful:
                raise
            except Refused as refusal:
                objection = refusal if cut == 1 else objection
                continue
            has_insisted = first.move is not None and first.move.insisted
            rest = self._replace(insists=self.insists - 1) if has_insisted else self
            try:
                return rest.line(first, " ".join(parts[cut:]))
            except Doubtful:
                raise
            except Refused as refusal:
                reason = explain(refusal).removesuffix(_ALL_OR_NOTHING)
                raise Illegal(f"{reason}{_ALL_OR_NOTHING}") from None
        raise objection

    def _one(self, step: Step, prompt: Prompt, text: str) -> Step:
        if self.can_roll and prompt.by_chance and fold(text) == "roll":
            return step.then(rolled(self.match, step, prompt), SOFTWARE.source, "")
        answer = prompt.answer(prompt.read(text))
        try:
            return step.then(answer, "", "")
        except Doubtful:
            if not self.insists:
                raise
        return step.then(replace(answer, insisted=True), "", "")


def _addressee(
    names: Sequence[str], aliases: Sequence[Alias], text: str, asked: Prompt
) -> tuple[str, str] | None:
    """The name that a line starts with, and the rest of the line."""
    words = text.split()
    longest = max((*(len(name.split()) for name in names), *(one.word_count for one in aliases)))
    for length in range(min(longest, len(words) - 1), 0, -1):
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
        if fitting or (typed == written and _may_start_an_answer(asked, typed)):
            continue
        if name := match_alias(typed, aliases):
            return name, " ".join(words[length:])
    return None


def _may_start_an_answer(asked: Prompt, typed: str) -> bool:
    """The b of a refused "b focus" is the blue manoeuvre, and not a pilot called Biggs."""
    keys = asked.answer_keys().keys
    return (
        len(typed) < _SHORTEST_ALIAS
        or any(fold(key).startswith(fold(typed)) for key in keys)
        or any(alias.option in keys for alias in fitting_aliases(typed, asked.aliases))
    )
