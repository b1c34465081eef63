"""A game: a frozen state and pure functions over it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from companion.engine.board import Board, Figures, Outcome
from companion.engine.commands import CommandSpec
from companion.engine.errors import Doubtful, Illegal
from companion.engine.events import Event, EventText
from companion.engine.moves import Command, Move
from companion.engine.odds import Odds, Simulation
from companion.engine.prompts import Prompt
from companion.engine.racing import Racing
from companion.engine.seats import Seats
from companion.engine.settings import Settings, SetupQuestion
from companion.engine.squads import Squads
from companion.engine.statistics import Section

StateT = TypeVar("StateT")
SettingsT = TypeVar("SettingsT", bound=Settings)
Events = tuple[Event, ...]


@dataclass(frozen=True, kw_only=True)
class Game(Generic[StateT, SettingsT]):
    key: str
    title: str
    rules_version: int
    """Raised whenever the same moves would lead to another state."""
    seats: Seats
    settings: type[SettingsT]
    setup: tuple[SetupQuestion, ...]
    rematch_offer: str

    start: Callable[[SettingsT, tuple[str, ...]], tuple[StateT, Events]]
    prompts: Callable[[StateT], tuple[Prompt, ...]]
    """Who must give what now. Empty exactly when the game is over."""
    commands: Callable[[StateT], tuple[CommandSpec, ...]]
    advance: Callable[[StateT, Move], tuple[StateT, Events]]
    """The rules proper. They get only moves that `check` found to fit a prompt or a command."""
    board: Callable[[StateT], Board]
    outcome: Callable[[StateT], Outcome | None]
    say: Callable[[Event], EventText]
    explain: Callable[[SettingsT], tuple[str, ...]]
    """The rules in a few sentences."""

    early_prompts: Callable[[StateT], tuple[Prompt, ...]] | None = None
    """Prompts still to come that it does no harm to answer out of order, in a game with any."""
    policy: Callable[[StateT], Move | None] = lambda state: None
    """What a simple player would do now, if anything other than leaving it to chance."""
    bots: Callable[[SettingsT, tuple[str, ...]], tuple[str, ...]] = lambda settings, names: ()
    """The names of those who play beside the people."""
    bot_command: Callable[[StateT], Command | None] = lambda state: None
    """What a bot on turn declares before it throws."""
    squads: Squads | None = None
    forecast: Callable[[StateT], str] = lambda state: ""
    """What to expect of a game that is about to begin, such as its length."""
    figures: Callable[[StateT], Figures] = lambda state: {}
    """The outcome's figures, as far as an unfinished game has them."""
    statistics: tuple[Section, ...] = ()
    racing: Racing | None = None
    odds: Callable[[], Odds] | None = None
    simulation: Callable[[], Simulation] | None = None
    """These two load their code, which a game that is only played never needs."""

    def seated(self, settings: SettingsT, names: Sequence[str]) -> tuple[str, ...]:
        return self.seats.check(names, bots=len(self.bots(settings, ())))

    def early(self, state: StateT) -> tuple[Prompt, ...]:
        return self.early_prompts(state) if self.early_prompts else ()

    def answerable(self, state: StateT) -> tuple[Prompt, ...]:
        return self.prompts(state) + self.early(state)

    def check(self, state: StateT, move: Move) -> Prompt | None:
        """The prompt that a move answers, or None for a command. Refuses one that does not fit."""
        if isinstance(move, Command):
            for spec in self.commands(state):
                if spec.name == move.name:
                    spec.check(move)
                    return None
            raise Illegal(f"There is no {move.name} now.", "no_such_command")
        for source in (self.prompts, self.early):
            for prompt in source(state):
                if (prompt.who, prompt.topic) == (move.who, move.topic):
                    try:
                        prompt.check(move.value)
                    except Doubtful:
                        if not move.insisted:
                            raise
                    return prompt
        raise Illegal(f"{move.who} is not asked for that now.", "not_asked")

    def apply(self, state: StateT, move: Move) -> tuple[StateT, Events]:
        """The next state and what happened. Raises `Refused` for a move that does not fit."""
        self.check(state, move)
        return self.advance(state, move)


AnyGame = Game[Any, Any]
