"""Heats and what a change does to them, in words."""

from typing import NamedTuple

from companion.engine.text import counted, listed
from companion.tournament.changes import Places, Slot
from companion.tournament.party import heats_to_come
from companion.tournament.scheduling.quality import quality
from companion.tournament.state import Lineup, Tournament

_STAGES = {"main": "", "losers": "second chance", "grand": "grand final", "final": "final"}


class AffectedHeat(NamedTuple):
    """A heat that a change would cancel or give other racers, with a sentence that says so."""

    text: str
    was_begun: bool
    """Whether the heat has been run or is under way."""
    was_finished: bool


def ordinal(number: int) -> str:
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if 11 <= number % 100 <= 13 else suffix}"


def summary(state: Tournament) -> str:
    """One line that gives the tournament's title and format, and says how far it has got."""
    rules = state.rules
    played = sum(lineup.status == "played" for lineup in state.lineups.values())
    final = f", then a final for {rules.final}" if rules.final else ""
    left = f"{heats_to_come(state):,} to go" if state.heats_left else "finished"
    racers, heats = counted(len(state.active), "racer"), counted(played, "heat")
    return f"{rules.title}: {racers}, {rules.format}{final}. {heats} run, {left}."


def lane_names(tournament: Tournament, lineup: Lineup) -> list[str]:
    return [
        _source(lineup.heat.slots[lane]) if racer is None else tournament.name(racer)
        for lane, racer in enumerate(lineup.lanes)
    ]


def against(tournament: Tournament, lineup: Lineup) -> str:
    return " v ".join(lane_names(tournament, lineup))


def remark(tournament: Tournament, lineup: Lineup) -> str:
    """What is special about a heat, such as "grand final, if needed". It may be empty."""
    heat = lineup.heat
    stage = f"round {heat.round:.0f}" if tournament.rules.format == "swiss" else ""
    parts = [_STAGES[heat.stage] or stage]
    if heat.repeats and not lineup.run:
        parts.append("if needed")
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
    """How evenly the schedule shares out races, lanes, rivals and rests. Empty for a knockout."""
    if tournament.is_bracket or not (heats := _planned_lanes(tournament)):
        return ""
    races, lane_spread, meetings, in_a_row = quality(heats, tournament.active)
    sentences = [f"Everybody races {_how_often(*races)} and {_rivals(*meetings)}."]
    if lane_spread:
        extra = "1 more race" if lane_spread == 1 else f"up to {lane_spread} more races"
        sentences.append(f"A racer may have {extra} in one lane than in another.")
    else:
        lanes = max(map(len, heats))
        each = _how_often(races[0] // lanes, races[1] // lanes)
        sentences.append(f"Everybody gets each lane {each}.")
    if in_a_row:
        sentences.append(f"Somebody has two races in a row on {counted(in_a_row, 'occasion')}.")
    else:
        sentences.append("Nobody has two races in a row.")
    return " ".join(sentences)


def affected_heats(before: Tournament, after: Tournament, but: int) -> list[AffectedHeat]:
    """The heats, other than number `but`, that were ready or run and are now changed or gone."""
    found = []
    for number, old in before.lineups.items():
        new = after.lineups.get(number)
        if new is old or number == but or not (old.run or old.status == "ready"):
            continue
        if new and new.lanes == old.lanes and new.run == old.run and new.status != "unneeded":
            continue
        then = (
            f"becomes {against(after, new)}" if new and new.status != "unneeded" else "is cancelled"
        )
        lost = {"played": " Its result is set aside.", "begun": " It is under way."}
        text = f"Heat {number}, {against(before, old)}, {then}.{lost.get(old.status, '')}"
        found.append(AffectedHeat(text, bool(old.run), old.status == "played"))
    return found


def _planned_lanes(tournament: Tournament) -> list[tuple[int, ...]]:
    return [one.racers for one in tournament.stage(final=False) if one.status != "walkover"]


def _source(slot: Slot) -> str:
    assert not isinstance(slot, int)
    return f"({ordinal(slot[1] + 1) if slot[1] else 'winner'} of heat {slot[0]})"


def _how_often(fewest: int, most: int) -> str:
    if fewest == most:
        return {1: "once", 2: "twice"}.get(most, f"{most} times")
    if (fewest, most) == (0, 1):
        return "once at most"
    if (fewest, most) == (1, 2):
        return "once or twice"
    return f"{fewest} {'or' if most == fewest + 1 else 'to'} {most} times"


def _rivals(fewest: int, most: int) -> str:
    """How often two racers meet, as the end of a sentence about everybody."""
    if fewest:
        return f"meets every rival {_how_often(fewest, most)}"
    if most <= 1:
        return "never meets the same rival twice"
    return f"meets the same rival {_how_often(most, most)} at most"
