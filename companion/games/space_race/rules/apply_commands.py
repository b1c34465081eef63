"""What each command does."""

from typing import cast

from companion.api import Command, Illegal
from companion.engine.commands import all_of
from companion.engine.moves import Arguments
from companion.games.space_race.rules import (
    adjustments,
    combat,
    course,
    damage,
    flying,
    obstacles,
    order,
)
from companion.games.space_race.rules.update import RaceUpdate
from companion.games.space_race.state import Obstacle

NOTHING = "none"
_OF_A_MOVE = ("gate", "scrape", "bump", "obstacle", "flee", "fly", "action")


def apply_command(update: RaceUpdate, command: Command) -> None:
    args, name = command.args, str(command.args.get("ship"))
    if command.name in _OF_A_MOVE:
        _check_has_flown(update, all_of(args, "ship"))
    match command.name:
        case "gate":
            _gates(update, args)
        case "scrape":
            for ship in all_of(args, "ship"):
                damage.scrape(update, ship)
        case "damage":
            _damage(update, name, args)
        case "mine":
            damage.set_off(update, f"Mine {args['number']}")
            near = dict.fromkeys(name for name in all_of(args, "ship") if name != NOTHING)
            damage.blast(update, near, in_combat=False)
        case "special":
            flying.special(update, name, _action(args), failed="failed" in args)
        case "attack":
            _attack(update, name, args)
        case "device":
            course.drop_device(update, name)
        case "flee":
            damage.flee(update, name)
        case "obstacle":
            obstacles.meet(update, name, cast(Obstacle, args["kind"]), lands="landed" in args)
        case "bump":
            flying.bump(update, name, into_friend=args.get("into") == "friend")
        case "fly":
            flying.manoeuvre(update, name, str(args["colour"]))
        case "action":
            cost = str(args["cost"]) if "cost" in args else None
            flying.act(update, name, _action(args), cost, failed="failed" in args)
        case "lock":
            flying.lock_on(update, name, None if args["target"] == NOTHING else str(args["target"]))
        case "repair":
            flying.repair(update, name)
        case "set":
            adjustments.adjust(update, name, args)
        case "die":
            adjustments.turn_die(update, args)
        case "dice":
            adjustments.count_dice(update, args)


def _check_has_flown(update: RaceUpdate, names: list[str]) -> None:
    """Question a command about the move of a ship that has not flown yet.

    During an activation, "bump Blue" more likely means that the active ship ran into Blue.
    """
    if update.race.phase == "activation":
        on_turn = [ship.name for ship in order.to_activate(update.race)]
        for name in names:
            if "activation" not in update.race.ship(name).done and name not in on_turn:
                update.doubt(f"That is a report of {name}'s own move, and {name} has yet to fly")


def _action(args: Arguments) -> str:
    return "barrel" if args["action"] == "roll" else str(args["action"])


def _gates(update: RaceUpdate, args: Arguments) -> None:
    if "how" in args:
        raise Illegal(
            "Only a whole pass in the gate's direction counts, so there is nothing to enter.",
            "gate_not_passed",
        )
    numbers: list[int | None] = [int(args[key]) for key in args if key.startswith("number")]
    for ship in all_of(args, "ship"):
        if update.require_in_race(ship).wrecked:
            if update.race.ship(ship).done & {"fled", "last move"}:
                update.doubt(f"{ship} is off the table, and only the move that destroyed it counts")
            update.mark_done(ship, "last move")
        for number in numbers or [None]:
            course.pass_gate(update, ship, number)


def _damage(update: RaceUpdate, name: str, args: Arguments) -> None:
    if update.race.find_ship(name):
        update.require_flying(name)
    elif update.race.mine(name).gone:
        raise Illegal(f"{name} has exploded already.", "mine_exploded")
    hits, crits = int(args.get("hits", 0)), int(args.get("crits", 0))
    if not hits + crits:
        raise Illegal("That is no damage, so there is nothing to enter.", "no_damage")
    damage.suffer(update, name, hits, crits, in_combat=update.race.is_full_detail)


def _attack(update: RaceUpdate, name: str, args: Arguments) -> None:
    combat.declare(update, name, str(args["target"]))
    if "range" in args:
        weapon = [f"{args['kind']}-{args['dice']}"] if "kind" in args else []
        combat.aim(
            update, (*(str(args[key]) for key in ("range", "cover") if key in args), *weapon)
        )
