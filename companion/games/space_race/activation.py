"""A whole activation from one line of keys, in the order of the rules rather than of typing."""

from companion.engine.errors import Illegal
from companion.engine.text import listed
from companion.games.space_race import course, flying, harm, obstacles
from companion.games.space_race.desk import Desk
from companion.games.space_race.flying import ACTIONS, COLOURS, MOVES, SLAM
from companion.games.space_race.obstacles import OBSTACLES

_SPECIALS = tuple(f"special-{move}" for move in MOVES)
_COSTS = {"stress": "red", "purple": "purple"}
KEYS = (
    *COLOURS,
    *ACTIONS,
    *_SPECIALS,
    *("gate", "scrape", *OBSTACLES) * 2,
    *(f"on-{obstacle}" for obstacle in OBSTACLES),
    *("bump", "friend", *_COSTS, "failed"),
)
FORBIDDEN = (SLAM,)
SHORTCUTS = {"b": "blue", "r": "red", "f": "focus", "g": "gate"}


def activate(desk: Desk, name: str, keys: tuple[str, ...]) -> None:
    colour, action = _one_of(keys, COLOURS), _one_of(keys, (*ACTIONS, SLAM))
    special, cost = _one_of(keys, _SPECIALS), _one_of(keys, tuple(_COSTS))
    collision, failed = _one_of(keys, ("bump", "friend")), "failed" in keys
    if not action and (cost or (failed and not special)):
        raise Illegal(f"{cost or 'failed'} says something of an action: name the action too.")
    if colour or "manoeuvre" not in desk.race.ship(name).done:
        flying.manoeuvre(desk, name, colour or "white")
    desk.mark(name, "activation")
    if collision:
        flying.bump(desk, name, into_friend=collision == "friend")
    for obstacle in OBSTACLES:
        for key in keys:
            if key.removeprefix("on-") == obstacle and desk.race.ship(name).is_flying:
                obstacles.meet(desk, name, obstacle, lands=key != obstacle)
    if action and desk.race.ship(name).is_flying:
        flying.act(desk, name, action, _COSTS.get(cost or ""), failed=failed and not special)
    if special and desk.race.ship(name).is_flying:
        flying.special(desk, name, special.removeprefix("special-"), failed=failed)
    for _ in range(keys.count("gate")):
        course.pass_gate(desk, name)
    for _ in range(keys.count("scrape")):
        if desk.race.ship(name).is_flying:
            harm.scrape(desk, name)


def _one_of(keys: tuple[str, ...], kind: tuple[str, ...]) -> str | None:
    found = [key for key in keys if key in kind]
    if len(found) > 1:
        raise Illegal(f"An activation has only one of {listed(found)}: leave the other out.")
    return found[0] if found else None
