"""A line from a phone. Several phones may answer at once, and each may hold a seat."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from companion.engine.errors import Illegal, Unreadable
from companion.engine.moves import Answer
from companion.engine.prompts import Prompt
from companion.engine.text import fold, quoted
from companion.store.records import Provenance, timestamp
from companion.table import actions
from companion.table.match import Match
from companion.table.reading import Reader
from companion.table.reports import Message
from companion.table.situation import Situation
from companion.table.typed import NO, YES, Typed
from companion.table.vocabulary import CHANGES, change, interpret

LOOK_UPS = ("help", "rules", "moves", "hint")
TOO_LATE = "Somebody was quicker, so that is not counted: look at what is asked now."
_PHONE = Provenance("phone")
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
    """Where all choose at once, one player's answer must not make another's late."""

    def __init__(self) -> None:
        self._shown_under: dict[str, tuple[Prompt, set[str]]] = {}

    def note(self, match: Match) -> None:
        move, before = match.head.move, self._shown_under
        if any(match.prompt_id in ids for _, ids in before.values()):
            return
        self._shown_under = {}
        for prompt in reversed(match.prompts):
            old, ids = before.get(prompt.who, (prompt, set()))
            is_bystander = isinstance(move, Answer) and move.who != prompt.who and len(before) > 1
            is_same = old.asks_the_same(prompt) and old.limits() == prompt.limits()
            kept = ids if is_bystander and is_same else set()
            self._shown_under[prompt.who] = prompt, kept | {match.prompt_id}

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
    if remote.prompt_id != match.prompt_id:
        raise Illegal(TOO_LATE)
    word = fold(text).partition(" ")[0]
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
        return actions.extend(match, commanded)
    raise Unreadable(f"There is no command {quoted(text)} now: see help.")


def _answer(now: Situation, prompt: Prompt, text: str, seat: str | None) -> list[Message]:
    match = now.match
    if prompt.secret and seat not in (prompt.who, prompt.owner or prompt.who):
        raise Illegal(f"Only the phone in {prompt.who}'s seat can answer that.")
    reader = Reader(timestamp(), match.everybody, match.chance, source=_PHONE.source)
    head = reader.answering(match.head, prompt, text)
    if any(step.prompt and step.prompt.secret for step in head.since(match.head.number + 1)):
        raise Illegal("A hidden choice needs a line of its own.")
    return actions.extend(match, head)
