"""The table of a tournament: each racer's place and figures."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from companion.engine.text import counted
from companion.tournament.ranking import Ranking
from companion.tournament.state import Tournament


class Standing(NamedTuple):
    """One racer's row in the standings."""

    racer: int
    place: int | None
    """None for a racer who has withdrawn."""
    points: float
    races: int
    wins: int
    decided_by: str
    """The tie-break that decided the place, if points alone did not."""
    group_place: int | None = None
    """None for a racer who has no group, or has withdrawn."""


def scoring(tournament: Tournament) -> str:
    """How the places are decided, in words."""
    rules = tournament.rules
    if tournament.is_bracket:
        text = "Racers are placed by how far they get. Those who go out together share a place."
    else:
        text = (
            f"First place in a heat earns {counted(rules.lanes - 1, 'point')}, and last "
            "place earns none."
        )
    if not tournament.is_bracket and rules.ties != "race if level":
        text += (
            " A tie is broken by who beat whom, then by wins, then by opponents' points. "
            "If that does not settle it, the place is shared."
        )
    if rules.ties != "share":
        text += f" A tie for a medal{' or for the final' if rules.final else ''} is raced off."
    if rules.format == "swiss":
        text += " Sitting out a round earns as many points as a win."
    if rules.by_group:
        text += " Each group races alone, so a better place in one's group comes before points."
    if tournament.race_offs or tournament.stage(final=True):
        text += " Races, wins and points leave out the final and any race-off."
    return text


@lru_cache(maxsize=1)
def standings(tournament: Tournament) -> tuple[Standing, ...]:
    """Every racer from first to last, followed by those who have withdrawn."""
    ranking = Ranking(tournament)
    score, shared = ranking.scores, "level so far" if tournament.heats_left else "shared"
    found: list[Standing] = []
    gone: list[Standing] = []
    for level, reason in ranking.overall():
        present = [racer for racer in level if racer not in tournament.withdrawn]
        place = len(found) + 1
        for racer in level:
            figures = round(score.points[racer], 2), score.races[racer], score.wins[racer]
            if racer in tournament.withdrawn:
                gone.append(Standing(racer, None, *figures, "withdrawn"))
            else:
                found.append(Standing(racer, place, *figures, shared if present[1:] else reason))
    if tournament.groups:
        by_group = tournament.rules.by_group
        places = ranking.group_places() if by_group else _places_in_groups(tournament, found)
        found = [row._replace(group_place=places.get(row.racer)) for row in found]
    return (*found, *gone)


def leaders(tournament: Tournament) -> list[int]:
    """Those in first place. In a knockout, that is everybody who is still in."""
    return [row.racer for row in standings(tournament) if row.place == 1]


def champions(tournament: Tournament) -> list[int]:
    """The leaders, once the last heat is over."""
    return [] if tournament.heats_left else leaders(tournament)


def _places_in_groups(tournament: Tournament, rows: Sequence[Standing]) -> dict[int, int]:
    """Where the groups race together, each is in the order of the whole table."""
    places, seen, first_at = {}, Counter[str](), dict[tuple[str, int | None], int]()
    for row in rows:
        if group := tournament.racers[row.racer].group:
            seen[group] += 1
            places[row.racer] = first_at.setdefault((group, row.place), seen[group])
    return places
