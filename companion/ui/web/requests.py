"""What a phone can send, and which action each request stands for."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from companion.app.games import new_setup
from companion.app.tables import actions as table_actions
from companion.app.tables.actions import Action
from companion.app.tables.table import Table
from companion.app.tournaments.actions import (
    PostponeHeat,
    RecordHeat,
    UndoDecision,
    finishing_order,
)
from companion.engine.errors import Illegal, Unreadable
from companion.engine.moves import Answer, Command
from companion.engine.prompts import Prompt
from companion.engine.text import fold, quoted
from companion.games import find_game
from companion.referee import actions
from companion.referee.late_answers import too_late
from companion.referee.playing import roll_for
from companion.tournament.changes import Places
from companion.tournament.state import Lineup
from companion.ui.text import pages
from companion.ui.text.fixes import fixed_prompt
from companion.ui.text.moves import INSIST, read_command
from companion.ui.text.parser import read_look_up, read_table_word
from companion.ui.text.typed import TypedLine

PAGES = ("rules", "moves", "hint")
_SIMPLE: dict[str, Action] = {
    "undo": actions.Undo(),
    "redo": actions.Redo(),
    "wrong_player": actions.WrongPlayer(),
    "rematch": actions.Rematch(),
    "yes": actions.Confirm(True),
    "no": actions.Confirm(False),
    "next_heat": table_actions.NextHeat(),
    "undo_decision": UndoDecision(),
    "lobby": table_actions.OpenLobby(),
}


class _FromPhone(BaseModel):
    """What every request has."""

    model_config = ConfigDict(strict=True)

    phone: str = Field(default="", max_length=64)
    """A secret of the phone's own, which holds its seat."""


class SeatRequest(_FromPhone):
    """Take a player's seat, or give it up."""

    who: str | None = None


class ClientRequest(_FromPhone):
    """A request for an action. Most kinds are refused as late once the view has changed."""

    action: str
    seen: str = ""
    """The id of the view that the phone was showing."""
    insists: int = Field(default=0, ge=0, le=8)
    """How often Insist was tapped after this same request was refused as doubtful."""

    def read(self, table: Table, seat: str | None) -> Action:
        if self.seen != table.view.id:
            raise too_late()
        return self._action(table)

    def _action(self, table: Table) -> Action:
        raise NotImplementedError


class SimpleRequest(ClientRequest):
    """A button that needs nothing more, such as Undo."""

    action: Literal[
        "undo",
        "redo",
        "wrong_player",
        "rematch",
        "yes",
        "no",
        "next_heat",
        "undo_decision",
        "lobby",
    ]

    def _action(self, table: Table) -> Action:
        return _SIMPLE[self.action]


class PageRequest(ClientRequest):
    """Something to read, which is sent only to the phone that asked."""

    action: Literal["rules", "moves", "hint"]

    def read(self, table: Table, seat: str | None) -> Action:
        match = table.referee.match
        if self.action == "rules":
            return actions.Show(pages.rules_page(match.game, match.settings))
        return actions.Show(pages.moves_page(match)) if self.action == "moves" else actions.Hint()


class AnswerRequest(ClientRequest):
    """An answer to one player's prompt: the keys that were tapped, its default, or a roll."""

    action: Literal["answer", "default", "roll"]
    who: str
    keys: list[str] = []

    def read(self, table: Table, seat: str | None) -> Action:
        prompt = table.referee.late_answers.prompt_for(self.who, self.seen)
        _check_seat(prompt, seat)
        if self.action == "roll":
            return actions.Play((roll_for(prompt),))
        if self.action == "default" and (default := prompt.default_answer()):
            value = default.value
        else:
            value = prompt.value_of([_tidied(key) for key in self.keys])
        return actions.Play((Answer(prompt.who, prompt.topic, value, self.insists > 0),))


class CommandRequest(ClientRequest):
    """One of the game's own commands, such as nitro."""

    action: Literal["command"]
    name: str = Field(max_length=40)
    arguments: dict[str, int | str] = {}

    def read(self, table: Table, seat: str | None) -> Action:
        return _in_time(table, Command(self.name, self.arguments, self.insists > 0), self.seen)


class LineRequest(ClientRequest):
    """A correction or a command that somebody typed into the page."""

    action: Literal["line", "fix_last"]
    text: str

    def read(self, table: Table, seat: str | None) -> Action:
        match, text = table.referee.match, _tidied(self.text)
        if self.action == "fix_last":
            text = f"fix last {text}"
        if fold(text) in PAGES and (page := read_look_up(table, text, enter_rolls=False)):
            return page
        text += INSIST * self.insists
        if command := read_command(match, match.head, text, surely=True):
            return _in_time(table, command, self.seen)
        if self.seen != match.prompt_id:
            raise too_late()
        # The seat comes first, since even a refusal could tell something of a hidden choice.
        _check_seat(fixed_prompt(match, text), seat)
        if action := read_table_word(match, text):
            return action
        raise Unreadable(f"There is no command {quoted(text)} for a phone now.")


class HeatRequest(ClientRequest):
    """What to do with the heat that is called."""

    action: Literal["race", "postpone", "record"]
    lanes: list[int] = []
    """For a result: the lanes in finishing order, from 0. The others share the last place."""

    def _action(self, table: Table) -> Action:
        call = table.view.call
        if call is None or call.heat is None:
            raise Illegal("No heat is called at this table.", "no_heat_called")
        if self.action == "record":
            return RecordHeat(call.heat, _places(call.heat, self.lanes))
        return (table_actions.RaceHeat if self.action == "race" else PostponeHeat)(call.heat)


class LobbyRequest(ClientRequest):
    """Start a game, or carry on with a game or a tournament."""

    action: Literal["start", "resume", "join"]
    game: str = ""
    names: list[str] = []
    settings: dict[str, str] = {}
    game_id: int = Field(default=0, ge=0, le=2**62)
    tournament_id: int = 0

    def _action(self, table: Table) -> Action:
        if table.view.lobby is None:
            raise too_late()
        if self.action == "resume":
            return table_actions.ResumeGame(self.game_id)
        if self.action == "join":
            return table_actions.JoinTournament(self.tournament_id)
        return table_actions.StartGame(new_setup(find_game(self.game), self.names, self.settings))


ACTION_REQUESTS = TypeAdapter[ClientRequest](
    Annotated[
        SimpleRequest
        | PageRequest
        | AnswerRequest
        | CommandRequest
        | LineRequest
        | HeatRequest
        | LobbyRequest,
        Field(discriminator="action"),
    ]
)


def _tidied(text: str) -> str:
    return " ".join(TypedLine(text).checked_text().split())


def _in_time(table: Table, command: Command, seen: str) -> Action:
    table.referee.late_answers.check_command(table.referee.match, command, seen)
    return actions.Play((command,))


def _check_seat(prompt: Prompt | None, seat: str | None) -> None:
    if prompt and prompt.secret and seat not in (prompt.who, prompt.owner or prompt.who):
        raise Illegal(f"Only the phone in {prompt.who}'s seat can make that choice.", "wrong_seat")


def _places(heat: Lineup, lanes: list[int]) -> Places:
    if not lanes or not set(lanes) <= set(range(len(heat.racers))):
        raise Unreadable("That is no order of this heat's lanes.", "bad_places")
    return finishing_order(heat, [heat.racers[lane] for lane in lanes])
