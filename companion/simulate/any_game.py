"""How a game is simulated if it does not say so itself."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from companion.engine.events import Event
from companion.engine.game import AnyGame
from companion.engine.odds import Given, Measure, Simulation, Trial, wins_by_seat


def simulation_of(game: AnyGame) -> Simulation:
    if game.simulation:
        return game.simulation()
    return Simulation(partial(_trial, game), {"usual": game.policy, "random": lambda state: None})


def _trial(game: AnyGame, given: Given, players: int | None) -> Trial:
    settings = game.settings.read(given)
    people = game.seats_for(settings, "Seat", players)
    seats = game.everybody(settings, people)
    state, _ = game.start(settings.tied_to_names(seats), people)
    has_scores = any("score" in figures for figures in game.figures(state).values())
    scores = [Measure(f"score_{n}", f"{seat}'s score") for n, seat in enumerate(seats, 1)]

    def measure(last: Any, events: Sequence[Event]) -> list[int]:
        outcome = game.outcome(last)
        assert outcome is not None
        scored = [outcome.figures.get(seat, {}).get("score", 0) for seat in seats]
        return [*(seat in outcome.winners for seat in seats), *(scored if has_scores else ())]

    return Trial(state, seats, (*wins_by_seat(seats), *(scores if has_scores else ())), measure)
