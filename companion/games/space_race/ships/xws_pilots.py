"""Which card an XWS file means by a pilot's id and ship, and what to ask if it is not known."""

import re
from functools import partial
from typing import NamedTuple

from companion.api import Illegal
from companion.engine.squads import Gap, Piece
from companion.engine.text import listed, quoted, squashed
from companion.games.space_race.ships.catalogue import CatalogueEntry, catalogue
from companion.games.space_race.ships.fleets import BY_FIGURES, FLOWN_BY, LONGEST_NAME, read_fleet

_BLANK_FIGURES = "attack N agility N hull N shields N initiative N"


class ListedPilot(NamedTuple):
    """One pilot as a file lists it."""

    id: str
    name: str
    ship: str
    extras: str
    """Its upgrades and points, as they would be typed after the ship."""


def piece_for(pilot: ListedPilot) -> Piece:
    known = catalogue()
    bare, _, suffix = map(squashed, pilot.id.partition("-"))
    by_id = next((e for e in known.pilots.values() if squashed(e.id) == squashed(pilot.id)), None)
    if by_id:
        bare, _, suffix = by_id.id.partition("-")
    namesakes = [entry for entry in known.pilots.values() if entry.id.partition("-")[0] == bare]
    written = squashed(pilot.ship)
    # An old id can stand for several of today's ships: "xwing" is in both t65xwing and t70xwing.
    if by_id and written not in known.ships and written in by_id.ship:
        return _known(by_id, pilot)
    ship = known.ship(written or suffix)
    name = namesakes[0].name if namesakes else _name(pilot)
    if ship is None:
        return _on_unknown_ship(pilot, name, by_id, namesakes)
    if by_id and by_id.ship == ship.id:
        return _known(by_id, pilot)
    on_ship = [entry for entry in namesakes if entry.ship == ship.id]
    # Any other suffix names one printing, and another printing may have other figures.
    if on_ship and (not suffix or known.ship(suffix)):
        usual = (entry for entry in on_ship if entry.id in (bare, f"{bare}-{ship.id}"))
        return _known(next(usual, on_ship[0]), pilot)
    return _on_known_ship(pilot, name, ship, by_id, on_ship or namesakes)


def _known(entry: CatalogueEntry, pilot: ListedPilot) -> Piece:
    return Piece(entry.name, entry.label, entry.id + pilot.extras)


def _name(pilot: ListedPilot) -> str:
    """An unknown pilot's name, in letters that mean nothing else in a typed fleet."""
    bare = squashed(pilot.id.partition("-")[0]) or squashed(pilot.id)
    is_spelled_out = squashed(pilot.name) == bare and re.fullmatch(r"[A-Z][A-Za-z' ]+", pilot.name)
    return (pilot.name if is_spelled_out else bare.capitalize())[:LONGEST_NAME]


def _on_known_ship(
    pilot: ListedPilot,
    name: str,
    ship: CatalogueEntry,
    by_id: CatalogueEntry | None,
    namesakes: list[CatalogueEntry],
) -> Piece:
    """A new pilot takes the ship's figures, which leaves only the initiative open."""
    problem = f"The pilot {_quoted_id(pilot)} is not known."
    if by_id:
        usual = catalogue().ships[by_id.ship].name
        problem = f"The file puts {name} in the {ship.name}, but that card is for the {usual}."
    like = by_id or next(iter(namesakes), ship)
    guess = str(like.values["initiative"])
    source = "the lowest of that ship's pilots" if like is ship else f"as for {like.label}"
    fill = partial(_with_initiative, f"{ship.id} {FLOWN_BY} {name}{pilot.extras}")
    figures = listed(
        f"{key} {ship.values[key]}" for key in ("attack", "agility", "hull", "shields")
    )
    takes = f"{name} takes the figures of the {ship.name}: {figures}."
    gap = Gap(
        problem,
        f"What is {name}'s initiative?",
        f"It is the orange number on the card. {takes}",
        guess,
        fill,
        f"{takes} Initiative {guess} is assumed, {source}. "
        f"To change it, type set {name} initiative and the number on the card.",
    )
    return Piece(name, f"{name} ({ship.name})", fill(guess), gap)


def _with_initiative(typed: str, answer: str) -> str:
    if not re.fullmatch(r"[0-9]", answer):
        raise Illegal(f"{quoted(answer)} is no initiative.", expected="a number from 0 to 9")
    return f"{typed} initiative {answer}"


def _on_unknown_ship(
    pilot: ListedPilot, name: str, by_id: CatalogueEntry | None, namesakes: list[CatalogueEntry]
) -> Piece:
    """Only a pilot with a single known card leaves a ship that can be assumed."""
    ship = f"the ship {quoted(pilot.ship)}"
    default = assumption = ""
    if by_id:
        problem, default = f"The file puts {name} in {ship}, which is not known.", by_id.label
        if len({entry.ship for entry in namesakes}) == 1:
            assumption = (
                f"The card of {by_id.label} is assumed. "
                f"To change a figure, type set {name} and then, for example, max-hull 5."
            )
    elif pilot.ship:
        problem = f"Neither the pilot {_quoted_id(pilot)} nor {ship} is known."
    else:
        problem = f"The pilot {_quoted_id(pilot)} is not known, and the file names no ship."
    if not assumption:
        problem = f"{problem.removesuffix('.')}, so the figures on the card are needed."
    gap = Gap(
        problem,
        f"What does {name} fly?",
        f"Give a ship and the initiative, like X-wing initiative 4, or figures like {BY_FIGURES}. "
        "Count any upgrades into the figures that you give.",
        default,
        partial(_with_ship, name, pilot.extras),
        assumption,
    )
    if by_id:
        return _known(by_id, pilot)._replace(gap=gap)
    return Piece(name, f"{name} (an unknown ship)", f"{_BLANK_FIGURES} {FLOWN_BY} {name}", gap)


def _with_ship(name: str, extras: str, answer: str) -> str:
    try:
        cards = read_fleet(answer) if answer else ()
        if len(cards) != 1:
            raise ValueError(f"type one ship, or figures like {BY_FIGURES}")
        (card,) = cards
        if not card.pilot_name and not re.search(r"\binit", answer, re.IGNORECASE):
            raise ValueError(f"add the initiative, like {card.typed} initiative 4")
        typed = card.typed + ("" if card.pilot_name else f" {FLOWN_BY} {name}") + extras
        read_fleet(typed)
    except ValueError as error:
        raise Illegal(f"That is no ship for {name}: {error}.") from None
    return typed


def _quoted_id(pilot: ListedPilot) -> str:
    """Ids are long, and differ at their ends, so `quoted` would cut too much."""
    return f'"{pilot.id[:80]}"'
