"""Players' Plackett-Luce ratings, worked out by openskill."""

from collections import defaultdict
from collections.abc import Iterable

from openskill.models import PlackettLuce, PlackettLuceRating

from companion.app.records.careers import player_key
from companion.store.summaries import Summary


def ratings(games: Iterable[Summary]) -> dict[str, float]:
    """Each player's mean skill less three deviations, by `player_key`. A newcomer starts at 0.

    Only games that two or more people finished are rated, in the order given.
    """
    model = PlackettLuce()
    skills = defaultdict[str, PlackettLuceRating](model.rating)
    for game in games:
        ranks = {
            player_key(name): float(rank)
            for rank, place in enumerate(game.places or ())
            for name in place
            if name in game.names
        }
        if len(ranks) > 1:
            teams = model.rate([[skills[player]] for player in ranks], ranks=list(ranks.values()))
            for player, (skill,) in zip(ranks, teams, strict=True):
                skills[player] = skill
    return {player: skill.ordinal() for player, skill in skills.items()}
