"""A squad builder's XWS file, turned into ships that could have been typed."""

import json
import re
from typing import Any

from companion.engine.errors import BadSquad
from companion.engine.squads import Piece
from companion.engine.text import counted, squashed
from companion.games.space_race.ships.catalogue import catalogue
from companion.games.space_race.ships.fleets import BY_FIGURES, LONGEST_SQUAD
from companion.games.space_race.ships.xws_pilots import ListedPilot, piece_for

_FIRST_EDITION_FACTIONS = ("rebel", "rebels", "imperial", "empire", "scum")
JsonObject = dict[str, Any]


def read_xws(text: str) -> tuple[Piece, ...]:
    """The ships in an XWS file.

    Raises `BadSquad`, whose message is written to follow the file's name.
    """
    squad, pilots = _parsed(text)
    pieces = tuple(piece_for(_listed(pilot)) for pilot in pilots)
    if _is_first_edition(squad, pilots):
        fleet = ", ".join(piece.typed for piece in pieces)
        raise BadSquad("is from the first edition of X-Wing, whose cards differ.", fleet)
    return pieces


def _parsed(text: str) -> tuple[JsonObject, list[JsonObject]]:
    if not text.strip():
        raise BadSquad("is empty: export the squad as XWS again.", BY_FIGURES)
    try:
        squad = json.loads(text, object_pairs_hook=_record)
    except BadSquad:
        raise
    except (ValueError, RecursionError) as error:
        raise BadSquad(f"is not XWS, since it is not JSON ({_fault(error)}).", BY_FIGURES) from None
    pilots = squad.get("pilots") if isinstance(squad, dict) else None
    if not (isinstance(pilots, list) and pilots):
        raise BadSquad("is not XWS: it has no list of pilots.", BY_FIGURES)
    if len(pilots) > LONGEST_SQUAD:
        size = counted(len(pilots), "pilot")
        raise BadSquad(f"has {size}, and a squad has {LONGEST_SQUAD} at most.", BY_FIGURES)
    for number, pilot in enumerate(pilots, 1):
        if not (isinstance(pilot, dict) and squashed(_id_of(pilot))):
            raise BadSquad(f"is not XWS: pilot {number} has no id.", BY_FIGURES)
    return squad, pilots


def _record(pairs: list[tuple[str, Any]]) -> JsonObject:
    """A JSON object with tidied keys. Of a key that comes twice, neither value is dropped."""
    record: JsonObject = {}
    for written, value in pairs:
        key = written.strip().lower()
        if isinstance(record.get(key), list) and isinstance(value, list):
            value = record[key] + value
        elif key in ("id", "ship", "pilots", "upgrades") and record.get(key, value) != value:
            raise BadSquad(f'has two values for one "{key}": keep one.', BY_FIGURES)
        record[key] = value
    return record


def _fault(error: Exception) -> str:
    """What is wrong with the JSON. Python's own words do not name the usual slips of an editor."""
    if not isinstance(error, json.JSONDecodeError):
        return str(error)
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if rest.startswith("```"):
        return f"line {error.lineno} starts with ```, so delete such lines"
    if rest.startswith(("//", "/*", "#")):
        return f"line {error.lineno} has a comment, so delete it"
    if rest.startswith(("'", "\u2018", "\u201c", "\u201d", "\u201e")):
        return f'line {error.lineno} has {rest[0]} in place of a plain "'
    if re.match(r",\s*[]}]", before[-1:] + rest) or re.match(r",\s*[]}]", rest):
        return f"there is a comma too many, at the end of a list near line {error.lineno}"
    if not before:
        return "it does not begin with {"
    return str(error)


def _word(record: JsonObject, key: str) -> str:
    value = record.get(key)
    return value.strip() if isinstance(value, str) else ""


def _id_of(pilot: JsonObject) -> str:
    return _word(pilot, "id") or _word(pilot, "name")


def _is_first_edition(squad: JsonObject, pilots: list[JsonObject]) -> bool:
    """Whether a squad has all three signs of the first edition. A later one may have some."""
    ships = {squashed(_word(pilot, "ship")) for pilot in pilots}
    return (
        _word(squad, "faction").lower() in _FIRST_EDITION_FACTIONS
        and not any(_word(pilot, "id") for pilot in pilots)
        and (not ships <= {"", *catalogue().ships} or _word(squad, "version").startswith("1."))
    )


def _listed(pilot: JsonObject) -> ListedPilot:
    slots = pilot.get("upgrades")
    upgrades = [
        squashed(_id_of(upgrade) if isinstance(upgrade, dict) else str(upgrade))
        for slot in (slots.values() if isinstance(slots, dict) else [slots])
        for upgrade in (slot if isinstance(slot, list) else [slot])
    ]
    extras = "".join(f" + {upgrade}" for upgrade in upgrades if upgrade in catalogue().upgrades)
    if points := re.fullmatch(r"([1-9]\d{0,2})(\.0)?", str(pilot.get("points")).strip()):
        extras += f" points {points[1]}"
    return ListedPilot(_id_of(pilot), _word(pilot, "name"), _word(pilot, "ship"), extras)
