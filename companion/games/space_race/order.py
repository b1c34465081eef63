"""Who goes when: X3, X18 and X19."""

from companion.games.space_race.combat import may_engage, targets_of
from companion.games.space_race.state import Race, Results, Ship


def roll_score(results: Results) -> tuple[int, ...]:
    return results.count("crit"), results.count("focus"), results.count("hit")


def player_order(race: Race) -> tuple[str, ...]:
    """As the names were given, unless this round's throws say otherwise."""
    return tuple(sorted(race.players, key=lambda player: _rolls(race, player), reverse=True))


def to_roll_for_order(race: Race) -> str | None:
    """Those who are level throw again, until nobody is."""
    if not (race.is_full and race.is_later_edition):
        return None
    rolls = {ship.player: _rolls(race, ship.player) for ship in race.ships if not ship.out}
    level = [
        player
        for player, own in rolls.items()
        if any(other != player and rolls[other][: len(own)] == own for other in rolls)
    ]
    return min(level, key=lambda player: len(rolls[player]), default=None)


def ascending(race: Race) -> list[Ship]:
    order = player_order(race)
    return sorted(race.ships, key=lambda ship: (ship.card.initiative, order.index(ship.player)))


def to_drop(race: Race) -> list[Ship]:
    if any("activation" in ship.done for ship in race.ships):
        return []
    armed = (ship for ship in ascending(race) if ship.is_flying and ship.gates and ship.devices)
    return _foremost([ship for ship in armed if "system" not in ship.done])


def to_activate(race: Race) -> list[Ship]:
    return _foremost([s for s in ascending(race) if s.is_flying and "activation" not in s.done])


def to_engage(race: Race) -> list[str]:
    """Mines go after the ships of initiative 0."""
    ready = [
        ship for ship in ascending(race) if may_engage(race, ship) and targets_of(race, ship.name)
    ]
    if ships := _foremost(sorted(ready, key=lambda ship: -ship.card.initiative)):
        return [ship.name for ship in ships]
    mines = [mine.name for mine in race.mines if not (mine.gone or mine.has_engaged)]
    return mines if mines and targets_of(race, mines[0]) else []


def _foremost(ships: list[Ship]) -> list[Ship]:
    """The first, and its player's others of that initiative, who may go in any order."""
    return [
        ship
        for ship in ships
        if (ship.player, ship.card.initiative) == (ships[0].player, ships[0].card.initiative)
    ]


def _rolls(race: Race, player: str) -> tuple[tuple[int, ...], ...]:
    return tuple(score for thrower, score in race.order_rolls if thrower == player)
