"""A tournament's roster, schedule, standings and podium, as several front ends show them."""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from companion.engine.racing import ranks_of
from companion.engine.text import listed, winning
from companion.tournament import wording
from companion.tournament.changes import Racer
from companion.tournament.standings import Standing, standings
from companion.tournament.state import Lineup, Tournament

Cell = str | int | float


class Grid(NamedTuple):
    """Rows of cells under a row of headings, for a terminal, a page or a CSV file."""

    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def roster_sheet(state: Tournament) -> Grid:
    """It has a column for cars only if a racer has one."""
    racers = [*state.racers, *state.absent]
    width = 4 if any(racer.car for racer in racers) else 3
    headings = ("Name", "Number", "Group", "Car")
    return Grid(headings[:width], [racer[:width] for racer in racers])


def schedule_sheet(state: Tournament) -> Grid:
    """If racers have numbers or groups, there are further columns with those."""
    lanes = range(max((len(lineup.lanes) for lineup in state.lineups.values()), default=0))
    details = _details_of(state)
    rows: list[list[Cell]] = []
    for number, lineup in state.lineups.items():
        names, *more = (
            [*_by_lane(state, lineup, field), *[""] * (len(lanes) - len(lineup.lanes))]
            for field in ("name", *details)
        )
        remark, result = wording.remark(state, lineup), wording.result(state, lineup)
        rows.append([number, *names, remark, result, *chain.from_iterable(more)])
    more_headings = (f"{field.capitalize()} {lane + 1}" for field in details for lane in lanes)
    return Grid(("Heat", *(f"Lane {n + 1}" for n in lanes), "Note", "Result", *more_headings), rows)


def standings_sheet(state: Tournament) -> Grid:
    """For a spreadsheet. Numbers and groups have columns of their own."""
    details, group_place = _details_of(state), ["Group place"] if state.groups else []
    rows: list[list[Cell]] = []
    for row in standings(state):
        racer, figures = state.racers[row.racer], (row.races, row.wins, _points(row))
        rows.append([row.place or "", racer.name, *figures, row.decided_by])
        rows[-1] += [getattr(racer, field) for field in details]
        rows[-1] += [row.group_place or ""] if group_place else []
    more = [*map(str.capitalize, details), *group_place]
    return Grid(("Place", "Name", "Races", "Wins", "Points", "Decided by", *more), rows)


def standings_table(state: Tournament, ranking: Sequence[Standing] | None = None) -> Grid:
    """For reading, with no places before the first heat. `ranking` saves working them out."""
    rows: list[list[Cell]] = []
    for row in standings(state) if ranking is None else ranking:
        racer = state.racers[row.racer]
        row = row if state.runs else row._replace(place=None, group_place=None, decided_by="")
        in_group = f"{racer.group} {wording.ordinal(row.group_place)}" if row.group_place else ""
        group = [in_group or racer.group] if state.groups else []
        figures = [row.races, row.wins, _points(row)]
        rows.append([row.place or "", wording.label(racer), *group, *figures, row.decided_by])
    group_heading = ["Group"] if state.groups else []
    return Grid(("Place", "Name", *group_heading, "Races", "Wins", "Points", "Decided by"), rows)


def heats_sheet(state: Tournament) -> Grid:
    """A row for each racer in each run of a heat, including runs that no longer count."""
    rows, details = list[list[Cell]](), _details_of(state)
    for number, runs in sorted(state.runs.items()):
        counted_run = state.lineups[number].run if number in state.lineups else None
        for run in (run for run in runs if run.places):
            places = ranks_of(run.places)
            counts = (
                "yes" if run is counted_run and state.left_early.isdisjoint(run.lanes) else "no"
            )
            source = "refereed" if run.game else "by hand"
            for lane, racer in enumerate(run.lanes, 1):
                rows.append(
                    [number, lane, state.name(racer), places[racer], counts, source, run.at]
                )
                rows[-1] += [getattr(state.racers[racer], field) for field in details]
    headings = ("Heat", "Lane", "Name", "Place", "Counts", "Result", "Time")
    return Grid((*headings, *map(str.capitalize, details)), rows)


SHEETS: Mapping[str, Callable[[Tournament], Grid]] = {
    "standings": standings_sheet,
    "schedule": schedule_sheet,
    "heats": heats_sheet,
    "roster": roster_sheet,
}
"""The tables that can be exported as CSV."""


def heat_record(state: Tournament, lineup: Lineup) -> Mapping[str, object]:
    """One heat as JSON data."""
    places = lineup.run.places if lineup.run else ()
    return {
        "number": lineup.heat.number,
        "lanes": wording.lane_names(state, lineup),
        "numbers": _by_lane(state, lineup, "number"),
        "groups": _by_lane(state, lineup, "group"),
        "guests": list(map(state.name, lineup.heat.guests)),
        "stage": lineup.heat.stage,
        "third_place": lineup.heat.is_for_third,
        "best_of": lineup.heat.best_of,
        "race": len(lineup.heat.earlier) + 1,
        "counts": state.counts(lineup),
        "status": lineup.status,
        "places": [list(map(state.name, place)) for place in places],
    }


def podium_of(state: Tournament, ranking: Sequence[Standing]) -> dict[int, list[Racer]]:
    """Each of the first three places that somebody has, with its racers."""
    places = {n: [state.racers[row.racer] for row in ranking if row.place == n] for n in (1, 2, 3)}
    return {place: racers for place, racers in places.items() if racers}


def podium_texts(state: Tournament, achievements: Mapping[int, str]) -> list[str]:
    """Who won, the first three places and each group's best, then "" and the achievements."""
    if not (podium := podium_of(state, standings(state))):
        return ["Everybody has withdrawn."]
    texts = [f"{winning([racer.name for racer in podium[1]])}!"]
    texts += [
        f"{wording.ordinal(place)}: {listed(map(wording.full_label, racers))}"
        for place, racers in podium.items()
    ]
    texts += best_of_groups(state)
    if achievements:
        texts += ["", *(f"{state.name(racer)}: {text}" for racer, text in achievements.items())]
    return texts


def best_of_groups(state: Tournament) -> list[str]:
    """A sentence for each group, if there are several."""
    best = {group: list[str]() for group in state.groups}
    for row in standings(state):
        if row.group_place == 1:
            best[state.racers[row.racer].group].append(wording.label(state.racers[row.racer]))
    texts = [f"Best of {group}: {listed(names)}" for group, names in best.items() if names]
    return texts if len(best) > 1 else []


def _details_of(state: Tournament) -> list[str]:
    return [field for field in ("number", "group") if any(map(attrgetter(field), state.racers))]


def _by_lane(state: Tournament, lineup: Lineup, field: str) -> list[str]:
    if field == "name":
        return wording.lane_names(state, lineup)
    return ["" if racer is None else getattr(state.racers[racer], field) for racer in lineup.lanes]


def _points(row: Standing) -> Cell:
    return int(row.points) if row.points == int(row.points) else row.points
