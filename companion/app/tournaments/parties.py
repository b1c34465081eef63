"""A party: a tournament that is made to fit the time there is."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta

from companion.app.tournaments.drafts import racing_of
from companion.engine.game import AnyGame
from companion.games import find_game
from companion.tournament import party
from companion.tournament.changes import TournamentRules
from companion.tournament.state import Tournament


def fixed_settings(game: AnyGame) -> dict[str, object]:
    """The settings that a party chooses itself, so that nobody need be asked about them."""
    racing = racing_of(game)
    return {racing.length.setting: racing.length.choices[-1], **racing.party_settings}


def party_rules(
    game: AnyGame, racers: int, minutes: int, given: Mapping[str, object]
) -> TournamentRules:
    """Chooses the format, the length of a race, and how many races everybody gets."""
    racing, settings = racing_of(game), {**given, **fixed_settings(game)}

    def seconds_for(length: int) -> float:
        own = game.settings.read(settings | {racing.length.setting: length})
        return racing.seconds(own, min(racing.lanes, racers))

    rules = TournamentRules("Party", game.key, settings, "lanes", racing.lanes, minutes=minutes)
    return party.propose(rules, racers, racing.length, seconds_for) if racers > 1 else rules


def adjust_party(rules: TournamentRules, length: int, races: int) -> TournamentRules:
    """The same party, with another length of a race and number of races for each."""
    setting = racing_of(find_game(rules.game)).length.setting
    return replace(rules, format="lanes", races=races, settings=rules.settings | {setting: length})


def race_length(rules: TournamentRules) -> int:
    return int(rules.settings[racing_of(find_game(rules.game)).length.setting])


def finish_time(state: Tournament) -> datetime:
    """When the last heat is likely to be over, in local time."""
    game = find_game(state.rules.game)
    guess = racing_of(game).seconds(game.settings.read(state.rules.settings), state.rules.lanes)
    return datetime.now().astimezone() + timedelta(seconds=party.seconds_left(state, guess))
