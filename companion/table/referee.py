"""Takes each line and each device's signal, and reports what came of it."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from adapters.device import (
    Keying,
    KeyPress,
    Presence,
    Recognised,
    Remark,
    Request,
    Signal,
    Throw,
    Verdict,
)
from companion.engine.errors import Refused
from companion.engine.moves import Move
from companion.store.errors import LogError
from companion.store.rows import SOFTWARE, Origin
from companion.table import actions, answers, hints, remote, rolling
from companion.table.legend import legend_of
from companion.table.match import Match
from companion.table.reports import Message, Notice, Refusal, Report, view_of, without_lead_ins
from companion.table.situation import Occasion, Situation
from companion.table.submissions import submit
from companion.table.typed import RepeatGuard, Typed
from companion.table.vocabulary import interpret
from companion.table.wheel import Turning
from companion.ui.text.remedies import explain

_KEYPAD_NOTES = {
    "mashed": "too quick, or keys in a muddle. Wait a second, then start again.",
    "hold": "hold that key down for a second.",
    "busy": "not counted. Key it in again.",
}


class Referee:
    def __init__(
        self,
        match: Match,
        *,
        at_terminal: bool,
        bots_roll: bool = True,
        shows_odds: bool = False,
        occasion: Occasion | None = None,
    ) -> None:
        self.guard = RepeatGuard()
        self._now = Situation(match, at_terminal, occasion)
        self._bots_roll = bots_roll
        self._shows_odds = shows_odds
        self._keyed = ""
        self._open_prompts = remote.OpenPrompts()
        self._greetings: list[Message] = []
        self._sitting = secrets.token_hex(2)

    @property
    def match(self) -> Match:
        return self._now.match

    @property
    def has_quit(self) -> bool:
        return self._now.has_quit

    @property
    def goes_on(self) -> str:
        return self._now.goes_on

    def invite(self, invitation: Notice, *, at_once: bool) -> None:
        self._now.invitation = invitation
        self._greetings = [invitation] * at_once

    def open(self, device_in_sight: Callable[[], bool] = lambda: False) -> Report:
        """A tray that has yet to answer must not find the bots' dice thrown for it."""
        waits = self._bots_roll and self.match.everybody != self.match.names and device_in_sight()
        return self._reply(
            lambda: actions.opening(self.match) + self._noted() + self._greetings, bots_wait=waits
        )

    def take_line(self, line: Typed) -> Report:
        follows_on = self._follows_on() and bool(line.text.strip()) and not line.one_key
        is_repeat = self.guard.is_repeat(line) and not follows_on
        report = self._reply(partial(interpret, self._now, line, is_repeat))
        if any(isinstance(message, Refusal) for message in report.messages):
            self.guard.note_failure()
        return report

    def take_remote(self, line: remote.Remote) -> Report | None:
        """What changes nothing is told only to the phone that sent it."""
        before = self.match.prompt_id, self._now.proposed, self._now.rolling_for
        report = self._reply(partial(remote.act, self._now, self._open_prompts, line))
        line.reply(report.messages)
        after = self.match.prompt_id, self._now.proposed, self._now.rolling_for
        return None if before == after else report

    def take_move(self, move: Move) -> Report:
        """A move that the software chose."""
        return self._reply(partial(actions.play, self.match, move, SOFTWARE))

    def take_submission(self, signal: Throw | KeyPress) -> tuple[Report | None, Verdict]:
        """A resend of what is saved already gets its verdict again, and no report."""
        origin, asked = signal.sender, self.match.prompt_id
        provenance = Origin(origin.device, origin.prompt, origin.receipt)
        self._keyed = ""
        with suppress(LogError):  # Its prompt's id still keeps it from counting twice.
            if origin.receipt and self.match.log.has_saved(self.match.id, provenance):
                return None, "saved"
        if origin.prompt not in (None, self.request().prompt):
            late = "That came too late, and is not counted: look whose turn it is."
            return self._report([Refusal(late)]), "stale"
        report = self._reply(partial(submit, self._now, signal, provenance))
        if self.match.prompt_id == asked:
            if any(isinstance(message, Refusal) for message in report.messages):
                return report, "refused"
            return report._replace(is_reply=bool(report.messages)), "noted"
        self._now.answered_by_device.add(asked)
        return report, "saved"

    def take_news(self, signal: Signal) -> Report:
        messages: list[Message] = []
        if isinstance(signal, Presence):
            self._now.has_device, self._keyed = signal.connected, ""
            self._now.device_features = signal.features
            roll = "press Enter to roll" if self._now.at_terminal else "roll"
            fallback = "" if signal.connected else f" Type each throw, or {roll}."
            messages.append(Notice("device", signal.text + fallback))
        elif isinstance(signal, Remark):
            messages.append(Notice("device", signal.text, short=signal.short))
        elif isinstance(signal, Keying):
            self._keyed = _KEYPAD_NOTES.get(signal.note, signal.faces)
        elif isinstance(signal, Recognised):
            with suppress(LogError):  # A convenience. The next move reports a log in trouble.
                self.match.log.remember_device(signal.address)
        return self._report(messages, is_reply=False)

    def request(self) -> Request:
        dice = answers.dice_prompt(self.match.prompts)
        by_dice = bool(self._now.proposed and self._now.proposed.by_dice)
        wanted = (1 if by_dice else dice.count, dice.max, dice.sides) if dice else ()
        # A button's meaning depends on the presses before it, which a restart forgets.
        sitting = f".{self._sitting}" * ("buttons" in self._now.device_features)
        request = Request(self.match.prompt_id + sitting, *wanted)
        or_a_die = any(prompt.implied_answer for prompt in self.match.prompts[:1])
        return request._replace(follows_on=self._follows_on(), yes_or_no=by_dice, or_a_die=or_a_die)

    def _noted(self) -> list[Message]:
        return self._now.occasion.note(self.match) if self._now.occasion else []

    def _follows_on(self) -> bool:
        """Dice that were thrown together are entered as fast as fingers go."""
        last = self.match.head.prompt
        return last is not None and last.leads_on

    def _reply(self, act: Callable[[], list[Message]], *, bots_wait: bool = False) -> Report:
        messages: list[Message] = []
        asked, since = self.match.prompt_id, self.match.head
        try:
            messages += act()
            for_bots = self._bots_roll and not (bots_wait or self._now.has_device)
            for message in rolling.roll_on(self._now, since, for_bots=for_bots):
                messages.append(message)
        except Refused as refusal:
            messages.append(Refusal(explain(refusal)))
            if isinstance(refusal, answers.OutOfTurn):
                self._now.out_of_turn = refusal.answer
        except LogError as failure:
            messages.append(Refusal(f"Not saved, so not counted. {failure}", unsaved=True))
            self._now.rolling_for = ()
        if self.match.prompt_id != asked:
            if (proposal := self._now.proposed) and not proposal.yields_to_a_throw:
                messages.append(Notice("info", f"The game has moved on, so {proposal.declined}."))
            self._now.proposed = self._now.out_of_turn = None
            self._now.questioned, self._now.turning = "", Turning()
            messages += self._noted()
            if self._shows_odds and not self.match.prompts:
                messages.append(hints.swing(self.match))
        self._open_prompts.note(self.match)
        return self._report(messages)

    def _report(self, messages: list[Message], *, is_reply: bool = True) -> Report:
        now, view, question = self._now, view_of(self.match), ""
        if self._shows_odds:
            view = hints.with_chances(view, self.match)
        if now.proposed:
            question = now.proposed.question
        elif view.outcome and now.occasion:
            question = f"{now.occasion.next_up}." + " Press Enter" * now.at_terminal
        elif view.outcome and now.at_terminal:
            question = f"{self.match.game.rematch_offer} Type yes, or quit"
            question += ". Enter shows the charts" * bool(view.board.charts)
        legend, keyed = legend_of(now)
        return Report(
            without_lead_ins(messages),
            view,
            is_reply,
            question,
            now.has_device,
            self._keyed or keyed,
            now.rolling_for,
            now.proposed.short if now.proposed else "",
            legend,
        )
