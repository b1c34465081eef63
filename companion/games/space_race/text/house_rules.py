"""The settings in words."""

from companion.engine.house_rules import HouseRule
from companion.games.space_race.settings import SpaceRaceSettings


def _to_finish(settings: SpaceRaceSettings, players: int) -> int:
    sizes = [len(fleet) for fleet in settings.fleets.values()]
    if len(sizes) < players or not sizes:
        sizes.append(settings.fleet_size(players))
    return settings.must_finish(min(sizes))


HOUSE_RULES = (
    HouseRule(
        "detail",
        "How much does the companion referee?",
        meanings={
            "race": "The race: you play as usual, and report gates and damage",
            "full": "Everything: it leads you through each phase, and keeps every token",
        },
        is_usual=True,
    ),
    HouseRule("gates", "Gates", "A gate is a spare range-2 ruler.", is_usual=True),
    HouseRule("laps", "Laps", is_usual=True),
    HouseRule("mines", "Mines", is_usual=True),
    HouseRule(
        "edition", "Which edition?", meanings={"2.0": "Second edition", "2.5": "Edition 2.5"}
    ),
    HouseRule(
        "start_is_finish",
        "Where is the finish?",
        meanings={"no": "At the last gate", "yes": "At gate 1, which is passed once more"},
    ),
    HouseRule(
        "ships_per_player",
        "Ships for each player",
        "A player who has chosen no squad flies this many X-wings.",
        automatic=lambda settings, players: settings.fleet_size(players),
    ),
    HouseRule("ships_to_finish", "Ships that must finish", automatic=_to_finish),
    HouseRule(
        "respawn_hull",
        "How does a destroyed ship come back?",
        meanings={"one": "With one hull", "full": "With its full hull"},
    ),
    HouseRule(
        "respawn_tokens",
        "Does it keep its stress, strain and ion tokens?",
        meanings={"clear": "No, it loses them", "keep": "Yes, it keeps them"},
    ),
    HouseRule(
        "wrecks_count",
        "Does a ship count that is destroyed after it has finished?",
        meanings={"no": "No", "yes": "Yes, although it cannot be the farthest"},
    ),
    HouseRule(
        "fleeing",
        "What happens to a ship that leaves the table?",
        meanings={"respawn": "It comes back", "eliminated": "It is out of the race"},
    ),
    HouseRule(
        "protect_start",
        "Can a ship be harmed before it has passed gate 1?",
        meanings={"no": "Yes, as anywhere else", "yes": "No, attacks and mines do not reach it"},
    ),
    HouseRule(
        "special_when_stressed",
        "May a stressed ship take the special boost or barrel roll?",
        meanings={"no": "No", "yes": "Yes"},
    ),
    HouseRule(
        "special_refund",
        "Which ship sheds the stress of that special move?",
        meanings={
            "either": "One that has a white boost or barrel roll",
            "matching": "Only one that has that same action in white",
        },
    ),
    HouseRule(
        "lap_recharge",
        "Do upgrades recharge after each lap?",
        meanings={"no": "No", "yes": "Yes"},
    ),
)
