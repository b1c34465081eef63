"""Fitting a tournament into the time there is."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from itertools import count, pairwise
from statistics import fmean

from companion.engine.racing import RaceLength
from companion.tournament.changes import TournamentRules
from companion.tournament.scheduling import brackets
from companion.tournament.scheduling.main_heats import races_each
from companion.tournament.state import Tournament

CHANGEOVER_SECONDS = 45
"""Our guess, for calling the racers and putting the pieces back."""
_FEWEST_RACES, _MOST_RACES = 3, 6
_OUTLIER_FACTOR = 5
"""A heat this many times slower or quicker than expected was a break, or was entered by hand."""
_RECENT_HEATS = 8


def propose(
    rules: TournamentRules,
    racers: int,
    length: RaceLength | None,
    seconds_for: Callable[[int], float],
) -> TournamentRules:
    """Rules that fit into `rules.minutes`.

    Heats are as long as they can be with three races for everybody. If even the shortest are too
    long for that, everybody gets as many short races as fit.
    """
    lanes, minutes = min(rules.lanes, racers), rules.minutes or 0
    final = 4 if racers >= 8 or lanes > 2 else 2
    final = min(final, racers)
    rules = replace(rules, lanes=lanes, final=final, third_place=final > 3, ties="race if level")
    for amount in length.choices if length else (0,):
        heats = int(minutes * 60 / (seconds_for(amount) + CHANGEOVER_SECONDS)) - _final_heats(rules)
        races = min(heats * lanes // racers, _MOST_RACES)
        if races >= _FEWEST_RACES:
            break
    rules = replace(rules, settings=rules.settings | with_length(length, amount))
    if lanes == 2 and racers - 1 <= races < 2 * (racers - 1):
        return replace(rules, format="round-robin")
    if races > 1 and racers * races % lanes == 1:
        races -= 1  # Otherwise somebody would need a guest to race against.
    return replace(rules, format="lanes", races=max(races, 1))


def with_length(length: RaceLength | None, amount: int) -> dict[str, int]:
    """The setting that makes a race that long, in a game that has one."""
    return {length.setting: amount} if length else {}


def heats_to_come(tournament: Tournament) -> int:
    """How many heats are left, counting later Swiss rounds and a final that are not drawn yet."""
    rules, heats = tournament.rules, tournament.heats_left
    if not heats or tournament.stage(final=True):
        return heats
    for part in tournament.parts_by_group() if rules.format == "swiss" else ():
        if main := [lineup.heat.round for lineup in part.stage(final=False)]:
            heats += max(races_each(part) - int(max(main)), 0) * main.count(max(main))
    is_after_the_final = any(one.purpose == "medal" for one in tournament.race_offs)
    return heats if is_after_the_final else heats + _final_heats(rules)


def seconds_left(tournament: Tournament, guess: float) -> float:
    """Estimate the time left, from the mean of the last few heats and `guess` seconds a heat."""
    guess += CHANGEOVER_SECONDS
    ends = sorted(one.run.at for one in tournament.lineups.values() if one.run and one.run.places)
    times = map(datetime.fromisoformat, ends[-_RECENT_HEATS - 1 :])
    gaps = [(later - earlier).total_seconds() for earlier, later in pairwise(times)]
    usual = [gap for gap in gaps if 1 / _OUTLIER_FACTOR < gap / guess < _OUTLIER_FACTOR]
    return fmean([guess, *usual]) * heats_to_come(tournament)


def _final_heats(rules: TournamentRules) -> int:
    return len(brackets.single(range(rules.final), rules, "final", count(1)))
