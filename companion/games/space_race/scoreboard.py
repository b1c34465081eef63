"""The board of a race, and its result."""

from collections.abc import Iterator
from itertools import groupby

from companion.engine.board import Badge, Board, Fact, Figures, Outcome, Row
from companion.engine.statistics import Section, Statistic
from companion.engine.text import counted, winning
from companion.games.space_race.briefing import course
from companion.games.space_race.state import (
    CHARGES,
    LASTING_TOKENS,
    MINE_HULL,
    ROUND_TOKENS,
    Race,
    Ship,
)

STATISTICS = (
    Section(
        "In flight",
        (
            Statistic("gates", "gates"),
            Statistic("damage_dealt", "damage dealt"),
            Statistic("ships_lost", "ships lost"),
        ),
    ),
)
_HOW = {
    "finished": "",
    "farthest": ", farthest past the finish",
    "last_player_in": ", as the last player in",
}


def board(race: Race) -> Board:
    mines = {mine.name: MINE_HULL - mine.cards for mine in race.mines if not mine.gone}
    notes = [f"{race.to_finish} ships of a player must finish."] * (race.to_finish > 1)
    notes += [", ".join(f"{name}: {hull} hull" for name, hull in mines.items())] * bool(mines)
    phase = f", {race.phase}" * (race.is_full and race.phase != "over")
    return Board(
        course(race.settings),
        f"round {race.round}{phase}",
        tuple(_row(race, ship) for ship in race.ships),
        tuple(notes),
        {"round": race.round, "phase": race.phase, "mines": mines},
    )


def outcome(race: Race) -> Outcome | None:
    if race.phase != "over":
        return None

    def progress(player: str) -> list[int]:
        return sorted((ship.gates for ship in race.fleet(player) if not ship.out), reverse=True)

    others = sorted((p for p in race.players if p not in race.winners), key=progress, reverse=True)
    places = (race.winners, *(tuple(level) for _, level in groupby(others, progress)))
    summary = f"{winning(race.winners)} in round {race.round}{_HOW[race.ending]}."
    return Outcome(places, race.ending, summary, figures(race))


def figures(race: Race) -> Figures:
    return {
        player: {
            "gates": sum(ship.gates for ship in race.fleet(player)),
            "damage_dealt": sum(ship.dealt for ship in race.fleet(player)),
            "rounds": race.round,
            "ships_lost": sum(ship.times_destroyed for ship in race.fleet(player)),
        }
        for player in race.players
    }


def _row(race: Race, ship: Ship) -> Row:
    settings, card = race.settings, ship.card
    next_gate = None if race.has_finished(ship) else settings.gate_after(ship.gates)
    facts: dict[str, Fact] = {
        "player": ship.player,
        "ship": card.label,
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
    lap = f", lap {settings.lap_at(ship.gates)}" * (settings.laps > 1)
    progress = f"next gate {next_gate}{lap}" if next_gate else "finished"
    health = f"{counted(ship.shields, 'shield')}, {ship.hull} hull"
    marks = ", ".join(_marks(ship))
    state = "out of the race" if ship.out else "destroyed" if ship.wrecked else health
    standing = ", ".join(
        filter(None, (f"at {health}" if ship.is_flying else f"aside, {state}", progress, marks))
    )
    return Row(
        ship.name,
        facts,
        badges=(
            Badge(progress, "plain" if next_gate else "good", f"to {next_gate}" * bool(next_gate)),
            Badge(
                state,
                "plain" if ship.is_flying and ship.hull > 1 else "bad",
                f"{ship.shields}s {ship.hull}h" * ship.is_flying,
            ),
            Badge(f"i{card.initiative} {card.attack}/{card.agility}", "faint"),
            *[Badge(marks)] * bool(marks),
        ),
        where=standing,
        position=standing,
    )


def _marks(ship: Ship) -> Iterator[str]:
    for kind in ("faceup", *LASTING_TOKENS, *ROUND_TOKENS):
        if amount := ship.amount(kind):
            yield f"{amount} {kind}" if amount > 1 or kind == "faceup" else kind
    if ship.lock:
        yield f"lock on {ship.lock}"
    for kind in CHARGES:
        if most := getattr(ship.card, kind):
            yield f"{kind} {ship.amount(kind)}/{most}"
