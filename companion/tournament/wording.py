"""A tournament, its racers and its heats, in words."""

from collections.abc import Callable
from operator import attrgetter

from companion.engine.text import counted, listed, score_line
from companion.tournament.changes import Heat, Places, Racer, Slot
from companion.tournament.party import heats_to_come
from companion.tournament.ranking import drawn_into, places_in_final
from companion.tournament.scheduling.quality import quality
from companion.tournament.state import Lineup, Tournament, series_wins

_FORMATS = {
    "lanes": "heats",
    "round-robin": "a round robin",
    "single": "a knockout",
    "double": "a double knockout",
    "swiss": "Swiss rounds",
}
_STAGES = {"main": "", "losers": "second chance", "grand": "grand final"}


def ordinal(number: int) -> str:
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if 11 <= number % 100 <= 13 else suffix}"


def summary(state: Tournament) -> str:
    """One line that gives the tournament's title and format, and says how far it has got."""
    rules = state.rules
    played = sum(lineup.status == "played" for lineup in state.lineups.values())
    form = _FORMATS[rules.format] + (" by group" if rules.by_group else "")
    if rules.final > 1 or state.stage(final=True):
        groups = len(state.groups) if rules.by_group else 1
        size = len(drawn_into(state.stage(final=True))) or places_in_final(state) * groups
        form += f", then a final for {size}"
    if rules.best_of > 1:
        form += f", best of {rules.best_of}"
    left = f"{heats_to_come(state):,} to go" if state.heats_left else "finished"
    racers, heats = counted(len(state.active), "racer"), counted(played, "heat")
    return f"{rules.title}: {racers} in {form} ({heats} run, {left})."


def label(racer: Racer) -> str:
    """The name, after the number if there is one."""
    return f"#{racer.number.removeprefix('#')} {racer.name}" if racer.number else racer.name


def with_group(racer: Racer) -> str:
    return full_label(racer._replace(car=""))


def full_label(racer: Racer) -> str:
    """With the number, the group and the car."""
    details = ", ".join(filter(None, (racer.group, racer.car)))
    return f"{label(racer)} ({details})" if details else label(racer)


def lane_names(
    tournament: Tournament, lineup: Lineup, spell: Callable[[Racer], str] = attrgetter("name")
) -> list[str]:
    return [
        source(lineup.heat.slots[lane]) if racer is None else spell(tournament.racers[racer])
        for lane, racer in enumerate(lineup.lanes)
    ]


def against(tournament: Tournament, lineup: Lineup) -> str:
    return " v ".join(lane_names(tournament, lineup, label))


def remark(tournament: Tournament, lineup: Lineup) -> str:
    """What is special about a heat, such as "grand final, if needed". It may be empty."""
    heat = lineup.heat
    parts = [heat.group, _stage(tournament, heat)]
    if heat.best_of > 1:
        parts += [f"race {len(heat.earlier) + 1} of {heat.best_of}", _so_far(tournament, lineup)]
    is_spare = heat.repeats or len(heat.earlier) > heat.best_of // 2
    if is_spare and lineup.status == "waiting":
        parts.append("if needed")
    if guests := list(map(tournament.name, heat.guests)):
        parts.append(f"{listed(guests)} {'race' if guests[1:] else 'races'} for fun")
    if not tournament.counts(lineup) and lineup.run:
        parts.append("does not count")
    return ", ".join(filter(None, parts))


def _stage(tournament: Tournament, heat: Heat) -> str:
    if heat.is_for_third:
        return "for third place"
    if heat.stage == "race-off":
        race_off = next(one for one in tournament.race_offs if heat.number in one.heats)
        return f"race-off for {'the final' if race_off.purpose == 'final' else 'a medal'}"
    if heat.stage == "final":
        rounds = (one.round for one in tournament.heats.values() if one.stage == "final")
        return ("final", "semi-final", "finals")[min(int(max(rounds) - heat.round), 2)]
    swiss_round = f"round {heat.round:.0f}" if tournament.rules.format == "swiss" else ""
    return _STAGES[heat.stage] or swiss_round


def _so_far(tournament: Tournament, lineup: Lineup) -> str:
    """How a series stands before a heat that is due."""
    wins = series_wins(tournament.lineups[number] for number in lineup.heat.earlier)
    if not wins or lineup.status not in ("ready", "begun"):
        return ""
    return score_line({tournament.name(racer): wins[racer] for racer in lineup.racers})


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
    lineups = [one for one in tournament.stage(final=False) if one.status != "walkover"]
    lineups = list(filter(tournament.counts, lineups))
    if tournament.is_bracket or not lineups:
        return ""
    heats, guests = [one.racers for one in lineups], [one.heat.guests for one in lineups]
    races, lane_spread, meetings, in_a_row = quality(heats, tournament.active, guests)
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


def source(slot: Slot) -> str:
    """Who will come to a lane that waits for another heat."""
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
