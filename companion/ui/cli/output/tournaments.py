"""A tournament, its schedule and its standings as the records that `--json` prints."""

from companion.app.tournaments.outlook import heats_of, outlook
from companion.app.tournaments.squads import squad_labels
from companion.tournament.standings import standings
from companion.tournament.state import Lineup, Tournament
from companion.ui.cli.output.json_lines import Record
from companion.ui.text.tournaments import heat_record

_RACED = ("ready", "begun", "played")


def about(number: int, state: Tournament, kind: str) -> Record:
    """The fields that every record of a tournament starts with."""
    rules, left = state.rules, state.heats_left
    details = {"title": rules.title, "game": rules.game, "format": rules.format}
    return {"type": kind, "id": number, **details, "heats_left": left, "over": not left}


def schedule_record(number: int, state: Tournament) -> Record:
    """The schedule. `other_heats` are those that need no race, or still wait for their racers."""
    lineups = state.lineups.values()
    return {
        **about(number, state, "schedule"),
        "racers": [racer.name for racer in state.racers],
        "roster": [racer._asdict() for racer in state.racers],
        "absent": [racer._asdict() for racer in state.absent],
        "cancelled": sorted(state.cancelled),
        "withdrawn": list(map(state.name, sorted(state.withdrawn))),
        "heats": [heat_record(state, one) for one in lineups if one.status in _RACED],
        "other_heats": [heat_record(state, one) for one in lineups if one.status not in _RACED],
    }


def racer_record(number: int, state: Tournament, racer: int) -> Record:
    coming = outlook(state, racer, {}).heat
    return {
        **about(number, state, "racer"),
        **state.racers[racer]._asdict(),
        "squad": squad_labels(state, state.name(racer)),
        "next": coming.heat.number if coming else None,
        "heats": [heat_record(state, one) for one in heats_of(state, racer)],
    }


def heat_started_record(state: Tournament, heat: Lineup, on_deck: Lineup | None) -> Record:
    deck = heat_record(state, on_deck) if on_deck else None
    return {"type": "heat", **heat_record(state, heat), "on_deck": deck}


def standings_record(number: int, state: Tournament) -> Record:
    rows = [
        state.racers[row.racer]._asdict() | dict(zip(row._fields[1:], row[1:], strict=True))
        for row in standings(state)
    ]
    winners = [row["name"] for row in rows if row["place"] == 1 and not state.heats_left]
    return {**about(number, state, "standings"), "standings": rows, "winners": winners}
