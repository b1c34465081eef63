"""Decides what each line and each device's signal means, and reports what came of it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from adapters.device import (
    Keying,
    KeyPress,
    Origin,
    Presence,
    Recognised,
    Request,
    Signal,
    Throw,
    Verdict,
)
from companion.engine.commands import OptionArg
from companion.engine.errors import Illegal, Refused, Unreadable
from companion.engine.moves import Move
from companion.engine.text import fold, quoted, whole_number
from companion.store.errors import LogError
from companion.store.records import Provenance, timestamp
from companion.table import actions, answers, corrections, pages
from companion.table.match import Match
from companion.table.reports import Message, Notice, Refusal, Report, announce, view_of
from companion.table.typed import LONGEST_LINE, TOO_LONG, RepeatGuard, Typed

_TYPED = Provenance("typed")
_SOFTWARE = Provenance("software")
_YES, _NO = ("yes", "y"), ("no", "n")
_KEYPAD_NOTES = {
    "mashed": "too many keys, not counted. Wait a second.",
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
    ) -> None:
        self.match = match
        self.has_quit = False
        self._at_terminal = at_terminal
        self._bots_roll = bots_roll
        self.guard = RepeatGuard()
        self._proposed: corrections.Correction | None = None
        self._has_device = False
        self._keyed = ""
        self._answered_by_device: set[str] = set()

    def open(self) -> Report:
        return self._reply(lambda: actions.opening(self.match))

    def take_line(self, line: Typed) -> Report:
        report = self._reply(partial(self._interpret, line))
        if any(isinstance(message, Refusal) for message in report.messages):
            self.guard.note_failure()
        return report

    def take_move(self, move: Move) -> Report:
        """A move that the software chose."""
        return self._reply(partial(actions.play, self.match, move, _SOFTWARE))

    def take_submission(self, signal: Throw | KeyPress) -> tuple[Report | None, Verdict]:
        """A resend of what is saved already gets its verdict again, and no report."""
        origin, asked = signal.origin, self.match.prompt_id
        self._keyed = ""
        with suppress(LogError):  # Its prompt's id still keeps it from counting twice.
            if origin.receipt and self.match.log.has_saved(self.match.id, _provenance(origin)):
                return None, "saved"
        if origin.prompt not in (None, asked):
            late = "That came from the tray too late, and is not counted: look whose turn it is."
            return self._report([Refusal(late)]), "stale"
        report = self._reply(partial(self._submit, signal))
        if self.match.prompt_id == asked:
            return report, "refused"
        self._answered_by_device.add(asked)
        return report, "saved"

    def take_news(self, signal: Signal) -> Report:
        messages: list[Message] = []
        if isinstance(signal, Presence):
            self._has_device, self._keyed = signal.connected, ""
            fallback = "" if signal.connected else f" Type the faces, or {self._how_to_roll()}."
            messages.append(Notice("device", signal.text + fallback))
        elif isinstance(signal, Keying):
            self._keyed = _KEYPAD_NOTES.get(signal.note, signal.faces)
        elif isinstance(signal, Recognised):
            with suppress(LogError):  # A convenience. The next move reports a log in trouble.
                self.match.log.remember_device(signal.address)
        return self._report(messages, is_reply=False)

    def request(self) -> Request:
        dice = answers.dice_prompt(self.match.game.prompts(self.match.head.state))
        wanted = (dice.count, dice.max, dice.sides) if dice else ()
        return Request(self.match.prompt_id, *wanted)

    def _how_to_roll(self) -> str:
        return "press Enter to roll" if self._at_terminal else "roll"

    def _reply(self, act: Callable[[], list[Message]]) -> Report:
        messages: list[Message] = []
        asked = self.match.prompt_id
        try:
            messages += act()
            for message in self._roll_for_bots():
                messages.append(message)
        except Refused as refusal:
            messages.append(Refusal(str(refusal)))
        except LogError as failure:
            messages.append(Refusal(f"Not saved, so not counted. {failure}", unsaved=True))
        if self._proposed and self.match.prompt_id != asked:
            self._proposed = None
            messages.append(Notice("info", "The game has moved on, so the fix was not made."))
        return self._report(messages)

    def _report(self, messages: list[Message], *, is_reply: bool = True) -> Report:
        view = view_of(self.match)
        question = ""
        if self._proposed:
            question = "Make this fix? Type yes or no"
        elif view.outcome and self._at_terminal:
            question = f"{self.match.game.rematch_offer} Type yes, or quit"
        return Report(tuple(messages), view, is_reply, question, self._has_device, self._keyed)

    def _roll_for_bots(self) -> Iterator[Message]:
        match = self.match
        while self._bots_roll and not self._has_device:
            prompts = match.game.prompts(match.head.state)
            prompt = next((prompt for prompt in prompts if prompt.bot and prompt.by_chance), None)
            if prompt is None:
                return
            step = match.play(answers.rolled(match, prompt), _SOFTWARE, automatic=True)
            yield announce(match.game, step)

    def _submit(self, signal: Throw | KeyPress) -> list[Message]:
        provenance = _provenance(signal.origin)
        if isinstance(signal, Throw):
            return actions.play(self.match, answers.thrown(self.match, signal.faces), provenance)
        if signal.key == "action":
            return actions.play(self.match, answers.action_command(self.match), provenance)
        if signal.key in ("undo", "redo", "other", "rematch"):
            return self._change(signal.key, provenance)
        raise Unreadable(f"The tray's key {quoted(signal.key)} means nothing here: type help.")

    def _interpret(self, line: Typed) -> list[Message]:
        is_repeat = self.guard.is_repeat(line)
        if line.too_long or len(line.text.encode(errors="replace")) > LONGEST_LINE:
            raise Unreadable(TOO_LONG)
        text = " ".join(line.text.encode(errors="replace").decode().split())
        if (shown := self._look_up(fold(text))) is not None:
            return shown
        if is_repeat:
            raise Illegal("Too quick, so not counted: wait a moment, then try once more.")
        if self._proposed:
            return self._confirm(self._proposed, fold(text))
        word, _, rest = text.partition(" ")
        word = fold(word)
        if word == "fix":
            return self._fix(rest)
        if word == "other" or (not rest and word in ("undo", "redo", "rematch")):
            return self._change(word, _TYPED, rest)
        is_over = not self.match.game.prompts(self.match.head.state)
        if word in _YES + _NO and is_over and self._at_terminal:
            return self._change("rematch", _TYPED) if word in _YES else self._quit()
        if command := answers.read_command(self.match, word, rest):
            return actions.play(self.match, command, _TYPED)
        return self._answer(text, line.seen)

    def _look_up(self, word: str) -> list[Message] | None:
        """The words that change nothing, and so work at any time."""
        match word:
            case "help" | "?":
                return [pages.help_page(self.match, self._at_terminal and not self._has_device)]
            case "rules":
                return [pages.rules_page(self.match.game, self.match.settings)]
            case "moves" | "fix":
                return [pages.moves_page(self.match)]
            case "board":
                return [Notice("board", "The board")]
            case "quit" | "exit":
                return self._quit()
        return None

    def _quit(self) -> list[Message]:
        self.has_quit = True
        return []

    def _change(self, word: str, provenance: Provenance, name: str = "") -> list[Message]:
        match = self.match
        if word == "undo":
            return actions.undo(match, provenance)
        if word == "redo":
            return actions.redo(match, provenance)
        if word == "rematch":
            self.match = actions.rematch(match)
            return actions.opening(self.match)
        owner = OptionArg("who", match.names, numbered=True).read(name) if name else None
        return actions.correct(
            match, corrections.reassign(match.game, match.head, owner), provenance
        )

    def _answer(self, text: str, seen: str | None) -> list[Message]:
        prompt = answers.open_prompts(self.match)[0]
        if not text and prompt.default is not None:
            text = prompt.default
        elif not text and prompt.by_chance and not self._has_device:
            text = "roll"
        elif not text:
            tray = "Use the tray, type roll, or type" if prompt.by_chance else "Type"
            raise Unreadable(f"{tray} {prompt.how_to_answer()}.")
        if seen in self._answered_by_device:
            raise Illegal(
                "The tray was quicker, so that line is not counted: look whose turn it is."
            )
        answer, by_software = answers.read_answer(self.match, text)
        return actions.play(self.match, answer, _SOFTWARE if by_software else _TYPED)

    def _fix(self, rest: str) -> list[Message]:
        match = self.match
        which, _, text = rest.partition(" ")
        last = match.head.last_answer()
        number = last.number if last and fold(which) == "last" else whole_number(which.rstrip(".:"))
        if number is None or not text:
            raise Unreadable("Type fix, the move's number and the right faces, like fix 3 4 5.")
        correction = corrections.fix(match.game, match.head, number, text, "typed", timestamp())
        if not self._at_terminal:
            return actions.correct(match, correction, _TYPED)
        self._proposed = correction
        return [actions.preview(match, correction)]

    def _confirm(self, correction: corrections.Correction, word: str) -> list[Message]:
        if word not in (*_YES, *_NO, "undo", "redo"):
            raise Unreadable(f"Type yes if {correction.label}, or no to leave it.")
        self._proposed = None
        if word in _YES:
            return actions.correct(self.match, correction, _TYPED)
        if word == "redo":
            return actions.redo(self.match, _TYPED)
        return [Notice("info", "The fix was not made.")]


def _provenance(origin: Origin) -> Provenance:
    return Provenance(origin.device, origin.prompt, origin.receipt)
