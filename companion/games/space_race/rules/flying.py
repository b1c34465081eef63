"""Manoeuvres, collisions, actions and the special action: X8, X9, X20, X21 and X26."""

from companion.api import Illegal
from companion.games.space_race import events
from companion.games.space_race.rules.update import RaceUpdate
from companion.games.space_race.state import PendingHazard, PendingLock, Ship

COLOURS = ("white", "blue", "red")
ACTIONS = ("focus", "evade", "calculate", "lock", "boost", "barrel", "repair", "misc")
MOVES = ("boost", "barrel")
SLAM = "slam"
ACTION_NAMES = {"barrel": "barrel roll", "misc": "other action"}


def manoeuvre(update: RaceUpdate, name: str, colour: str) -> None:
    ship = update.require_flying(name)
    if "manoeuvre" in ship.done:
        update.doubt(f"{name} has flown its manoeuvre in this round")
    had = {
        kind: ship.amount(kind) > ship.tokens_after_manoeuvre.count(kind)
        for kind in ("stress", "strain")
    }
    if colour == "red" and not had["stress"] and ship.done & {"action", "special"}:
        update.doubt(
            f"{name} has taken an action, which a red manoeuvre before it would have barred"
        )
    too_stressed = colour == "red" and had["stress"]
    if colour == "red" and not too_stressed:
        update.add_to(name, "stress")
    elif colour == "blue":
        for kind in filter(had.get, had):
            update.add_to(name, kind, -1)
    update.mark_done(name, "manoeuvre")
    ship = update.change_ship(name, tokens_after_manoeuvre=())
    update.add_event(events.Flew(name, colour, too_stressed, ship.stress, ship.strain))


def bump(update: RaceUpdate, name: str, *, into_friend: bool) -> None:
    update.require_flying(name)
    may_focus = update.race.is_edition_2_5 and not into_friend
    if may_focus:
        update.mark_done(name, "bumped enemy")
    else:
        lose_action(update, name, "a collision")
    update.add_event(events.Bumped(name, loses_action=not may_focus))
    if update.race.is_edition_2_5 and into_friend:
        update.add_task(PendingHazard(update.new_task_label(f"{name}, collision"), name, "friend"))


def lose_action(update: RaceUpdate, name: str, cause: str) -> None:
    if "action" in update.race.ship(name).done:
        update.doubt(f"{name} has taken its action, which {cause} before it would have cost")
    update.mark_done(name, "lost action")


def act(
    update: RaceUpdate,
    name: str,
    action: str,
    cost: str | None = None,
    *,
    failed: bool = False,
    target: str | None = None,
) -> None:
    """Take a ship's action. `cost` is red or purple, where the card does not give the colour."""
    ship, called = update.require_flying(name), ACTION_NAMES.get(action, action)
    _check_attempt(ship, action)
    if ship.stress:
        raise _stressed(update, name, "takes no action")
    if "lost action" in ship.done:
        update.doubt(f"{name} has lost its action in this round")
    if "action" in ship.done:
        update.doubt(f"{name} has taken its one action in this round")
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
        update.gain_token(name, "stress")
    elif cost:
        update.add_to(name, "force", -1)
    update.mark_done(name, "action")
    if action != "misc":
        update.mark_done(name, f"tried {action}")
    update.add_event(events.Acted(name, action, cost, failed))
    if not failed:
        _take_effect(update, name, action, target)


def special(update: RaceUpdate, name: str, action: str, *, failed: bool = False) -> None:
    ship, settings = update.require_flying(name), update.race.settings
    _check_attempt(ship, action)
    if update.race.is_full_detail and "manoeuvre" not in ship.done:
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
        raise _stressed(update, name, "cannot take the special action")
    own = MOVES if settings.special_refund == "either" else (action,)
    refunded = any(getattr(ship.card, move) == "white" for move in own)
    if not refunded:
        update.gain_token(name, "stress")
    update.gain_token(name, "strain")
    update.mark_done(name, "special", f"tried {action}")
    update.add_event(events.SpecialTaken(name, action, failed, refunded))


def lock_on(update: RaceUpdate, name: str, target: str | None) -> None:
    update.require_flying(name)
    if target is not None and target not in lockable(update, name):
        raise Illegal(
            f"{name} cannot lock {target}: it must be something else that is on the table.",
            "cannot_lock",
        )
    update.change_ship(name, lock=target)
    update.add_event(events.Locked(name, target))


def lockable(update: RaceUpdate, name: str) -> tuple[str, ...]:
    ships = (ship.name for ship in update.race.ships if ship.is_flying and ship.name != name)
    return (*ships, *update.race.live_mines)


def repair(update: RaceUpdate, name: str) -> None:
    if not update.require_flying(name).faceup:
        raise Illegal(f"{name} has no faceup card to repair.", "nothing_to_repair")
    update.add_to(name, "faceup", -1)
    update.add_event(events.Adjusted(name, "faceup", update.race.ship(name).faceup))


def _check_attempt(ship: Ship, action: str) -> None:
    if action == SLAM:
        raise Illegal("Nobody may SLAM in a race: a ship that has it may boost instead.", "no_slam")
    if f"tried {action}" in ship.done:
        called = ACTION_NAMES.get(action, action)
        raise Illegal(
            f"{ship.name} has tried a {called} in this round, and no action is tried twice.",
            "action_repeated",
        )


def _stressed(update: RaceUpdate, name: str, consequence: str) -> Illegal:
    """The refusal for a stressed ship. A blue manoeuvre that nobody reported may explain it."""
    text = f"{name} is stressed and {consequence}."
    if update.race.is_full_detail or "manoeuvre" in update.race.ship(name).done:
        return Illegal(text, "stressed")
    text += " If it flew a blue manoeuvre, report that first."
    return Illegal(text, "stressed", expected=f"fly {name} blue")


def _take_effect(update: RaceUpdate, name: str, action: str, target: str | None) -> None:
    if action in ("focus", "evade", "calculate"):
        update.add_to(name, action)
    elif action == "repair":
        repair(update, name)
    elif action == "lock":
        if update.race.is_edition_2_5 and "on gas" in update.race.ship(name).done:
            raise Illegal(f"{name} is on a gas cloud and cannot lock.", "cannot_lock")
        if target:
            lock_on(update, name, target)
        else:
            update.add_task(PendingLock(name))
