"""The board: a row for each ship."""

from collections.abc import Iterator

from companion.api import Badge, Board, Row
from companion.engine.board import Fact
from companion.engine.text import counted
from companion.games.space_race.state import (
    CHARGES,
    LASTING_TOKENS,
    MINE_HULL,
    ROUND_TOKENS,
    Ship,
    SpaceRaceState,
)
from companion.games.space_race.text.briefing import course


def board(race: SpaceRaceState) -> Board:
    mines = {mine.name: MINE_HULL - mine.cards for mine in race.mines if not mine.gone}
    notes = []
    if race.to_finish > 1:
        notes.append(f"{race.to_finish} ships of a player must finish.")
    if mines:
        notes.append(", ".join(f"{name}: {hull} hull" for name, hull in mines.items()))
    phase = f", {race.phase}" if race.is_full_detail and race.phase != "over" else ""
    return Board(
        tuple(_row(race, ship) for ship in race.ships),
        course(race.settings),
        f"round {race.round}{phase}",
        tuple(notes),
        {"round": race.round, "phase": race.phase, "mines": mines},
    )


def _row(race: SpaceRaceState, ship: Ship) -> Row:
    settings, card = race.settings, ship.card
    next_gate = None if race.has_finished(ship) else settings.gate_after(ship.gates)
    facts: dict[str, Fact] = {
        "player": ship.player,
        "ship": card.label,
        "pilot_name": card.pilot_name or None,
        "gates": ship.gates,
        "next_gate": next_gate,
        "lap": settings.lap_at(ship.gates),
        "hull": ship.hull,
        "shields": ship.shields,
        "faceup": ship.faceup,
        "destroyed": ship.wrecked,
        "out": ship.out,
        "lock": ship.lock,
        **{kind: ship.amount(kind) for kind in LASTING_TOKENS + ROUND_TOKENS + CHARGES},
        "initiative": card.initiative,
        "attack": card.attack,
        "agility": card.agility,
    }
    lap = f", lap {settings.lap_at(ship.gates)}" if settings.laps > 1 else ""
    progress = f"next gate {next_gate}{lap}" if next_gate else "finished"
    health = f"{counted(ship.shields, 'shield')}, {ship.hull} hull"
    # Without commas, a usual row just fits into 80 columns.
    printed = f"initiative {card.initiative} attack {card.attack} agility {card.agility}"
    marks = ", ".join(_marks(ship))
    state = "out of the race" if ship.out else "destroyed" if ship.wrecked else health
    description = ", ".join(
        filter(None, (f"at {health}" if ship.is_flying else f"aside, {state}", progress, marks))
    )
    return Row(
        ship.name,
        facts,
        player=ship.player,
        badges=(
            # Every row has this badge or none has, so that the columns line up.
            *([Badge(card.pilot_name or card.label)] if race.pilots.aliases else []),
            Badge(progress, short=f"to gate {next_gate}") if next_gate else Badge(progress, "good"),
            Badge(state, "plain" if ship.is_flying and ship.hull > 1 else "bad"),
            Badge(printed, "faint"),
            *([Badge(marks)] if marks else []),
        ),
        where=description,
        position=description,
    )


def _marks(ship: Ship) -> Iterator[str]:
    """A ship's faceup cards, tokens, lock and charges, in words."""
    if ship.faceup:
        yield counted(ship.faceup, "faceup card")
    for kind in (*LASTING_TOKENS, *ROUND_TOKENS):
        if amount := ship.amount(kind):
            yield f"{amount} {kind}" if amount > 1 else kind
    if ship.lock:
        yield f"lock on {ship.lock}"
    for kind in CHARGES:
        if most := getattr(ship.card, kind):
            yield f"{kind} {ship.amount(kind)} of {most}"
