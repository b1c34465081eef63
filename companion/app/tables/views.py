"""What a table gives its outputs after each action."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from companion.referee.history import Timeline
from companion.referee.messages import Message, Notice, Refusal
from companion.referee.views import GameView

if TYPE_CHECKING:  # A game outside a tournament does not load that code.
    from companion.app.tournaments.views import TournamentView
    from companion.tournament.state import Lineup


class HeatCall(NamedTuple):
    """What a table offers between two heats."""

    id: str
    heat: Lineup | None
    """None if the tournament is over, or if every heat that is left waits for another table."""
    pieces: tuple[tuple[str, str], ...] = ()
    """For a heat that was interrupted: each piece's name, and where it has to be put."""
    needs_yes: Notice | None = None
    """What the organiser's last action would change. It waits for `Confirm`."""


class TableView(NamedTuple):
    """All that there is to show of a table. It has a game, a call, or neither."""

    game: GameView | None = None
    call: HeatCall | None = None
    tournament: TournamentView | None = None
    """With a call, and with a game that is a heat."""
    heat: Lineup | None = None
    """The heat that the game was called as. None if it was reopened by its id."""
    has_device: bool = False
    device_status: str = ""
    """What is being entered on the devices, or what their keys do."""
    timeline: Timeline | None = None
    """The game's states and moves, for drawing. They hold what only one player may see, too."""
    colours: Mapping[str, str] = {}
    """For each player and bot of the game, in the order of their seats."""
    before_rematch: int | None = None
    """The id of the game that this one is a rematch of."""

    @property
    def id(self) -> str:
        """It changes whenever something else is asked, so that a late answer is recognised."""
        if self.game:
            return self.game.prompt_id
        return self.call.id if self.call else ""

    @property
    def open_heat(self) -> int:
        """The number of the heat that is called or under way here, or 0."""
        if self.game:
            return 0 if self.game.outcome else self.game.heat
        return self.call.heat.heat.number if self.call and self.call.heat else 0

    def has_new_game(self, before: TableView) -> bool:
        """Whether it shows a game that the earlier view did not."""
        return self.game is not None and (before.game is None or before.game.id != self.game.id)


class Report(NamedTuple):
    """All that came of one action."""

    messages: tuple[Message, ...]
    view: TableView
    is_reply: bool = True
    """False for news that answers nobody, such as a tray being plugged in."""
    has_advanced: bool = False
    """The action has moved the table on, now or when it was sent before."""
    is_public: bool = True
    """False if there is nothing in it for anybody but the sender."""
    is_from_device: bool = False
    """The action came from a tray, smart dice or a camera."""

    @property
    def refusal(self) -> Refusal | None:
        return next((one for one in self.messages if isinstance(one, Refusal)), None)
