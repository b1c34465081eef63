"""Attacks for the simulator."""

from collections.abc import Iterator, Sequence

from companion.engine.errors import Illegal
from companion.engine.events import Event
from companion.engine.moves import Move
from companion.engine.odds import Given, Measure, Simulation, Trial
from companion.games.space_race.asking import prompts
from companion.games.space_race.duel import DEFENDER, Duel
from companion.games.space_race.state import Race

_FIGURES = (Measure("damage", "damage"), Measure("hit", "it hits", True), Measure("crits", "crits"))


def _trial(given: Given, players: int | None) -> Trial:
    if players not in (None, 2):
        raise Illegal(
            f"Only attacks are simulated, and an attack has two players, not {players}.",
            "wrong_number_of_players",
        )
    race = Duel.read(given).race()
    return Trial(race, race.players, _FIGURES, _measure, is_over=lambda race: not race.tasks)


def _measure(race: Race, events: Sequence[Event]) -> Iterator[int]:
    defender = race.ship(DEFENDER)
    yield from (defender.cards, defender.cards > 0, defender.faceup)


def _spend(race: Race) -> Move | None:
    prompt = prompts(race)[0]
    return None if prompt.default is None else prompt.answer(prompt.read(prompt.default))


def _save(race: Race) -> Move | None:
    prompt = prompts(race)[0]
    return None if prompt.by_chance else prompt.answer(())


SIMULATION = Simulation(
    _trial,
    {"spend": _spend, "save": _save},
    "attack",
    "A race depends on where the ships are, which the companion cannot know. "
    "So only its attacks are simulated.",
)
