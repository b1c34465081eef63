"""X34, and the die for running into a friend."""

from typing import NamedTuple

from companion.games.space_race import events, harm
from companion.games.space_race.desk import Desk
from companion.games.space_race.flying import lose_action
from companion.games.space_race.state import Hazard, Obstacle, Race, Ship

OBSTACLES: tuple[Obstacle, ...] = ("asteroid", "debris", "gas")


class _Effect(NamedTuple):
    hits: int = 0
    crits: int = 0
    token: str = ""
    tokens: int = 1


_HIT, _CRIT, _STRAIN = _Effect(hits=1), _Effect(crits=1), _Effect(token="strain")
_AT_ONCE = {
    ("2.0", "debris"): _Effect(token="stress"),
    ("2.5", "asteroid"): _HIT,
    ("2.5", "debris"): _Effect(token="stress"),
    ("2.5", "gas"): _STRAIN,
}
_BY_DIE = {
    ("2.0", "asteroid"): {"hit": _HIT, "crit": _CRIT},
    ("2.0", "debris"): {"crit": _CRIT},
    ("2.0", "gas"): {"focus": _STRAIN, "hit": _STRAIN},
    ("2.5", "asteroid"): {"hit": _HIT, "crit": _HIT},
    ("2.5", "debris"): {"hit": _HIT, "crit": _CRIT},
    ("2.5", "gas"): {"hit": _Effect(token="ion"), "crit": _Effect(token="ion", tokens=3)},
    ("2.5", "friend"): {"hit": _HIT, "crit": _HIT},
}


def meet(desk: Desk, name: str, obstacle: Obstacle, *, lands: bool) -> None:
    desk.flying(name)
    race, consequences = desk.race, []
    effect = _AT_ONCE.get((race.settings.edition, obstacle), _Effect())
    if effect.token:
        consequences.append(f"takes 1 {effect.token}")
    if lands if race.is_later_edition else obstacle != "debris":
        lose_action(desk, name, "an obstacle")
        consequences.append("loses its action")
    if race.is_later_edition and obstacle == "gas":
        desk.change(name, lock=None)
        harm.break_locks_on(desk, name)
        consequences.append("breaks all locks to and from it")
    desk.mark(name, *[f"on {obstacle}"] * lands)
    if lands and blocks_fire(desk.race, desk.race.ship(name)):
        consequences.append("cannot attack from there")
    desk.tell(events.ObstacleMet(name, obstacle, tuple(consequences)))
    _apply(desk, name, effect)
    desk.queue(Hazard(desk.label(f"{name}, {obstacle}"), name, obstacle))


def blocks_fire(race: Race, ship: Ship) -> bool:
    kinds = OBSTACLES if race.is_later_edition else ("asteroid",)
    return any(f"on {kind}" in ship.done for kind in kinds)


def roll_for(desk: Desk, hazard: Hazard, result: str) -> None:
    effect = _BY_DIE[desk.race.settings.edition, hazard.cause].get(result, _Effect())
    tokens = f"{effect.tokens} {effect.token}" if effect.token else ""
    desk.tell(events.HazardRolled(hazard.ship, result, tokens, harmless=effect == _Effect()))
    _apply(desk, hazard.ship, effect)


def _apply(desk: Desk, name: str, effect: _Effect) -> None:
    if effect.token:
        desk.gain(name, effect.token, effect.tokens)
    harm.suffer(desk, name, effect.hits, effect.crits)
