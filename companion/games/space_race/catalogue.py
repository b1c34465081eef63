"""Ships, pilots and upgrades by name or XWS id. It is read only while a race is set up."""

from collections import Counter
from functools import cache
from pkgutil import get_data
from typing import NamedTuple

from companion.engine.text import listed, quoted, squashed

Figures = dict[str, int | str]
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


class Entry(NamedTuple):
    id: str
    name: str
    label: str
    """Its name, with as much more as makes it the only one."""
    ship: str
    figures: Figures


class Catalogue(NamedTuple):
    ships: dict[str, Entry]
    pilots: dict[str, Entry]
    upgrades: dict[str, Figures]


@cache
def catalogue() -> Catalogue:
    found, ship = Catalogue({}, {}, {}), Entry("", "", "", "", {})
    seen = Counter[str]()
    for line in (get_data(__package__, "figures.txt") or b"").decode().splitlines():
        if not line or line.startswith("#"):
            continue
        kind, key, name, text = line.split("|")
        words = text.split()
        figures: Figures = {
            word: value if value.isalpha() else int(value)
            for word, value in zip(words[::2], words[1::2], strict=True)
        }
        if kind == "upgrade":
            found.upgrades[key] = figures
        elif kind == "ship":
            ship = found.ships[key] = Entry(key, name, name, key, figures)
        else:
            seen[label := f"{name} ({ship.name})"] += 1
            label += f" {key.partition('-')[2] or key}" * (seen[label] > 1)
            found.pilots[key] = Entry(key, name, label, ship.id, ship.figures | figures)
            # A ship with no pilot named has its least one.
            least = min(int(figures["initiative"]), int(ship.figures.get("initiative", 9)))
            ship.figures["initiative"] = least
    return found


def labels() -> list[str]:
    known = catalogue()
    return [entry.label for entry in (*known.ships.values(), *known.pilots.values())]


def find(typed: str) -> Entry | None:
    """Raises `ValueError` if it could be several."""
    known, wanted = catalogue(), squashed(typed)
    if entry := known.pilots.get(typed) or known.ships.get(_NICKNAMES.get(wanted, wanted)):
        return entry
    ships, pilots = list(known.ships.values()), list(known.pilots.values())
    words = list(map(squashed, typed.split()))
    for fitting in (
        [entry for entry in ships + pilots if squashed(entry.label) == wanted],
        [entry for entry in pilots if squashed(entry.name) == wanted],
        [entry for entry in pilots if squashed(entry.id) == wanted],
        [entry for entry in ships if squashed(entry.label).startswith(wanted)],
        [entry for entry in ships if _starts_words(words, entry.label)],
        [e for e in pilots if _starts_words(words[:1], e.name) and _starts_words(words, e.label)],
    ):
        # Later printings of one pilot in one ship give way to the first.
        firsts = list({(entry.name, entry.ship): entry for entry in reversed(fitting)}.values())
        if len(firsts) == 1:
            return firsts[0]
        if firsts:
            names = sorted(entry.label for entry in firsts)[:_MOST_LISTED]
            names += ["others"] * (len(firsts) > _MOST_LISTED)
            raise ValueError(f"{quoted(typed)} could be {listed(names, 'or')}, so give more of it")
    return None


def _starts_words(words: list[str], label: str) -> bool:
    own = list(map(squashed, label.split()))
    return all(word and any(part.startswith(word) for part in own) for word in words)
