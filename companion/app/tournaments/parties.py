"""A party: a tournament that is made to fit the time there is."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta

from companion.app.tournaments.drafts import racing_of
from companion.catalogue import find_game, find_logged_game
from companion.engine.game import AnyGame
from companion.engine.racing import Racing
from companion.tournament import party
from companion.tournament.changes import TournamentRules
from companion.tournament.state import Tournament


def fixed_settings(game: AnyGame) -> dict[str, object]:
    """The settings that a party chooses itself, so that nobody need be asked about them."""
    racing = racing_of(game)
    length = {racing.length.setting: racing.length.choices[-1]} if racing.length else {}
    return {**length, **racing.party_settings}


def party_rules(
    game: AnyGame, racers: int, minutes: int, given: Mapping[str, object]
) -> TournamentRules:
    """Chooses the format, the length of a race, and how many races everybody gets."""
    racing, settings = racing_of(game), {**given, **fixed_settings(game)}

    def seconds_for(length: int) -> float:
        own = game.settings.read(settings | party.with_length(racing.length, length))
        return racing.seconds(own, min(racing.lanes, racers))

    rules = TournamentRules("Party", game.key, settings, "lanes", racing.lanes, minutes=minutes)
    return party.propose(rules, racers, racing.length, seconds_for) if racers > 1 else rules


def adjust_party(rules: TournamentRules, length: int, races: int) -> TournamentRules:
    """The same party, with another length of a race and number of races for each."""
    own = party.with_length(racing_of(find_game(rules.game)).length, length)
    return replace(rules, format="lanes", races=races, settings=rules.settings | own)


def race_length(rules: TournamentRules) -> int:
    """0 for a game whose races cannot be made longer or shorter."""
    length = racing_of(find_game(rules.game)).length
    return int(rules.settings[length.setting]) if length else 0


def finish_time(state: Tournament) -> datetime:
    """When the last heat is likely to be over, in local time."""
    game = find_logged_game(state.rules.game)
    settings = game.settings.read(state.rules.settings) if game.racing else None
    guess = (game.racing or Racing()).seconds(settings, state.rules.lanes)
    return datetime.now().astimezone() + timedelta(seconds=party.seconds_left(state, guess))
