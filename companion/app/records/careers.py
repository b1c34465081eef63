"""Adds up each player's games. Names that differ only by case are one player."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from typing import NamedTuple

from companion.engine.racing import Racing
from companion.engine.statistics import Statistic
from companion.engine.text import fold
from companion.store.summaries import Summary

player_key = cache(fold)
"""What all spellings of a player's name have in common."""


class Rivalry(NamedTuple):
    """How often one player finished ahead of another, and how often behind."""

    player: str
    rival: str
    ahead: int
    behind: int


class BestHeat(NamedTuple):
    """The quickest win on one course."""

    course: str
    winner: str
    turns: int
    game_id: int
    at: str


@dataclass
class Career:
    """One player's record over many games."""

    name: str
    games: list[Mapping[str, int]] = field(default_factory=list)
    """The player's figures in each game."""
    unfinished: int = 0
    wins: int = 0
    streak: int = 0
    """Wins in a row, up to the latest finished game."""
    best_streak: int = 0
    rivalries: list[Rivalry] = field(default_factory=list)
    """One for everybody whom the player finished ahead of or behind."""

    def figure(self, statistic: Statistic, group: str = "") -> int | None:
        """A figure over all the player's games, or None if no game has it."""
        key = f"{group}_{statistic.key}" if group else statistic.key
        numbers = [figures[key] for figures in self.games if key in figures]
        return statistic.combine(numbers) if numbers else None

    def add_result(self, *, has_won: bool) -> None:
        if has_won:
            self.wins += 1
            self.streak += 1
            self.best_streak = max(self.best_streak, self.streak)
        else:
            self.streak = 0


def careers(games: Sequence[Summary]) -> dict[str, Career]:
    """Each person's career by `player_key`, most wins first. Bots have none."""
    found: dict[str, Career] = {}
    for game in games:
        for name in game.names:
            if (key := player_key(name)) not in found:
                found[key] = Career(name)
            found[key].games.append(game.figures.get(name, {}))
            if game.places is None:
                found[key].unfinished += 1
        for index, place in enumerate(_places_of_people(game)):
            for key in place:
                found[key].add_result(has_won=index == 0)
    by_wins = dict(sorted(found.items(), key=lambda item: -item[1].wins))
    _add_rivalries(by_wins, games)
    return by_wins


def _places_of_people(game: Summary) -> list[list[str]]:
    """The players' keys by place. A place that only bots hold is empty."""
    return [
        [player_key(name) for name in place if name in game.names] for place in game.places or ()
    ]


def _add_rivalries(players: Mapping[str, Career], games: Iterable[Summary]) -> None:
    times_ahead = Counter[tuple[str, str]]()
    for game in games:
        ahead: list[str] = []
        for place in _places_of_people(game):
            for winner, loser in product(ahead, place):
                times_ahead[winner, loser] += 1
            ahead += place
    order = {key: index for index, key in enumerate(players)}
    pairs = times_ahead.keys() | {(loser, winner) for winner, loser in times_ahead}
    for key, other in sorted(pairs, key=lambda pair: order[pair[1]]):
        career, score = players[key], (times_ahead[key, other], times_ahead[other, key])
        career.rivalries.append(Rivalry(career.name, players[other].name, *score))


def most_played_rivalries(players: Iterable[Career], count: int) -> list[Rivalry]:
    """Each pair is given once, with the leader first, or by name if they are level."""
    pairs = [
        rivalry
        for career in players
        for rivalry in career.rivalries
        if (rivalry.behind, rivalry.player) < (rivalry.ahead, rivalry.rival)
    ]
    return sorted(pairs, key=lambda rivalry: -(rivalry.ahead + rivalry.behind))[:count]


def best_heats(games: Iterable[Summary], racing: Racing) -> list[BestHeat]:
    """For each course, the first time that a person won it in the fewest turns."""
    best: dict[str, BestHeat] = {}
    for game in games:
        for winner in game.places[0] if game.places else ():
            turns = game.figures.get(winner, {}).get(racing.duration)
            if not turns or winner not in game.names:
                continue
            if game.course not in best or turns < best[game.course].turns:
                best[game.course] = BestHeat(game.course, winner, turns, game.id, game.at)
    return list(best.values())
