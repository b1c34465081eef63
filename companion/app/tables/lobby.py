"""What a table with no game can go on to."""

import secrets

from companion.app.games import default_setup, setup_of
from companion.app.tables.actions import JoinTournament, ResumeGame
from companion.app.tables.views import Lobby, Unfinished
from companion.app.tournaments.stored import Tournaments
from companion.games import REGISTRY, find_game
from companion.store.log import Log


def find_unfinished(log: Log) -> tuple[Unfinished, ...]:
    """The last game and the last tournament, if they are unfinished. The newest comes first."""
    tournaments, last = Tournaments(log), log.latest()
    found = []
    if (tournament := tournaments.latest()) and tournament.state.heats_left:
        offer = Unfinished(JoinTournament(tournament.id), tournament.state)
        found.append((tournament.changed_at, offer))
    is_open = last and not last.result and not tournaments.of_game(last.record.uuid)
    if last and is_open and (setup := setup_of(last)):
        offer = Unfinished(ResumeGame(last.record.id), setup)
        found.append((log.last_played_at(last.record.id), offer))
    return tuple(offer for _, offer in sorted(found, key=lambda pair: pair[0], reverse=True))


def new_lobby(log: Log) -> Lobby:
    """The game that was played last is offered with its players and settings."""
    last = setup_of(log.latest())
    games = map(find_game, REGISTRY)
    setups = (last if last and last.game is game else default_setup(game) for game in games)
    return Lobby(secrets.token_hex(4), find_unfinished(log), tuple(setups))
