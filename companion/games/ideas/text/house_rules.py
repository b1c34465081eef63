"""The settings in words."""

from companion.api import NumberArg
from companion.engine.house_rules import HouseRule
from companion.games.ideas.analysis.duration import lengths
from companion.games.ideas.notation import FACES
from companion.games.ideas.settings import LARGEST_GAIN, LAST_MONTH, MOST_SUPPORTERS, STUD

_IN_HUNDREDS = "In whole hundreds."


def _faces(setting: str, title: str, advice: str = "") -> HouseRule:
    return HouseRule(setting, title, advice, among=lambda settings: FACES)


def _supporters_by_face(setting: str, title: str, stage: str) -> HouseRule:
    numbers = tuple(NumberArg(f"{stage}: a {face}", 0, LARGEST_GAIN, step=STUD) for face in FACES)
    return HouseRule(setting, title, "For each face of the die.", numbers=numbers)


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
                NumberArg(f"{badge} badge: supporters", 100, MOST_SUPPORTERS, step=STUD),
                NumberArg(f"{badge} badge: month", 1, LAST_MONTH),
            )
        ),
    ),
    _faces("idea_faces", "Which faces are an idea?"),
    HouseRule("submit_dice", "Dice thrown to submit an idea"),
    _faces(
        "rejection_faces",
        "Which faces reject an idea?",
        "It is rejected only if every die shows one of these.",
    ),
    HouseRule("develop_rerolls", "Extra throws for a developed idea", "In its first month."),
    _supporters_by_face("first_month_supporters", "Supporters in the first month", "First month"),
    _faces("popular_faces", "Which faces make an idea popular in its first month?"),
    _supporters_by_face("stage_4_supporters", "Supporters before the first badge", "Stage 4"),
    _supporters_by_face("stage_5_supporters", "Supporters after the first badge", "Stage 5"),
    HouseRule("staff_pick", "Supporters for a Staff Pick", _IN_HUNDREDS),
    HouseRule("article", "Supporters for an article", _IN_HUNDREDS),
    HouseRule("viral", "Supporters for going viral", _IN_HUNDREDS),
    HouseRule("popular_from", "Supporters in a month that make an idea popular", _IN_HUNDREDS),
    HouseRule("popular_bonus", "Extra supporters for a popular idea", _IN_HUNDREDS),
    HouseRule("review_dice", "Dice thrown in the review"),
    HouseRule("review_needed", "Good dice needed to pass the review"),
    _faces("review_faces", "Which faces are good in the review?"),
)
