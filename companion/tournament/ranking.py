"""The order of the racers, which also decides who reaches a final."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import groupby
from math import inf
from typing import Any

from companion.tournament.changes import RaceOff
from companion.tournament.scores import Scores
from companion.tournament.state import Lineup, Tournament, racer_in

RankingRule = tuple[str, Callable[[list[int]], Mapping[int, Any]]]
"""A rule's name, and a function that gives each of some tied racers a value. Higher is better."""
Level = tuple[list[int], str]
"""Racers who are tied, and the name of the rule that set them apart from the others."""

_ABSENT, _STILL_IN = (-inf, 0), (inf, 0)


class Ranking:
    """Ranks a tournament's racers. Those who have withdrawn are ranked like the others."""

    def __init__(self, tournament: Tournament, race_offs: Sequence[RaceOff] | None = None) -> None:
        """Without `race_offs`, it goes by all of the tournament's."""
        self._tournament = tournament
        self._race_offs = tournament.race_offs if race_offs is None else race_offs
        byes = [racer for racer in tournament.byes.values() if racer is not None]
        self.scores = Scores(tournament, tournament.stage(final=False), byes)

    def before_the_final(self) -> list[list[Level]]:
        """For each group that races alone, or else once for everybody: its levels, best first."""
        tournament, rules = self._tournament, self._rules_before_the_final()
        fields = tournament.groups.values() if tournament.rules.by_group else [tournament.everybody]
        return [list(_split(list(field), rules, "")) for field in fields]

    def overall(self) -> Iterator[Level]:
        tournament = self._tournament
        if tournament.rules.by_group:
            in_group = {racer: -place for racer, place in self.group_places().items()}
            rules: list[RankingRule] = [("", lambda racers: in_group)]
            rules += [] if tournament.is_bracket else [("", self.scores.by_points)]
        else:
            rules = self._rules_before_the_final()
        if final := tournament.stage(final=True):
            in_final, finalists = _how_far(final), drawn_into(final)
            if tournament.rules.ties == "race if level":
                rules = [_except_for(finalists, rule) for rule in rules]
            rules.insert(0, ("final", lambda racers: in_final))
        return _split(list(tournament.everybody), rules + self._rules_from("medal"), "")

    def group_places(self) -> dict[int, int]:
        """Each racer's place in their group's own heats."""
        places = {}
        for levels in self.before_the_final():
            ahead = 0
            for level, _ in levels:
                places.update(dict.fromkeys(level, ahead + 1))
                ahead += sum(racer not in self._tournament.withdrawn for racer in level)
        return places

    def qualifiers(self, eligible: Collection[int]) -> list[int]:
        """Those who reach the final, best first. All who are tied for its last place go on."""
        ahead_of, size = dict[int, int](), places_in_final(self._tournament)
        for levels in self.before_the_final():
            ahead = 0
            for level, _ in levels:
                chosen = [racer for racer in level if racer in eligible] if ahead < size else []
                ahead_of.update(dict.fromkeys(chosen, ahead))
                ahead += len(chosen)
        return sorted(ahead_of, key=ahead_of.__getitem__)

    def _rules_before_the_final(self) -> list[RankingRule]:
        tournament, score = self._tournament, self.scores
        rules: list[RankingRule] = [("", score.by_points)]
        if tournament.is_bracket:
            in_bracket = _how_far(tournament.stage(final=False))
            rules = [("", lambda racers: in_bracket)]
        elif tournament.rules.ties != "race if level":
            rules += [("head-to-head", score.head_to_head), ("wins", lambda racers: score.wins)]
            rules += [("opponents' points", score.by_opponents)]
        return rules + self._rules_from("final")

    def _rules_from(self, purpose: str) -> list[RankingRule]:
        """A rule for each race-off that is over."""
        lineups = self._tournament.lineups
        return [
            _by_race_off(one, lineups)
            for one in self._race_offs
            if one.purpose == purpose and not any(lineups[n].is_open for n in one.heats)
        ]


def places_in_final(tournament: Tournament) -> int:
    """For each group that races alone, or else in all."""
    groups = len(tournament.groups) if tournament.rules.by_group else 1
    return -(-tournament.rules.final // max(groups, 1))


def drawn_into(lineups: Sequence[Lineup]) -> set[int]:
    """The racers with whom a knockout starts."""
    return {slot for lineup in lineups for slot in lineup.heat.slots if isinstance(slot, int)}


def _by_race_off(race_off: RaceOff, lineups: Mapping[int, Lineup]) -> RankingRule:
    merit = {
        racer_in(slot, lineups): -index
        for index, place in enumerate(race_off.places)
        for slot in place
    }
    return "race-off", lambda racers: {racer: merit.get(racer, -inf) for racer in racers}


def _except_for(finalists: set[int], rule: RankingRule) -> RankingRule:
    """So that only the final, or a race-off, tells finalists apart."""
    name, merit_of = rule
    return name, lambda tied: dict.fromkeys(tied, 0) if tied[0] in finalists else merit_of(tied)


def _split(racers: list[int], rules: list[RankingRule], reason: str) -> Iterator[Level]:
    """The levels into which the rules divide these racers, best first."""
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
    lineups = [one for one in lineups if one.heat.ends_series]
    lineups = [one for one in lineups if one.status != "unneeded" or one.order]
    slots = {slot for lineup in lineups for slot in lineup.heat.slots}
    reach: dict[int, tuple[float, int]] = defaultdict(lambda: _ABSENT)
    reach.update((slot, _STILL_IN) for slot in slots if isinstance(slot, int))
    for lineup in lineups:
        heat, _, _, run, order = lineup
        if heat.is_for_third:
            reach.update(dict.fromkeys(order or lineup.racers, (heat.round, 0)))
        places = run.places if run and order and heat.best_of == 1 else ()
        tied = {racer: order.index(place[0]) for place in places for racer in place}
        for index, racer in enumerate(order):
            if index and (heat.number, index) not in slots:
                reach[racer] = heat.round, -tied.get(racer, index)
    return reach
