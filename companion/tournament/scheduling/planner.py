"""Updates the heats that are still to be run, after any change to a tournament."""

from collections.abc import Sequence

from companion.engine.errors import Illegal
from companion.tournament.changes import Change, Heat, Planned
from companion.tournament.scheduling import brackets, rotation, swiss
from companion.tournament.scheduling.latecomers import play_in
from companion.tournament.scheduling.ordering import in_fair_order
from companion.tournament.scheduling.quality import Lanes, meetings
from companion.tournament.scheduling.remaining import PlannedHeats, even_lanes, plan_remaining
from companion.tournament.standings import Scores, qualifiers
from companion.tournament.state import Lineup, Tournament

MOST_HEATS = 100_000
MOST_HEATS_AT_THE_START = 20_000
"""Every command reads the whole schedule. A tournament that exists may grow to MOST_HEATS."""


def races_each(tournament: Tournament) -> int:
    """How many races each racer has, in the lanes and Swiss formats."""
    rules, racers = tournament.rules, len(tournament.racers)
    if rules.format == "swiss":
        return rules.races or swiss.usual_rounds(racers)
    return rules.races or rules.runs * min(rules.lanes, racers)


def main_heats(tournament: Tournament) -> int:
    """Roughly how many heats come before the final, worked out without planning them."""
    rules, racers = tournament.rules, len(tournament.active)
    if rules.format == "round-robin":
        return racers * (racers - 1) // 2
    if tournament.is_bracket:
        return 2 * (racers - 1) if rules.format == "double" else racers - 1
    if rules.format == "swiss":
        return races_each(tournament) * (
            racers // 2 if rules.lanes == 2 else -(-racers // rules.lanes)
        )
    return -(-racers * races_each(tournament) // rules.lanes)


def replan(before: Tournament, changes: Sequence[Change]) -> list[Change]:
    """The given changes, followed by the changes to the schedule that they make necessary."""
    now, planned = before.after(changes), list(changes)
    # A Swiss tournament starts with one round, however many will follow.
    most = MOST_HEATS if before.racers or now.rules.format == "swiss" else MOST_HEATS_AT_THE_START
    if (heats := main_heats(now)) > most:
        raise Illegal(f"That makes {heats:,} heats, and the limit is {most:,}.", "too_many_heats")
    for plan in (_main, _final):
        if (change := plan(before, now)) and (change.heats or change.removed or change.byes):
            planned.append(change)
            now = now.after([change])
    return planned


def _main(before: Tournament, now: Tournament) -> Planned | None:
    if now.rules.picked:
        unrun = [one for one in now.stage(final=False) if one.status in ("ready", "waiting")]
        return Planned((), _numbers(unrun)) if before.rules.picked != now.rules.picked else None
    if now.rules.format == "swiss":
        return _swiss(now, now.stage(final=False))
    if (before.active, before.rules.races) == (now.active, now.rules.races):
        return None
    main = now.stage(final=False)
    if now.is_bracket:
        return _bracket(now, main)
    unrun, run = [one for one in main if not one.run], [one.racers for one in main if one.run]
    draft = (_round_robin if now.rules.format == "round-robin" else _lanes)(now, run)
    numbers = now.free_numbers(_numbers(unrun))
    heats = (Heat(next(numbers), lanes, guests=guests) for lanes, guests in draft)
    return Planned(tuple(heats), _numbers(unrun))


def _numbers(lineups: Sequence[Lineup]) -> tuple[int, ...]:
    return tuple(lineup.heat.number for lineup in lineups)


def _with_racers(heats: Sequence[Lanes], racers: Sequence[int]) -> PlannedHeats:
    return [(tuple(racers[index] for index in heat), ()) for heat in heats]


def _round_robin(now: Tournament, run: list[Lanes]) -> PlannedHeats:
    active = now.active
    fresh = _with_racers(rotation.round_robin(len(active)), active) if active[1:] else []
    if not run:
        return fresh
    met = meetings(run)
    owed = [heat for heat, _ in fresh if not met[min(heat), max(heat)]]
    return [(heat, ()) for heat in even_lanes(in_fair_order(owed, run[-1]), run)]


def _lanes(now: Tournament, run: list[Lanes]) -> PlannedHeats:
    active, each, had = now.active, races_each(now), now.races()
    lanes = min(now.rules.lanes, len(active))
    if not run and lanes > 1 and each % lanes == 0:
        return _with_racers(rotation.every_lane(len(active), lanes, each // lanes), active)
    return plan_remaining({racer: max(each - had[racer], 0) for racer in active}, run, lanes)


def _bracket(now: Tournament, main: list[Lineup]) -> Planned:
    if not any(lineup.run for lineup in main):
        numbers = now.free_numbers(_numbers(main))
        if now.rules.format == "double":
            return Planned(tuple(brackets.double(now.active, numbers)), _numbers(main))
        heats = brackets.single(now.active, now.rules.lanes, "main", numbers)
        return Planned(tuple(heats), _numbers(main))
    drawn = {slot for lineup in main for slot in lineup.heat.slots}
    return Planned(tuple(play_in(now, [racer for racer in now.active if racer not in drawn])))


def _swiss(now: Tournament, main: list[Lineup]) -> Planned | None:
    """Pair the newest round's unbegun heats again if need be, or else draw the next round."""
    last = int(max((lineup.heat.round for lineup in main), default=1))
    current = [lineup for lineup in main if lineup.heat.round == last]
    earlier = [lineup for lineup in main if lineup.heat.round < last]
    unrun = [lineup for lineup in current if not lineup.run]
    is_fresh = len(unrun) == len(current)
    if is_fresh and (last > races_each(now) or any(lineup.is_open for lineup in earlier)):
        return Planned((), _numbers(unrun), ((last, None),) if unrun else ())
    raced = {racer for lineup in current if lineup.run for racer in lineup.racers}
    waiting = set(now.active) - raced
    drawn = {slot for lineup in unrun for slot in lineup.heat.slots} | {now.byes.get(last)} - {None}
    if is_fresh or (waiting != drawn and any(lineup.is_open for lineup in current)):
        plan = _swiss_round(now, last, waiting, earlier, _numbers(unrun))
        same = [heat.slots for heat in plan.heats] == [lineup.heat.slots for lineup in unrun]
        if not (same and plan.byes == ((last, now.byes.get(last)),)):
            after = now.after([plan])
            following = None if after.heats_left else _swiss_next(after, last)
            if following is None:
                return plan
            return Planned(following.heats, plan.removed, plan.byes + following.byes)
    return _swiss_next(now, last)


def _swiss_next(now: Tournament, last: int) -> Planned | None:
    main = now.stage(final=False)
    if last >= races_each(now) or len(now.active) < 2 or any(one.is_open for one in main):
        return None
    return _swiss_round(now, last + 1, set(now.active), main, ())


def _swiss_round(
    now: Tournament, number: int, racers: set[int], earlier: list[Lineup], freed: tuple[int, ...]
) -> Planned:
    byes = [racer for round_, racer in now.byes.items() if round_ < number and racer is not None]
    points = Scores(now, earlier, byes).by_points(list(racers))
    ranked = sorted(racers, key=lambda racer: (-points[racer], racer))
    if number == 1:  # The best seeds are kept apart.
        heats = max(len(ranked) // now.rules.lanes, 1)
        spare = ranked[heats * now.rules.lanes :]
        ranked = [
            r for n in range(heats) for r in ranked[n : heats * now.rules.lanes : heats]
        ] + spare
    run = [lineup.racers for lineup in earlier if lineup.run]
    drawn, bye = swiss.pair(ranked, run, byes, now.rules.lanes)
    numbers = now.free_numbers(freed)
    planned = tuple(Heat(next(numbers), lanes, round=number) for lanes in drawn)
    return Planned(planned, freed, ((number, bye),))


def _final(before: Tournament, now: Tournament) -> Planned | None:
    if not (now.rules.final or before.rules.final):
        return None
    final = now.stage(final=True)
    drawn = {slot for lineup in final for slot in lineup.heat.slots if isinstance(slot, int)}
    wanted = list(now.rules.picked)
    if not wanted and now.rules.final and not any(one.is_open for one in now.stage(final=False)):
        # Once the final has begun, a finalist who withdraws is not replaced.
        has_begun = any(lineup.run for lineup in final)
        wanted = qualifiers(now, set(now.active) | (drawn if has_begun else set()))
    if set(wanted if wanted[1:] else ()) == drawn:
        return None
    numbers = now.free_numbers(_numbers(final))
    return Planned(
        tuple(brackets.single(wanted, now.rules.lanes, "final", numbers)), _numbers(final)
    )
