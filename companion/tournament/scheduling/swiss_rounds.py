"""The rounds of a Swiss tournament: drawing the next, and keeping the newest up to date."""

from collections.abc import Sequence
from dataclasses import replace

from companion.tournament.changes import Heat, Planned
from companion.tournament.scheduling import swiss
from companion.tournament.scores import Scores
from companion.tournament.state import Lineup, Tournament


def rounds_of(tournament: Tournament) -> int:
    return tournament.rules.races or swiss.usual_rounds(len(tournament.everybody))


def plan_swiss(before: Tournament, now: Tournament, due_soon: Sequence[int]) -> Planned | None:
    """A round is paired again only if none of it has been raced, and an earlier result changes."""
    main = now.stage(final=False)
    last = int(max((lineup.heat.round for lineup in main), default=1))
    current = [lineup for lineup in main if lineup.heat.round == last]
    earlier = [lineup for lineup in main if lineup.heat.round < last]
    numbers = tuple(lineup.heat.number for lineup in current)
    is_fresh = not any(lineup.run for lineup in current)
    if is_fresh and (last > rounds_of(now) or any(lineup.is_open for lineup in earlier)):
        return Planned((), numbers, ((last, None),) if current else ())
    plan = None
    if is_fresh and not (current and all(before.lineups.get(o.heat.number) == o for o in earlier)):
        plan = _round(now, last, now.active, numbers)
    elif before.active != now.active:
        plan = _Mending(now, last, due_soon).plan()
    after = now.after([replace(plan, group=now.group)]) if plan else now
    if last >= rounds_of(now) or len(now.active) < 2:
        return plan
    if any(lineup.is_open for lineup in after.stage(final=False)):
        return plan
    following = _round(after, last + 1, now.active, ())
    if plan is None:
        return following
    return replace(plan, heats=plan.heats + following.heats, byes=plan.byes + following.byes)


def _round(now: Tournament, number: int, racers: Sequence[int], freed: tuple[int, ...]) -> Planned:
    """Pair these racers in one round, in place of the heats that are `freed`."""
    earlier = [lineup for lineup in now.stage(final=False) if lineup.heat.round < number]
    byes = [racer for (_, at), racer in now.byes.items() if at < number and racer is not None]
    points, lanes = Scores(now, earlier, byes).by_points(list(racers)), now.rules.lanes
    ranked = sorted((racer for racer in now.seeded if racer in points), key=lambda r: -points[r])
    if number == 1:  # The best seeds are kept apart.
        heats = max(len(ranked) // lanes, 1)
        spare = ranked[heats * lanes :]
        ranked = [r for n in range(heats) for r in ranked[n : heats * lanes : heats]] + spare
    run = [lineup.racers for lineup in earlier if lineup.run]
    drawn, bye = swiss.pair(ranked, run, byes, lanes, rounds_of(now) - number)
    numbers = now.free_numbers(freed)
    planned = tuple(Heat(next(numbers), racers, round=number) for racers in drawn)
    return Planned(planned, freed, ((number, bye),))


class _Mending:
    """Works arrivals and drop-outs into a round that has been drawn, and changes little else."""

    def __init__(self, now: Tournament, number: int, due_soon: Sequence[int]) -> None:
        self._now = now
        self._number = number
        self._due_soon = due_soon
        current = [one for one in now.stage(final=False) if one.heat.round == number]
        self._unrun = {one.heat.number: self._scoring(one) for one in current if not one.run}
        self._changed = {
            one.heat.number
            for one in current
            if not one.run and any(slot in now.withdrawn for slot in one.heat.slots)
        }
        seated = {racer for one in current for racer in self._scoring(one)}
        self._without_heat = [racer for racer in now.active if racer not in seated]
        self._cancelled: list[int] = []

    def plan(self) -> Planned:
        now, number = self._now, self._number
        self._find_rivals_for_those_left_alone()
        new: list[Heat] = []
        bye = self._without_heat[0] if self._without_heat else None
        if len(self._without_heat) > 1:
            more = _round(now, number, self._without_heat, ())
            new, bye = list(more.heats), more.byes[0][1]
        if bye is not None and not now.races()[bye] and self._find_heat(bye, new):
            bye = None
        changed = [Heat(n, tuple(self._unrun[n]), round=number) for n in sorted(self._changed)]
        return Planned((*changed, *new), (), ((number, bye),), tuple(self._cancelled))

    def _scoring(self, lineup: Lineup) -> list[int]:
        others = self._now.withdrawn.keys() | lineup.heat.guests
        return [racer for racer in lineup.racers if racer not in others]

    def _find_rivals_for_those_left_alone(self) -> None:
        short = [number for number in sorted(self._changed) if len(self._unrun[number]) < 2]
        for number in short:
            racers = self._unrun[number]
            if racers and self._without_heat:
                racers.append(self._without_heat.pop(0))
            else:
                self._without_heat += self._unrun.pop(number)
                self._changed.remove(number)
                self._cancelled.append(number)

    def _find_heat(self, racer: int, new: list[Heat]) -> bool:
        """For somebody who has yet to race. Returns false if they can just as well sit out."""
        now, heats = self._now, self._unrun
        is_new = racer != now.byes.get((now.group, self._number))
        later = [number for number in reversed(heats) if number not in self._due_soon]
        number = max((*now.heats, *now.cancelled, *(heat.number for heat in new)), default=0)
        number = next(free for free in now.free_numbers() if free > number)
        if now.rules.lanes > 2 and later and is_new:
            chosen = min(later, key=lambda one: len(heats[one]))
            self._changed.add(chosen)
            if len(heats[chosen]) < now.rules.lanes:
                heats[chosen].append(racer)
            else:
                new.append(Heat(number, (heats[chosen].pop(), racer), round=self._number))
            return True
        others = [one for one in now.active if one != racer]
        if others and is_new and self._number >= rounds_of(now):
            new.append(Heat(number, (racer, others[-1]), round=self._number, guests=(others[-1],)))
            return True
        return False
