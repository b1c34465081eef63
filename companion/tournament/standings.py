"""The ranking of the racers, which also decides who reaches a final."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from math import inf
from typing import Any, NamedTuple

from companion.engine.text import counted
from companion.tournament.state import Lineup, Tournament

RankingRule = tuple[str, Callable[[list[int]], Mapping[int, Any]]]
"""A rule's name, and a function that gives each of some tied racers a value. Higher is better."""

_ABSENT, _STILL_IN = (-inf, 0), (inf, 0)


class Standing(NamedTuple):
    """One racer's row in the standings."""

    racer: int
    place: int | None
    """None for a racer who has withdrawn."""
    points: float
    races: int
    wins: int
    decided_by: str
    """The tie-break that decided the place, if points alone did not."""


class Scores:
    """Each racer's points, races, wins and opponents in the given heats."""

    def __init__(
        self, tournament: Tournament, lineups: Sequence[Lineup], byes: Sequence[int]
    ) -> None:
        top = tournament.rules.lanes - 1
        self.points: dict[int, float] = defaultdict(float)
        self.beaten: dict[int, list[int]] = defaultdict(list)
        self.met: dict[int, list[int]] = defaultdict(list)
        raced, won, points = list[int](), list[int](), self.points
        for racer in byes:
            points[racer] += top
        for heat, _, status, run, _ in lineups:
            if not run or status != "played":
                continue
            behind, step = sum(run.places, ()), top / (len(run.lanes) - 1)
            for place in run.places:
                behind = behind[len(place) :]
                earned = step * (len(behind) + (len(place) - 1) / 2)
                for racer in place:
                    if racer not in heat.guests:
                        points[racer] += earned
                        raced.append(racer)
                        self.beaten[racer] += behind
                        self.met[racer] += run.lanes
            won += [racer for racer in run.places[0] if racer not in heat.guests]
        self.races, self.wins = Counter(raced), Counter(won)

    def by_points(self, racers: list[int]) -> dict[int, float]:
        return {racer: round(self.points[racer], 6) for racer in racers}

    def head_to_head(self, racers: list[int]) -> Counter[int]:
        level, balance = set(racers), Counter[int]()
        for racer in racers:
            losers = [loser for loser in self.beaten[racer] if loser in level]
            balance[racer] += len(losers)
            balance.subtract(losers)
        return balance

    def by_opponents(self, racers: list[int]) -> dict[int, float]:
        points = self.points
        return {r: round(sum(points[o] for o in self.met[r] if o != r), 6) for r in racers}


def scoring(tournament: Tournament) -> str:
    """How the places are decided, in words."""
    if tournament.is_bracket:
        text = "Racers are placed by how far they get. Those who go out together share a place."
    else:
        text = (
            f"First place in a heat earns {counted(tournament.rules.lanes - 1, 'point')}, and last "
            "place earns none. A tie is broken by who beat whom, then by wins, then by opponents' "
            "points. If that does not settle it, the place is shared."
        )
    if tournament.rules.format == "swiss":
        text += " Sitting out a round earns as many points as a win."
    return text


@lru_cache(maxsize=1)
def standings(tournament: Tournament) -> tuple[Standing, ...]:
    """Every racer from first to last, followed by those who have withdrawn."""
    score = _score(tournament)
    shared = "level so far" if tournament.heats_left else "shared"
    found: list[Standing] = []
    gone: list[Standing] = []
    for level, reason in _ranking(tournament, score, with_final=True):
        present = [racer for racer in level if racer not in tournament.withdrawn]
        place = len(found) + 1
        for racer in level:
            figures = round(score.points[racer], 2), score.races[racer], score.wins[racer]
            if racer in tournament.withdrawn:
                gone.append(Standing(racer, None, *figures, "withdrawn"))
            else:
                found.append(Standing(racer, place, *figures, shared if present[1:] else reason))
    return (*found, *gone)


def qualifiers(tournament: Tournament, eligible: set[int]) -> list[int]:
    """The racers who reach the final. All who are tied for its last place go on."""
    chosen: list[int] = []
    for level, _ in _ranking(tournament, _score(tournament), with_final=False):
        if len(chosen) < tournament.rules.final:
            chosen += (racer for racer in level if racer in eligible)
    return chosen


def _score(tournament: Tournament) -> Scores:
    byes = [racer for racer in tournament.byes.values() if racer is not None]
    return Scores(tournament, tournament.stage(final=False), byes)


def _ranking(
    tournament: Tournament, score: Scores, *, with_final: bool
) -> Iterator[tuple[list[int], str]]:
    rules: list[RankingRule] = []
    if with_final and (final := tournament.stage(final=True)):
        in_final = _how_far(final)
        rules.append(("final", lambda racers: in_final))
    if tournament.is_bracket:
        in_bracket = _how_far(tournament.stage(final=False))
        rules.append(("", lambda racers: in_bracket))
    else:
        rules += [("", score.by_points), ("head-to-head", score.head_to_head)]
        rules += [("wins", lambda racers: score.wins), ("opponents' points", score.by_opponents)]
    return _split(list(range(len(tournament.racers))), rules, "")


def _split(
    racers: list[int], rules: list[RankingRule], reason: str
) -> Iterator[tuple[list[int], str]]:
    """Groups of tied racers, best first, each with the name of the rule that set it apart."""
    if len(racers) < 2 or not rules:
        yield racers, reason
        return
    name, merit_of = rules[0]
    merit = merit_of(racers).__getitem__
    levels = [
        (k, list(level)) for k, level in groupby(sorted(racers, key=merit, reverse=True), merit)
    ]
    for value, level in levels:
        decided = len(levels) > 1 and value != _ABSENT
        yield from _split(level, rules[1:], name if decided else reason)


def _how_far(lineups: Sequence[Lineup]) -> dict[int, tuple[float, int]]:
    """How far each racer got in a knockout, by the round and place in which they went out."""
    lineups = [lineup for lineup in lineups if lineup.status != "unneeded"]
    slots = {slot for lineup in lineups for slot in lineup.heat.slots}
    reach: dict[int, tuple[float, int]] = defaultdict(lambda: _ABSENT)
    reach.update((slot, _STILL_IN) for slot in slots if isinstance(slot, int))
    for heat, _, _, run, order in lineups:
        tied = {r: order.index(place[0]) for place in (run.places if run else ()) for r in place}
        for index, racer in enumerate(order):
            if index and (heat.number, index) not in slots:
                reach[racer] = heat.round, -tied.get(racer, index)
    return reach
