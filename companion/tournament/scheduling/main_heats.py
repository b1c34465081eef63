"""The heats before the final, for the whole field or for one group that races alone.

Once they are drawn they may be on paper. So a change touches few heats, adds new ones at the end,
and gives no heat another's number.
"""

from collections.abc import Sequence

from companion.tournament.changes import Heat, Planned
from companion.tournament.ranking import drawn_into
from companion.tournament.scheduling import brackets, rotation
from companion.tournament.scheduling.arrivals import Arrivals
from companion.tournament.scheduling.drop_outs import close_gaps
from companion.tournament.scheduling.latecomers import play_in
from companion.tournament.scheduling.open_heats import OpenHeats
from companion.tournament.scheduling.ordering import in_fair_order
from companion.tournament.scheduling.quality import Lanes, meetings
from companion.tournament.scheduling.remaining import PlannedHeats, even_lanes, plan_remaining
from companion.tournament.scheduling.swiss_rounds import plan_swiss, rounds_of
from companion.tournament.state import Tournament


def races_each(tournament: Tournament) -> int:
    """How many races each racer has, in the lanes and Swiss formats."""
    rules = tournament.rules
    if rules.format == "swiss":
        return rounds_of(tournament)
    return rules.races or rules.runs * min(rules.lanes, len(tournament.everybody))


def count_main_heats(tournament: Tournament) -> int:
    """Roughly how many there are, worked out without planning them."""
    rules, racers = tournament.rules, len(tournament.active)
    if rules.format == "round-robin":
        return racers * (racers - 1) // 2
    if tournament.is_bracket:
        return (racers - 1) * rules.best_of * (2 if rules.format == "double" else 1)
    if rules.format == "swiss":
        in_a_round = racers // 2 if rules.lanes == 2 else -(-racers // rules.lanes)
        return races_each(tournament) * in_a_round
    return -(-racers * races_each(tournament) // rules.lanes)


def plan_main_heats(
    before: Tournament, now: Tournament, called: Sequence[int], due_soon: Sequence[int]
) -> Planned | None:
    """The heats that are `called` or `due_soon` are left alone as far as possible."""
    main = now.stage(final=False)
    if len(now.active) < 2 and not main:
        return None
    if now.rules.format == "swiss":
        return plan_swiss(before, now, [*called, *due_soon])
    if (before.active, before.rules.races) == (now.active, now.rules.races):
        return None
    if not main:
        return Planned(tuple(_first_draw(now)))
    if now.is_bracket:
        drawn = drawn_into(main)
        late = [racer for racer in now.active if racer not in drawn]
        return Planned(tuple(play_in(now, late, [*called, *due_soon])))
    if now.rules.format == "round-robin":
        return _mend_round_robin(now)
    return _mend_lanes(before, now, called, due_soon)


def _first_draw(now: Tournament) -> list[Heat]:
    rules, seeded, numbers = now.rules, now.seeded, now.free_numbers()
    if rules.format == "double":
        return brackets.double(seeded, rules.best_of, numbers)
    if rules.format == "single":
        return brackets.single(seeded, rules, "main", numbers)
    each, lanes = races_each(now), min(rules.lanes, len(seeded))
    if rules.format == "round-robin":
        draft = _with_racers(rotation.round_robin(len(seeded)), seeded)
    elif each % lanes == 0:
        draft = _with_racers(rotation.every_lane(len(seeded), lanes, each // lanes), seeded)
    else:
        draft = plan_remaining(dict.fromkeys(seeded, each), [], lanes)
    return [Heat(next(numbers), racers, guests=guests) for racers, guests in draft]


def _with_racers(heats: Sequence[Lanes], racers: Sequence[int]) -> PlannedHeats:
    return [(tuple(racers[index] for index in heat), ()) for heat in heats]


def _mend_round_robin(now: Tournament) -> Planned:
    main, active = now.stage(final=False), now.active
    cancelled = tuple(one.heat.number for one in main if one.status == "walkover")
    kept = [one.racers for one in main if one.status != "walkover"]
    met = meetings(kept)
    everybody = _with_racers(rotation.round_robin(len(active)), active) if active[1:] else []
    owed = [heat for heat, _ in everybody if not met[min(heat), max(heat)]]
    new, numbers = (
        even_lanes(in_fair_order(owed, kept[-1] if kept else ()), kept),
        now.free_numbers(),
    )
    return Planned(tuple(Heat(next(numbers), racers) for racers in new), cancelled=cancelled)


def _mend_lanes(
    before: Tournament, now: Tournament, called: Sequence[int], due_soon: Sequence[int]
) -> Planned:
    heats, active, each = OpenHeats(now), now.active, races_each(now)
    lanes = min(now.rules.lanes, len(active))
    if before.rules.races != now.rules.races:
        _cancel_surplus(heats, now, each)
    close_gaps(heats, active, now.rules.lanes)
    arrivals, were_there = Arrivals(heats, lanes, called, due_soon), set(before.active)
    for racer in active:
        if racer not in were_there and lanes > 1:
            owed = max(each - heats.races[racer], 0)
            arrivals.add(racer, owed, fits_in_every_heat=len(active) <= now.rules.lanes)
    still_owed = {racer: max(each - heats.races[racer], 0) for racer in active}
    for racers, guests in plan_remaining(still_owed, [*heats.run, *heats.racers.values()], lanes):
        number = heats.append(racers, guests)
        for alone in set(racers).difference(guests) if guests else ():
            heats.with_guests(number, alone, active, lanes)
    heats.even_lanes()
    return heats.planned()


def _cancel_surplus(heats: OpenHeats, now: Tournament, each: int) -> None:
    """When a tournament is cut short, keep only the heats whose racers all still need a race."""
    had = now.races()
    for number, racers in list(heats.racers.items()):
        if heats.guests[number] or any(had[racer] >= each for racer in racers):
            heats.cancel(number)
        else:
            had.update(racers)
