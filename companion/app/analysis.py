"""Questions about a game that need no log: its exact odds, and many simulated games."""

import secrets
from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from typing import NamedTuple

from companion.app import rule_books
from companion.app.house_rules import HouseRules
from companion.catalogue import game_finder
from companion.engine.errors import Illegal, Unreadable
from companion.engine.game import AnyGame
from companion.engine.odds import Given, Measure, OddsAnswer
from companion.engine.text import fold, quoted, whole_number
from companion.simulate.experiment import Experiment, Plan
from companion.simulate.totals import Estimate, Totals
from companion.simulate.workers import batches, usable_cores

MOST_VARIANTS = 20
_MOST_PLAYERS = 99


class Comparison(NamedTuple):
    """The values to try for one setting, or for "policy", "players" or "rules"."""

    key: str
    values: tuple[str, ...]


class Variant(NamedTuple):
    """One way to play a game."""

    given: Given
    players: int | None = None
    """None for the game's usual number."""
    policy: str = ""
    """The policies' names by seat, with + between them. Empty for the game's default."""


class SimulationRequest(NamedTuple):
    """What to simulate."""

    variants: Mapping[str, Variant]
    """By name. If there is nothing to compare, the one variant has an empty name."""
    games: int
    """For each variant."""
    seed: int | None = None
    """None to have one drawn."""


class VariantResult(NamedTuple):
    """What the games of one variant have shown so far."""

    variant: str
    """What sets it apart in a comparison, such as "laps=2". Otherwise it is empty."""
    games: int
    seats: tuple[str, ...]
    policies: tuple[str, ...]
    """One for each seat."""
    estimates: dict[Measure, Estimate]


class SimulationProgress(NamedTuple):
    """How far a simulation is, and its results so far."""

    game: AnyGame
    seed: int
    unit: str
    """What is played each time: a "game", or a part of one such as an "attack"."""
    note: str
    """What the game wants the reader to know about its simulation."""
    games_per_variant: int
    games_in_all: int
    results: Sequence[VariantResult] = ()
    """One for each variant that has begun."""

    @property
    def games_played(self) -> int:
        return sum(result.games for result in self.results)


def exact_odds(game: AnyGame, given: Given) -> OddsAnswer:
    """The odds under these settings. Raises `Refused` if the game cannot work them out."""
    if game.odds is None:
        raise Illegal(f"{game.title} has no exact odds.", "no_exact_odds", game=game.key)
    return game.odds().before_play(given)


def simulate(
    game: AnyGame,
    request: SimulationRequest,
    workers: int | None = None,
    *,
    in_server: bool = False,
) -> Generator[SimulationProgress, None, None]:
    """Play the games, and yield the progress: before the first game, then after each batch.

    The last progress holds the whole result. A bad request raises `Refused` before anything is
    yielded. Closing the generator stops the worker processes, of which there is one for each core
    by default. One seed gives one result, with any number of workers.
    """
    seed = secrets.randbelow(10**6) if request.seed is None else request.seed
    experiments = {
        name: Experiment(Plan(game_finder(), game.key, *variant, seed))
        for name, variant in request.variants.items()
    }
    simulation = next(iter(experiments.values())).simulation
    games_in_all = request.games * len(experiments)
    progress = SimulationProgress(
        game, seed, simulation.unit, simulation.note, request.games, games_in_all
    )
    yield progress
    for name, experiment in experiments.items():
        finished, totals = progress.results, Totals(len(experiment.measures))
        played = batches(experiment, request.games, workers or usable_cores(), in_server=in_server)
        with closing(played):
            for batch in played:
                totals.merge(batch)
                progress = progress._replace(results=(*finished, _result(name, experiment, totals)))
                yield progress


def compared_odds(game: AnyGame, variants: Mapping[str, Variant]) -> dict[str, OddsAnswer]:
    """The odds of each variant, by its name."""
    if any(variant.policy for variant in variants.values()):
        raise Illegal(
            "Odds are for best play, so they have no policy.", "no_exact_odds", game=game.key
        )
    return {
        name: exact_odds(game, {**one.given, **({"players": one.players} if one.players else {})})
        for name, one in variants.items()
    }


def variants_of(game: AnyGame, base: Variant, comparison: Comparison) -> dict[str, Variant]:
    """By what sets each apart, such as "laps=2"."""
    key, values = game.settings.key_for(comparison.key), comparison.values
    if not (key.isidentifier() and all(values) and 0 < len(values) <= MOST_VARIANTS):
        text = f"That is no comparison of {quoted(comparison.key)}."
        raise Unreadable(text, "bad_comparison", most=MOST_VARIANTS)
    return {f"{key}={value}": _varied(game, base, key, value) for value in values}


def _varied(game: AnyGame, base: Variant, key: str, value: str) -> Variant:
    if key in game.settings.model_fields or key not in ("policy", "players", "rules"):
        return base._replace(given={**base.given, key: value})
    if key == "policy":
        return base._replace(policy=value)
    if key == "players":
        return base._replace(players=_number_of_players(value))
    rules = HouseRules(game)
    if fold(value) != rule_books.USUAL:
        rule_books.add_book_or_file(rules, game, value)
    return base._replace(given={**rules.given, **base.given})


def _number_of_players(text: str) -> int:
    players = whole_number(text)
    if players is None or not 0 <= players <= _MOST_PLAYERS:
        raise Unreadable(f"{quoted(text)} is not a number of players.")
    return players


def _result(variant: str, experiment: Experiment, totals: Totals) -> VariantResult:
    estimates = experiment.estimates(totals)
    return VariantResult(
        variant, totals.games, experiment.trial.seats, experiment.policy_names, estimates
    )
