"""How single attacks are simulated. A whole race cannot be."""

from collections.abc import Iterator, Sequence

from companion.api import Event, Illegal, Move
from companion.engine.odds import Given, Measure, Simulation, Trial
from companion.games.space_race.analysis.duel import DEFENDER, Duel
from companion.games.space_race.prompts import prompts
from companion.games.space_race.state import SpaceRaceState

_MEASURES = (
    Measure("damage", "damage"),
    Measure("hit", "it hits", True),
    Measure("crits", "crits"),
)


def _trial(given: Given, players: int | None) -> Trial:
    if players not in (None, 2):
        raise Illegal(
            f"Only attacks are simulated, and an attack has two players, not {players}.",
            "wrong_number_of_players",
        )
    race = Duel.read(given).race()
    return Trial(race, race.players, _MEASURES, _measure, is_over=lambda race: not race.tasks)


def _measure(race: SpaceRaceState, events: Sequence[Event]) -> Iterator[int]:
    defender = race.ship(DEFENDER)
    yield from (defender.cards, defender.cards > 0, defender.faceup)


def _spend(race: SpaceRaceState) -> Move | None:
    prompt = prompts(race)[0]
    return prompt.default_answer()


def _save(race: SpaceRaceState) -> Move | None:
    prompt = prompts(race)[0]
    return None if prompt.by_chance else prompt.answer(())


SIMULATION = Simulation(
    _trial,
    {"spend": _spend, "save": _save},
    "attack",
    "A race depends on where the ships are, which the companion cannot know. "
    "So only its attacks are simulated.",
    takes_settings=False,
)
