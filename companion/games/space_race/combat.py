"""An attack, step by step: X6, X14, X16 and X23 to X31."""

from typing import Any

from companion.engine.errors import Illegal
from companion.engine.text import listed
from companion.games.space_race import dice, events, harm
from companion.games.space_race.desk import Desk
from companion.games.space_race.keys import COVERS, RANGES, WEAPONS, key_of
from companion.games.space_race.obstacles import blocks_fire
from companion.games.space_race.state import MINE_AGILITY, MINE_ATTACK, Attack, Race, Results, Ship


def may_engage(race: Race, ship: Ship) -> bool:
    """A ship that is destroyed stays until all of that initiative have engaged."""
    is_there = ship.is_flying or (not ship.out and ship.falls_at == ship.card.initiative)
    return is_there and ship.gates > 0 and "attack" not in ship.done and not blocks_fire(race, ship)


def targets_of(race: Race, attacker: str) -> tuple[str, ...]:
    own = race.find(attacker)
    enemies = (
        ship.name
        for ship in race.ships
        if ship.is_flying
        and not race.is_protected(ship)
        and not (own and own.player == ship.player)
    )
    return (*enemies, *(race.live_mines if own else ()))


def declare(desk: Desk, attacker: str, target: str) -> None:
    if any(isinstance(task, Attack) for task in desk.race.tasks):
        raise Illegal(
            "An attack is under way, and has to be finished first.",
            "attack_under_way",
            expected="its next answer, or undo",
        )
    _check_attacker(desk, attacker)
    _check_target(desk, attacker, target)
    _use_up(desk, attacker)
    ship = desk.race.find(attacker)
    desk.update(engaging=ship.card.initiative if ship else 0)
    attack = Attack(desk.label(f"{attacker} at {target}"), attacker, target, "shot")
    desk.update(tasks=(attack, *desk.race.tasks))


def engage(desk: Desk, name: str, keys: Results) -> None:
    """A target's key, and what is known of the shot. None at all holds fire."""
    named = {key_of(thing): thing for thing in desk.race.things}
    targets, shot = [named[k] for k in keys if k in named], tuple(k for k in keys if k not in named)
    if not keys:
        _use_up(desk, name)
        desk.tell(events.HeldFire(name))
        return
    if len(targets) != 1:
        raise Illegal(
            f"Name one target: {listed(targets_of(desk.race, name), 'or')}.", "one_target_needed"
        )
    declare(desk, name, targets[0])
    if shot:
        aim(desk, shot)


def aim(desk: Desk, keys: Results) -> None:
    """One of `RANGES`, and perhaps one each of `COVERS` and `WEAPONS`."""
    ranges, weapons = ([key for key in keys if key in kind] for kind in (RANGES, WEAPONS))
    ship = desk.race.find(under_way(desk.race).attacker)
    if len(ranges) != 1:
        raise Illegal("Give the range, once: 1, 2 or 3.", "one_range_needed")
    if len(weapons) > 1:
        raise Illegal("An attack is made with one weapon.", "keys_conflict")
    if ranges == ["0"] and not (desk.race.is_later_edition and ship and not weapons):
        raise Illegal(
            "Only a ship's primary weapon attacks at range 0, and only in edition 2.5.",
            "range_not_allowed",
        )
    if weapons and not ship:
        raise Illegal("A mine has only its primary weapon.", "weapon_not_allowed")
    kind, _, count = "".join(weapons).partition("-")
    attack = advance(
        desk,
        step="roll",
        range=int(ranges[0]),
        cover=next((cover for cover in reversed(COVERS) if cover in keys), None),
        ordnance=kind == "ordnance",
        weapon=int(count) if count else None,
    )
    counts = attack_count(desk.race, attack), defence_count(desk.race, attack)
    desk.tell(events.AttackDeclared(attack.attacker, attack.target, attack.range, *counts))


def attack_count(race: Race, attack: Attack) -> int:
    ship = race.find(attack.attacker)
    weapon = (
        attack.weapon if attack.weapon is not None else ship.card.attack if ship else MINE_ATTACK
    )
    usual = min(weapon + (attack.range == 1 and not attack.ordnance), dice.MOST_DICE)
    return usual if attack.attack_count is None else attack.attack_count


def defence_count(race: Race, attack: Attack) -> int:
    ship = race.find(attack.target)
    count = ship.card.agility - (ship.strain > 0) if ship else MINE_AGILITY
    count += (attack.range == 3 and not attack.ordnance) + (attack.cover is not None)
    usual = min(max(count, 0), dice.MOST_DICE)
    return usual if attack.defence_count is None else attack.defence_count


def throw(desk: Desk, sides: tuple[int, ...]) -> None:
    attack = under_way(desk.race)
    if attack.step == "defend":
        thrown = dice.results_of(dice.DEFENCE_DIE, sides)
        results = behind_cover(desk.race, attack, thrown)
        advance(desk, defence_dice=results, step="guard")
        desk.tell(events.DiceStand(attack.target, results, (), clouded=results != thrown))
        return
    results = attack.attack_dice + dice.results_of(dice.ATTACK_DIE, sides)
    advance(desk, attack_dice=results, step="lock" if attack.step == "roll" else "press")
    desk.tell(events.DiceStand(attack.attacker, results, ("lock",) * (attack.step == "reroll")))


def behind_cover(race: Race, attack: Attack, thrown: Results) -> Results:
    """X34: in edition 2.0, a gas cloud in the way turns a ship's blank."""
    hides = attack.cover == "gas" and not race.is_later_edition and race.find(attack.target)
    return dice.turned(thrown, "blank", "evade") if hides and "blank" in thrown else thrown


def reroll(desk: Desk, chosen: Results) -> None:
    attack = under_way(desk.race)
    kept = dice.without(attack.attack_dice, chosen)
    if chosen:
        desk.change(attack.attacker, lock=None)
    advance(desk, attack_dice=kept, rerolling=len(chosen), step="reroll" if chosen else "press")


def spend(desk: Desk, tokens: Results) -> None:
    attack = under_way(desk.race)
    if attack.step == "press":
        name, results = attack.attacker, dice.after_spending(attack.attack_dice, tokens, "hit")
        advance(desk, attack_dice=results, step="defend")
    else:
        name, results = (
            attack.target,
            dice.after_spending(attack.defence_dice or (), tokens, "evade"),
        )
        advance(desk, defence_dice=results, step="deal")
    for token in tokens:
        desk.add(name, token, -1)
    if tokens:
        desk.tell(events.DiceStand(name, results, tokens))


def on_offer(race: Race, attack: Attack) -> Results:
    """The tokens that could be spent in this step."""
    defending = attack.step == "guard"
    ship = race.find(attack.target if defending else attack.attacker)
    if ship is None or not (_damage(attack) if defending else attack.range):
        return ()
    results = (attack.defence_dice or ()) if defending else attack.attack_dice
    return dice.spendable(ship, results, defending=defending)


def settle(desk: Desk) -> None:
    """Go through the steps that need nobody, up to the damage."""
    while True:
        race, attack = desk.race, under_way(desk.race)
        match attack.step:
            case "roll" if not attack_count(race, attack):
                advance(desk, step="defend")
            case "lock" if not _can_use_lock(race, attack):
                advance(desk, step="press")
            case "press" if not on_offer(race, attack):
                advance(desk, step="defend")
            case "defend" if attack.defence_dice is not None:
                advance(desk, step="guard")
            case "defend" if not (_damage(attack) and defence_count(race, attack)):
                advance(desk, step="deal")
            case "guard" if not on_offer(race, attack):
                advance(desk, step="deal")
            case "deal":
                return _deal(desk, attack)
            case _:
                return None


def under_way(race: Race) -> Attack:
    attack = race.tasks[0]
    assert isinstance(attack, Attack)
    return attack


def advance(desk: Desk, **fields: Any) -> Attack:
    attack = under_way(desk.race)._replace(**fields)
    desk.update(tasks=(attack, *desk.race.tasks[1:]))
    return attack


def _use_up(desk: Desk, name: str) -> None:
    if desk.race.find(name):
        desk.mark(name, "attack")
    else:
        desk.change_mine(name, has_engaged=True)


def _damage(attack: Attack) -> int:
    return sum(dice.uncancelled(attack.attack_dice, attack.defence_dice or ()))


def _can_use_lock(race: Race, attack: Attack) -> bool:
    ship = race.find(attack.attacker)
    improvable = not set(attack.attack_dice) <= {"hit", "crit"}
    return bool(ship and ship.lock == attack.target and attack.range and improvable)


def _deal(desk: Desk, attack: Attack) -> None:
    desk.update(before_damage=desk.race._replace(before_damage=None))
    desk.task_done()
    if desk.race.find(attack.target):
        desk.add(attack.target, "strain", -1)
    if not _damage(attack):
        desk.tell(events.Missed(attack.attacker))
    if desk.race.find(attack.attacker):
        desk.add(attack.attacker, "dealt", _damage(attack))
    hits, crits = dice.uncancelled(attack.attack_dice, attack.defence_dice or ())
    harm.suffer(desk, attack.target, hits, crits, in_combat=True)


def _check_attacker(desk: Desk, name: str) -> None:
    race = desk.race
    if race.is_full and race.phase in ("order", "system", "activation"):
        desk.doubt("Attacks come in the Engagement Phase, after every ship has flown")
    if race.find(name) is None:
        if race.mine(name).gone:
            raise Illegal(f"{name} has exploded, and attacks no more.", "mine_exploded")
        if race.mine(name).has_engaged:
            desk.doubt(f"{name} has made its one attack in this round")
        return
    ship = desk.racing(name)
    if not ship.gates:
        raise Illegal(f"{name} has not passed gate 1 and cannot attack yet.", "before_first_gate")
    if ship.wrecked and (ship.falls_at is None or ship.falls_at > ship.card.initiative):
        desk.doubt(f"{name} was destroyed before it could fire")
    if blocks_fire(race, ship):
        desk.doubt(f"{name} is on an obstacle and cannot attack")
    if "attack" in ship.done:
        desk.doubt(f"{name} has had its one attack in this round")


def _check_target(desk: Desk, attacker: str, target: str) -> None:
    own, other = desk.race.find(attacker), desk.race.find(target)
    if other is None:
        if own is None:
            raise Illegal(
                "A mine attacks the nearest ship, never another mine.", "target_not_allowed"
            )
        if desk.race.mine(target).gone:
            raise Illegal(f"{target} has exploded already.", "mine_exploded")
        return
    desk.flying(target)
    if own and own.player == other.player:
        raise Illegal(
            f"{attacker} can attack only an enemy, and {target} is on its own side.",
            "target_not_allowed",
        )
    if desk.race.is_protected(other):
        raise Illegal(
            f"{target} has not passed gate 1 and cannot be a target yet.", "before_first_gate"
        )
