"""The questions that are asked when a race is set up."""

from companion.engine.settings import SetupQuestion
from companion.engine.squads import Piece, Squads
from companion.games.space_race.settings import LARGEST_FLEET, SpaceRaceSettings
from companion.games.space_race.ships.catalogue import labels, pilots_by_ship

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


def _usual(settings: SpaceRaceSettings, last: SpaceRaceSettings, name: str, players: int) -> str:
    return ", ".join(
        card.typed for card in last.own_fleet(name) or settings.fleet_of(name, players)
    )


def _from_file(text: str) -> tuple[Piece, ...]:
    from companion.games.space_race.ships.xws import read_xws  # Most games start without it.

    return read_xws(text)


def _from_settings(settings: SpaceRaceSettings, name: str) -> tuple[Piece, ...]:
    return tuple(
        Piece(card.pilot_name or card.label, card.label, card.typed)
        for card in settings.own_fleet(name)
    )


SQUADS = Squads(
    setting="fleets",
    noun="ship",
    question="What does {} fly?",
    advice="Pilots or ships with commas between (Tab completes), an XWS file, or figures like "
    "attack 3 agility 2 hull 4 shields 2 initiative 2. With three ships each, two must finish.",
    choice_question="Which of these ships does {} fly?",
    size_setting="ships_per_player",
    most=LARGEST_FLEET,
    usual=_usual,
    from_file=_from_file,
    from_settings=_from_settings,
    completions=labels,
    choices=pilots_by_ship,
)
