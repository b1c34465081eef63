"""The settings of BMX that have an option of their own.

Every command line loads this file, so it imports nothing else of the game.
"""

from companion.engine.options import SettingOption

OPTIONS = (
    SettingOption("laps", "Laps to race.", ("play", "tournament", "odds", "simulate")),
    SettingOption("lap_length", "Steps in a lap.", ("play", "tournament", "odds", "simulate")),
    SettingOption("bots", "Bots in a race.", ("play", "simulate")),
    SettingOption("bots_only", "Run just the bots of a BMX race.", ("play",), None),
    SettingOption(
        "track",
        "A BMX track of ours, or a TOML file.",
        ("play", "tournament", "simulate"),
        "NAME|FILE",
        may_be_a_file=True,
    ),
)
