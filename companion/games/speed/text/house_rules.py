"""The settings in words."""

from companion.engine.house_rules import HouseRule

HOUSE_RULES = (
    HouseRule("laps", "Laps", "One lap is a sprint. Two or three are usual.", is_usual=True),
    HouseRule(
        "lap_length",
        "Dashes in a lap",
        "Count the white dashes in the middle of your road, once round.",
        is_usual=True,
    ),
    HouseRule(
        "bots",
        "Bots",
        "A bot decides when to fire its nitro. You are asked if you have to throw for it.",
        is_usual=True,
    ),
    HouseRule(
        "dice",
        "Dice of a sound engine",
        "Our house rule. Two sixes still blow it, and it then has one die.",
    ),
    HouseRule("nitros", "Nitros", "Our house rule. A car can fire one in each turn."),
    HouseRule("head_start", "Head start", "Our house rule. It is counted in steps."),
    HouseRule(
        "pit",
        "Are there pit stops?",
        "Our house rule.",
        meanings={"no": "No", "yes": "Yes: miss a throw, and a blown engine is repaired"},
    ),
    HouseRule(
        "order",
        "Who throws first in a turn?",
        meanings={
            "leader": "The leader, so a car may throw twice running",
            "fixed": "Always the same order, which is easier for small children",
        },
    ),
    HouseRule(
        "finish",
        "When has a car finished?",
        meanings={"reach": "When it reaches the line", "pass": "Only when it is past the line"},
    ),
    HouseRule(
        "tie",
        "Who wins if two cars finish with the same move?",
        meanings={"first": "The car that moved first", "roll-off": "They throw one die each"},
    ),
)
