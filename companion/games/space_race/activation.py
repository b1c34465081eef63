"""A whole activation from one line of keys, in the order of the rules rather than of typing."""

from companion.engine.errors import Illegal, Refused
from companion.engine.text import listed, quoted
from companion.games.space_race import course, events, flying, harm, obstacles
from companion.games.space_race.desk import Desk
from companion.games.space_race.flying import ACTIONS, COLOURS, MOVES, SLAM
from companion.games.space_race.keys import key_of
from companion.games.space_race.obstacles import OBSTACLES
from companion.games.space_race.state import Actions, Race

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
SHORTCUTS = {
    **{"b": "blue", "r": "red", "f": "focus", "g": "gate", "l": "lock"},
    **{"barrel roll": "barrel", "roll": "barrel"},
    **{"special barrel roll": "special-barrel", "special roll": "special-barrel"},
    **{f"{obstacle} landed": f"on-{obstacle}" for obstacle in OBSTACLES},
    **{"bump friend": "friend", "bump enemy": "bump"},
}


def locks(race: Race) -> dict[str, str]:
    """The keys that name a lock's target too."""
    return {f"lock-{key_of(thing)}": thing for thing in race.things}


def try_out(race: Race, name: str, keys: tuple[str, ...]) -> None:
    """Refuse what would be illegal even if every obstacle's die were blank."""
    desk = Desk(race)
    _move(desk, name, keys)
    _act(desk, name, keys)


def activate(desk: Desk, name: str, keys: tuple[str, ...]) -> None:
    _move(desk, name, keys)
    if desk.race.tasks:
        _act(desk.copy(), name, keys)
        desk.queue(Actions(name, keys))
    else:
        _act(desk, name, keys)


def finish(desk: Desk, actions: Actions) -> None:
    """They were allowed when they were typed, but a report may have come in between."""
    desk.task_done()
    trial = Desk(desk.race, insisted=True)
    try:
        _act(trial, actions.ship, actions.keys)
    except Refused as refusal:
        desk.tell(events.ActionDropped(actions.ship, str(refusal)))
    else:
        desk.race, desk.events = trial.race, desk.events + trial.events


def _move(desk: Desk, name: str, keys: tuple[str, ...]) -> None:
    colour, collision = _one_of(keys, COLOURS), _one_of(keys, ("bump", "friend"))
    if colour or "manoeuvre" not in desk.race.ship(name).done:
        flying.manoeuvre(desk, name, colour or "white")
    desk.mark(name, "activation")
    if collision:
        flying.bump(desk, name, into_friend=collision == "friend")
    for _ in range(keys.count("gate")):
        course.pass_gate(desk, name)
    for key in keys:
        obstacle = next((kind for kind in OBSTACLES if key.removeprefix("on-") == kind), None)
        if obstacle and desk.race.ship(name).is_flying:
            obstacles.meet(desk, name, obstacle, lands=key != obstacle)
        elif key == "scrape" and desk.race.ship(name).is_flying:
            harm.scrape(desk, name)


def _act(desk: Desk, name: str, keys: tuple[str, ...]) -> None:
    targets = locks(desk.race)
    action = _one_of(keys, (*ACTIONS, SLAM, *targets))
    special, cost, failed = _one_of(keys, _SPECIALS), _one_of(keys, tuple(_COSTS)), "failed" in keys
    if not action and (cost or (failed and not special)):
        raise Illegal(
            f"{quoted(cost or 'failed')} describes an action: name the action too.",
            "action_missing",
        )
    if not desk.race.ship(name).is_flying:
        return
    if action:
        kind, colour = "lock" if action in targets else action, _COSTS.get(cost or "")
        flying.act(
            desk, name, kind, colour, failed=failed and not special, target=targets.get(action)
        )
    if special:
        flying.special(desk, name, special.removeprefix("special-"), failed=failed)


def _one_of(keys: tuple[str, ...], kind: tuple[str, ...]) -> str | None:
    found = [key for key in keys if key in kind]
    if len(found) > 1:
        raise Illegal(
            f"An activation has only one of {listed(found)}: leave the other out.", "keys_conflict"
        )
    return found[0] if found else None
