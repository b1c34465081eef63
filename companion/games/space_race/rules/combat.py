"""An attack, step by step: X6, X14, X16 and X23 to X31."""

from typing import Any

from companion.api import Illegal
from companion.engine.text import listed
from companion.games.space_race import events
from companion.games.space_race.rules import damage, dice
from companion.games.space_race.rules.obstacles import blocks_fire
from companion.games.space_race.rules.prompt_keys import COVERS, RANGES, WEAPONS, key_of
from companion.games.space_race.rules.update import RaceUpdate
from companion.games.space_race.state import (
    MINE_AGILITY,
    MINE_ATTACK,
    Attack,
    Results,
    Ship,
    SpaceRaceState,
)


def may_engage(race: SpaceRaceState, ship: Ship) -> bool:
    """Whether a ship may attack. A destroyed one may, until all of its initiative have engaged."""
    is_there = ship.is_flying or (not ship.out and ship.destroyed_at == ship.card.initiative)
    return is_there and ship.gates > 0 and "attack" not in ship.done and not blocks_fire(race, ship)


def targets_of(race: SpaceRaceState, attacker: str) -> tuple[str, ...]:
    own = race.find_ship(attacker)
    enemies = (
        ship.name
        for ship in race.ships
        if ship.is_flying
        and not race.is_protected(ship)
        and not (own and own.player == ship.player)
    )
    return (*enemies, *(race.live_mines if own else ()))


def declare(update: RaceUpdate, attacker: str, target: str) -> None:
    if any(isinstance(task, Attack) for task in update.race.tasks):
        raise Illegal(
            "An attack is under way, and has to be finished first.",
            "attack_under_way",
            expected="its next answer, or undo",
        )
    _check_attacker(update, attacker)
    _check_target(update, attacker, target)
    _use_up_attack(update, attacker)
    ship = update.race.find_ship(attacker)
    update.change_race(engaging=ship.card.initiative if ship else 0)
    attack = Attack(update.new_task_label(f"{attacker} at {target}"), attacker, target, "shot")
    update.change_race(tasks=(attack, *update.race.tasks))


def engage(update: RaceUpdate, name: str, keys: Results) -> None:
    """Start an attack from a target's key and any keys for the shot. No keys means no attack."""
    named = {key_of(thing): thing for thing in update.race.ship_and_mine_names}
    targets, shot = [named[k] for k in keys if k in named], tuple(k for k in keys if k not in named)
    if not keys:
        _use_up_attack(update, name)
        update.add_event(events.HeldFire(name))
        return
    if len(targets) != 1:
        raise Illegal(
            f"Name one target: {listed(targets_of(update.race, name), 'or')}.", "one_target_needed"
        )
    declare(update, name, targets[0])
    if shot:
        aim(update, shot)


def aim(update: RaceUpdate, keys: Results) -> None:
    """Set the shot from one of `RANGES`, and at most one each of `COVERS` and `WEAPONS`."""
    ranges, weapons = ([key for key in keys if key in kind] for kind in (RANGES, WEAPONS))
    ship = update.race.find_ship(under_way(update.race).attacker)
    if len(ranges) != 1:
        raise Illegal("Give the range, once: 1, 2 or 3.", "one_range_needed")
    if len(weapons) > 1:
        raise Illegal("An attack is made with one weapon.", "keys_conflict")
    if ranges == ["0"] and not (update.race.is_edition_2_5 and ship and not weapons):
        raise Illegal(
            "Only a ship's primary weapon attacks at range 0, and only in edition 2.5.",
            "range_not_allowed",
        )
    if weapons and not ship:
        raise Illegal("A mine has only its primary weapon.", "weapon_not_allowed")
    kind, _, count = "".join(weapons).partition("-")
    attack = change_attack(
        update,
        step="roll",
        range=int(ranges[0]),
        cover=next((cover for cover in reversed(COVERS) if cover in keys), None),
        ordnance=kind == "ordnance",
        weapon=int(count) if count else None,
    )
    counts = attack_count(update.race, attack), defence_count(update.race, attack)
    update.add_event(events.AttackDeclared(attack.attacker, attack.target, attack.range, *counts))


def attack_count(race: SpaceRaceState, attack: Attack) -> int:
    ship = race.find_ship(attack.attacker)
    weapon = (
        attack.weapon if attack.weapon is not None else ship.card.attack if ship else MINE_ATTACK
    )
    range_bonus = 1 if attack.range == 1 and not attack.ordnance else 0
    usual = min(weapon + range_bonus, dice.MOST_DICE)
    return usual if attack.attack_count is None else attack.attack_count


def defence_count(race: SpaceRaceState, attack: Attack) -> int:
    ship = race.find_ship(attack.target)
    count = ship.card.agility if ship else MINE_AGILITY
    if ship and ship.strain:
        count -= 1
    if attack.range == 3 and not attack.ordnance:
        count += 1
    if attack.cover:
        count += 1
    usual = min(max(count, 0), dice.MOST_DICE)
    return usual if attack.defence_count is None else attack.defence_count


def throw(update: RaceUpdate, sides: tuple[int, ...]) -> None:
    attack = under_way(update.race)
    if attack.step == "defend":
        thrown = dice.results_of(dice.DEFENCE_DIE, sides)
        results = behind_cover(update.race, attack, thrown)
        change_attack(update, defence_dice=results, step="guard")
        update.add_event(events.DiceStand(attack.target, results, (), clouded=results != thrown))
        return
    results = attack.attack_dice + dice.results_of(dice.ATTACK_DIE, sides)
    change_attack(update, attack_dice=results, step="lock" if attack.step == "roll" else "press")
    update.add_event(
        events.DiceStand(attack.attacker, results, ("lock",) if attack.step == "reroll" else ())
    )


def behind_cover(race: SpaceRaceState, attack: Attack, thrown: Results) -> Results:
    """In edition 2.0, a gas cloud in the way turns one of a ship's blanks into an evade (X34)."""
    hides = attack.cover == "gas" and not race.is_edition_2_5 and race.find_ship(attack.target)
    return dice.turned(thrown, "blank", "evade") if hides and "blank" in thrown else thrown


def reroll(update: RaceUpdate, chosen: Results) -> None:
    attack = under_way(update.race)
    kept = dice.without(attack.attack_dice, chosen)
    if chosen:
        update.change_ship(attack.attacker, lock=None)
    change_attack(
        update, attack_dice=kept, rerolling=len(chosen), step="reroll" if chosen else "press"
    )


def spend(update: RaceUpdate, tokens: Results) -> None:
    attack = under_way(update.race)
    if attack.step == "press":
        name, results = attack.attacker, dice.after_spending(attack.attack_dice, tokens, "hit")
        change_attack(update, attack_dice=results, step="defend")
    else:
        name, results = (
            attack.target,
            dice.after_spending(attack.defence_dice or (), tokens, "evade"),
        )
        change_attack(update, defence_dice=results, step="deal")
    for token in tokens:
        update.add_to(name, token, -1)
    if tokens:
        update.add_event(events.DiceStand(name, results, tokens))


def spendable_tokens(race: SpaceRaceState, attack: Attack) -> Results:
    """The tokens that could be spent in this step."""
    defending = attack.step == "guard"
    ship = race.find_ship(attack.target if defending else attack.attacker)
    if ship is None or not (_uncancelled_damage(attack) if defending else attack.range):
        return ()
    results = (attack.defence_dice or ()) if defending else attack.attack_dice
    return dice.spendable(ship, results, defending=defending)


def settle(update: RaceUpdate) -> None:
    """Go through the steps of the attack that need no answer, up to dealing the damage."""
    while True:
        race, attack = update.race, under_way(update.race)
        match attack.step:
            case "roll" if not attack_count(race, attack):
                change_attack(update, step="defend")
            case "lock" if not _can_use_lock(race, attack):
                change_attack(update, step="press")
            case "press" if not spendable_tokens(race, attack):
                change_attack(update, step="defend")
            case "defend" if attack.defence_dice is not None:
                change_attack(update, step="guard")
            case "defend" if not (_uncancelled_damage(attack) and defence_count(race, attack)):
                change_attack(update, step="deal")
            case "guard" if not spendable_tokens(race, attack):
                change_attack(update, step="deal")
            case "deal":
                return _deal(update, attack)
            case _:
                return None


def under_way(race: SpaceRaceState) -> Attack:
    attack = race.tasks[0]
    assert isinstance(attack, Attack)
    return attack


def change_attack(update: RaceUpdate, **fields: Any) -> Attack:
    """Change fields of the attack that is under way, and return it."""
    attack = under_way(update.race)._replace(**fields)
    update.change_race(tasks=(attack, *update.race.tasks[1:]))
    return attack


def _use_up_attack(update: RaceUpdate, name: str) -> None:
    if update.race.find_ship(name):
        update.mark_done(name, "attack")
    else:
        update.change_mine(name, has_engaged=True)


def _uncancelled_damage(attack: Attack) -> int:
    return sum(dice.uncancelled(attack.attack_dice, attack.defence_dice or ()))


def _can_use_lock(race: SpaceRaceState, attack: Attack) -> bool:
    ship = race.find_ship(attack.attacker)
    improvable = not set(attack.attack_dice) <= {"hit", "crit"}
    return bool(ship and ship.lock == attack.target and attack.range and improvable)


def _deal(update: RaceUpdate, attack: Attack) -> None:
    update.change_race(before_damage=update.race._replace(before_damage=None))
    update.task_done()
    if update.race.find_ship(attack.target):
        update.add_to(attack.target, "strain", -1)
    if not _uncancelled_damage(attack):
        update.add_event(events.Missed(attack.attacker))
    if update.race.find_ship(attack.attacker):
        update.add_to(attack.attacker, "dealt", _uncancelled_damage(attack))
    hits, crits = dice.uncancelled(attack.attack_dice, attack.defence_dice or ())
    damage.suffer(update, attack.target, hits, crits, in_combat=True)


def _check_attacker(update: RaceUpdate, name: str) -> None:
    race = update.race
    if race.is_full_detail and race.phase in ("order", "system", "activation"):
        update.doubt("Attacks come in the Engagement Phase, after every ship has flown")
    if race.find_ship(name) is None:
        if race.mine(name).gone:
            raise Illegal(f"{name} has exploded, and attacks no more.", "mine_exploded")
        if race.mine(name).has_engaged:
            update.doubt(f"{name} has made its one attack in this round")
        return
    ship = update.require_in_race(name)
    if not ship.gates:
        raise Illegal(f"{name} has not passed gate 1 and cannot attack yet.", "before_first_gate")
    if ship.wrecked and (ship.destroyed_at is None or ship.destroyed_at > ship.card.initiative):
        update.doubt(f"{name} was destroyed before it could fire")
    if blocks_fire(race, ship):
        update.doubt(f"{name} is on an obstacle and cannot attack")
    if "attack" in ship.done:
        update.doubt(f"{name} has had its one attack in this round")


def _check_target(update: RaceUpdate, attacker: str, target: str) -> None:
    own, other = update.race.find_ship(attacker), update.race.find_ship(target)
    if other is None:
        if own is None:
            raise Illegal(
                "A mine attacks the nearest ship, never another mine.", "target_not_allowed"
            )
        if update.race.mine(target).gone:
            raise Illegal(f"{target} has exploded already.", "mine_exploded")
        return
    update.require_flying(target)
    if own and own.player == other.player:
        raise Illegal(
            f"{attacker} can attack only an enemy, and {target} is on its own side.",
            "target_not_allowed",
        )
    if update.race.is_protected(other):
        raise Illegal(
            f"{target} has not passed gate 1 and cannot be a target yet.", "before_first_gate"
        )
