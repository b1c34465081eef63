"""Which racer, heat or finishing order an organiser's words stand for."""

import re
from collections.abc import Iterable, Sequence

from companion.engine.errors import Ambiguous, Illegal, Refused, Unreadable
from companion.engine.racing import typed_places
from companion.engine.text import fold, listed, match_option, quoted, whole_number
from companion.tournament.changes import Places, Racer
from companion.tournament.state import Lineup, Tournament

_FEW = 8
_NUMBER_SIGN = re.compile(r"^(#|no\.?)\s*(?=\d)|^#")


def number_key(number: str) -> str:
    """What all spellings of a racer's number have in common: 7, 007, #7 and no7."""
    return re.sub(r"^0+(?=.)", "", _NUMBER_SIGN.sub("", fold(number)))


def _with_number(racers: Iterable[tuple[int, Racer]], typed: str) -> list[int]:
    """The ids of those who have the number that is typed."""
    key = number_key(typed)
    return [index for index, racer in racers if racer.number and number_key(racer.number) == key]


def find_racer(tournament: Tournament, typed: str, among: Iterable[int] | None = None) -> int:
    """The id of the racer whose name or number is `typed`, or whose name starts with it."""
    if among is None and len(same := tournament.racers_by_name.get(fold(typed), [])) == 1:
        return same[0]
    ids = range(len(tournament.racers)) if among is None else list(among)
    names = {tournament.name(racer): racer for racer in ids}
    numbered = _with_number(((racer, tournament.racers[racer]) for racer in ids), typed)
    if numbered and fold(typed) not in map(fold, names):
        if numbered[1:]:
            owners = listed(map(tournament.name, numbered))
            raise Ambiguous(f"{owners} have the same number.", expected="a name")
        return numbered[0]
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
    if number in tournament.cancelled:
        raise Illegal(f"Heat {number} was cancelled.", "heat_cancelled")
    if number not in tournament.lineups:
        raise Illegal(f"There is no heat {number}.", "no_such_heat")
    return tournament.lineups[number]


def read_places(tournament: Tournament, lineup: Lineup, words: Sequence[str]) -> Places:
    """Read names, numbers or lanes in finishing order. Those left out share the last place."""
    places: list[tuple[int, ...]] = []
    racers, by_lane = lineup.racers, _lanes_in(tournament, lineup, words)
    named = set[int]()
    for tied in typed_places(words):
        place = []
        for word in tied:
            racer = by_lane[word] if word in by_lane else find_racer(tournament, word, racers)
            if racer in named:
                raise Illegal(f"{tournament.name(racer)} is named twice.")
            named.add(racer)
            place.append(racer)
        places.append(tuple(place))
    if not places:
        raise Illegal("Name the winner, and then the others in order if you like.")
    rest = tuple(racer for racer in racers if racer not in named)
    return (*places, rest) if rest else tuple(places)


def lanes_that_are_numbers(
    tournament: Tournament, lineup: Lineup, words: Sequence[str]
) -> list[str]:
    """The words that are read as lanes, although another racer of the heat has that number."""
    racers = [(racer, tournament.racers[racer]) for racer in lineup.racers]
    by_lane = _lanes_in(tournament, lineup, words)
    return [word for word, racer in by_lane.items() if set(_with_number(racers, word)) - {racer}]


def _lanes_in(tournament: Tournament, lineup: Lineup, words: Sequence[str]) -> dict[str, int]:
    """The racer for each word that is a lane.

    If one of the words can only be a racer's number, so is every word that could be one.
    """
    racers = [(racer, tournament.racers[racer]) for racer in lineup.racers]
    names = [racer.name for _, racer in racers]
    figures = {word: n for word in words if word not in names and (n := whole_number(word))}
    lanes = {word: racers[n - 1][0] for word, n in figures.items() if 1 <= n <= len(racers)}
    if any(_with_number(racers, word) for word in figures if word not in lanes):
        return {word: racer for word, racer in lanes.items() if not _with_number(racers, word)}
    return lanes
