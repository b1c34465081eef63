"""The commands that change any number, token or die, for card abilities and mistakes."""

from companion.api import Illegal
from companion.engine.moves import Arguments
from companion.games.space_race import events
from companion.games.space_race.rules import combat, damage, dice
from companion.games.space_race.rules.update import RaceUpdate
from companion.games.space_race.ships.card import MOST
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


def amount_of(ship: Ship, what: str) -> int:
    """One of the `ADJUSTABLE` numbers, as it is now."""
    if what in _PRINTED:
        return int(getattr(ship.card, what.removeprefix("max-")))
    return ship.amount(what)


def adjust(update: RaceUpdate, name: str, args: Arguments) -> None:
    ship, what = update.require_in_race(name), str(args["what"])
    if "colour" in args:
        _change_card(update, ship, what, args["colour"])
        update.add_event(events.Adjusted(name, what, args["colour"]))
        return
    figure, now = what.removeprefix("max-"), amount_of(ship, what)
    amount = int(args["to"]) if "to" in args else now + int(args["by"])
    least, most = 1 if what == "max-hull" else 0, _most(update, ship, what)
    if not least <= amount <= most:
        raise Illegal(f"{name}'s {what} can be {least} to {most}, not {amount}.", "out_of_range")
    # More than the card has means that the card has more.
    if what in _PRINTED or amount > getattr(ship.card, what, amount):
        ship = _change_card(update, ship, figure, amount)
    if what == "hull":
        update.change_ship(
            name, cards=ship.card.hull - amount, faceup=min(ship.faceup, ship.card.hull - amount)
        )
    elif what == "max-shields":
        update.change_ship(name, shields=max(ship.shields + amount - now, 0))
    elif what not in _PRINTED:
        update.change_ship(name, **{what: amount})
    update.add_event(events.Adjusted(name, what, amount))
    if figure == "hull" and update.race.ship(name).hull and ship.wrecked:
        update.change_ship(
            name, wrecked=False, destroyed_at=None, times_destroyed=ship.times_destroyed - 1
        )
    elif figure == "hull" and not (update.race.ship(name).hull or ship.wrecked):
        damage.destroy(update, name, update.race.engaging)


def turn_die(update: RaceUpdate, args: Arguments) -> None:
    attack, old, new = _reopen_attack(update), str(args["old"]), str(args["new"])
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
        combat.change_attack(update, defence_dice=results, step="guard")
    else:
        is_past = attack.step not in ("lock", "reroll")
        combat.change_attack(update, attack_dice=results, step="press" if is_past else attack.step)
    update.add_event(events.DiceStand(attack.target if defending else attack.attacker, results, ()))


def count_dice(update: RaceUpdate, args: Arguments) -> None:
    """Change the number of dice in the attack's next throw."""
    attack = _reopen_attack(update)
    if attack.step not in ("roll", "defend", "deal") or attack.defence_dice is not None:
        raise Illegal(
            "The number of dice is changed just before they are thrown.", "dice_already_thrown"
        )
    attacking = attack.step == "roll"
    now = (combat.attack_count if attacking else combat.defence_count)(update.race, attack)
    count = min(max(int(args["to"]) if "to" in args else now + int(args["by"]), 0), dice.MOST_DICE)
    if attacking:
        combat.change_attack(update, attack_count=count)
    else:
        combat.change_attack(
            update, defence_count=count, step="defend" if attack.step == "deal" else attack.step
        )
    whose, side = (attack.attacker, "attack") if attacking else (attack.target, "defence")
    update.add_event(events.Adjusted(whose, f"{side} dice", count))


def _reopen_attack(update: RaceUpdate) -> Attack:
    """The attack under way, or the one whose damage has just been dealt."""
    if update.race.before_damage:
        update.race = update.race.before_damage
        update.add_event(events.AttackReopened())
    if not (update.race.tasks and isinstance(update.race.tasks[0], Attack)):
        raise Illegal(
            "No attack is under way.", "no_attack", expected="fix to change an earlier throw"
        )
    return combat.under_way(update.race)


def _most(update: RaceUpdate, ship: Ship, what: str) -> int:
    limits = {"faceup": ship.cards, "gates": update.race.settings.crossings}
    return limits.get(
        what, _HIGHEST_PRINTED if what in ("initiative", "attack", "agility") else MOST
    )


def _change_card(update: RaceUpdate, ship: Ship, figure: str, value: int | str) -> Ship:
    return update.change_ship(ship.name, card=ship.card.model_copy(update={figure: value}))
