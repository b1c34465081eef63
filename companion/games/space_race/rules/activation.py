"""A ship's activation, given as one answer. Its parts are applied in the order of the rules."""

from companion.api import Illegal, Refused
from companion.engine.text import listed, quoted
from companion.games.space_race import events
from companion.games.space_race.rules import course, damage, flying, obstacles
from companion.games.space_race.rules.flying import ACTIONS, COLOURS, MOVES, SLAM
from companion.games.space_race.rules.obstacles import OBSTACLES
from companion.games.space_race.rules.prompt_keys import key_of
from companion.games.space_race.rules.update import RaceUpdate
from companion.games.space_race.state import PendingActions, SpaceRaceState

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


def locks(race: SpaceRaceState) -> dict[str, str]:
    """The keys that take a lock and name its target, each with that target."""
    return {lock_key(thing): thing for thing in race.ship_and_mine_names}


def lock_key(target: str) -> str:
    return f"lock-{key_of(target)}"


def check_keys(race: SpaceRaceState, name: str, keys: tuple[str, ...]) -> None:
    """Refuse what would be illegal even if every obstacle's die were blank."""
    update = RaceUpdate(race)
    _move(update, name, keys)
    _act(update, name, keys)


def activate(update: RaceUpdate, name: str, keys: tuple[str, ...]) -> None:
    _move(update, name, keys)
    if update.race.tasks:
        _act(update.copy(), name, keys)
        update.add_task(PendingActions(name, keys))
    else:
        _act(update, name, keys)


def finish(update: RaceUpdate, actions: PendingActions) -> None:
    """Take the actions that waited for obstacle dice.

    They were allowed when they were given, but a command since then may have ruled them out.
    """
    update.task_done()
    trial = RaceUpdate(update.race, insisted=True)
    try:
        _act(trial, actions.ship, actions.keys)
    except Refused as refusal:
        update.add_event(events.ActionDropped(actions.ship, str(refusal)))
    else:
        update.race, update.events = trial.race, update.events + trial.events


def _move(update: RaceUpdate, name: str, keys: tuple[str, ...]) -> None:
    colour, collision = _one_of(keys, COLOURS), _one_of(keys, ("bump", "friend"))
    if colour or "manoeuvre" not in update.race.ship(name).done:
        flying.manoeuvre(update, name, colour or "white")
    update.mark_done(name, "activation")
    if collision:
        flying.bump(update, name, into_friend=collision == "friend")
    for _ in range(keys.count("gate")):
        course.pass_gate(update, name)
    for key in keys:
        obstacle = next((kind for kind in OBSTACLES if key.removeprefix("on-") == kind), None)
        if obstacle and update.race.ship(name).is_flying:
            obstacles.meet(update, name, obstacle, lands=key != obstacle)
        elif key == "scrape" and update.race.ship(name).is_flying:
            damage.scrape(update, name)


def _act(update: RaceUpdate, name: str, keys: tuple[str, ...]) -> None:
    targets = locks(update.race)
    action = _one_of(keys, (*ACTIONS, SLAM, *targets))
    special, cost, failed = _one_of(keys, _SPECIALS), _one_of(keys, tuple(_COSTS)), "failed" in keys
    if not action and (cost or (failed and not special)):
        raise Illegal(
            f"{quoted(cost or 'failed')} describes an action: name the action too.",
            "action_missing",
        )
    if not update.race.ship(name).is_flying:
        return
    if action:
        kind, colour = "lock" if action in targets else action, _COSTS.get(cost or "")
        flying.act(
            update, name, kind, colour, failed=failed and not special, target=targets.get(action)
        )
    if special:
        flying.special(update, name, special.removeprefix("special-"), failed=failed)


def _one_of(keys: tuple[str, ...], kind: tuple[str, ...]) -> str | None:
    found = [key for key in keys if key in kind]
    if len(found) > 1:
        raise Illegal(
            f"An activation has only one of {listed(found)}: leave the other out.", "keys_conflict"
        )
    return found[0] if found else None
