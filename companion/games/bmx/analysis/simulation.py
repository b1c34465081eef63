"""How races are simulated. The computer draws the tokens for the people."""

from collections.abc import Iterator, Sequence
from functools import partial

from companion.api import BadSetting, Event, Move
from companion.engine.odds import Given, Measure, Simulation, Trial, seat_names, wins_by_seat
from companion.games.bmx import prompts
from companion.games.bmx.events import Moved, Slipstreamed
from companion.games.bmx.game import GAME
from companion.games.bmx.rules import core
from companion.games.bmx.settings import MOST_BIKES, BmxSettings
from companion.games.bmx.state import SLOTS, BmxState

_MEASURES = (
    Measure("rounds", "rounds"),
    Measure("won_by_bot", "a bot wins", True),
    Measure("exhaustion_people", "exhaustion taken by people"),
    Measure("exhaustion_bots", "exhaustion taken by bots"),
    Measure("puddle_starts", "moves slowed by a puddle"),
    Measure("puddle_cost", "spaces lost to puddles"),
    Measure("blocked", "moves blocked"),
    Measure("slipstreams", "bikes pulled by slipstream"),
)


def _trial(given: Given, players: int | None) -> Trial:
    asked = BmxSettings.read(given)
    if asked.bots_only:
        raise BadSetting("bots_only", "has no track to simulate", "set bots to 4 for bots alone")
    bots = len(asked.bot_names) if asked.bots is None and asked.bot_names else asked.bots
    people = min(2, MOST_BIKES - (bots or 0)) if players is None else players
    if bots is None:
        bots = max(MOST_BIKES - people, 0)
    settings = asked.model_copy(update={"bots": bots, "bags": "computer"})
    race, _ = core.start(settings, GAME.seated(settings, seat_names("Rider", people)))
    return Trial(race, race.names, wins_by_seat(race.names) + _MEASURES, _measure)


def _measure(race: BmxState, events: Sequence[Event]) -> Iterator[int]:
    winner, moves = race.ranking[0], [event for event in events if isinstance(event, Moved)]
    yield from (bike is winner for bike in race.bikes)
    yield from (race.round, winner.is_bot)
    for is_bot in (False, True):
        yield sum(bike.exhaustion_taken for bike in race.bikes if bike.is_bot == is_bot)
    yield sum(move.lost_in_puddle > 0 for move in moves)
    yield sum(move.lost_in_puddle for move in moves)
    yield sum(move.blocked for move in moves)
    yield sum(isinstance(event, Slipstreamed) for event in events)


def _plays(race: BmxState, *, highest: bool) -> Move | None:
    if race.phase != "choose" or (prompt := prompts.prompts(race)[0]).by_chance:
        return None
    bike = race.bike(prompt.who)
    ranked = sorted(zip(bike.hand, SLOTS, strict=False), reverse=highest)
    slots = [slot for _, slot in ranked[: race.draws_and_keeps(bike)[1]]]
    return prompt.answer(prompt.read(" ".join(slots)))


SIMULATION = Simulation(
    _trial,
    {
        "fastest": partial(_plays, highest=True),
        "slowest": partial(_plays, highest=False),
        "random": lambda race: None,
    },
    "race",
)
