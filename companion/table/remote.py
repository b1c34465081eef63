"""A line from a phone. Several phones may answer at once, and each may hold a seat."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from companion.engine.errors import Illegal, Unreadable
from companion.engine.moves import Answer, Command
from companion.engine.prompts import Prompt
from companion.engine.text import fold, quoted
from companion.store.rows import Origin, timestamp
from companion.table import actions
from companion.table.history import Step
from companion.table.match import Match
from companion.table.reading import Reader
from companion.table.reports import Message
from companion.table.situation import Situation
from companion.table.typed import NO, YES, Typed
from companion.table.vocabulary import CHANGES, change, interpret

LOOK_UPS = ("rules", "moves", "hint")
TOO_LATE = "Somebody was quicker, so that is not counted: look at what is asked now."
_PHONE = Origin("phone")
_CORRECTIONS = (*CHANGES, "fix", "reuse", "auto")


class Remote(NamedTuple):
    text: str
    prompt_id: str
    """What the phone was showing."""
    who: str | None
    """Whose prompt it answers. None for a command."""
    seat: str | None
    reply: Callable[[Sequence[Message]], None]


class OpenPrompts:
    """Where all choose or report at once, one player's move must not make another's late."""

    def __init__(self) -> None:
        self._shown_under: dict[str, tuple[Prompt, set[str]]] = {}
        self._heads: dict[str, Step] = {}
        """By prompt id, back to the last change that was not a command."""

    def note(self, match: Match) -> None:
        move, before = match.head.move, self._shown_under
        if match.prompt_id in self._heads:
            return
        newest = next(reversed(self._heads.values()), None)
        if not (isinstance(move, Command) and match.head.previous is newest):
            self._heads = {}
        self._heads[match.prompt_id] = match.head
        self._shown_under = {}
        for prompt in reversed(match.prompts):
            old, ids = before.get(prompt.who, (prompt, set()))
            is_bystander = isinstance(move, Answer) and move.who != prompt.who and len(before) > 1
            is_same = old.asks_the_same(prompt) and old.limits() == prompt.limits()
            kept = ids if is_bystander and is_same else set()
            self._shown_under[prompt.who] = prompt, kept | {match.prompt_id}

    def check_command(self, remote: Remote, commanded: Step) -> None:
        """It is in time unless a command since the phone looked was of its kind and subject."""
        if (seen := self._heads.get(remote.prompt_id)) is None:
            raise Illegal(TOO_LATE)
        *others, own = (step.move for step in commanded.since(seen.number))
        for other in others:
            assert isinstance(other, Command)
            assert isinstance(own, Command)
            if own.name == other.name and _subjects(own) & _subjects(other):
                raise Illegal(TOO_LATE)

    def answered_by(self, remote: Remote) -> Prompt:
        prompt, ids = self._shown_under.get(remote.who or "", (None, set()))
        if prompt is None or remote.prompt_id not in ids:
            raise Illegal(TOO_LATE)
        return prompt


def act(now: Situation, open_prompts: OpenPrompts, remote: Remote) -> list[Message]:
    match, text = now.match, " ".join(Typed(remote.text).checked_text().split())
    if remote.who is not None:
        return _answer(now, open_prompts.answered_by(remote), text, remote.seat)
    if fold(text) in LOOK_UPS:
        return interpret(now, Typed(text), is_repeat=False)
    word = fold(text).partition(" ")[0]
    is_the_games = word in (spec.name for spec in match.game.commands(match.head.state))
    if remote.prompt_id != match.prompt_id and not is_the_games:
        raise Illegal(TOO_LATE)
    if word == "fix":
        _check_seat(_fixed_by(match.head, text), remote.seat)
    if now.proposed and word in YES + NO:
        return interpret(now, Typed(text), is_repeat=False)
    if word == "next" and now.occasion and not match.prompts:
        now.goes_on, now.has_quit = "after a call", True
        return []
    if fold(text) in CHANGES:
        return change(now, word, _PHONE)
    if word in _CORRECTIONS and not any(
        p.takes_any_words for p in match.prompts[:1] if word != "fix"
    ):
        return interpret(now, Typed(text), is_repeat=False)
    if commanded := Reader(timestamp(), source=_PHONE.source).command(match.head, f"/{text}"):
        open_prompts.check_command(remote, commanded)
        return actions.extend(match, commanded)
    raise Unreadable(f"There is no command {quoted(text)} for a phone now.")


def _answer(now: Situation, prompt: Prompt, text: str, seat: str | None) -> list[Message]:
    match = now.match
    _check_seat(prompt, seat)
    reader = Reader(timestamp(), match.everybody, match.chance, source=_PHONE.source)
    head = reader.answering(match.head, prompt, text)
    if any(step.prompt and step.prompt.secret for step in head.since(match.head.number + 1)):
        raise Illegal("A hidden choice needs a line of its own.")
    return actions.extend(match, head)


def _check_seat(prompt: Prompt | None, seat: str | None) -> None:
    if prompt and prompt.secret and seat not in (prompt.who, prompt.owner or prompt.who):
        raise Illegal(f"Only the phone in {prompt.who}'s seat can make that choice.")


def _fixed_by(head: Step, text: str) -> Prompt | None:
    number = re.match(r"fix (\d{1,18})", fold(text))
    step = head.rewound(int(number[1])) if number else head.last_answer()
    return step.prompt if step else None


def _subjects(command: Command) -> set[str]:
    return {value for value in command.args.values() if isinstance(value, str)} or {""}
