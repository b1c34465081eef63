"""The two dice, what tokens do to them, and cancelling: X22, X25 and X28."""

from collections import Counter
from itertools import product

from companion.api import Illegal
from companion.games.space_race.state import Results, Ship

ATTACK_DIE = ("hit", "hit", "hit", "crit", "focus", "focus", "blank", "blank")
DEFENCE_DIE = ("evade", "evade", "evade", "focus", "focus", "blank", "blank", "blank")
MOST_DICE = 6
_SPENDING_ORDER = ("calculate", "force", "evade", "focus")
"""Those that turn one die go first, so that a focus token turns only what is left."""
_COST = {"calculate": 2, "evade": 3, "focus": 4, "force": 7}
"""How much a token is worth keeping, when suggesting what to spend. Only Force outlasts the round.
"""


def results_of(die: Results, sides: tuple[int, ...]) -> Results:
    return tuple(die[side - 1] for side in sides)


def turned(results: Results, old: str, new: str) -> Results:
    index = results.index(old)
    return (*results[:index], new, *results[index + 1 :])


def after_spending(results: Results, tokens: Results, success: str) -> Results:
    for token in sorted(tokens, key=_SPENDING_ORDER.index):
        old = "blank" if token == "evade" and "blank" in results else "focus"
        if old not in results:
            raise Illegal(
                f"No die would be left for the {token} to turn: spend less.", "nothing_to_spend_on"
            )
        results = turned(results, old, success)
        if token == "focus":
            results = tuple(success if result == "focus" else result for result in results)
    return results


def uncancelled(attack: Results, defence: Results) -> tuple[int, int]:
    """Hits and crits."""
    hits, evades = attack.count("hit"), defence.count("evade")
    return max(hits - evades, 0), max(attack.count("crit") - max(evades - hits, 0), 0)


def spendable(ship: Ship, results: Results, *, defending: bool) -> Results:
    eyes = results.count("focus")
    uses = {
        "focus": min(eyes, 1),
        "calculate": eyes,
        "force": eyes,
        "evade": eyes + results.count("blank") if defending else 0,
    }
    return tuple(
        token for token, most in uses.items() for _ in range(min(ship.amount(token), most))
    )


def best_spending(tokens: Results, results: Results, success: str, enough: int) -> Results:
    """The cheapest tokens to spend for the most successes, counting no more than `enough`."""
    ways = []
    held = Counter(tokens)
    for amounts in product(*(range(count + 1) for count in held.values())):
        spent = tuple(Counter(dict(zip(held, amounts, strict=True))).elements())
        try:
            successes = min(after_spending(results, spent, success).count(success), enough)
        except Illegal:
            continue
        ways.append((-successes, sum(_COST[token] for token in spent), spent))
    return min(ways)[2]


def worth_rerolling(ship: Ship, results: Results) -> Results:
    """Blanks, and the focus results that no token could turn."""
    eyes = results.count("focus")
    turnable = eyes if ship.focus else ship.calculate + ship.force
    return ("blank",) * results.count("blank") + ("focus",) * (eyes - turnable)


def without(results: Results, taken: Results) -> Results:
    kept = list(results)
    for result in taken:
        kept.remove(result)
    return tuple(kept)
