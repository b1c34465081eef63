"""The guided start's questions. The table of ships is loaded only when they are asked for."""

from companion.engine.settings import SetupQuestion
from companion.engine.squads import Squads
from companion.games.space_race.settings import RaceSettings

SETUP = (
    SetupQuestion(
        "detail",
        "How much should the companion referee?",
        "race: you play X-Wing as usual, and report gates and damage. full: every phase and token.",
    ),
    SetupQuestion("gates", "How many gates?", "A gate is a spare range-2 ruler."),
    SetupQuestion("laps", "How many laps?", ""),
    SetupQuestion(
        "start_is_finish",
        "Is the start gate also the finish?",
        "Otherwise the last gate is.",
        when=lambda settings, players: settings.laps > 1,
    ),
    SetupQuestion("mines", "How many mines?", "Up to five."),
    SetupQuestion(
        "respawn_hull",
        "With how much hull does a destroyed ship come back?",
        "one: it keeps its damage, as the rules say. full: all its cards are discarded.",
    ),
)


def _usual(settings: RaceSettings, last: RaceSettings, name: str, players: int) -> str:
    return ", ".join(
        card.typed for card in last.own_fleet(name) or settings.fleet_of(name, players)
    )


def _from_file(text: str) -> str:
    from companion.games.space_race.xws import typed_fleet

    return typed_fleet(text)


def _completions() -> list[str]:
    from companion.games.space_race.catalogue import labels

    return labels()


SQUADS = Squads(
    "fleets",
    "What does {} fly?",
    "Pilots or ships with commas between (Tab completes), an XWS file, or figures like "
    "attack 3 agility 2 hull 4 shields 2 initiative 2. With three ships each, two must finish.",
    _usual,
    _from_file,
    _completions,
)
