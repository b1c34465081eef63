"""The questions that are asked when a race is set up."""

from companion.engine.settings import SetupQuestion
from companion.games.bmx.rules.riders import bot_count
from companion.games.bmx.settings import MOST_BIKES, BmxSettings

_SPACES = "Count from the start line, and type them like 5 12, 8-14 or board 2."


def _has_bots(settings: BmxSettings, people: int) -> bool:
    return bot_count(settings, people) > 0


def _is_full(settings: BmxSettings, people: int) -> bool:
    return not settings.bots_only


def _is_own(settings: BmxSettings, people: int) -> bool:
    return not settings.bots_only and settings.track == "own"


SETUP = (
    SetupQuestion(
        "bots",
        "How many bots?",
        f"A race has up to {MOST_BIKES} bikes.",
        when=lambda settings, people: people < MOST_BIKES and not settings.bot_names,
        suggest=lambda settings, people: str(MOST_BIKES - people),
    ),
    SetupQuestion(
        "bots_only",
        "Run just the bots?",
        "Yes: you referee the race, and it gives each bot's move. No: it referees everything.",
        when=_has_bots,
    ),
    SetupQuestion(
        "bot_dice",
        "Who throws for the bots?",
        "table: you throw a real die. computer: it throws. auto: it throws unless a tray is there.",
        when=lambda settings, people: _has_bots(settings, people) and not settings.bots_only,
    ),
    SetupQuestion(
        "bags",
        "Which bags of tokens?",
        "real: you draw from your own. computer: it draws, and hides each choice.",
        when=lambda settings, people: people > 0 and not settings.bots_only,
    ),
    SetupQuestion(
        "track",
        "Which track?",
        "plain: four flat boards. park or canyon: our own layouts. own: describe yours.",
        when=_is_full,
    ),
    SetupQuestion("boards", "How many boards?", "Each has 7 spaces.", when=_is_own),
    SetupQuestion(
        "lanes", "How many lanes have most spaces?", "A lane holds one bike.", when=_is_own
    ),
    SetupQuestion("narrow_spaces", "Which spaces have only one lane?", _SPACES, when=_is_own),
    SetupQuestion("downhill_spaces", "Which spaces are downhill?", _SPACES, when=_is_own),
    SetupQuestion(
        "puddle_spaces",
        "Which spaces have a puddle?",
        "About two are usual. Type them like 5 19, or none.",
        when=_is_full,
    ),
    SetupQuestion(
        "slipstream",
        "How far does slipstream reach?",
        "weather: the weather die says, in each round. Or always 0, 1 or 2 spaces.",
        when=_is_own,
    ),
)
