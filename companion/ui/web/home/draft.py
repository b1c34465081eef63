"""A game that is being set up. The page holds it, and sends it back with each change."""

from collections.abc import Mapping
from typing import Self

from pydantic import Field

from companion.app.colours import check_colour, colours_together, free_colour, own_colours
from companion.app.games import Setup, last_setup, new_setup, setup_of
from companion.app.tables.unfinished import last_game
from companion.catalogue import DEFAULT_GAME
from companion.engine.errors import Illegal
from companion.engine.text import counted
from companion.store.log import Log
from companion.ui.web.home.game_draft import GameDraft, SquadOwner, Upload

_MOST_PLAYERS = 12


class DraftPlayer(SquadOwner):
    """Somebody who will play."""

    colour: str
    has_chosen: bool = False
    """They have picked this colour. Otherwise it may stand in for their own, which is taken."""


class Draft(GameDraft[DraftPlayer]):
    """One game, or a series, at one table."""

    players: list[DraftPlayer] = Field(default=[], max_length=_MOST_PLAYERS)
    table: int | None = None
    best_of: int = Field(default=0, ge=0, le=99)

    @classmethod
    def like_the_last(cls, log: Log) -> Self:
        last = setup_of(last_game(log))
        draft = cls(game_key=DEFAULT_GAME)
        for name, colour in colours_together(last.names if last else (), own_colours(log)).items():
            draft.players.append(DraftPlayer(name=name, colour=colour))
        draft.choose_game(log, last.game.key if last else DEFAULT_GAME)
        return draft

    def add_player(self, log: Log, typed: str) -> None:
        seats = self.game.seats
        if len(self.players) >= seats.most:
            raise Illegal(f"{self.game.title} takes {counted(seats.most, 'player')} at most.")
        name = seats.check_name(typed, self.names)
        own, taken = own_colours(log), [player.colour for player in self.players]
        colour = colours_together([name], own)[name]
        if colour in taken:
            colour = free_colour(taken, own)
        self.players.append(player := DraftPlayer(name=name, colour=colour))
        self.bring_last_squad(last_setup(log, self.game), player)

    def choose_colour(self, name: str, colour: str) -> None:
        """Somebody who has that colour gets this player's in exchange."""
        check_colour(colour)
        player = self.player(name)
        for other in self.players:
            if other.colour == colour:
                other.colour, other.has_chosen = player.colour, True
        player.colour, player.has_chosen = colour, True

    def setup(self, uploads: Mapping[str, Upload]) -> Setup:
        """Raises `Refused` if the game cannot start like this."""
        game, given, names = self.game, self.given, self.names
        bots = len(game.bots(game.settings.read(given), ()))
        if len(names) > game.seats.most:
            raise Illegal(f"{game.title} takes {counted(game.seats.most, 'player')} at most.")
        if len(names) + bots < max(game.seats.least, 1):
            raise Illegal(f"Add {'another' if names else 'a'} player first.")
        setup = new_setup(game, names, self.with_squads(uploads))
        game.start(setup.settings, setup.names)
        return setup._replace(best_of=self.best_of)
