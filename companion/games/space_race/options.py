"""The settings of the Space Race that have an option of their own.

Every command line loads this file, so it imports nothing else of the game.
"""

from companion.engine.options import SettingOption

OPTIONS = (
    SettingOption("laps", "Laps to race.", ("play", "tournament", "odds", "simulate")),
    SettingOption("gates", "Gates in a Space Race.", ("play",)),
    SettingOption("mines", "Mines in a Space Race.", ("play",)),
    SettingOption("attack", "Space Race: attack dice.", ("odds", "simulate")),
    SettingOption("defence", "Space Race: defence dice.", ("odds", "simulate")),
    SettingOption("attacker", "Space Race: like focus+lock.", ("odds", "simulate"), "TOKENS"),
    SettingOption("defender", "Space Race: like focus+lock.", ("odds", "simulate"), "TOKENS"),
)
