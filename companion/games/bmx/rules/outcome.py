"""The result of a finished race: the places, and how it ended."""

from companion.api import Outcome
from companion.engine.text import listed
from companion.games.bmx.state import BmxState
from companion.games.bmx.stats import figures


def outcome(race: BmxState) -> Outcome | None:
    if race.phase != "over":
        return None
    if race.settings.bots_only:
        return _named_by_players(race)
    winner, *behind = (bike.name for bike in race.ranking)
    ahead = f", ahead of {listed(behind)}" if behind else ""
    places = tuple((name,) for name in (winner, *behind))
    summary = f"{winner} wins in round {race.round}{ahead}."
    return Outcome(places, race.settings.finish, summary, figures(race))


def _named_by_players(race: BmxState) -> Outcome:
    """The result of a bots-only race, in which the players name the winner."""
    if race.winner is None:
        return Outcome((), "told", "No winner was named.", figures(race))
    others = tuple(name for name in race.people + race.names if name != race.winner)
    places = ((race.winner,), others) if others else ((race.winner,),)
    return Outcome(places, "told", f"{race.winner} wins.", figures(race))
