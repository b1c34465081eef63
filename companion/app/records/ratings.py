"""Plackett-Luce ratings, by openskill.

Rating a long log takes a second, so the ratings so far are kept in a cache. It is used only if the
results that it was made from are still the beginning of the log.
"""

import json
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from companion.app.records import cache
from companion.app.records.careers import player_key
from companion.store.summaries import Summary

_CAUTION = 3

Skills = dict[str, tuple[float, float]]
"""Each player's mean and deviation."""


def ratings(games: Sequence[Summary], file: Path) -> dict[str, float]:
    """By player's key: the mean less three deviations, so that a newcomer starts at 0."""
    finished = [game for game in games if game.places and len(game.names) > 1]
    done, digest, skills = cache.load(file) or (0, "", {})
    if digest != _digest(finished[:done]):
        done, skills = 0, {}
    if finished[done:]:
        _rate(finished[done:], skills)
        if len(finished) >= cache.WORTH_CACHING:
            cache.save(file, (len(finished), _digest(finished), skills))
    return {key: mean - _CAUTION * deviation for key, (mean, deviation) in skills.items()}


def _digest(games: Sequence[Summary]) -> str:
    return sha256(json.dumps([(game.names, game.places) for game in games]).encode()).hexdigest()


def _rate(games: Sequence[Summary], skills: Skills) -> None:
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    for game in games:
        ranks = {
            player_key(name): rank
            for rank, place in enumerate(game.places or ())
            for name in place
            if name in game.names
        }
        if len(ranks) > 1:
            teams = [[model.rating(*skills.get(key, ()))] for key in ranks]
            rated = model.rate(teams, ranks=list(map(float, ranks.values())))
            skills |= {key: (one.mu, one.sigma) for key, (one,) in zip(ranks, rated, strict=True)}
