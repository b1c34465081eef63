"""Ships, pilots and upgrades by name or XWS id. It is read only while a race is set up."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from pkgutil import get_data
from typing import NamedTuple

from companion.engine.text import listed, quoted, squashed
from companion.games.space_race.charge_names import CHARGE_NAMES

CardValues = dict[str, int | str]
_NICKNAMES = {
    "xwing": "t65xwing",
    "ywing": "btla4ywing",
    "awing": "rz1awing",
    "tie": "tielnfighter",
    "tiefighter": "tielnfighter",
    "tieinterceptor": "tieininterceptor",
    "tiebomber": "tiesabomber",
}
_MOST_LISTED = 5
_FIGURES = {
    **{key: key for key in ("initiative", "attack", "agility", "hull", "shields")},
    **{key: key for key in ("charges", "devices", "boost")},
    "barrel": "barrel roll",
    **CHARGE_NAMES,
}


class CatalogueEntry(NamedTuple):
    """One ship or pilot in the catalogue."""

    id: str
    name: str
    label: str
    """Its name, with enough added to tell it from every other entry."""
    ship: str
    values: CardValues
    is_later: bool = False
    """It was added later, so it gives way where a typed name fits an earlier entry too."""


class Catalogue(NamedTuple):
    """Every known ship, pilot and upgrade, by XWS id."""

    ships: dict[str, CatalogueEntry]
    pilots: dict[str, CatalogueEntry]
    upgrades: dict[str, CardValues]
    other_ship_ids: dict[str, str]

    def ship(self, key: str) -> CatalogueEntry | None:
        """The ship that a squad file means by an id, which may be an old one."""
        return self.ships.get(self.other_ship_ids.get(key, key))


@cache
def catalogue() -> Catalogue:
    found, ship = Catalogue({}, {}, {}, {}), CatalogueEntry("", "", "", "", {})
    seen = Counter[str]()
    for line in (get_data(__package__, "figures.txt") or b"").decode().splitlines():
        if not line or line.startswith("#"):
            continue
        is_later = line.startswith("+")
        kind, key, name, text = line.removeprefix("+").split("|")
        words = text.split()
        values: CardValues = {
            word: value if value.isalpha() else int(value)
            for word, value in zip(words[::2], words[1::2], strict=True)
        }
        if kind == "upgrade":
            found.upgrades[key] = values
        elif kind == "other-id":
            found.other_ship_ids[key] = name
        elif kind == "ship":
            ship = found.ships[key] = CatalogueEntry(key, name, name, key, values, is_later)
        else:
            seen[label := f"{name} ({ship.name})"] += 1
            if seen[label] > 1:
                label += f" {key.partition('-')[2] or key}"
            found.pilots[key] = CatalogueEntry(
                key, name, label, ship.id, ship.values | values, is_later
            )
            # A ship with no pilot named has its least one.
            least = min(int(values["initiative"]), int(ship.values.get("initiative", 9)))
            ship.values["initiative"] = least
    return found


def labels() -> list[str]:
    known = catalogue()
    return [entry.label for entry in (*known.ships.values(), *known.pilots.values())]


def pilots_by_ship() -> dict[str, dict[str, str]]:
    """For each ship's name: what can be chosen for it, and the name or id that `find` takes.

    A pilot's later card is told from the first by its figures, and left out if they are the same.
    """
    known, firsts = catalogue(), dict[tuple[str, str], CatalogueEntry]()
    found = {ship.name: {"No named pilot": ship.name} for ship in known.ships.values()}
    for pilot in known.pilots.values():
        first = firsts.setdefault((pilot.name, pilot.ship), pilot).values
        figures = (
            f"{words} {pilot.values.get(key, 0)}"
            for key, words in _FIGURES.items()
            if key == "initiative" or pilot.values.get(key) != first.get(key)
        )
        label = ", ".join((pilot.name, *figures))
        found[known.ships[pilot.ship].name].setdefault(label, pilot.id)
    return found


@lru_cache(maxsize=32)  # Setting a game up reads its fleets several times.
def find(typed: str) -> CatalogueEntry | None:
    """The ship or pilot that `typed` names, if any. Raises `ValueError` if it could be several."""
    known, wanted = catalogue(), squashed(typed)
    if entry := known.pilots.get(typed) or known.ships.get(_NICKNAMES.get(wanted, wanted)):
        return entry
    for fitting in _fitting_entries(typed):
        entries = [entry for entry in fitting if not entry.is_later] or fitting
        # Later printings of one pilot in one ship give way to the first.
        firsts = list({(entry.name, entry.ship): entry for entry in reversed(entries)}.values())
        if len(firsts) == 1:
            return firsts[0]
        if firsts:
            names = sorted(entry.label for entry in firsts)[:_MOST_LISTED]
            if len(firsts) > _MOST_LISTED:
                names.append("others")
            raise ValueError(f"{quoted(typed)} could be {listed(names, 'or')}, so give more of it")
    return None


def _fitting_entries(typed: str) -> Iterator[list[CatalogueEntry]]:
    """The entries that fit, by one test after another, from the strictest to the loosest."""
    ships, pilots = list(catalogue().ships.values()), list(catalogue().pilots.values())
    wanted, words = squashed(typed), list(map(squashed, typed.split()))
    yield [entry for entry in ships + pilots if squashed(entry.label) == wanted]
    yield [entry for entry in pilots if squashed(entry.name) == wanted]
    yield [entry for entry in pilots if squashed(entry.id) == wanted]
    yield [entry for entry in ships if squashed(entry.label).startswith(wanted)]
    yield [entry for entry in ships if _starts_words(words, entry.label)]
    yield [e for e in pilots if _starts_words(words[:1], e.name) and _starts_words(words, e.label)]


def _starts_words(words: list[str], label: str) -> bool:
    own = list(map(squashed, label.split()))
    return all(word and any(part.startswith(word) for part in own) for word in words)
