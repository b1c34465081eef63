"""Who goes when: X3, X18 and X19."""

from companion.games.space_race.rules.combat import may_engage, targets_of
from companion.games.space_race.state import Results, Ship, SpaceRaceState


def roll_score(results: Results) -> tuple[int, ...]:
    return results.count("crit"), results.count("focus"), results.count("hit")


def player_order(race: SpaceRaceState) -> tuple[str, ...]:
    """As the names were given, unless this round's throws say otherwise."""
    return tuple(sorted(race.players, key=lambda player: _rolls(race, player), reverse=True))


def to_roll_for_order(race: SpaceRaceState) -> str | None:
    """The next player to throw for the order, if any. Those who are level throw again."""
    if not (race.is_full_detail and race.is_edition_2_5):
        return None
    rolls = {ship.player: _rolls(race, ship.player) for ship in race.ships if not ship.out}
    level = [
        player
        for player, own in rolls.items()
        if any(other != player and rolls[other][: len(own)] == own for other in rolls)
    ]
    return min(level, key=lambda player: len(rolls[player]), default=None)


def ascending(race: SpaceRaceState) -> list[Ship]:
    order = player_order(race)
    return sorted(race.ships, key=lambda ship: (ship.card.initiative, order.index(ship.player)))


def to_drop(race: SpaceRaceState) -> list[Ship]:
    if any("activation" in ship.done for ship in race.ships):
        return []
    armed = (ship for ship in ascending(race) if ship.is_flying and ship.gates and ship.devices)
    return _first_group([ship for ship in armed if "system" not in ship.done])


def to_activate(race: SpaceRaceState) -> list[Ship]:
    return _first_group([s for s in ascending(race) if s.is_flying and "activation" not in s.done])


def to_engage(race: SpaceRaceState) -> list[str]:
    """The ships or mines that may attack next. Mines go after the ships of initiative 0."""
    ready = [
        ship for ship in ascending(race) if may_engage(race, ship) and targets_of(race, ship.name)
    ]
    if ships := _first_group(sorted(ready, key=lambda ship: -ship.card.initiative)):
        return [ship.name for ship in ships]
    mines = [mine.name for mine in race.mines if not (mine.gone or mine.has_engaged)]
    return mines if mines and targets_of(race, mines[0]) else []


def _first_group(ships: list[Ship]) -> list[Ship]:
    """The first ship, and its player's others of the same initiative. They may go in any order."""
    return [
        ship
        for ship in ships
        if (ship.player, ship.card.initiative) == (ships[0].player, ships[0].card.initiative)
    ]


def _rolls(race: SpaceRaceState, player: str) -> tuple[tuple[int, ...], ...]:
    return tuple(score for thrower, score in race.order_rolls if thrower == player)
