"""A game: a frozen state and pure functions over it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Generic, NoReturn, TypeVar

from companion.engine.aliases import Alias
from companion.engine.board import Board, Figures, Outcome
from companion.engine.commands import CommandSpec
from companion.engine.errors import Doubtful, Illegal
from companion.engine.events import Event, EventText, Say
from companion.engine.moves import Command, Move
from companion.engine.odds import Odds, Simulation, seat_names
from companion.engine.prompts import Prompt
from companion.engine.racing import Racing
from companion.engine.seats import Seats
from companion.engine.settings import Settings, SetupQuestion
from companion.engine.squads import Squads
from companion.engine.statistics import Section
from companion.engine.text import fold, quoted, shortened

if TYPE_CHECKING:  # A game without pages does not load these.
    from companion.engine.drawing import Drawing
    from companion.engine.house_rules import HouseRule
    from companion.engine.offers import Offers

StateT = TypeVar("StateT")
SettingsT = TypeVar("SettingsT", bound=Settings)
Events = tuple[Event, ...]


def left_out(*arguments: object) -> NoReturn:
    """Stands for a part that a game has not given. The catalogue puts a default in its place."""
    raise TypeError("Get this game through find_game or load_game, which fill in its defaults.")


@dataclass(frozen=True, kw_only=True)
class Game(Generic[StateT, SettingsT]):
    """All that the companion knows of one game. Only the first group of fields is required.

    The first two groups are public. The others are what our own games use besides, and may change.
    """

    # Required.
    title: str
    start: Callable[[SettingsT, tuple[str, ...]], tuple[StateT, Sequence[Event]]]
    """The first state and events, from the settings and the players' names."""
    prompts: Callable[[StateT], Sequence[Prompt]]
    """Who is asked for what now. Empty exactly when the game is over."""
    advance: Callable[[StateT, Any], tuple[StateT, Sequence[Event]]]
    """The next state and what happened, given a `Move` that fits a prompt or a command."""
    board: Callable[[StateT], Board]

    # Optional.
    settings: type[SettingsT] = Settings  # type: ignore[assignment]
    seats: Seats = Seats()  # noqa: RUF009 - It cannot be changed.
    outcome: Callable[[StateT], Outcome | None] = left_out
    """The result, or None until the game is over. By default it follows from the board."""
    commands: Callable[[StateT], Sequence[CommandSpec]] = lambda state: ()
    """What the players may do now without being asked."""
    explain: Callable[[SettingsT], Sequence[str]] = left_out
    """The rules in a few sentences. By default, the docstring of the game's file."""
    policy: Callable[[StateT], Move | None] = lambda state: None
    """What a simple player would do now, or None to answer the prompt at random."""
    racing: Racing | None = None
    """Without it, the game cannot be played in a tournament."""

    # What the game is called in the log, and how its code is recognised there.
    key: str = ""
    """Its name in commands, such as "speed". It is that of its file or its entry point."""
    rules_version: int = 1
    """Raise it whenever the same moves would lead to another state."""
    code_checksum: str = ""
    """For a game that is not ours, whose author cannot be relied on to raise the version."""
    as_written: "Game[StateT, SettingsT] | None" = None
    """For such a game: what its author gave, before the defaults were filled in."""

    # More for the players to read.
    setup: tuple[SetupQuestion, ...] = ()
    """The settings to ask about before a game."""
    say: Callable[[Event], EventText] | None = None
    """An event in words, in a game that has events other than `Say`."""
    rematch_offer: str = "Play again?"

    # More at the table.
    early_prompts: Callable[[StateT], tuple[Prompt, ...]] | None = None
    """Prompts still to come that may be answered out of order, in a game that has any."""
    forecast: Callable[[StateT], str] = lambda state: ""
    """What to expect of a game that is about to begin, such as its length."""
    squads: Squads | None = None
    """For a game in which each player brings their own pieces."""
    aliases: Callable[[StateT], tuple[Alias, ...]] = lambda state: ()
    """Second names for the pieces, by which a line can say whose answer it is."""
    current_names: Callable[[StateT], tuple[str, ...]] | None = None
    """In a game where names can change: those of the people and then the bots, by seat."""
    current_settings: Callable[[StateT], SettingsT] | None = None
    """With what any command has changed."""
    has_house_rules: Callable[[SettingsT], bool] = lambda settings: False
    """Whether the settings are so unusual that the players should be told who is favoured."""

    # Bots.
    bots: Callable[[SettingsT, tuple[str, ...]], tuple[str, ...]] = lambda settings, names: ()
    """The names of the bots that play beside the people."""
    bot_command: Callable[[StateT], Command | None] = lambda state: None
    """The command that a bot gives before its throw or in place of it, if any."""

    # Statistics.
    figures: Callable[[StateT], Figures] = left_out
    """Each player's numbers so far. At the end they are those of the outcome."""
    statistics: tuple[Section, ...] = ()
    """The tables in which `companion stats` shows the figures."""

    # Analysis. These are functions so that their code is loaded only when it is used.
    odds: Callable[[], Odds] | None = None
    simulation: Callable[[], Simulation] | None = None

    # The pages, also loaded only when they are used. Each has a general default.
    drawing: Callable[[], "Drawing"] | None = None
    offers: Callable[[], "Offers"] | None = None
    """Its commands and choices as lists to choose from."""
    house_rules: Callable[[], tuple["HouseRule", ...]] | None = None
    """Its settings in words."""

    def seated(self, settings: SettingsT, names: Sequence[str]) -> tuple[str, ...]:
        """The names as they will be kept. Refuses bad names, and too many or too few."""
        return self.seats.check(names, bots=len(self.bots(settings, ())))

    def everybody(self, settings: SettingsT, names: Sequence[str]) -> tuple[str, ...]:
        """The people, and then the bots."""
        return (*names, *self.bots(settings, tuple(names)))

    def seats_for(self, settings: SettingsT, noun: str, people: int | None) -> tuple[str, ...]:
        """Names for a game that is only worked out or simulated. The settings may give some."""
        bots = self.bots(settings, ())
        if people is None:
            people = max(settings.least_players(len(self.seats.usual_names)) - len(bots), 0)
        named = [name for name in settings.named_players() if name not in bots]
        return self.seated(settings, seat_names(noun, people, named))

    def early(self, state: StateT) -> tuple[Prompt, ...]:
        return self.early_prompts(state) if self.early_prompts else ()

    def answerable(self, state: StateT) -> tuple[Prompt, ...]:
        """The open prompts, and then those that may be answered early."""
        return (*self.prompts(state), *self.early(state))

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
        after, events = self.advance(state, move)
        return after, tuple(events)

    def read_command(self, state: StateT, line: str) -> Command:
        """The command that a player would give by typing this line. Raises `Refused`."""
        word, _, arguments = line.strip().partition(" ")
        for spec in self.commands(state):
            if spec.name == fold(word):
                return spec.read(arguments)
        raise Illegal(f"There is no command {quoted(word)} now.", "no_such_command")

    def words_for(self, event: Event) -> EventText:
        if isinstance(event, Say):
            return EventText(str(event.text), shortened(str(event.text)), True, event.tone)
        if self.say is None:
            raise TypeError(f"{event.name} has no words, so use Say")
        return self.say(event)

    def settings_in(self, state: StateT) -> Any:
        """The settings of a game in progress, for a variant that has added some."""
        if self.current_settings is None:
            raise TypeError(f"{self.title} keeps its settings in its own way: look into its state")
        return self.current_settings(state)

    def variant(self, *, title: str, **parts: Any) -> "Game[Any, Any]":
        """Another game, with these parts in place of this one's. The exact odds are left behind.

        Its `settings` are added to this game's.
        """
        base = self.as_written or self
        if (added := parts.get("settings")) and not issubclass(added, base.settings):
            parts["settings"] = type(
                added.__name__, (added, base.settings), {"__module__": __name__}
            )
        simulation = None if {"start", "settings"} & parts.keys() else base.simulation
        changes = {"odds": None, "simulation": simulation, **parts}
        return replace(base, title=title, key="", **changes)


AnyGame = Game[Any, Any]
