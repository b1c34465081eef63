"""Each player's figures over all the logged games of one kind."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from companion.engine.game import AnyGame
from companion.engine.statistics import Section, Statistic
from companion.engine.text import fold
from companion.store.errors import LogError
from companion.store.log import Log
from companion.store.records import Standing
from companion.table.match import Match

_PLAYED = Section(
    "Games",
    (Statistic("games", "played"), Statistic("unfinished", "unfinished"), Statistic("wins", "won")),
)


@dataclass
class Career:
    name: str
    games: list[Mapping[str, int]] = field(default_factory=list)

    def figure(self, column: Statistic, group: str = "") -> int | None:
        """None if no game has it, as with a record that was never set."""
        key = f"{group}_{column.key}" if group else column.key
        numbers = [figures[key] for figures in self.games if key in figures]
        return column.combine(numbers) if numbers else None


def sections_of(game: AnyGame) -> tuple[Section, ...]:
    return (_PLAYED, *game.statistics)


def careers(
    log: Log, game: AnyGame, standings: Iterable[Standing]
) -> tuple[list[Career], list[LogError]]:
    """The players, most wins first, and the failures of games that had to be left out."""
    found, failures = dict[str, Career](), list[LogError]()
    for standing in standings:
        record, result = standing.record, standing.result
        if record.game != game.key or not standing.moves:
            continue
        if result:
            figures, winners = result.outcome.figures, result.outcome.winners
        else:
            try:
                match = Match.load(log, record, lambda key: game, playing=False)
            except LogError as failure:
                failures.append(failure)
                continue
            figures, winners = game.figures(match.head.state), ()
        for name in record.names:
            career = found.setdefault(fold(name), Career(name))
            played = {"games": 1, "unfinished": int(not result), "wins": int(name in winners)}
            career.games.append({**figures.get(name, {}), **played})
    ranked = sorted(found.values(), key=lambda career: -sum(g["wins"] for g in career.games))
    return ranked, failures
