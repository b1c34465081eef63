"""How the computer plays a plausible race, for the demonstration."""

from companion.api import Command, Move
from companion.games.space_race.prompts import prompts
from companion.games.space_race.rules import combat
from companion.games.space_race.state import SpaceRaceState

_SLOW_EVERY = 3
"""Each ship reaches no gate in one round out of this many."""


def policy(race: SpaceRaceState) -> Move | None:
    prompt = prompts(race)[0]
    if race.phase == "end" and not race.tasks:
        for index, ship in enumerate(race.ships):
            is_due = (race.round + index) % _SLOW_EVERY and "gate" not in ship.done
            if is_due and ship.is_flying and not race.has_finished(ship):
                return Command("gate", {"ship": ship.name})
        shooter = race.ships[race.round % len(race.ships)]
        targets = combat.targets_of(race, shooter.name)
        if shooter.is_flying and combat.may_engage(race, shooter) and targets:
            return Command("attack", {"ship": shooter.name, "target": targets[0], "range": 1})
        return prompt.answer("end")
    return prompt.default_answer()
