"""Manoeuvres, collisions, actions and the special action: X8, X9, X20, X21 and X26."""

from companion.engine.errors import Illegal
from companion.games.space_race import events
from companion.games.space_race.desk import Desk
from companion.games.space_race.state import Hazard, Locking, Ship

COLOURS = ("white", "blue", "red")
ACTIONS = ("focus", "evade", "calculate", "lock", "boost", "barrel", "repair", "misc")
MOVES = ("boost", "barrel")
SLAM = "slam"
ACTION_NAMES = {"barrel": "barrel roll", "misc": "other action"}


def manoeuvre(desk: Desk, name: str, colour: str) -> None:
    ship = desk.flying(name)
    if "manoeuvre" in ship.done:
        desk.doubt(f"{name} has flown its manoeuvre in this round")
    had = {kind: ship.amount(kind) > ship.on_the_way.count(kind) for kind in ("stress", "strain")}
    if colour == "red" and not had["stress"] and ship.done & {"action", "special"}:
        desk.doubt(f"{name} has taken an action, which a red manoeuvre before it would have barred")
    too_stressed = colour == "red" and had["stress"]
    if colour == "red" and not too_stressed:
        desk.add(name, "stress")
    elif colour == "blue":
        for kind in filter(had.get, had):
            desk.add(name, kind, -1)
    desk.mark(name, "manoeuvre")
    ship = desk.change(name, on_the_way=())
    desk.tell(events.Flew(name, colour, too_stressed, ship.stress, ship.strain))


def bump(desk: Desk, name: str, *, into_friend: bool) -> None:
    desk.flying(name)
    may_focus = desk.race.is_later_edition and not into_friend
    if may_focus:
        desk.mark(name, "bumped enemy")
    else:
        lose_action(desk, name, "a collision")
    desk.tell(events.Bumped(name, loses_action=not may_focus))
    if desk.race.is_later_edition and into_friend:
        desk.queue(Hazard(desk.label(f"{name}, collision"), name, "friend"))


def lose_action(desk: Desk, name: str, cause: str) -> None:
    if "action" in desk.race.ship(name).done:
        desk.doubt(f"{name} has taken its action, which {cause} before it would have cost")
    desk.mark(name, "lost action")


def act(
    desk: Desk,
    name: str,
    action: str,
    cost: str | None = None,
    *,
    failed: bool = False,
    target: str | None = None,
) -> None:
    """`cost` is red or purple, for an action whose colour the card does not tell."""
    ship, called = desk.flying(name), ACTION_NAMES.get(action, action)
    _check_attempt(ship, action)
    if ship.stress:
        raise _stressed(desk, name, "takes no action")
    if "lost action" in ship.done:
        desk.doubt(f"{name} has lost its action in this round")
    if "action" in ship.done:
        desk.doubt(f"{name} has taken its one action in this round")
    if "bumped enemy" in ship.done:
        if action not in ("focus", "calculate"):
            raise Illegal(
                f"{name} ran into an enemy, and may take only a red focus or calculate.",
                "bumped_enemy",
            )
        cost = "red"
    if action in MOVES:
        if getattr(ship.card, action) == "none":
            raise Illegal(
                f"{name} has no {called} of its own: it can take the special action.",
                "action_not_on_card",
            )
        cost = cost or ("red" if getattr(ship.card, action) == "red" else None)
    if cost == "purple" and not ship.force:
        raise Illegal(f"A purple action costs 1 Force, and {name} has none.", "no_force")
    if cost == "red":
        desk.gain(name, "stress")
    elif cost:
        desk.add(name, "force", -1)
    desk.mark(name, "action", *[f"tried {action}"] * (action != "misc"))
    desk.tell(events.Acted(name, action, cost, failed))
    if not failed:
        _take_effect(desk, name, action, target)


def special(desk: Desk, name: str, action: str, *, failed: bool = False) -> None:
    ship, settings = desk.flying(name), desk.race.settings
    _check_attempt(ship, action)
    if desk.race.is_full and "manoeuvre" not in ship.done:
        raise Illegal(
            f"The special action comes as an activation ends, and {name} has yet to fly.",
            "has_not_flown",
        )
    if "special" in ship.done:
        raise Illegal(f"{name} has taken its one special action in this round.", "special_used")
    if "bumped enemy" in ship.done:
        raise Illegal(
            f"{name} ran into an enemy, and takes no further action in this activation.",
            "bumped_enemy",
        )
    if ship.stress and not settings.special_when_stressed:
        raise _stressed(desk, name, "cannot take the special action")
    own = MOVES if settings.special_refund == "either" else (action,)
    refunded = any(getattr(ship.card, move) == "white" for move in own)
    desk.gain(name, "stress", 1 - refunded)
    desk.gain(name, "strain")
    desk.mark(name, "special", f"tried {action}")
    desk.tell(events.SpecialTaken(name, action, failed, refunded))


def lock_on(desk: Desk, name: str, target: str | None) -> None:
    desk.flying(name)
    if target is not None and target not in lockable(desk, name):
        raise Illegal(
            f"{name} cannot lock {target}: it must be something else that is on the table.",
            "cannot_lock",
        )
    desk.change(name, lock=target)
    desk.tell(events.Locked(name, target))


def lockable(desk: Desk, name: str) -> tuple[str, ...]:
    ships = (ship.name for ship in desk.race.ships if ship.is_flying and ship.name != name)
    return (*ships, *desk.race.live_mines)


def repair(desk: Desk, name: str) -> None:
    if not desk.flying(name).faceup:
        raise Illegal(f"{name} has no faceup card to repair.", "nothing_to_repair")
    desk.add(name, "faceup", -1)
    desk.tell(events.Adjusted(name, "faceup", desk.race.ship(name).faceup))


def _check_attempt(ship: Ship, action: str) -> None:
    if action == SLAM:
        raise Illegal("Nobody may SLAM in a race: a ship that has it may boost instead.", "no_slam")
    if f"tried {action}" in ship.done:
        called = ACTION_NAMES.get(action, action)
        raise Illegal(
            f"{ship.name} has tried a {called} in this round, and no action is tried twice.",
            "action_repeated",
        )


def _stressed(desk: Desk, name: str, consequence: str) -> Illegal:
    """The refusal for a stressed ship. A blue manoeuvre that nobody reported may explain it."""
    text = f"{name} is stressed and {consequence}."
    if desk.race.is_full or "manoeuvre" in desk.race.ship(name).done:
        return Illegal(text, "stressed")
    text += " If it flew a blue manoeuvre, report that first."
    return Illegal(text, "stressed", expected=f"fly {name} blue")


def _take_effect(desk: Desk, name: str, action: str, target: str | None) -> None:
    if action in ("focus", "evade", "calculate"):
        desk.add(name, action)
    elif action == "repair":
        repair(desk, name)
    elif action == "lock":
        if desk.race.is_later_edition and "on gas" in desk.race.ship(name).done:
            raise Illegal(f"{name} is on a gas cloud and cannot lock.", "cannot_lock")
        if target:
            lock_on(desk, name, target)
        else:
            desk.queue(Locking(name))
