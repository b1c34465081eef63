"""Updates the heats that are still to be run, after any change to a tournament."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from companion.engine.errors import Illegal
from companion.tournament.changes import Change, Heat, Planned
from companion.tournament.ranking import Ranking, drawn_into
from companion.tournament.running_order import running_order
from companion.tournament.scheduling import brackets
from companion.tournament.scheduling.main_heats import count_main_heats, plan_main_heats
from companion.tournament.scheduling.race_offs import plan_race_offs
from companion.tournament.state import Lineup, Tournament

MOST_HEATS = 100_000
MOST_HEATS_AT_THE_START = 20_000
"""Every command reads the whole schedule. A tournament that exists may grow to MOST_HEATS."""
_MOST_REDRAWS = 4


def replan(
    before: Tournament, changes: Sequence[Change], called: Collection[int] = ()
) -> list[Change]:
    """The given changes, followed by the changes to the schedule that they make necessary.

    `called` has the numbers of the heats whose racers have been called to a table.
    """
    now, planned = before.after(changes), list(changes)

    def add(plan: Planned | None) -> None:
        nonlocal now
        if plan and not plan.is_empty:
            planned.append(plan)
            now = now.after([plan])

    if before.active != now.active or before.rules != now.rules:
        _check_size(before, now)
    if now.rules.picked:
        add(_without_open_heats(now) if before.rules.picked != now.rules.picked else None)
    elif now.rules.format == "swiss" or before.active != now.active or before.rules != now.rules:
        due_soon = _due_soon(before, called)
        for group in now.groups if now.rules.by_group else [""]:
            plan = plan_main_heats(before.of_group(group), now.of_group(group), [*called], due_soon)
            add(plan and _in_group(plan, group))
        if now.rules.by_group and not before.heats:
            planned[len(changes) :] = _taking_turns(planned[len(changes) :])
            now = before.after(planned)
    # A final that has to be drawn again may then need a race-off first, and so wait for that.
    for _ in range(_MOST_REDRAWS):
        settled = now
        add(plan_race_offs(now, "final"))
        add(_final(before, now))
        if now is settled:
            break
    add(plan_race_offs(now, "medal"))
    return planned


def _check_size(before: Tournament, now: Tournament) -> None:
    # A Swiss tournament starts with one round, however many will follow.
    most = MOST_HEATS if before.racers or now.rules.format == "swiss" else MOST_HEATS_AT_THE_START
    if (heats := sum(map(count_main_heats, now.parts_by_group()))) > most:
        raise Illegal(f"That makes {heats:,} heats, and the limit is {most:,}.", "too_many_heats")


def _due_soon(state: Tournament, called: Collection[int]) -> list[int]:
    """The next heat and the one on deck, and then those that were put off for an absent racer."""
    order = running_order(state, called)
    soon = order.waiting[:2] + ([free] if (free := order.first_free) else [])
    return list(dict.fromkeys((*_numbers(soon), *state.postponed)))


def _numbers(lineups: Sequence[Lineup]) -> tuple[int, ...]:
    return tuple(lineup.heat.number for lineup in lineups)


def _without_open_heats(now: Tournament) -> Planned:
    """For a final that is picked by hand. The heats that wait for these go too."""
    main = now.stage(final=False)
    removed = {one.heat.number for one in main if one.status in ("ready", "waiting")}
    for heat in (one.heat for one in main):
        sources = (slot[0] for slot in heat.slots if not isinstance(slot, int))
        if not removed.isdisjoint((*sources, *heat.earlier)):
            removed.add(heat.number)
    return Planned((), tuple(number for number in _numbers(main) if number in removed))


def _in_group(plan: Planned, group: str) -> Planned:
    if not group:
        return plan
    return replace(
        plan, heats=tuple(heat._replace(group=group) for heat in plan.heats), group=group
    )


def _taking_turns(plans: Sequence[Change]) -> list[Change]:
    """The groups' first heats, numbered so that the groups take turns and end together."""
    own = [plan for plan in plans if isinstance(plan, Planned)]
    order = {
        heat.number: (heat.round, (index - len(heat.earlier)) / len(plan.heats), heat.number)
        for plan in own
        for index, heat in enumerate(plan.heats)
    }
    new = {old: number for number, old in enumerate(sorted(order, key=order.__getitem__), 1)}

    def renumbered(heat: Heat) -> Heat:
        return heat._replace(
            number=new[heat.number],
            slots=tuple(s if isinstance(s, int) else (new[s[0]], s[1]) for s in heat.slots),
            repeats=new.get(heat.repeats, 0),
            earlier=tuple(new[number] for number in heat.earlier),
        )

    heats = sorted(renumbered(heat) for plan in own for heat in plan.heats)
    return [Planned(tuple(heats)), *(replace(plan, heats=()) for plan in own if plan.byes)]


def _final(before: Tournament, now: Tournament) -> Planned | None:
    if not (now.rules.final or before.rules.final):
        return None
    final = now.stage(final=True)
    drawn, wanted = drawn_into(final), list(now.rules.picked)
    earlier = now.stage(final=False) + now.race_off_heats("final")
    if not wanted and now.rules.final and not any(one.is_open for one in earlier):
        # Once the final has begun, a finalist who withdraws is not replaced.
        has_begun = any(lineup.run for lineup in final)
        wanted = Ranking(now).qualifiers(set(now.active) | (drawn if has_begun else set()))
    if set(wanted if wanted[1:] else ()) == drawn:
        return None
    numbers = now.free_numbers(_numbers(final))
    return Planned(tuple(brackets.single(wanted, now.rules, "final", numbers)), _numbers(final))
