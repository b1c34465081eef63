"""All that a game of your own needs. These names are public: they stay in every later release.

A game is a `Game`: a state, and a few functions over it. `prompts` says what the players are asked
for. Their `Answer` goes to `advance`, which returns the next state and what happened. `board` shows
the state. A game never throws dice itself: a throw arrives as the answer to a `Dice`.

`companion.api.running` plays and simulates any game from a program, and `companion.api.testing`
checks a game by random play. The manual's page "The Python interface" lists every public field.
"""

from companion.engine.board import Badge, Board, Outcome, Row, Track, ranked
from companion.engine.commands import CommandSpec, NumberArg, OptionArg
from companion.engine.dice import Dice
from companion.engine.errors import BadSetting, GameFault, Illegal, Refused
from companion.engine.events import Event, Say
from companion.engine.game import Game
from companion.engine.menus import Choice, Draw, Pick
from companion.engine.moves import Answer, Command, Move
from companion.engine.prompts import Number, Prompt
from companion.engine.racing import Racing
from companion.engine.seats import Seats
from companion.engine.settings import Settings, setting

__all__ = [  # noqa: RUF022 - Grouped by subject.
    # The game itself.
    "Game",
    "Seats",
    "Racing",
    "Settings",
    "setting",
    # What it asks the players for.
    "Prompt",
    "Dice",
    "Choice",
    "Pick",
    "Number",
    "Draw",
    # What the players may do without being asked.
    "CommandSpec",
    "OptionArg",
    "NumberArg",
    # What it is given.
    "Move",
    "Answer",
    "Command",
    # What it tells and shows.
    "Event",
    "Say",
    "Board",
    "Row",
    "Badge",
    "Track",
    "Outcome",
    "ranked",
    # What can go wrong.
    "Refused",
    "Illegal",
    "BadSetting",
    "GameFault",
]
