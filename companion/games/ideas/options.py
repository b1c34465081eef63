"""The settings of the Ideas game that have an option of their own.

Every command line loads this file, so it imports nothing else of the game.
"""

from companion.engine.options import SettingOption

OPTIONS = (SettingOption("quick", "Our shorter Ideas game.", ("play",), None),)
