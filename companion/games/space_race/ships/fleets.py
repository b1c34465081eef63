"""A fleet as it is typed: "Luke Skywalker + shield upgrade, 2x TIE/ln initiative 3"."""

import re

from pydantic import ValidationError

from companion.engine.text import fold, quoted, squashed
from companion.games.space_race.ships import catalogue
from companion.games.space_race.ships.card import Card
from companion.games.space_race.ships.catalogue import CardValues, CatalogueEntry

LONGEST_SQUAD = 50
"""Not all of these can fly. The choice among them is made as a game is set up."""
LONGEST_NAME = 40
FLOWN_BY = "flown by"
BY_FIGURES = "attack 3 agility 2 hull 4 shields 2 initiative 2"
_NEEDED = ("attack", "agility", "hull", "shields")
_COLOURS = ("white", "red", "none")
"""The colours of an action, from the easiest to none at all."""
_SPELLINGS = {"init": "initiative", "shield": "shields", "barrel roll": "barrel", "roll": "barrel"}
_FIGURE = re.compile(
    r"\b(init|initiative|attack|agility|hull|shields?|force|charges|devices|pilot|recurring|points)"
    r"[ =:]+(-?\d{1,4})\b"
    r"|\b(boost|barrel roll|barrel|roll|slam)[ =:]+(white|red|none)\b"
    r"|\b(size)[ =:]+(small|medium|large|huge)\b",
    re.IGNORECASE,
)
_SLASHED = re.compile(r"\b(\d{1,2})/(\d{1,2})/(\d{1,2})/(\d{1,2})\b")


def read_fleet(text: str) -> tuple[Card, ...]:
    """The cards of a typed fleet. Raises `ValueError` with advice if it cannot be read."""
    fleet: list[Card] = []
    for part in filter(str.strip, re.split(r"[,;\n]", text)):
        several = re.fullmatch(
            r"\s*([1-9][0-9]?) ?[x\u00d7]\s+(?!wing)(.+)", part, re.IGNORECASE | re.DOTALL
        )
        count, ship = (int(several[1]), several[2]) if several else (1, part)
        fleet += [_read_card(ship.strip())] * count
        if len(fleet) > LONGEST_SQUAD:
            break
    if not 1 <= len(fleet) <= LONGEST_SQUAD:
        raise ValueError(f"give 1 to {LONGEST_SQUAD} ships, with commas between")
    return tuple(fleet)


def _read_card(typed: str) -> Card:
    text = _SLASHED.sub(r"attack \1 agility \2 hull \3 shields \4", typed)
    given: CardValues = {}
    for match in _FIGURE.finditer(text):
        key, value = (fold(part) for part in match.groups() if part)
        given[_SPELLINGS.get(key, key)] = value if value.isalpha() else int(value)
    name, *upgrades = (" ".join(part.split()) for part in _FIGURE.sub(" ", text).split("+"))
    name, pilot = _ship_and_pilot(name)
    is_whole = all(key in given for key in _NEEDED)
    try:
        entry = catalogue.find(name) if squashed(name) else None
    except ValueError:
        if not is_whole:
            raise
        entry = None
    if entry is None and not is_whole:
        unknown = f"no ship or pilot is called {quoted(name)}" if name else "figures are missing"
        raise ValueError(f"{unknown}, so check the name, or give figures like {BY_FIGURES}")
    values = _upgraded(entry.values if entry else {}, upgrades) | given
    # X9: SLAM is a boost of the same colour.
    values["boost"] = _easier(values.get("boost", "none"), values.pop("slam", "none"))
    try:
        return Card.model_validate({**values, "label": _label(entry, name, pilot), "typed": typed})
    except ValidationError as error:
        problem = error.errors()[0]
        reason = problem["msg"].removeprefix("Input ").removeprefix("String ")
        raise ValueError(f"the {problem['loc'][0]} of {quoted(typed)} {reason}") from None


def _ship_and_pilot(text: str) -> tuple[str, str]:
    """The two names in "E-wing flown by Mia". The second is empty if there is none."""
    ship, *pilot = re.split(rf"\b{FLOWN_BY}\b", text, maxsplit=1, flags=re.IGNORECASE)
    if pilot and not re.fullmatch(rf" [^()]{{1,{LONGEST_NAME}}}", pilot[0]):
        raise ValueError(
            f"after {FLOWN_BY}, give a name of up to {LONGEST_NAME} characters, without brackets"
        )
    return ship.strip(), "".join(pilot).strip()


def _label(entry: CatalogueEntry | None, name: str, pilot: str) -> str:
    if entry is None:
        return f"{pilot or name} (by its typed figures alone)".strip()
    return f"{pilot} ({catalogue.catalogue().ships[entry.ship].name})" if pilot else entry.label


def _upgraded(printed: CardValues, upgrades: list[str]) -> CardValues:
    values = dict(printed)
    for upgrade in upgrades:
        changes = catalogue.catalogue().upgrades.get(squashed(upgrade))
        if changes is None:
            raise ValueError(
                f"{quoted(upgrade)} is no upgrade that changes figures, so leave it out"
            )
        for key, change in changes.items():
            if key == "front":
                values["attack"] = change
            elif isinstance(change, str):
                values[key] = _easier(values.get(key, "none"), change)
            else:
                values[key] = int(values.get(key, 0)) + change
    return {
        key: max(value, 0) if isinstance(value, int) else value for key, value in values.items()
    }


def _easier(*colours: int | str) -> str:
    return min(map(str, colours), key=_COLOURS.index)
