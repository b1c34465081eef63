"""For card abilities and mistakes: the table's own word on any figure, token or die."""

from companion.engine.errors import Illegal
from companion.engine.moves import Arguments
from companion.games.space_race import combat, dice, events, harm
from companion.games.space_race.card import MOST
from companion.games.space_race.desk import Desk
from companion.games.space_race.state import CHARGES, LASTING_TOKENS, ROUND_TOKENS, Attack, Ship

_PRINTED = ("initiative", "attack", "agility", "max-hull", "max-shields")
ADJUSTABLE = (
    *("shields", "hull", "faceup", "gates"),
    *LASTING_TOKENS,
    *ROUND_TOKENS,
    *CHARGES,
    *_PRINTED,
)
_HIGHEST_PRINTED = 9


def adjust(desk: Desk, name: str, args: Arguments) -> None:
    ship, what = desk.racing(name), str(args["what"])
    if "colour" in args:
        _reprint(desk, ship, what, args["colour"])
        desk.tell(events.Adjusted(name, what, args["colour"]))
        return
    figure = what.removeprefix("max-")
    now = getattr(ship.card, figure) if what in _PRINTED else ship.amount(what)
    amount = int(args["to"]) if "to" in args else now + int(args["by"])
    least, most = int(what == "max-hull"), _most(desk, ship, what)
    if not least <= amount <= most:
        raise Illegal(f"{name}'s {what} can be {least} to {most}, not {amount}.", "out_of_range")
    # More than the card has means that the card has more.
    if what in _PRINTED or amount > getattr(ship.card, what, amount):
        ship = _reprint(desk, ship, figure, amount)
    if what == "hull":
        desk.change(
            name, cards=ship.card.hull - amount, faceup=min(ship.faceup, ship.card.hull - amount)
        )
    elif what == "max-shields":
        desk.change(name, shields=max(ship.shields + amount - now, 0))
    elif what not in _PRINTED:
        desk.change(name, **{what: amount})
    desk.tell(events.Adjusted(name, what, amount))
    if figure == "hull" and desk.race.ship(name).hull and ship.wrecked:
        desk.change(name, wrecked=False, falls_at=None, times_destroyed=ship.times_destroyed - 1)
    elif figure == "hull" and not (desk.race.ship(name).hull or ship.wrecked):
        harm.destroy(desk, name, desk.race.engaging)


def turn_die(desk: Desk, args: Arguments) -> None:
    attack, old, new = _reopened(desk), str(args["old"]), str(args["new"])
    defending = args["side"] == "defence" if "side" in args else attack.defence_dice is not None
    if {"hit", "crit", "evade"} & {old, new}:
        defending = "evade" in (old, new)
    side, die = ("defence", dice.DEFENCE_DIE) if defending else ("attack", dice.ATTACK_DIE)
    results = (attack.defence_dice or ()) if defending else attack.attack_dice
    if old not in results or new not in die:
        problem = f"shows {old}" if old not in results else f"has a {new}"
        raise Illegal(
            f"No {side} die {problem}: they show {' '.join(results) or 'nothing yet'}.",
            "no_such_die",
        )
    results = dice.turned(results, old, new)
    if defending:
        combat.advance(desk, defence_dice=results, step="guard")
    else:
        is_past = attack.step not in ("lock", "reroll")
        combat.advance(desk, attack_dice=results, step="press" if is_past else attack.step)
    desk.tell(events.DiceStand(attack.target if defending else attack.attacker, results, ()))


def count_dice(desk: Desk, args: Arguments) -> None:
    """It is for the next throw of the attack."""
    attack = _reopened(desk)
    if attack.step not in ("roll", "defend", "deal") or attack.defence_dice is not None:
        raise Illegal(
            "The number of dice is changed just before they are thrown.", "dice_already_thrown"
        )
    attacking = attack.step == "roll"
    now = (combat.attack_count if attacking else combat.defence_count)(desk.race, attack)
    count = min(max(int(args["to"]) if "to" in args else now + int(args["by"]), 0), dice.MOST_DICE)
    if attacking:
        combat.advance(desk, attack_count=count)
    else:
        combat.advance(
            desk, defence_count=count, step="defend" if attack.step == "deal" else attack.step
        )
    whose, side = (attack.attacker, "attack") if attacking else (attack.target, "defence")
    desk.tell(events.Adjusted(whose, f"{side} dice", count))


def _reopened(desk: Desk) -> Attack:
    """The attack under way, or the one whose damage has just been dealt."""
    if desk.race.before_damage:
        desk.race = desk.race.before_damage
        desk.tell(events.AttackReopened())
    if not (desk.race.tasks and isinstance(desk.race.tasks[0], Attack)):
        raise Illegal(
            "No attack is under way.", "no_attack", expected="fix to change an earlier throw"
        )
    return combat.under_way(desk.race)


def _most(desk: Desk, ship: Ship, what: str) -> int:
    limits = {"faceup": ship.cards, "gates": desk.race.settings.crossings}
    return limits.get(
        what, _HIGHEST_PRINTED if what in ("initiative", "attack", "agility") else MOST
    )


def _reprint(desk: Desk, ship: Ship, figure: str, value: int | str) -> Ship:
    return desk.change(ship.name, card=ship.card.model_copy(update={figure: value}))
