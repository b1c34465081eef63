"""What the players are asked in each step of an attack."""

from companion.api import Dice, Pick, Prompt
from companion.engine.text import counted, listed
from companion.games.space_race.rules import combat, dice
from companion.games.space_race.rules.prompt_keys import COVERS, RANGES, USUAL_RANGES, WEAPONS
from companion.games.space_race.rules.update import RaceUpdate
from companion.games.space_race.state import Attack, Results, SpaceRaceState

HOW_TO_AIM = "the range, then any of obstructed, gas, weapon 4 or ordnance 4"
SHOT_SHORTCUTS = {f"range {key}": key for key in RANGES}


def attack_prompt(race: SpaceRaceState, attack: Attack) -> Prompt:
    topic = f"{attack.label}, {attack.step}"
    match attack.step:
        case "shot":
            return _shot(race, attack, topic)
        case "roll":
            count = combat.attack_count(race, attack)
            purpose = f" at {race.pilots.label(attack.target)}"
            return throw_of(race, attack.attacker, topic, dice.ATTACK_DIE, count, purpose)
        case "lock":
            return _lock(race, attack, topic)
        case "reroll":
            return throw_of(
                race, attack.attacker, topic, dice.ATTACK_DIE, attack.rerolling, " again"
            )
        case "defend":
            count = combat.defence_count(race, attack)
            return throw_of(race, attack.target, topic, dice.DEFENCE_DIE, count, "")
    return _spending(race, attack, topic)


def throw_of(
    race: SpaceRaceState, who: str, topic: str, die: Results, count: int, purpose: str
) -> Dice:
    kind = "attack" if die == dice.ATTACK_DIE else "defence"
    amount = counted(count, f"{kind} die", f"{kind} dice")
    return Dice(
        who=who,
        topic=topic,
        text=f"{race.pilots.label(who)}, throw {amount}{purpose}",
        short=race.pilots.short_line(who, f": {count} {kind}"),
        count=count,
        max=count,
        sides=len(die),
        faces=die,
    )


def shot_keys(race: SpaceRaceState, attacker: str) -> Results:
    """The keys for the range, the cover and the weapon of an attack."""
    if race.find_ship(attacker) is None:  # A mine has only its primary weapon.
        return (*USUAL_RANGES, *COVERS)
    return (*(RANGES if race.is_edition_2_5 else USUAL_RANGES), *COVERS, *WEAPONS)


def _shot(race: SpaceRaceState, attack: Attack, topic: str) -> Pick:
    attacker, target = map(race.pilots.label, (attack.attacker, attack.target))
    return Pick(
        who=attack.attacker,
        topic=topic,
        text=f"{attacker} at {target}: which range?",
        short="Range?",
        options=shot_keys(race, attack.attacker),
        how=HOW_TO_AIM,
        shortcuts=SHOT_SHORTCUTS,
        together=lambda keys: combat.aim(RaceUpdate(race), keys),
        min=1,
        max=3,
    )


def _lock(race: SpaceRaceState, attack: Attack, topic: str) -> Pick:
    results, ship = attack.attack_dice, race.ship(attack.attacker)
    failures = dice.worth_rerolling(ship, results)
    return Pick(
        who=attack.attacker,
        topic=topic,
        text=f"{race.pilots.label(attack.attacker)}, spend the lock?",
        typing_tip="Name the dice to throw again, or type none",
        short="Reroll which?",
        options=results,
        shortcuts={result[0]: result for result in results},
        is_offer=True,
        min=0,
        max=len(results),
        default=" ".join(failures) or "none",
    )


def _spending(race: SpaceRaceState, attack: Attack, topic: str) -> Pick:
    tokens = combat.spendable_tokens(race, attack)
    if attack.step == "press":
        who, results, success, enough = attack.attacker, attack.attack_dice, "hit", dice.MOST_DICE
    else:
        who, results, success = attack.target, attack.defence_dice or (), "evade"
        enough = sum(dice.uncancelled(attack.attack_dice, ()))
    return Pick(
        who=who,
        topic=topic,
        text=f"{race.pilots.label(who)}, spend {listed(dict.fromkeys(tokens), 'or')}, or none?",
        short=race.pilots.short_line(who, ": spend?"),
        options=tokens,
        is_offer=True,
        shortcuts={"f": "focus"} if "focus" in tokens else {},
        together=lambda keys: dice.after_spending(results, keys, success),
        min=0,
        max=len(tokens),
        default=" ".join(dice.best_spending(tokens, results, success, enough)) or "none",
    )
