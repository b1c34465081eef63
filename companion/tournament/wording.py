"""Heats and what a change does to them, in words."""

from typing import NamedTuple

from companion.engine.text import counted, listed
from companion.tournament.changes import Places, Slot
from companion.tournament.scheduling.quality import quality
from companion.tournament.state import Lineup, Tournament

_STAGES = {"main": "", "losers": "second chance", "grand": "grand final", "final": "final"}


class AffectedHeat(NamedTuple):
    text: str
    costs_a_result: bool
    """It was run, or is under way."""
    was_finished: bool


def ordinal(number: int) -> str:
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if 11 <= number % 100 <= 13 else suffix}"


def lane_names(tournament: Tournament, lineup: Lineup) -> list[str]:
    return [
        _source(lineup.heat.slots[lane]) if racer is None else tournament.name(racer)
        for lane, racer in enumerate(lineup.lanes)
    ]


def against(tournament: Tournament, lineup: Lineup) -> str:
    return " v ".join(lane_names(tournament, lineup))


def remark(tournament: Tournament, lineup: Lineup) -> str:
    heat = lineup.heat
    stage = f"round {heat.round:.0f}" if tournament.rules.format == "swiss" else ""
    parts = [_STAGES[heat.stage] or stage, "if needed" * (bool(heat.repeats) and not lineup.run)]
    parts += [f"{tournament.name(guest)} races for fun" for guest in heat.guests]
    return ", ".join(filter(None, parts))


def in_order(tournament: Tournament, places: Places) -> str:
    return ", then ".join(listed(map(tournament.name, place)) for place in places)


def result(tournament: Tournament, lineup: Lineup) -> str:
    if lineup.run and lineup.run.places:
        return in_order(tournament, lineup.run.places)
    if lineup.status == "walkover":
        return f"walkover for {tournament.name(lineup.order[0])}"
    if lineup.is_open and lineup.heat.number in tournament.postponed:
        return "postponed"
    return {"begun": "under way", "unneeded": "not needed"}.get(lineup.status, "")


def fairness(tournament: Tournament) -> str:
    if tournament.is_bracket or not (heats := _planned_lanes(tournament)):
        return ""
    races, lanes, met, in_a_row = quality(heats, tournament.active)
    even = "exactly even" if not lanes else f"even within {lanes}"
    return (
        f"Races for each: {_span(races)}. Lanes are {even}. Two racers meet {_span(met)} "
        f"time{'s' * (met != (1, 1))}. Somebody runs twice in a row {counted(in_a_row, 'time')}."
    )


def touches(before: Tournament, after: Tournament, but: int) -> list[AffectedHeat]:
    """The heats that had their racers, and now have others or none."""
    found = []
    for number, old in before.lineups.items():
        new = after.lineups.get(number)
        if number == but or not (old.run or old.status == "ready"):
            continue
        if new and new.lanes == old.lanes and new.run == old.run and new.status != "unneeded":
            continue
        then = f"becomes {against(after, new)}" if new and new.status != "unneeded" else "is off"
        lost = {"played": " Its result is set aside.", "begun": " It is under way."}
        text = f"Heat {number}, {against(before, old)}, {then}.{lost.get(old.status, '')}"
        found.append(AffectedHeat(text, bool(old.run), old.status == "played"))
    return found


def _planned_lanes(tournament: Tournament) -> list[tuple[int, ...]]:
    return [one.racers for one in tournament.stage(final=False) if one.status != "walkover"]


def _source(slot: Slot) -> str:
    assert not isinstance(slot, int)
    return f"({ordinal(slot[1] + 1) if slot[1] else 'winner'} of heat {slot[0]})"


def _span(ends: tuple[int, int]) -> str:
    return " to ".join(map(str, dict.fromkeys(ends)))
