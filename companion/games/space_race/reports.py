"""What each of the table's commands does."""

from typing import cast

from companion.engine.commands import all_of
from companion.engine.errors import Illegal
from companion.engine.moves import Arguments, Command
from companion.games.space_race import by_hand, combat, course, flying, harm, obstacles, order
from companion.games.space_race.desk import Desk
from companion.games.space_race.state import Obstacle

NOTHING = "none"
_OF_A_MOVE = ("gate", "scrape", "bump", "obstacle", "flee", "fly", "action")


def report(desk: Desk, command: Command) -> None:
    args, name = command.args, str(command.args.get("ship"))
    if command.name in _OF_A_MOVE:
        _check_has_flown(desk, all_of(args, "ship"))
    match command.name:
        case "gate":
            _gates(desk, args)
        case "scrape":
            for ship in all_of(args, "ship"):
                harm.scrape(desk, ship)
        case "damage":
            _damage(desk, name, args)
        case "mine":
            harm.set_off(desk, f"Mine {args['number']}")
            near = dict.fromkeys(name for name in all_of(args, "ship") if name != NOTHING)
            harm.blast(desk, near, in_combat=False)
        case "special":
            flying.special(desk, name, _action(args), failed="failed" in args)
        case "attack":
            _attack(desk, name, args)
        case "device":
            course.drop_device(desk, name)
        case "flee":
            harm.flee(desk, name)
        case "obstacle":
            obstacles.meet(desk, name, cast(Obstacle, args["kind"]), lands="landed" in args)
        case "bump":
            flying.bump(desk, name, into_friend=args.get("into") == "friend")
        case "fly":
            flying.manoeuvre(desk, name, str(args["colour"]))
        case "action":
            cost = str(args["cost"]) if "cost" in args else None
            flying.act(desk, name, _action(args), cost, failed="failed" in args)
        case "lock":
            flying.lock_on(desk, name, None if args["target"] == NOTHING else str(args["target"]))
        case "repair":
            flying.repair(desk, name)
        case "set":
            by_hand.adjust(desk, name, args)
        case "die":
            by_hand.turn_die(desk, args)
        case "dice":
            by_hand.count_dice(desk, args)


def _check_has_flown(desk: Desk, names: list[str]) -> None:
    """During an activation, "bump Blue" is more likely said of the ship that ran into Blue."""
    if desk.race.phase == "activation":
        on_turn = [ship.name for ship in order.to_activate(desk.race)]
        for name in names:
            if "activation" not in desk.race.ship(name).done and name not in on_turn:
                desk.doubt(f"That is a report of {name}'s own move, and {name} has yet to fly")


def _action(args: Arguments) -> str:
    return "barrel" if args["action"] == "roll" else str(args["action"])


def _gates(desk: Desk, args: Arguments) -> None:
    if "how" in args:
        raise Illegal(
            "Only a whole pass in the gate's direction counts, so there is nothing to enter.",
            "gate_not_passed",
        )
    numbers: list[int | None] = [int(args[key]) for key in args if key.startswith("number")]
    for ship in all_of(args, "ship"):
        if desk.racing(ship).wrecked:
            if desk.race.ship(ship).done & {"fled", "last move"}:
                desk.doubt(f"{ship} is off the table, and only the move that destroyed it counts")
            desk.mark(ship, "last move")
        for number in numbers or [None]:
            course.pass_gate(desk, ship, number)


def _damage(desk: Desk, name: str, args: Arguments) -> None:
    if desk.race.find(name):
        desk.flying(name)
    elif desk.race.mine(name).gone:
        raise Illegal(f"{name} has exploded already.", "mine_exploded")
    hits, crits = int(args.get("hits", 0)), int(args.get("crits", 0))
    if not hits + crits:
        raise Illegal("That is no damage, so there is nothing to enter.", "no_damage")
    harm.suffer(desk, name, hits, crits, in_combat=desk.race.is_full)


def _attack(desk: Desk, name: str, args: Arguments) -> None:
    combat.declare(desk, name, str(args["target"]))
    if "range" in args:
        weapon = [f"{args['kind']}-{args['dice']}"] if "kind" in args else []
        combat.aim(desk, (*(str(args[key]) for key in ("range", "cover") if key in args), *weapon))
