"""Players' Plackett-Luce ratings, worked out by openskill."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from openskill.models import PlackettLuce, PlackettLuceRating

from companion.app.records.careers import player_key
from companion.store.summaries import Summary

ENOUGH_GAMES = 10
"""With fewer, a rating says more about how often somebody has played than about how well."""


class Rating(NamedTuple):
    """A player's rating, and how many games it rests on."""

    value: float
    games: int


def ratings(games: Iterable[Summary]) -> dict[str, Rating]:
    """Each player's mean skill less three deviations, by `player_key`. A newcomer starts at 0.

    Only games that two or more people finished are rated, in the order given.
    """
    model, rated = PlackettLuce(), Counter[str]()
    skills = defaultdict[str, PlackettLuceRating](model.rating)
    for game in games:
        ranks = {
            player_key(name): float(rank)
            for rank, place in enumerate(game.places or ())
            for name in place
            if name in game.names
        }
        if len(ranks) > 1:
            rated.update(ranks.keys())
            teams = model.rate([[skills[player]] for player in ranks], ranks=list(ranks.values()))
            for player, (skill,) in zip(ranks, teams, strict=True):
                skills[player] = skill
    return {player: Rating(skill.ordinal(), rated[player]) for player, skill in skills.items()}
