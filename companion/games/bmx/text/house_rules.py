"""The settings in words."""

from companion.api import NumberArg
from companion.engine.house_rules import HouseRule
from companion.games.bmx.rules.riders import bot_count
from companion.games.bmx.settings import FURTHEST_BACK, FURTHEST_REACH, MOST_BIKES, BmxSettings
from companion.games.bmx.text.wording import course

_OF_A_TRACK = (
    "name", "boards", "length", "lanes", "narrow_spaces", "downhill_spaces", "puddle_spaces",
    "space_effects", "start_positions",
)  # fmt: skip


def _has_bots(settings: BmxSettings, people: int) -> bool:
    return bot_count(settings, people) > 0


def _referees_whole_race(settings: BmxSettings, people: int) -> bool:
    return not settings.bots_only


def _has_weather(settings: BmxSettings, people: int) -> bool:
    return not settings.bots_only and settings.slipstream == "weather"


def _spaces(setting: str, title: str) -> HouseRule:
    return HouseRule(
        setting,
        title,
        "Count from the start line.",
        when=_referees_whole_race,
        among=lambda settings: range(1, settings.lap_length + 1),
    )


HOUSE_RULES = (
    HouseRule(
        "bots", "Bots", f"A race has up to {MOST_BIKES} bikes.", is_usual=True, automatic=bot_count
    ),
    HouseRule(
        "track",
        "Which track?",
        lambda settings, people: course(settings),
        meanings={
            "plain": "Four flat boards",
            "park": "Our park: a slope and two puddles",
            "canyon": "Our canyon: narrow, with a slope and two puddles",
            "own": "Your own, from a file or laid out under House rules",
        },
        is_usual=True,
        when=_referees_whole_race,
        covers=_OF_A_TRACK,
        own_value="own",
    ),
    HouseRule("laps", "Laps", is_usual=True, when=_referees_whole_race),
    HouseRule(
        "bags",
        "Which bags of tokens?",
        meanings={
            "real": "Real bags: you draw, and tap the token that you play",
            "computer": "The computer draws, and only your phone shows your tokens",
        },
        is_usual=True,
        when=lambda settings, people: people > 0 and not settings.bots_only,
    ),
    HouseRule(
        "bot_names",
        "The bots' names",
        "With commas between them, like Lightning, Old Rusty. Other bots are named after colours.",
        when=lambda settings, people: people < MOST_BIKES,
    ),
    HouseRule(
        "bots_only",
        "What does the companion referee?",
        meanings={"no": "The whole race", "yes": "Only the bots' moves"},
        when=lambda settings, people: _has_bots(settings, people) or settings.bots_only,
    ),
    HouseRule(
        "bot_dice",
        "Who throws for the bots?",
        meanings={
            "auto": "The computer, unless the table has a tray or smart dice",
            "table": "You, with a real die",
            "computer": "Always the computer",
        },
        when=lambda settings, people: _has_bots(settings, people) and not settings.bots_only,
    ),
    HouseRule("name", "The track's name", when=_referees_whole_race),
    HouseRule(
        "boards",
        "Boards",
        "Each has 7 spaces.",
        when=lambda settings, people: not (settings.bots_only or settings.length),
    ),
    HouseRule(
        "length",
        "Spaces in a lap",
        "For a lap that is not made of whole boards.",
        when=_referees_whole_race,
        automatic=lambda settings, people: settings.model_copy(update={"length": None}).lap_length,
    ),
    HouseRule("lanes", "Lanes", "A lane holds one bike.", when=_referees_whole_race),
    _spaces("puddle_spaces", "Which spaces have a puddle?"),
    _spaces("downhill_spaces", "Which spaces are downhill?"),
    _spaces("narrow_spaces", "Which spaces have only one lane?"),
    HouseRule(
        "start_positions",
        "Where do the bikes start?",
        "0 is on the line, and -1 is one space behind it.",
        when=_referees_whole_race,
        numbers=tuple(NumberArg(f"Bike {n + 1}", FURTHEST_BACK, 140) for n in range(MOST_BIKES)),
    ),
    HouseRule(
        "slipstream",
        "How far does slipstream reach?",
        meanings={
            "weather": "The weather die says, in each round",
            "0": "There is no slipstream",
            "1": "Always one space",
            "2": "Always two spaces",
        },
        when=_referees_whole_race,
    ),
    HouseRule(
        "weather",
        "Which die is thrown for the weather?",
        meanings={"reach": "The game's own, which shows 0, 1 or 2", "d6": "An ordinary die"},
        when=_has_weather,
    ),
    HouseRule(
        "weather_faces",
        "How far does slipstream reach for each side of that die?",
        when=_has_weather,
        numbers=tuple(NumberArg(f"Side {side}", 0, FURTHEST_REACH) for side in range(1, 7)),
    ),
    HouseRule(
        "blocking",
        "What does a bike do at a full space?",
        meanings={"pass_through": "It may ride through", "no_passing": "It stops behind it"},
        when=_referees_whole_race,
    ),
    HouseRule("downhill_draw", "Tokens drawn downhill", when=_referees_whole_race),
    HouseRule(
        "downhill_keep", "Tokens played downhill", "They are added up.", when=_referees_whole_race
    ),
    HouseRule("empty_bag_speed", "Speed with an empty bag", when=_referees_whole_race),
    HouseRule("puddle_cap", "Top speed out of a puddle"),
    HouseRule(
        "finish",
        "Who wins?",
        meanings={
            "farthest": "The bike that is farthest past the finish when the round ends",
            "first_across": "The first bike past the finish",
        },
        when=_referees_whole_race,
    ),
)
