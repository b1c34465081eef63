"""What an organiser can decide, each checked and turned into changes."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, count

from companion.engine.errors import Illegal
from companion.engine.seats import Seats
from companion.engine.text import counted, fold, quoted, storable, visible
from companion.tournament import changes
from companion.tournament.changes import Change, Places, Racer
from companion.tournament.lookup import number_key
from companion.tournament.scheduling.race_offs import race_off_on_offer
from companion.tournament.state import Lineup, Tournament

MOST_RACERS = 5000
_NAMES = Seats("racer", 0, MOST_RACERS, ("Mia",), "")
_LONGEST_DETAIL = 60


def enter(tournament: Tournament, racers: Sequence[Racer]) -> tuple[list[Change], list[str]]:
    """The changes that add these racers, and notes for the organiser.

    A racer who has withdrawn comes back if their name or number is entered again. Somebody who
    was expected brings the number and the group that the list has for them.
    """
    if len(tournament.racers) + len(racers) > MOST_RACERS:
        raise Illegal(f"A tournament takes {MOST_RACERS:,} racers at most.")
    taken = {visible(racer.name): index for index, racer in enumerate(tournament.racers)}
    numbers = {racer.number: racer.name for racer in tournament.racers}
    back, new, notes = dict[int, Change](), list[Racer](), list[str]()
    # Each name's count goes on where it stopped, since the numbers before that are all taken.
    counts = defaultdict[str, Iterator[int]](lambda: count(2))
    for racer in with_known_details(tournament, racers):
        name = _NAMES.check_name(racer.name, ())
        known = taken.get(visible(name))
        if known in tournament.withdrawn and known not in back:
            back[known] = changes.Withdrawn(known, is_back=True)
            notes.append(f"{name} is back, with the results so far.")
            continue
        if known is not None:
            stem = name[:52]
            others = (f"{stem} ({number})" for number in counts[visible(stem)])
            name, same = next(other for other in others if visible(other) not in taken), name
            notes.append(f"Two racers are called {same}. One is {name} for now.")
        if racer.number and racer.number in numbers:
            notes.append(f"{numbers[racer.number]} and {name} both have number {racer.number}.")
        if "\ufffd" in name:
            notes.append(f"A letter in the name {name} is damaged, so please correct the name.")
        if tournament.rules.by_group and not racer.group:
            raise Illegal(f"Each group races alone, but {name} has no group.", "needs_group")
        taken[visible(name)], numbers[racer.number] = -1, name
        new.append(racer._replace(name=name))
    if new and (tournament.rules.picked or any(one.run for one in tournament.stage(final=True))):
        raise Illegal("The final is set, so nobody can join any more.")
    main = tournament.stage(final=False)
    if new and tournament.rules.format == "swiss" and main and not any(o.is_open for o in main):
        raise Illegal("The last round is over, so nobody can join any more.")
    entries = list(back.values())
    if new:
        entries.append(changes.Entered(tuple(new)))
    return entries, notes


def with_known_details(tournament: Tournament, racers: Sequence[Racer]) -> list[Racer]:
    """The racers, with the details of those who are away, and with groups spelt as before."""
    away = [*tournament.absent, *(tournament.racers[racer] for racer in tournament.withdrawn)]
    by_name, found = {visible(racer.name): racer for racer in away}, []
    by_number = {number_key(racer.number): racer for racer in away if racer.number}
    numbers = Counter(number_key(racer.number) for racer in away if racer.number)
    groups = {fold(racer.group): racer.group for racer in (*tournament.racers, *away)}
    for racer in racers:
        known = by_name.get(visible(racer.name)) if away else None
        if not known and numbers[key := number_key(racer.name)] == 1:
            known = by_number[key]
        if known:
            details = (new or old for new, old in zip(racer[1:], known[1:], strict=True))
            racer = Racer(known.name, *details)
        found.append(racer._replace(group=groups.setdefault(fold(racer.group), racer.group)))
    return found


def checked_detail(text: str) -> str:
    """A number or a group that somebody has typed, as it will be kept."""
    if len(text) > _LONGEST_DETAIL:
        raise Illegal(f"{quoted(text)} is too long: use {_LONGEST_DETAIL} characters or fewer.")
    return storable(text).strip()


def rename(
    tournament: Tournament,
    racer: int,
    name: str,
    number: str | None = None,
    group: str | None = None,
) -> list[Change]:
    others = [other.name for index, other in enumerate(tournament.racers) if index != racer]
    if group is not None:
        group = with_known_details(tournament, [Racer("", group=group)])[0].group
    if tournament.rules.by_group and group not in (None, tournament.racers[racer].group):
        raise Illegal("Each group has its own heats, so a racer cannot move to another.")
    return [changes.Renamed(racer, _NAMES.check_name(name, others), number, group)]


def withdraw(tournament: Tournament, *racers: int) -> list[Change]:
    """The changes that withdraw these racers, and cancel the heats that they have begun."""
    begun = defaultdict[int, list[Change]](list)
    for lineup in tournament.queue():
        for racer in lineup.racers if lineup.run else ():
            begun[racer].append(changes.Voided(lineup.heat.number))
    for racer in racers:
        if racer in tournament.withdrawn:
            raise Illegal(f"{tournament.name(racer)} has withdrawn already.")
        if not tournament.heats_left:
            raise Illegal("The tournament is over, and everybody keeps the place that they earned.")
    early = _leaving_early(tournament, racers)
    return [
        change
        for racer in racers
        for change in (*begun[racer], changes.Withdrawn(racer, results_count=racer not in early))
    ]


def _leaving_early(tournament: Tournament, racers: Sequence[int]) -> set[int]:
    """Those of them who have raced fewer than half of their heats in a round robin."""
    if tournament.rules.format != "round-robin" or tournament.rules.version < 2:
        return set()
    raced_less_open = Counter[int]()
    for lineup in tournament.stage(final=False):
        for racer in lineup.racers:
            raced_less_open[racer] += 1 if lineup.status == "played" else -1
    return {racer for racer in racers if raced_less_open[racer] < 0}


def record(tournament: Tournament, lineup: Lineup, places: Places, game: str = "") -> list[Change]:
    check_runnable(lineup)
    if places and (needed := undecided(tournament, lineup, places)):
        kind = "race-off" if lineup.heat.stage == "race-off" else "knockout"
        raise Illegal(f"Heat {lineup.heat.number} is a {kind}: name {needed}, with no tie.")
    return [changes.Raced(lineup.heat.number, lineup.racers, places, game)]


def undecided(tournament: Tournament, lineup: Lineup, places: Places) -> str:
    """Whom a knockout heat must still name, such as "the winner", or "" if no tie is in the way."""
    heat = lineup.heat
    if not (tournament.is_bracket or heat.stage in ("final", "race-off")):
        return ""
    slots = (slot for other in tournament.heats.values() for slot in other.slots)
    going_on = sum(not isinstance(slot, int) and slot[0] == heat.number for slot in slots)
    cuts = heat.cuts or (max(going_on, 1) if len(heat.slots) > 2 else 1,)
    clear = set(accumulate(map(len, places)))
    if not (tied := [cut for cut in cuts if cut < len(lineup.racers) and cut not in clear]):
        return ""
    return "the winner" if tied[-1] == 1 else f"the first {tied[-1]}"


def check_runnable(lineup: Lineup) -> None:
    reason = {
        "waiting": "waits for earlier heats",
        "walkover": "is a walkover",
        "unneeded": "is not needed",
    }.get(lineup.status)
    if reason:
        raise Illegal(f"Heat {lineup.heat.number} {reason}.")


def void(tournament: Tournament, lineup: Lineup) -> list[Change]:
    if lineup.run and len(set(lineup.racers) - tournament.withdrawn.keys()) < 2:
        raise Illegal(
            f"Heat {lineup.heat.number} has too few racers left to be run again.",
            "racers_withdrawn",
        )
    if not lineup.run:
        raise Illegal(f"Heat {lineup.heat.number} has not been run yet, so it cannot be run again.")
    return [changes.Voided(lineup.heat.number)]


def postpone(lineup: Lineup) -> list[Change]:
    check_runnable(lineup)
    if lineup.status == "played":
        raise Illegal(f"Heat {lineup.heat.number} has been run.")
    return [changes.Postponed(lineup.heat.number)]


def set_final(tournament: Tournament, size: int, *, cut_short: bool) -> list[Change]:
    """Set how many racers reach the final.

    With `cut_short`, the final comes as soon as everybody has raced as often as the busiest racer.
    """
    rules = replace(tournament.rules, final=size, picked=())
    if tournament.rules.picked:
        raise Illegal("The finalists have already been picked by hand.", "finalists_picked")
    if cut_short and tournament.is_bracket:
        raise Illegal("A knockout cannot be cut short: pick the finalists by name instead.")
    if cut_short:
        begun = [one.heat.round for one in tournament.stage(final=False) if one.run]
        if not begun:
            raise Illegal("Nobody has raced yet, so nobody has earned a place in a final.")
        had = tournament.races()
        rules = replace(rules, format="lanes", races=max([1, *(had[r] for r in tournament.active)]))
        if tournament.rules.format == "swiss":
            rules = replace(rules, format="swiss", races=int(max(begun)))
    return [rules]


def pick_final(tournament: Tournament, racers: Sequence[int]) -> list[Change]:
    if len(set(racers)) < max(len(racers), 2):
        raise Illegal("A final needs two racers or more, each named once.")
    for racer in tournament.withdrawn.keys() & racers:
        raise Illegal(f"{tournament.name(racer)} has withdrawn.", "finalist_withdrawn")
    if begun := sum(lineup.status == "begun" for lineup in tournament.stage(final=False)):
        raise Illegal(
            f"The final cannot be set with {counted(begun, 'heat')} under way.", "heats_under_way"
        )
    return [replace(tournament.rules, final=len(racers), picked=tuple(racers))]


def race_off(tournament: Tournament) -> list[Change]:
    """From now on, ties like the one that stands are raced off."""
    if (offer := race_off_on_offer(tournament)) is None:
        reason = "once the heats are over" if tournament.heats_left else "if there is one"
        raise Illegal(f"A tie for a medal or for the final can be raced off {reason}.", "no_tie")
    return [replace(tournament.rules, ties=offer[0])]
