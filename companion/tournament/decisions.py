"""What an organiser can decide, each checked and turned into changes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from companion.engine.errors import Ambiguous, Illegal, Refused, Unreadable
from companion.engine.seats import Seats
from companion.engine.text import counted, fold, listed, match_option, quoted, visible, whole_number
from companion.tournament import changes
from companion.tournament.changes import Change, Places, Racer
from companion.tournament.state import Lineup, Tournament

MOST_RACERS = 5000
TIE = "="
_NAMES = Seats("racer", 0, MOST_RACERS, ("Mia",), "")
_FEW = 8


def find_racer(tournament: Tournament, typed: str, among: Iterable[int] | None = None) -> int:
    """The id of the racer whose name is `typed`, or starts with it."""
    if among is None and len(same := tournament.racers_by_name.get(fold(typed), [])) == 1:
        return same[0]
    ids = range(len(tournament.racers)) if among is None else among
    names = {tournament.name(racer): racer for racer in ids}
    try:
        return names[typed if typed in names else match_option(typed, list(names))]
    except Ambiguous:
        raise Ambiguous(
            f"Several racers' names start with {quoted(typed)}.", expected="more of the name"
        ) from None
    except Refused:
        absent = f"There is no racer {quoted(typed)} here"
        if 0 < len(names) <= _FEW:
            raise Unreadable(f"{absent}.", expected=listed(names, "or")) from None
        raise Unreadable(f"{absent}.", "no_such_racer") from None


def find_heat(tournament: Tournament, number: int) -> Lineup:
    if number not in tournament.lineups:
        raise Illegal(f"There is no heat {number}.", "no_such_heat")
    return tournament.lineups[number]


def enter(tournament: Tournament, racers: Sequence[Racer]) -> tuple[list[Change], list[str]]:
    """The changes that add these racers, and notes for the organiser.

    A racer who has withdrawn comes back if their name is entered again.
    """
    if len(tournament.racers) + len(racers) > MOST_RACERS:
        raise Illegal(f"A tournament takes {MOST_RACERS:,} racers at most.")
    taken = {visible(racer.name): index for index, racer in enumerate(tournament.racers)}
    numbers = {racer.number: racer.name for racer in tournament.racers}
    back, new, notes = dict[int, Change](), list[Racer](), list[str]()
    # Each name's count goes on where it stopped, since the numbers before that are all taken.
    counts = defaultdict[str, Iterator[int]](lambda: count(2))
    for racer in racers:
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


def rename(tournament: Tournament, racer: int, name: str) -> list[Change]:
    others = [other.name for index, other in enumerate(tournament.racers) if index != racer]
    return [changes.Renamed(racer, _NAMES.check_name(name, others))]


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
    return [change for racer in racers for change in (*begun[racer], changes.Withdrawn(racer))]


def read_places(tournament: Tournament, lineup: Lineup, words: Sequence[str]) -> Places:
    """Read names or lane numbers in finishing order. Racers who are left out share last place."""
    places: list[tuple[int, ...]] = []
    racers = lineup.racers
    for before, word in zip(("", *words), words, strict=False):
        if word == TIE:
            continue
        lane = whole_number(word) if word not in map(tournament.name, racers) else None
        is_lane = lane is not None and 1 <= lane <= len(racers)
        racer = racers[lane - 1] if lane and is_lane else find_racer(tournament, word, racers)
        if any(racer in place for place in places):
            raise Illegal(f"{tournament.name(racer)} is named twice.")
        places.append((*(places.pop() if before == TIE and places else ()), racer))
    if not places:
        raise Illegal("Name the winner, and then the others in order if you like.")
    rest = tuple(racer for racer in racers if not any(racer in place for place in places))
    return (*places, rest) if rest else tuple(places)


def record(tournament: Tournament, lineup: Lineup, places: Places, game: str = "") -> list[Change]:
    check_runnable(lineup)
    if places and (needed := undecided(tournament, lineup, places)):
        raise Illegal(f"Heat {lineup.heat.number} is a knockout: name {needed}, with no tie.")
    return [changes.Raced(lineup.heat.number, lineup.racers, places, game)]


def undecided(tournament: Tournament, lineup: Lineup, places: Places) -> str:
    """Whom a knockout heat must still name, such as "the winner", or "" if no tie is in the way."""
    heat = lineup.heat
    if not (tournament.is_bracket or heat.stage == "final"):
        return ""
    slots = (slot for other in tournament.heats.values() for slot in other.slots)
    going_on = sum(not isinstance(slot, int) and slot[0] == heat.number for slot in slots)
    cut = max(going_on, 1) if len(heat.slots) > 2 else 1
    if cut >= len(lineup.racers) or any(len(sum(places[:n], ())) == cut for n in range(1, cut + 1)):
        return ""
    return "the winner" if cut == 1 else f"the first {cut}"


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
