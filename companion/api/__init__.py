"""Everything that a game needs from the engine, in one place.

A game is a `Game`: a frozen state and pure functions. `prompts` says what the players are asked
for. Their `Answer`, or a `Command`, goes to `advance`, which returns the next state and the events
that happened, or raises `Illegal`. `say` puts an event into words, and `board` shows the state.
The rules never throw dice, read a clock or do I/O: a throw arrives as the answer to a `Dice`.

Start with `Game`, which lists the parts to write. `games/speed` is the simplest example.
This module is internal: its names may change from one release to the next.
"""

from companion.engine.aliases import Alias, fitting_aliases
from companion.engine.board import (
    Badge,
    Board,
    Chart,
    Fact,
    Figures,
    Goal,
    Outcome,
    Road,
    Row,
    Square,
    Track,
)
from companion.engine.commands import CommandSpec, Form, NumberArg, OptionArg, all_of, one_or_more
from companion.engine.dice import Dice, dice_count
from companion.engine.errors import BadSetting, BadSquad, Doubtful, Illegal, Refused
from companion.engine.events import Event, EventText, Tone
from companion.engine.game import Events, Game
from companion.engine.menus import Choice, Draw, Pick
from companion.engine.moves import Answer, Arguments, Command, Move, Value
from companion.engine.odds import (
    Chances,
    Given,
    Measure,
    Odds,
    OddsAnswer,
    Simulation,
    Trial,
    percent,
    seat_names,
    wins_by_seat,
)
from companion.engine.prompts import Number, Prompt, SpecialDie, Title
from companion.engine.racing import RaceLength, Racing
from companion.engine.seats import Seats
from companion.engine.settings import Settings, SetupQuestion
from companion.engine.squads import Gap, Piece, Squads
from companion.engine.statistics import Section, Statistic
from companion.engine.text import (
    SHORT_WIDTH,
    counted,
    fold,
    listed,
    quoted,
    short_line,
    squashed,
    visible,
    winning,
)

__all__ = [  # noqa: RUF022 - Grouped by subject.
    # The game itself: its parts, its players and its settings.
    "Game",
    "Seats",
    "Settings",
    "SetupQuestion",
    # Prompts: what the game asks the players for.
    "Prompt",
    "Dice",
    "Choice",
    "Pick",
    "Number",
    "Draw",
    "SpecialDie",
    "Title",
    # Commands: what the players may do without being asked.
    "CommandSpec",
    "Form",
    "OptionArg",
    "NumberArg",
    "one_or_more",
    "all_of",
    # Moves: the answers and commands that the rules are given.
    "Move",
    "Answer",
    "Value",
    "Command",
    "Arguments",
    # Refusals: what the rules raise for a move or a setting that they do not accept.
    "Refused",
    "Illegal",
    "Doubtful",
    "BadSetting",
    "BadSquad",
    # Events: what happened, as data and in words.
    "Event",
    "Events",
    "EventText",
    "Tone",
    # The board and the result.
    "Board",
    "Row",
    "Badge",
    "Fact",
    "Track",
    "Road",
    "Square",
    "Chart",
    "Goal",
    "Outcome",
    # Helpers for writing sentences, and for comparing names.
    "counted",
    "dice_count",
    "listed",
    "quoted",
    "short_line",
    "SHORT_WIDTH",
    "winning",
    "fold",
    "squashed",
    "visible",
    # Optional: numbers about each player, for `companion stats`.
    "Figures",
    "Section",
    "Statistic",
    # Optional: tournaments, and players who bring their own pieces.
    "Racing",
    "RaceLength",
    "Squads",
    "Piece",
    "Gap",
    # Optional: second names for pieces.
    "Alias",
    "fitting_aliases",
    # Optional: odds, hints and simulation.
    "Odds",
    "Given",
    "OddsAnswer",
    "Chances",
    "percent",
    "Simulation",
    "Trial",
    "Measure",
    "seat_names",
    "wins_by_seat",
]
