"""The settings of Speed Champions that have an option of their own.

Every command line loads this file, so it imports nothing else of the game.
"""

from companion.engine.options import SettingOption

OPTIONS = (
    SettingOption("laps", "Laps to race.", ("play", "tournament", "odds", "simulate")),
    SettingOption("lap_length", "Steps in a lap.", ("play", "tournament", "odds", "simulate")),
    SettingOption("bots", "Bots in a race.", ("play", "simulate")),
    # Not a setting of the game, but of the question: see `analysis.odds.OddsSettings`.
    SettingOption("nitro", "best (default), never, inner or outer.", ("odds",), "USE"),
)
