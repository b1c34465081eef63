"""One true thing for every racer to be proud of, and a different one for each where possible."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby

from companion.engine.text import counted
from companion.tournament.standings import standings
from companion.tournament.state import Run, Tournament
from companion.tournament.wording import ordinal

RacerTotals = Mapping[int, Counter[str]]
"""Each racer's statistics, added up over the refereed heats."""


def achievements(
    tournament: Tournament, totals: RacerTotals, feats: Mapping[str, str]
) -> dict[int, str]:
    """A sentence of praise for each racer.

    `feats` has the game's sentence for each statistic, with {} where the amount goes.
    """
    table, runs = standings(tournament), defaultdict[int, list[Run]](list)
    played = (one.run for one in tournament.lineups.values() if one.run and one.run.places)
    for run in sorted(played, key=lambda run: run.at):
        for racer in run.lanes:
            runs[racer].append(run)
    in_the_table = defaultdict[int, set[Run]](set)
    for lineup in filter(tournament.counts, tournament.stage(final=False)):
        for racer in set(lineup.racers).difference(lineup.heat.guests):
            in_the_table[racer].update(filter(None, [lineup.run]))
    champions = {row.racer for row in table if row.place == 1}
    records = {key: max((own[key] for own in totals.values()), default=0) for key in feats}
    rank = {row.racer: index for index, row in enumerate(table)}
    given, used = {}, Counter[str]()
    for racer, place, *_, group_place in table:
        own = totals.get(racer, Counter())
        earned = []
        if place and place <= 3 and runs[racer]:
            earned.append(("podium", _on_the_podium(place, champions)))
        earned += [
            (f"most {key}", f"{words.format(own[key])} Nobody did more.")
            for key, words in feats.items()
            if own[key] == records[key] > 1
        ]
        if group_place == 1 and runs[racer] and len(tournament.groups) > 1:
            earned.append(("group", f"Was the best of {tournament.racers[racer].group}."))
        # A number in a sentence must agree with the table, which leaves some races out.
        wins = [racer in run.places[0] for run in runs[racer] if run in in_the_table[racer]]
        earned += _in_races(tournament, racer, runs[racer], wins, champions)
        earned += [(key, words.format(own[key])) for key, words in feats.items() if own[key]]
        rivals = {other for run in runs[racer] for other in run.lanes} - {racer}
        best = tournament.name(min(rivals, key=rank.__getitem__)) if rivals else None
        fallback = f"Took on {best}." if best else "Was on the team."
        kind, given[racer] = min(earned, key=lambda one: used[one[0]], default=("", fallback))
        if kind not in ("podium", "group"):  # These are told to all who have earned them.
            used[kind] += 1
    return given


def _on_the_podium(place: int, champions: set[int]) -> str:
    if place == 1 and len(champions) > 1:
        return "Shares first place!"
    return "Is the champion!" if place == 1 else f"Came {ordinal(place)} of them all."


def _in_races(
    tournament: Tournament, racer: int, runs: list[Run], wins: list[bool], champions: set[int]
) -> Iterator[tuple[str, str]]:
    """The kind and the sentence of each achievement that the racer's results show."""
    beaten = [
        other
        for run in runs
        for index, place in enumerate(run.places)
        if racer in place
        for other in sum(run.places[index + 1 :], ())
    ]
    streak = max((len(list(row)) for won, row in groupby(wins) if won), default=0)
    for champion in sorted(champions.intersection(beaten))[:1]:
        yield "beat the champion", f"Beat the champion, {tournament.name(champion)}, in a race."
    if any(run.part == "final" for run in runs):
        yield "final", "Reached the final."
    if streak > 1:
        yield "streak", f"Won {streak} races in a row."
    if any(wins) and racer not in runs[0].places[0]:
        yield "comeback", "Lost the first race, and came back to win one."
    if any(wins):
        yield "wins", f"Won {counted(sum(wins), 'race')}."
    if beaten:
        yield "ahead", f"Finished ahead of {tournament.name(beaten[0])}."
