"""A squad builder's XWS file, turned into the fleet that could have been typed."""

import json
import re
from typing import Any

from companion.api import BadSquad, listed, quoted, squashed
from companion.games.space_race.ships.catalogue import CatalogueEntry, catalogue
from companion.games.space_race.ships.fleets import BY_FIGURES, LARGEST_FLEET

_FIRST_EDITION_FACTIONS = ("rebel", "rebels", "imperial", "empire", "scum")
JsonObject = dict[str, Any]


def typed_fleet(text: str) -> str:
    """The fleet in an XWS file, as text.

    Raises `BadSquad`, whose message is written to follow the file's name.
    """
    squad, pilots = _parsed(text)
    entries = list(map(_pilot, pilots))
    fleet = ", ".join(map(_typed, pilots, entries))
    if _is_first_edition(squad, pilots):
        raise BadSquad("is from the first edition of X-Wing, whose cards differ.", fleet)
    if unknown := [
        _id_of(pilot) for pilot, entry in zip(pilots, entries, strict=True) if not entry
    ]:
        names = listed(map(quoted, dict.fromkeys(unknown)))
        raise BadSquad(f"names an unknown pilot, {names}: check the figures on its card.", fleet)
    return fleet


def _parsed(text: str) -> tuple[JsonObject, list[JsonObject]]:
    try:
        squad = json.loads(
            text, object_hook=lambda record: {k.lower(): v for k, v in record.items()}
        )
    except (ValueError, RecursionError) as error:
        raise BadSquad(f"is not XWS, since it is not JSON ({error}).", BY_FIGURES) from None
    pilots = squad.get("pilots") if isinstance(squad, dict) else None
    if not (isinstance(pilots, list) and pilots):
        raise BadSquad("is not XWS: it has no list of pilots.", BY_FIGURES)
    if len(pilots) > LARGEST_FLEET:
        raise BadSquad(
            f"has {len(pilots)} pilots, and a fleet has {LARGEST_FLEET} at most.", BY_FIGURES
        )
    for number, pilot in enumerate(pilots, 1):
        if not (isinstance(pilot, dict) and _id_of(pilot)):
            raise BadSquad(f"is not XWS: pilot {number} has no id.", BY_FIGURES)
    return squad, pilots


def _word(record: JsonObject, key: str) -> str:
    value = record.get(key)
    return value.strip().lower() if isinstance(value, str) else ""


def _id_of(pilot: JsonObject) -> str:
    return _word(pilot, "id") or _word(pilot, "name")


def _pilot(pilot: JsonObject) -> CatalogueEntry | None:
    """The pilot's entry. A squad builder's own suffix is ignored only if it names the ship."""
    pilots, key = catalogue().pilots, _id_of(pilot)
    bare, _, suffix = key.partition("-")
    if key in pilots:
        return pilots[key]
    return pilots[bare] if bare in pilots and pilots[bare].ship == suffix else None


def _is_first_edition(squad: JsonObject, pilots: list[JsonObject]) -> bool:
    """Whether a squad has all three signs of the first edition. A later one may have some."""
    has_old_ships = any(_word(pilot, "ship") not in ("", *catalogue().ships) for pilot in pilots)
    return (
        _word(squad, "faction") in _FIRST_EDITION_FACTIONS
        and not any(_word(pilot, "id") for pilot in pilots)
        and (has_old_ships or _word(squad, "version").startswith("1."))
    )


def _typed(pilot: JsonObject, entry: CatalogueEntry | None) -> str:
    known = catalogue()
    ship = known.ships.get(_word(pilot, "ship"))
    if not (entry or ship):
        return BY_FIGURES
    slots = pilot.get("upgrades")
    upgrades = [
        squashed(upgrade)
        for slot in (slots.values() if isinstance(slots, dict) else [slots])
        for upgrade in (slot if isinstance(slot, list) else [slot])
        if isinstance(upgrade, str) and squashed(upgrade) in known.upgrades
    ]
    words = [" + ".join([entry.id if entry else _word(pilot, "ship"), *upgrades])]
    if ship and not entry:
        words.append(f"initiative {ship.values['initiative']}")
    if points := re.fullmatch(r"([1-9]\d{0,2})(\.0)?", str(pilot.get("points"))):
        words.append(f"points {points[1]}")
    return " ".join(words)
