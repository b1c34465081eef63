"""What a remote can send, and which action each request stands for."""

from typing import Annotated, Literal, NamedTuple

from markupsafe import Markup
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from companion.app.tables import actions as table_actions
from companion.app.tables.actions import Action
from companion.app.tables.table import Table
from companion.app.tournaments.actions import (
    PostponeHeat,
    RaceOffTies,
    RecordHeat,
    UndoDecision,
    finishing_order,
)
from companion.engine.errors import Illegal, Unreadable
from companion.engine.moves import Answer, Arguments, Command, Move
from companion.engine.offers import with_choices
from companion.engine.prompts import Number, Prompt
from companion.referee import actions, corrections, wrong_player
from companion.referee.history import Step
from companion.referee.late_answers import too_late
from companion.referee.playing import open_prompts, roll_for
from companion.store.rows import PHONE, timestamp
from companion.ui.text.typed import TypedLine
from companion.ui.web.rendering import render
from companion.ui.web.table.drawn_game import DrawnGame, drawing_of
from companion.ui.web.table.hidden import last_to_choose
from companion.ui.web.table.moves import shown_move
from companion.ui.web.table.preview import preview_of
from companion.ui.web.table.repeats import RepeatedReports
from companion.ui.web.table.snapshots import may_answer

_SIMPLE: dict[str, Action] = {
    "undo": actions.Undo(),
    "redo": actions.Redo(),
    "reuse": actions.Reuse(),
    "rematch": actions.Rematch(),
    "yes": actions.Confirm(True),
    "no": actions.Confirm(False),
    "stop_throwing": actions.StopAutoRoll(),
    "next_heat": table_actions.NextHeat(),
    "put_back": table_actions.PutHeatBack(),
    "race_off": RaceOffTies(),
}


class SendingPhone(NamedTuple):
    """What the table's pages know about the phone that sent a request."""

    seat: str | None
    repeats: RepeatedReports


class SheetToConfirm(NamedTuple):
    """A sheet for the phone alone. Nothing is done unless it sends the request in that sheet."""

    sheet: Markup


class _FromPhone(BaseModel):
    """What every request has."""

    model_config = ConfigDict(strict=True)

    phone: str = Field(default="", max_length=64)
    """A secret of the phone's own, which holds its seat."""


class SeatRequest(_FromPhone):
    """Take a player's seat, or give it up."""

    who: str | None = None


class RemoteRequest(_FromPhone):
    """A request for an action. Most kinds are refused as late once the view has changed."""

    action: str
    seen: str = ""
    """The id of the view that the phone was showing."""
    chosen: list[list[str] | dict[str, int | str]] = []
    """The value of each option that was tapped: keys for an answer, or arguments for a command."""
    insists: bool = False
    """The rules have doubted it, and the person says that it is so."""
    is_agreed: bool = False
    """The person has said yes to the question that it led to."""

    def read(self, table: Table, sender: SendingPhone) -> Action | SheetToConfirm:
        """Call it in the table's thread. Raises `Refused`."""
        if self.seen != table.view.id:
            raise too_late()
        return self._action(table)

    def again(self, **changes: object) -> dict[str, object]:
        """The same request, for a button that sends it once more."""
        return self.model_dump(exclude={"phone", "seen"}) | changes

    def _action(self, table: Table) -> Action:
        raise NotImplementedError

    def _keys(self) -> list[str]:
        keys = (key for value in self.chosen for key in (value if isinstance(value, list) else ()))
        return [" ".join(TypedLine(key).checked_text().split()) for key in keys]

    def _arguments(self) -> list[Arguments]:
        return [value for value in self.chosen if isinstance(value, dict)]

    def _answer_to(self, prompt: Prompt) -> Answer:
        numbers = [number for arguments in self._arguments() for number in arguments.values()]
        value = (
            numbers[0] if isinstance(prompt, Number) and numbers else prompt.value_of(self._keys())
        )
        return Answer(prompt.who, prompt.topic, value, self.insists)

    def _command(self, name: str, arguments: Arguments) -> Command:
        given = with_choices(arguments, self._arguments())
        for text in (value for value in given.values() if isinstance(value, str)):
            TypedLine(text).checked_text()
        return Command(name, given, self.insists)

    def _report(self, table: Table, sender: SendingPhone, move: Move) -> Action | SheetToConfirm:
        """A move that anybody at the table may make, so that two people may both make it."""
        match, referee = table.referee.match, table.referee
        unseen = len(referee.late_answers.moves_since(match, self.seen) or ())
        earlier = sender.repeats.earlier_report(match.head, move, self.phone, unseen)
        if earlier and not self.is_agreed:
            context = {
                "drawn": _drawn_game(table),
                "earlier": shown_move(earlier),
                "own": shown_move(match.head.then(move, PHONE.source, timestamp())),
                "request": self.again(is_agreed=True),
            }
            return SheetToConfirm(render("sheets/repeat.html", seen=match.prompt_id, **context))
        sender.repeats.note(move, self.phone)
        return actions.Play((move,))


class SimpleRequest(RemoteRequest):
    """A button that needs nothing more, such as Undo."""

    action: Literal[
        "undo", "redo", "reuse", "rematch", "yes", "no", "stop_throwing", "next_heat",
        "put_back", "race_off", "keep_throwing", "game_before",
    ]  # fmt: skip

    def read(self, table: Table, sender: SendingPhone) -> Action | SheetToConfirm:
        action = super().read(table, sender)
        if self.action == "undo" and not self.is_agreed:
            chooser = last_to_choose(table.referee.match.timeline)
            if chooser not in (None, sender.seat):
                again = self.again(is_agreed=True)
                return SheetToConfirm(
                    render("sheets/undo.html", seen=self.seen, who=chooser, undo=again)
                )
        return action

    def _action(self, table: Table) -> Action:
        if self.action == "keep_throwing":
            prompt = open_prompts(table.referee.match)[0]
            return actions.AutoRoll(prompt.player)
        if self.action == "game_before":
            if (game_id := table.view.before_rematch) is None:
                raise too_late()
            return table_actions.ResumeGame(game_id)
        return _SIMPLE[self.action]


class AnswerRequest(RemoteRequest):
    """An answer to one player's prompt: what was tapped, or a throw by the computer."""

    action: Literal["answer", "roll"]
    who: str
    for_another: bool = False
    """The phone has said that it answers for a seat that is not its own."""

    def read(self, table: Table, sender: SendingPhone) -> Action | SheetToConfirm:
        match = table.referee.match
        prompt = table.referee.late_answers.prompt_for(match, self.who, self.seen)
        check_may_see(prompt, sender.seat)
        if not (self.for_another or may_answer(table.view, prompt, sender.seat)):
            raise Illegal(f"It is {prompt.player}'s turn.", "not_your_turn")
        if self.action == "roll":
            return actions.Play((roll_for(prompt),))
        answer = self._answer_to(prompt)
        if prompt.by_chance or prompt.player in match.everybody:
            return actions.Play((answer,))
        return self._report(table, sender, answer)


class CommandRequest(RemoteRequest):
    """One of the game's own commands. What others have done meanwhile does not make it late."""

    action: Literal["command"]
    name: str = Field(max_length=40)
    arguments: dict[str, int | str] = {}

    def read(self, table: Table, sender: SendingPhone) -> Action | SheetToConfirm:
        if not table.referee.match.has_prompt_id(self.seen):
            raise too_late()
        return self._report(table, sender, self._command(self.name, self.arguments))


class PlaceRequest(RemoteRequest):
    """Put a piece right, by where it was moved to in the picture."""

    action: Literal["place"]
    piece: str
    was: int
    position: int

    def read(self, table: Table, sender: SendingPhone) -> Action | SheetToConfirm:
        match = table.referee.match
        placing, state = drawing_of(match.game).placing, match.head.state
        is_as_seen = placing and placing.positions(state).get(self.piece) == self.was
        if not (placing and is_as_seen and match.has_prompt_id(self.seen)):
            raise too_late()
        return actions.Play((placing.command(state, self.piece, self.position),))


class FixRequest(RemoteRequest):
    """Change an earlier move: its answer, whose it was, or which command it was.

    The phone is shown all that would follow, and is shown it again if the game moves on meanwhile.
    """

    action: Literal["fix"]
    number: int
    owner: str | None = None
    name: str | None = None
    """With `arguments`, the command to take its place. Without, a command is left out."""
    arguments: dict[str, int | str] = {}

    def read(self, table: Table, sender: SendingPhone) -> Action | SheetToConfirm:
        match = table.referee.match
        if table.referee.late_answers.moves_since(match, self.seen) is None:
            raise too_late()
        wrong = corrections.step_to_fix(match.head, self.number)
        check_may_see(wrong.prompt, sender.seat)
        action: Action
        if self.owner is not None:
            action = actions.WrongPlayer(self.owner, self.number, is_agreed=True)
            correction = wrong_player.reassign(match.head, self.owner, self.number)
        else:
            action = actions.Fix(self.number, self._in_place_of(wrong), is_agreed=True)
            correction = corrections.fix(match, self.number, action.moves, wrong.source)
        if self.is_agreed and self.seen == match.prompt_id:
            return action
        context = {
            "preview": preview_of(match.head, correction),
            "drawn": DrawnGame(correction.head, table.view.colours),
            "request": self.again(is_agreed=True),
            "has_moved_on": self.is_agreed,
        }
        return SheetToConfirm(render("sheets/preview.html", seen=match.prompt_id, **context))

    def _in_place_of(self, wrong: Step) -> tuple[Move, ...]:
        if prompt := wrong.prompt:
            return (self._answer_to(prompt),)
        return (self._command(self.name, self.arguments),) if self.name else ()


class HeatRequest(RemoteRequest):
    """What to do with the heat that is called. For a result, the lanes come in finishing order."""

    action: Literal["race", "postpone", "record"]

    def _action(self, table: Table) -> Action:
        call = table.view.call
        if call is None or (heat := call.heat) is None:
            raise Illegal("No heat is called at this table.", "no_heat_called")
        if self.action != "record":
            return (table_actions.RaceHeat if self.action == "race" else PostponeHeat)(heat)
        racers, lanes = {str(n): racer for n, racer in enumerate(heat.racers)}, self._keys()
        if not lanes or not set(lanes) <= racers.keys():
            raise Unreadable("First tap the winner.", "bad_places")
        return RecordHeat(heat, finishing_order(heat, [racers[lane] for lane in lanes]))


class UndoDecisionRequest(RemoteRequest):
    """Take back the organiser's last entry, which the phone has shown."""

    action: Literal["undo_decision"]
    row: int

    def _action(self, table: Table) -> Action:
        return UndoDecision(self.row)


REMOTE_REQUESTS = TypeAdapter[RemoteRequest](
    Annotated[
        SimpleRequest
        | AnswerRequest
        | CommandRequest
        | PlaceRequest
        | FixRequest
        | HeatRequest
        | UndoDecisionRequest,
        Field(discriminator="action"),
    ]
)


def check_may_see(prompt: Prompt | None, seat: str | None) -> None:
    if prompt and prompt.secret and seat != prompt.player:
        raise Illegal(f"Only the phone in {prompt.who}'s seat can make that choice.", "wrong_seat")


def _drawn_game(table: Table) -> DrawnGame:
    return DrawnGame(table.referee.match.head, table.view.colours)
