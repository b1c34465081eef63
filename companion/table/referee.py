"""Takes each line and each device's signal, and reports what came of it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from adapters.device import Keying, KeyPress, Presence, Recognised, Request, Signal, Throw, Verdict
from companion.engine.errors import Refused, Unreadable
from companion.engine.moves import Move
from companion.engine.text import quoted
from companion.store.errors import LogError
from companion.store.records import Provenance
from companion.table import actions, answers
from companion.table.match import Match
from companion.table.reports import Message, Notice, Refusal, Report, announce, view_of
from companion.table.situation import Situation
from companion.table.typed import RepeatGuard, Typed
from companion.table.vocabulary import CHANGES, SOFTWARE, change, interpret

_KEYPAD_NOTES = {
    "mashed": "too quick, or keys in a muddle. Wait a second, then start again.",
    "hold": "hold that key down for a second.",
    "busy": "not counted. Key it in again.",
}


class Referee:
    def __init__(self, match: Match, *, at_terminal: bool, bots_roll: bool = True) -> None:
        self.guard = RepeatGuard()
        self._now = Situation(match, at_terminal)
        self._bots_roll = bots_roll
        self._keyed = ""

    @property
    def match(self) -> Match:
        return self._now.match

    @property
    def has_quit(self) -> bool:
        return self._now.has_quit

    def open(self) -> Report:
        return self._reply(partial(actions.opening, self.match))

    def take_line(self, line: Typed) -> Report:
        report = self._reply(partial(interpret, self._now, line, self.guard.is_repeat(line)))
        if any(isinstance(message, Refusal) for message in report.messages):
            self.guard.note_failure()
        return report

    def take_move(self, move: Move) -> Report:
        """A move that the software chose."""
        return self._reply(partial(actions.play, self.match, move, SOFTWARE))

    def take_submission(self, signal: Throw | KeyPress) -> tuple[Report | None, Verdict]:
        """A resend of what is saved already gets its verdict again, and no report."""
        origin, asked = signal.origin, self.match.prompt_id
        provenance = Provenance(origin.device, origin.prompt, origin.receipt)
        self._keyed = ""
        with suppress(LogError):  # Its prompt's id still keeps it from counting twice.
            if origin.receipt and self.match.log.has_saved(self.match.id, provenance):
                return None, "saved"
        if origin.prompt not in (None, asked):
            late = "That came from the tray too late, and is not counted: look whose turn it is."
            return self._report([Refusal(late)]), "stale"
        report = self._reply(partial(self._submit, signal, provenance))
        if self.match.prompt_id == asked:
            return report, "refused"
        self._now.answered_by_device.add(asked)
        return report, "saved"

    def take_news(self, signal: Signal) -> Report:
        messages: list[Message] = []
        if isinstance(signal, Presence):
            self._now.has_device, self._keyed = signal.connected, ""
            roll = "press Enter to roll" if self._now.at_terminal else "roll"
            fallback = "" if signal.connected else f" Type each throw, or {roll}."
            messages.append(Notice("device", signal.text + fallback))
        elif isinstance(signal, Keying):
            self._keyed = _KEYPAD_NOTES.get(signal.note, signal.faces)
        elif isinstance(signal, Recognised):
            with suppress(LogError):  # A convenience. The next move reports a log in trouble.
                self.match.log.remember_device(signal.address)
        return self._report(messages, is_reply=False)

    def request(self) -> Request:
        dice = answers.dice_prompt(self.match.prompts)
        wanted = (dice.count, dice.max, dice.sides) if dice else ()
        return Request(self.match.prompt_id, *wanted)

    def _submit(self, signal: Throw | KeyPress, provenance: Provenance) -> list[Message]:
        if isinstance(signal, Throw):
            return actions.play(self.match, answers.thrown(self.match, signal.faces), provenance)
        if signal.key == "action":
            return actions.play(self.match, answers.action_command(self.match), provenance)
        if signal.key in CHANGES:
            return change(self._now, signal.key, provenance)
        raise Unreadable(f"The tray's key {quoted(signal.key)} means nothing here: type help.")

    def _reply(self, act: Callable[[], list[Message]]) -> Report:
        messages: list[Message] = []
        asked = self.match.prompt_id
        try:
            messages += act()
            for message in self._roll_for_bots():
                messages.append(message)
        except Refused as refusal:
            messages.append(Refusal(str(refusal)))
            if isinstance(refusal, answers.OutOfTurn):
                self._now.out_of_turn = refusal.answer
        except LogError as failure:
            messages.append(Refusal(f"Not saved, so not counted. {failure}", unsaved=True))
        if self.match.prompt_id != asked:
            if self._now.proposed:
                messages.append(Notice("info", "The game has moved on, so the fix was not made."))
            self._now.proposed = self._now.out_of_turn = None
        return self._report(messages)

    def _roll_for_bots(self) -> Iterator[Message]:
        while self._bots_roll and not self._now.has_device:
            prompt = next((p for p in self.match.prompts if p.bot and p.by_chance), None)
            if prompt is None:
                return
            answer = answers.rolled(self.match, prompt)
            yield announce(self.match.play(answer, SOFTWARE, automatic=True))

    def _report(self, messages: list[Message], *, is_reply: bool = True) -> Report:
        now, view, question = self._now, view_of(self.match), ""
        if now.proposed:
            question = "Make this fix? Type yes or no"
        elif view.outcome and now.at_terminal:
            question = f"{self.match.game.rematch_offer} Type yes, or quit"
        return Report(tuple(messages), view, is_reply, question, now.has_device, self._keyed)
