"""Each player's figures over many games. Names that differ only by case are one player."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from companion.engine.racing import Racing
from companion.engine.statistics import Statistic
from companion.engine.text import fold
from companion.store.summaries import Summary

player_key = cache(fold)


@dataclass
class Career:
    name: str
    games: list[Mapping[str, int]] = field(default_factory=list)
    unfinished: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    beaten: Counter[str] = field(default_factory=Counter)
    """How often it finished ahead of each other player, by their keys."""

    def figure(self, column: Statistic, group: str = "") -> int | None:
        """None if no game has it, as with a record that was never set."""
        key = f"{group}_{column.key}" if group else column.key
        numbers = [figures[key] for figures in self.games if key in figures]
        return column.combine(numbers) if numbers else None


def careers(games: Iterable[Summary]) -> dict[str, Career]:
    """By key, most wins first. Bots have none."""
    found: dict[str, Career] = {}
    for game in games:
        people = {}
        for name in game.names:
            key = player_key(name)
            career = people[name] = found.get(key) or found.setdefault(key, Career(name))
            career.games.append(game.figures.get(name, {}))
            career.unfinished += game.places is None
        ahead: list[Career] = []
        for index, place in enumerate(game.places or ()):
            level = [name for name in place if name in people]
            for name in level:
                career = people[name]
                career.wins += not index
                career.streak = 0 if index else career.streak + 1
                career.best_streak = max(career.best_streak, career.streak)
                for other in ahead:
                    other.beaten[player_key(name)] += 1
            ahead += map(people.__getitem__, level)
    return dict(sorted(found.items(), key=lambda item: -item[1].wins))


def head_to_head(players: Mapping[str, Career], key: str) -> dict[str, tuple[int, int]]:
    """Against each rival by name: times ahead, and times behind."""
    own = players[key].beaten
    return {
        rival.name: (own[other], rival.beaten[key])
        for other, rival in players.items()
        if other in own or key in rival.beaten
    }


def best_heats(games: Sequence[Summary], racing: Racing) -> dict[str, tuple[int, str, Summary]]:
    """For each course, the first win in the fewest turns: those turns, the winner and the game."""
    best: dict[str, tuple[int, str, Summary]] = {}
    for game in games:
        for winner in game.places[0] if game.places else ():
            turns = game.figures.get(winner, {}).get(racing.duration)
            if turns and winner in game.names and turns < best.get(game.course, (turns + 1,))[0]:
                best[game.course] = turns, winner, game
    return best
