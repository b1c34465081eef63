"""The settings in words."""

from companion.api import NumberArg
from companion.api.pages import HouseRule
from companion.games.ideas.analysis.duration import lengths
from companion.games.ideas.settings import LAST_MONTH, MOST_SUPPORTERS

HOUSE_RULES = (
    HouseRule(
        "quick",
        "How long a game?",
        lengths,
        {"no": "The full game", "yes": "Quick: every third try is an idea"},
        is_usual=True,
    ),
    HouseRule(
        "ideas",
        "Ideas in the pool",
        "The game ends when they have run out.",
        automatic=lambda settings, players: settings.pool_for(players),
    ),
    HouseRule("live_ideas", "Ideas at a time", "For each player."),
    HouseRule("develop_turns", "Turns to develop an idea"),
    HouseRule("wait_turns", "Turns to wait for the review"),
    HouseRule(
        "first_month",
        "The month after the first throw",
        "With 1, the first throw does not count as a month, so every idea has one more.",
    ),
    HouseRule(
        "calendar",
        "What happens to the months after the first badge?",
        meanings={"continue": "They go on counting", "restart": "They count from 1 again"},
    ),
    HouseRule(
        "milestones",
        "The three badges",
        "An idea needs this many supporters by the end of that month.",
        numbers=tuple(
            number
            for badge in ("First", "Second", "Third")
            for number in (
                NumberArg(f"{badge} badge: supporters", 100, MOST_SUPPORTERS, step=100),
                NumberArg(f"{badge} badge: month", 1, LAST_MONTH),
            )
        ),
    ),
)
