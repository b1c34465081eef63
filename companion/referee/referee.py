"""Applying actions to one game."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple, assert_never

from companion.engine.errors import GameFault, Illegal, Refused
from companion.engine.moves import Answer
from companion.referee import actions, changes, corrections, hints, throws, wrong_player
from companion.referee.actions import GameAction
from companion.referee.auto_roll import AutoRoller
from companion.referee.late_answers import LateAnswers
from companion.referee.match import Match
from companion.referee.messages import Message, Notice, Refusal
from companion.referee.playing import TOO_QUICK, DoubtfulMove, OutOfTurn
from companion.referee.replay import Correction
from companion.referee.views import Confirmation, GameView, view_of
from companion.store.errors import LogError
from companion.store.rows import PHONE, Origin


class _OpenQuestion(NamedTuple):
    """A question that has been put, and what a yes will do."""

    confirmation: Confirmation
    on_yes: Callable[[Origin], list[Message]]
    on_no: str
    """The end of a sentence that says what did not happen."""


class Referee:
    """Applies actions to one game, and remembers what the log does not, such as open questions."""

    def __init__(
        self, match: Match, *, confirms_corrections: bool = False, shows_odds: bool = False
    ) -> None:
        self.match = match
        self.late_answers = LateAnswers()
        self.late_answers.note(match)
        self._confirms_corrections = confirms_corrections
        self._shows_odds = shows_odds
        self._roller = AutoRoller()
        self._question: _OpenQuestion | None = None
        self._out_of_turn: Answer | None = None
        """A throw just refused, which `WrongPlayer` would give to the player whom it fits."""
        self._doubted: actions.Play | actions.Fix | None = None
        """What `Insist` would do."""
        self._view: GameView | None = None

    @property
    def view(self) -> GameView:
        """The board and the odds in it are worked out once for each move."""
        if self._view is None or self._view.prompt_id != self.match.prompt_id:
            self._view = view_of(self.match)
            if self._shows_odds:
                self._view = hints.with_chances(self._view, self.match)
        confirmation = self._question.confirmation if self._question else None
        return self._view._replace(confirmation=confirmation, rolling_for=self._roller.players)

    @property
    def can_insist(self) -> bool:
        return self._doubted is not None

    def open(self, *, rolls_for_bots: bool) -> list[Message]:
        """Say how the game starts or carries on, and make the moves that need no person."""
        return self._act_then_auto_roll(lambda: changes.opening(self.match), rolls_for_bots)

    def apply(self, action: GameAction, origin: Origin, *, rolls_for_bots: bool) -> list[Message]:
        """Carry an action out, and then the moves that need no person. A refusal is a message."""
        asked = self.match.prompt_id
        messages = self._act_then_auto_roll(partial(self._apply, action, origin), rolls_for_bots)
        if origin.is_device and self.match.prompt_id != asked:
            self.late_answers.answered_by_device.add(asked)
        return messages

    def refuse(self, refusal: Refused, origin: Origin) -> Refusal:
        """Note an input that a front end could not turn into an action."""
        if refusal.code != TOO_QUICK:
            self._note_doubt(None, origin)
        return self._as_message(refusal)

    def _act_then_auto_roll(
        self, act: Callable[[], list[Message]], for_bots: bool
    ) -> list[Message]:
        messages: list[Message] = []
        asked, since = self.match.prompt_id, self.match.head
        try:
            messages += act()
            # One at a time, so that the moves which were saved are told even if a later one fails.
            for message in self._roller.make_automatic_moves(self.match, since, for_bots=for_bots):
                messages.append(message)
        except Refused as refusal:
            messages.append(self._as_message(refusal))
        except (LogError, GameFault) as failure:
            messages.append(Refusal.not_saved(failure))
            self._roller.stop()
        if self.match.prompt_id != asked:
            messages += self._after_a_change()
        return messages

    def _as_message(self, refusal: Refused) -> Refusal:
        if isinstance(refusal, OutOfTurn):
            self._out_of_turn = refusal.answer
        return Refusal.of(refusal)

    def _after_a_change(self) -> list[Message]:
        messages: list[Message] = []
        # A doubtful reading is meant to be replaced by another throw, so that needs no remark.
        if self._question and self._question.confirmation.code != "doubtful_faces":
            messages.append(Notice("info", f"The game has moved on, so {self._question.on_no}."))
        self._question = self._out_of_turn = None
        self._doubted = None
        self.late_answers.note(self.match)
        if self._shows_odds and not self.match.prompts:
            with suppress(Refused):  # The table may have made the game too long for odds.
                messages.append(hints.chances_over_the_game(self.match))
        return messages

    def _apply(self, action: GameAction, origin: Origin) -> list[Message]:
        match action:
            case actions.Play() | actions.Fix():
                return self._play_or_fix(action, origin)
            case actions.Insist():
                return self._insist(origin)
            case actions.ThrowDice():
                return self._throw(action, origin)
            case actions.Confirm(yes):
                return self._confirm(yes, origin)
            case actions.Undo():
                self._roller.stop()  # Or the computer would at once throw again.
                return changes.undo(self.match, origin)
            case actions.Redo():
                self._roller.stop()
                return changes.redo(self.match, origin)
            case actions.WrongPlayer():
                return self._wrong_player(action, origin)
            case actions.Reuse():
                return changes.reuse(self.match, origin)
            case actions.AutoRoll():
                return self._roller.start(self.match, action, origin)
            case actions.StopAutoRoll():
                self._roller.stop()
                return [Notice("auto", "Everybody throws their own dice.")]
            case actions.Rematch():
                self.match = changes.rematch(self.match)
                return changes.opening(self.match)
            case actions.Hint():
                return [hints.hint(self.match)]
            case actions.Show(notice):
                return [notice]
            case _:
                assert_never(action)

    def _play_or_fix(self, action: actions.Play | actions.Fix, origin: Origin) -> list[Message]:
        self._note_doubt(None, origin)
        try:
            if isinstance(action, actions.Play):
                return changes.play(self.match, action.moves, origin)
            correction = corrections.fix(self.match, action.number, action.moves, origin.source)
        except DoubtfulMove as doubt:
            self._note_doubt(replace(action, moves=doubt.insisting), origin)
            raise
        asks = action.always_asks or bool(correction.set_aside) or not self.match.prompts
        return self._correct(correction, origin, asks=asks and not action.is_agreed)

    def _note_doubt(self, insisting: actions.Play | actions.Fix | None, origin: Origin) -> None:
        # A phone's refusal is shown only on that phone, which insists by sending the move again.
        if origin != PHONE:
            self._doubted = insisting

    def _insist(self, origin: Origin) -> list[Message]:
        if self._doubted is None:
            raise Illegal(
                "Nothing has been questioned, so there is nothing to insist on.", "nothing_doubted"
            )
        return self._play_or_fix(self._doubted, origin)

    def _throw(self, throw: actions.ThrowDice, origin: Origin) -> list[Message]:
        if throw.is_sensed and self._question and self._question.confirmation.code == "extra_die":
            return self._confirm_by_dice(throw, origin)
        answers = throws.answers_for(self.match, throw.faces)
        if throw.is_doubtful:
            sure = replace(throw, is_doubtful=False)
            return self._ask_about_throw(
                throws.ask_about_faces(throw.faces, throw.picture),
                lambda yes: self._throw(sure, origin),
            )
        if throw.is_sensed and (question := throws.ask_about_extra_die(self.match, throw.faces)):
            return self._ask_about_throw(
                question, lambda yes: changes.play(self.match, answers, origin)
            )
        return changes.play(self.match, answers, origin)

    def _ask_about_throw(
        self, question: Confirmation, on_yes: Callable[[Origin], list[Message]]
    ) -> list[Message]:
        self._question = _OpenQuestion(question, on_yes, "that throw is not counted")
        return [Notice("question", question.subject)]

    def _confirm_by_dice(self, throw: actions.ThrowDice, origin: Origin) -> list[Message]:
        if throw.is_doubtful:
            text = "Was that a roll? Take the dice out, then roll one for yes or two for no."
            return [Notice("device", text, short="Roll again")]
        return self._confirm(len(throw.faces) == 1, origin)

    def _confirm(self, yes: bool, origin: Origin) -> list[Message]:
        question, self._question = self._question, None
        if question is None:
            raise Illegal("Nothing is waiting for a yes or a no.", "no_question")
        if yes:
            return question.on_yes(origin)
        return [Notice("info", f"{question.on_no.capitalize()}.", short="Not counted")]

    def _wrong_player(self, action: actions.WrongPlayer, origin: Origin) -> list[Message]:
        self._roller.stop()
        refused = self._out_of_turn if action.number is None else None
        if refused and action.player in (None, refused.who):
            return changes.play(self.match, [refused], origin)
        correction = wrong_player.reassign(self.match.head, action.player, action.number)
        # One key must not be enough for the loser to turn a finished game round.
        return self._correct(correction, origin, asks=not (self.match.prompts or action.is_agreed))

    def _correct(self, correction: Correction, origin: Origin, *, asks: bool) -> list[Message]:
        self._roller.stop()
        on_yes = partial(changes.correct, self.match, correction)
        if not (asks and self._confirms_corrections):
            return on_yes(origin)
        preview = changes.preview(self.match, correction)
        question = Confirmation("fix", "Make this fix?", "Make this fix?", preview.text)
        self._question = _OpenQuestion(question, on_yes, "the fix was not made")
        return [preview]
