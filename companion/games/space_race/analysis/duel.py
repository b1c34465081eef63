"""One attack between two made-up ships, as `odds` and `simulate` are asked about it."""

import re
from collections import Counter

from pydantic import Field, ValidationInfo, field_validator

from companion.api import Command, Settings
from companion.engine.text import fold, listed
from companion.games.space_race.rules import core
from companion.games.space_race.rules.dice import MOST_DICE
from companion.games.space_race.settings import SpaceRaceSettings
from companion.games.space_race.state import SpaceRaceState

ATTACKER, DEFENDER = "Attacker", "Defender"
_TOKENS = {
    "attacker": ("focus", "calculate", "force", "lock"),
    "defender": ("focus", "calculate", "force", "evade"),
}


class Duel(Settings):
    """The dice and tokens of one attack, as `odds` and `simulate` take them."""

    attack: int = Field(default=3, ge=1, le=MOST_DICE)
    defence: int = Field(default=2, ge=0, le=MOST_DICE)
    attacker: tuple[str, ...] = ()
    defender: tuple[str, ...] = ()

    @field_validator("attacker", "defender", mode="before")
    @classmethod
    def _read_tokens(cls, given: object, field: ValidationInfo) -> list[str]:
        allowed = _TOKENS[str(field.field_name)]
        tokens = [word for word in re.findall(r"\w+", fold(str(given))) if word != "none"]
        if not set(tokens) <= set(allowed) or len(tokens) > MOST_DICE:
            raise ValueError(
                f"name up to {MOST_DICE} of {listed(allowed)}, like focus+{allowed[-1]}"
            )
        return tokens

    def in_words(self) -> str:
        attack, defence = (
            f"{count}{f' with {listed(tokens)}' if tokens else ''}"
            for count, tokens in ((self.attack, self.attacker), (self.defence, self.defender))
        )
        return f"Attack dice: {attack}. Defence dice: {defence}."

    def race(self) -> SpaceRaceState:
        """A race in which this attack is declared. The defender has hull for any damage."""
        cards = {
            ATTACKER: {"attack": self.attack, "agility": 0},
            DEFENDER: {"attack": 0, "agility": self.defence},
        }
        common = {"label": "", "typed": "", "hull": MOST_DICE + 1, "shields": 0}
        fleets = {name: [card | common] for name, card in cards.items()}
        race, _ = core.start(SpaceRaceSettings.read({"fleets": fleets}), tuple(cards))
        commands = [Command("gate", {"ship": ATTACKER})]
        for name, tokens in ((ATTACKER, self.attacker), (DEFENDER, self.defender)):
            for token, count in Counter(tokens).items():
                commands.append(
                    Command("lock", {"ship": name, "target": DEFENDER})
                    if token == "lock"
                    else Command("set", {"ship": name, "what": token, "to": count})
                )
        commands.append(Command("attack", {"ship": ATTACKER, "target": DEFENDER, "range": 2}))
        for command in commands:
            race, _ = core.advance(race, command)
        return race
