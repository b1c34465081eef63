"""The exact damage of an attack, from any of its steps, with tokens spent whenever they help."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache

from companion.api import Illegal
from companion.engine.odds import Given, Measure, Odds, OddsAnswer, percent
from companion.games.space_race.analysis.duel import Duel
from companion.games.space_race.rules import combat, dice
from companion.games.space_race.state import MINE_HULL, Attack, Results, Ship, SpaceRaceState

Ways = Counter[Results]
"""Results in sorted order, each with its weight among the others."""


def before_play(given: Given) -> OddsAnswer:
    duel = Duel.read(given)
    return _finding(duel.race(), duel.in_words())


def hint(race: SpaceRaceState) -> OddsAnswer:
    attack = race.tasks[0] if race.tasks else None
    if not isinstance(attack, Attack) or attack.step == "shot":
        raise Illegal(
            "The hint is about an attack: first give its target and its range.", "no_attack"
        )
    finding = _finding(race, f"{attack.attacker} at {attack.target}, from here on:")
    ship = race.find_ship(attack.target)
    health = ship.shields + ship.hull if ship else MINE_HULL - race.mine(attack.target).cards
    fatal = float(
        sum(p for (hits, crits), p in damage(race, attack).items() if hits + crits >= health)
    )
    details = (*finding.details, f"It destroys {attack.target}: {percent(fatal)}.")
    return finding._replace(details=details, data={**finding.data, "destroys": fatal})


def damage(race: SpaceRaceState, attack: Attack) -> dict[tuple[int, int], Fraction]:
    """The chance of each number of uncancelled hits and crits."""
    attacks, defences = _attack_dice(race, attack), _defence_dice(race, attack)
    chances: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
    for hits, one in attacks.items():
        for evades, other in defences.items():
            chances[dice.uncancelled(hits, evades)] += Fraction(
                one * other, attacks.total() * defences.total()
            )
    return chances


def _finding(race: SpaceRaceState, text: str) -> OddsAnswer:
    chances = damage(race, combat.under_way(race))
    by_total = [
        float(sum(chance for both, chance in chances.items() if sum(both) == total))
        for total in range(max(map(sum, chances)) + 1)
    ]
    mean = float(sum(sum(both) * chance for both, chance in chances.items()))
    crits = float(sum(both[1] * chance for both, chance in chances.items()))
    hits = float(sum(chance for both, chance in chances.items() if sum(both)))
    return OddsAnswer(
        text,
        (f"Mean damage {mean:.2f}, of which crits {crits:.2f}. It hits: {percent(hits)}.",),
        {"damage": by_total, "mean": mean, "hit": hits, "mean_crits": crits},
        tuple(
            f"{n} damage {percent(p):>10} {'#' * round(p * 20)}".rstrip()
            for n, p in enumerate(by_total)
        ),
        {Measure("mean", "mean damage"): mean, Measure("hit", "it hits", True): hits}
        | {Measure(f"damage_{n}", f"{n} damage", True): p for n, p in enumerate(by_total)},
    )


@cache
def _thrown(die: Results, count: int) -> Ways:
    if not count:
        return Counter({(): 1})
    ways = Ways()
    for others, weight in _thrown(die, count - 1).items():
        for result in die:
            ways[tuple(sorted((*others, result)))] += weight
    return ways


def _attack_dice(race: SpaceRaceState, attack: Attack) -> Ways:
    ship = race.find_ship(attack.attacker) if attack.range else None
    count = combat.attack_count(race, attack) if attack.step == "roll" else 0
    if attack.step == "reroll":
        count = attack.rerolling
    now = Ways(_plus(attack.attack_dice, count))
    if ship and ship.lock == attack.target and attack.step in ("roll", "lock"):
        now = _rerolled(ship, now)
    return _spent(ship if attack.step not in ("defend", "guard") else None, now, "hit")


def _plus(kept: Results, count: int) -> dict[Results, int]:
    return {tuple(sorted(kept + new)): n for new, n in _thrown(dice.ATTACK_DIE, count).items()}


def _rerolled(ship: Ship, before: Ways) -> Ways:
    after = Ways()
    for results, weight in before.items():
        taken = dice.worth_rerolling(ship, results)
        # A die that is kept stands for all its sides, so that the weights stay comparable.
        scale = weight * len(dice.ATTACK_DIE) ** (len(results) - len(taken))
        for final, ways in _plus(dice.without(results, taken), len(taken)).items():
            after[final] += scale * ways
    return after


def _defence_dice(race: SpaceRaceState, attack: Attack) -> Ways:
    ways = Ways({attack.defence_dice or (): 1})
    if attack.defence_dice is None:
        ways = Ways()
        for thrown, weight in _thrown(dice.DEFENCE_DIE, combat.defence_count(race, attack)).items():
            ways[combat.behind_cover(race, attack, thrown)] += weight
    return _spent(race.find_ship(attack.target), ways, "evade")


def _spent(ship: Ship | None, before: Ways, success: str) -> Ways:
    """The results after the best use of tokens. Only successes are kept, so equal ones merge."""
    after = Ways()
    for results, weight in before.items():
        if ship and (tokens := dice.spendable(ship, results, defending=success == "evade")):
            best = dice.best_spending(tokens, results, success, dice.MOST_DICE)
            results = dice.after_spending(results, best, success)
        after[tuple(sorted(r for r in results if r not in ("focus", "blank")))] += weight
    return after


ODDS = Odds(before_play, hint, takes_settings=False)
