import json

from companion.catalogue import find_game
from tests.support.tables import Seated

SPACE_RACE = find_game("space-race")
FIVE = ("Red", "Blue", "Gold", "Jade", "Onyx")


def xws(*pilots, faction="rebelalliance", **more):
    """The text of a squad file. A pilot is a record, or just an id."""
    records = [{"id": pilot} if isinstance(pilot, str) else pilot for pilot in pilots]
    return json.dumps({"faction": faction, "pilots": records, **more})


def flight(log, *names, **settings):
    """One ship each, unless the settings say otherwise. A keyword that is a name is its fleet."""
    names = names or FIVE[:2]
    fleets = {name: settings.pop(name) for name in names if name in settings}
    settings = {"ships_per_player": 1, "fleets": fleets} | settings
    return Seated(log, *names, game=SPACE_RACE, **settings)


def started(log, *names, **settings):
    """With every ship through gate 1."""
    table = flight(log, *names, **settings)
    table.type("gate " + " ".join(row.name for row in table.view.board.rows))
    return table


def of(table, name, *keys):
    facts = next(row.facts for row in table.view.board.rows if row.name == name)
    return facts[keys[0]] if len(keys) == 1 else tuple(facts[key] for key in keys)


def names(table):
    return [row.name for row in table.view.board.rows]
