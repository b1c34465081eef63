"""What obstacles do (X34), and the die for running into a friend."""

from typing import NamedTuple

from companion.games.space_race import events
from companion.games.space_race.rules import damage
from companion.games.space_race.rules.flying import lose_action
from companion.games.space_race.rules.update import RaceUpdate
from companion.games.space_race.state import Obstacle, PendingHazard, Ship, SpaceRaceState

OBSTACLES: tuple[Obstacle, ...] = ("asteroid", "debris", "gas")


class _ObstacleEffect(NamedTuple):
    """The damage and tokens that a ship gets from an obstacle."""

    hits: int = 0
    crits: int = 0
    token: str = ""
    tokens: int = 1


_HIT, _CRIT, _STRAIN = (
    _ObstacleEffect(hits=1),
    _ObstacleEffect(crits=1),
    _ObstacleEffect(token="strain"),
)
_AT_ONCE = {
    ("2.0", "debris"): _ObstacleEffect(token="stress"),
    ("2.5", "asteroid"): _HIT,
    ("2.5", "debris"): _ObstacleEffect(token="stress"),
    ("2.5", "gas"): _STRAIN,
}
_BY_DIE = {
    ("2.0", "asteroid"): {"hit": _HIT, "crit": _CRIT},
    ("2.0", "debris"): {"crit": _CRIT},
    ("2.0", "gas"): {"focus": _STRAIN, "hit": _STRAIN},
    ("2.5", "asteroid"): {"hit": _HIT, "crit": _HIT},
    ("2.5", "debris"): {"hit": _HIT, "crit": _CRIT},
    ("2.5", "gas"): {
        "hit": _ObstacleEffect(token="ion"),
        "crit": _ObstacleEffect(token="ion", tokens=3),
    },
    ("2.5", "friend"): {"hit": _HIT, "crit": _HIT},
}


def meet(update: RaceUpdate, name: str, obstacle: Obstacle, *, lands: bool) -> None:
    update.require_flying(name)
    race, consequences = update.race, []
    effect = _AT_ONCE.get((race.settings.edition, obstacle), _ObstacleEffect())
    if effect.token:
        consequences.append(f"takes 1 {effect.token}")
    if lands if race.is_edition_2_5 else obstacle != "debris":
        lose_action(update, name, "an obstacle")
        consequences.append("loses its action")
    if race.is_edition_2_5 and obstacle == "gas":
        update.change_ship(name, lock=None)
        damage.break_locks_on(update, name)
        consequences.append("breaks all locks to and from it")
    if lands:
        update.mark_done(name, f"on {obstacle}")
    if lands and blocks_fire(update.race, update.race.ship(name)):
        consequences.append("cannot attack from there")
    update.add_event(events.ObstacleMet(name, obstacle, tuple(consequences)))
    _apply(update, name, effect)
    update.add_task(PendingHazard(update.new_task_label(f"{name}, {obstacle}"), name, obstacle))


def blocks_fire(race: SpaceRaceState, ship: Ship) -> bool:
    kinds = OBSTACLES if race.is_edition_2_5 else ("asteroid",)
    return any(f"on {kind}" in ship.done for kind in kinds)


def roll_for(update: RaceUpdate, hazard: PendingHazard, result: str) -> None:
    effect = _BY_DIE[update.race.settings.edition, hazard.cause].get(result, _ObstacleEffect())
    tokens = f"{effect.tokens} {effect.token}" if effect.token else ""
    update.add_event(
        events.HazardRolled(hazard.ship, result, tokens, harmless=effect == _ObstacleEffect())
    )
    _apply(update, hazard.ship, effect)


def _apply(update: RaceUpdate, name: str, effect: _ObstacleEffect) -> None:
    if effect.token:
        update.gain_token(name, effect.token, effect.tokens)
    damage.suffer(update, name, effect.hits, effect.crits)
