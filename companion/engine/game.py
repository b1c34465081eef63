"""A game: a frozen state and pure functions over it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from companion.engine.aliases import Alias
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

if TYPE_CHECKING:  # A game without pages does not load these.
    from companion.engine.drawing import Drawing
    from companion.engine.house_rules import HouseRule
    from companion.engine.offers import Offers

StateT = TypeVar("StateT")
SettingsT = TypeVar("SettingsT", bound=Settings)
Events = tuple[Event, ...]


@dataclass(frozen=True, kw_only=True)
class Game(Generic[StateT, SettingsT]):
    """All that the companion knows of one game.

    The fields of the first three groups are required. Each of the others adds one feature.
    """

    # Required: what the game is, and how it is set up.
    key: str
    """Its name in commands and in the log, such as "speed"."""
    title: str
    rules_version: int
    """Raise it whenever the same moves would lead to another state."""
    seats: Seats
    settings: type[SettingsT]
    setup: tuple[SetupQuestion, ...]
    """The settings to ask about before a game. It may be empty."""

    # Required: the rules.
    start: Callable[[SettingsT, tuple[str, ...]], tuple[StateT, Events]]
    """The first state and events, from the settings and the players' names."""
    prompts: Callable[[StateT], tuple[Prompt, ...]]
    """Who is asked for what now. Empty exactly when the game is over."""
    commands: Callable[[StateT], tuple[CommandSpec, ...]]
    """What the players may do now without being asked. It may be empty."""
    advance: Callable[[StateT, Move], tuple[StateT, Events]]
    """The next state and what happened. It gets only moves that fit a prompt or a command."""
    outcome: Callable[[StateT], Outcome | None]
    """The result, or None until the game is over."""

    # Required: what the players read.
    board: Callable[[StateT], Board]
    say: Callable[[Event], EventText]
    """An event in words."""
    explain: Callable[[SettingsT], tuple[str, ...]]
    """The rules in a few sentences."""
    rematch_offer: str
    """The question at the end of a game, such as "Ride again?"."""

    # Optional: more at the table.
    early_prompts: Callable[[StateT], tuple[Prompt, ...]] | None = None
    """Prompts still to come that may be answered out of order, in a game that has any."""
    forecast: Callable[[StateT], str] = lambda state: ""
    """What to expect of a game that is about to begin, such as its length."""
    squads: Squads | None = None
    """For a game in which each player brings their own pieces."""
    aliases: Callable[[StateT], tuple[Alias, ...]] = lambda state: ()
    """Second names for the pieces, by which a line can say whose answer it is."""

    # Optional: play by the computer.
    policy: Callable[[StateT], Move | None] = lambda state: None
    """What a simple player would do now, or None to answer the prompt at random."""
    bots: Callable[[SettingsT, tuple[str, ...]], tuple[str, ...]] = lambda settings, names: ()
    """The names of the bots that play beside the people."""
    bot_command: Callable[[StateT], Command | None] = lambda state: None
    """The command that a bot gives before its throw, if any."""

    # Optional: statistics and tournaments.
    figures: Callable[[StateT], Figures] = lambda state: {}
    """Each player's numbers so far. At the end they are those of the outcome."""
    statistics: tuple[Section, ...] = ()
    """The tables in which `companion stats` shows the figures."""
    racing: Racing | None = None
    """Without it, the game cannot be played in a tournament."""

    # Optional: analysis. These are functions so that their code is loaded only when it is used.
    odds: Callable[[], Odds] | None = None
    simulation: Callable[[], Simulation] | None = None

    # Optional: the pages, also loaded only when they are used. Each has a general default.
    drawing: Callable[[], "Drawing"] | None = None
    offers: Callable[[], "Offers"] | None = None
    """Its commands and choices as lists to choose from."""
    house_rules: Callable[[], tuple["HouseRule", ...]] | None = None
    """Its settings in words."""

    def seated(self, settings: SettingsT, names: Sequence[str]) -> tuple[str, ...]:
        """The names as they will be kept. Refuses bad names, and too many or too few."""
        return self.seats.check(names, bots=len(self.bots(settings, ())))

    def early(self, state: StateT) -> tuple[Prompt, ...]:
        return self.early_prompts(state) if self.early_prompts else ()

    def answerable(self, state: StateT) -> tuple[Prompt, ...]:
        """The open prompts, and then those that may be answered early."""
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
