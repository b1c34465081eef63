"""A fleet as it is typed: "Luke Skywalker + shield upgrade, 2x TIE/ln initiative 3"."""

import re

from pydantic import ValidationError

from companion.api import fold, quoted, squashed
from companion.games.space_race.ships import catalogue
from companion.games.space_race.ships.card import Card
from companion.games.space_race.ships.catalogue import CardValues

LARGEST_FLEET = 8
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
    for part in filter(str.strip, re.split(r"[,;]", text)):
        several = re.fullmatch(r"\s*([1-9]) ?x\s+(?!wing)(.+)", part, re.IGNORECASE | re.DOTALL)
        count, ship = (int(several[1]), several[2]) if several else (1, part)
        fleet += [_read_card(ship.strip())] * count
        if len(fleet) > LARGEST_FLEET:
            break
    if not 1 <= len(fleet) <= LARGEST_FLEET:
        raise ValueError(f"give 1 to {LARGEST_FLEET} ships, with commas between")
    return tuple(fleet)


def _read_card(typed: str) -> Card:
    text = _SLASHED.sub(r"attack \1 agility \2 hull \3 shields \4", typed)
    given: CardValues = {}
    for match in _FIGURE.finditer(text):
        key, value = (fold(part) for part in match.groups() if part)
        given[_SPELLINGS.get(key, key)] = value if value.isalpha() else int(value)
    name, *upgrades = (" ".join(part.split()) for part in _FIGURE.sub(" ", text).split("+"))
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
        label = entry.label if entry else f"{name} (by its typed figures alone)".strip()
        return Card.model_validate({**values, "label": label, "typed": typed})
    except ValidationError as error:
        problem = error.errors()[0]
        reason = problem["msg"].removeprefix("Input ").removeprefix("String ")
        raise ValueError(f"the {problem['loc'][0]} of {quoted(typed)} {reason}") from None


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
