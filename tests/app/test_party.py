"""A party from its creation to its champion, through the application alone."""

import pytest

from companion.app.records.tidying_games import list_games
from companion.app.tables.actions import JoinTournament, NextHeat, RaceHeat
from companion.app.tables.demo import simple_move
from companion.app.tables.table import Table, TableOptions
from companion.app.tournaments import actions, parties
from companion.app.tournaments.drafts import draft_tournament
from companion.app.tournaments.finding import Tournaments
from companion.catalogue import find_game
from companion.tournament.changes import Racer
from tests.support.app import do

GUESTS = [Racer(name) for name in ("Mia", "Tom", "Ana", "Bo", "Cy")]


def race(table):
    do(table, RaceHeat(table.view.call.heat))
    while table.view.game.outcome is None:
        do(table, simple_move(table.referee.match))
    do(table, NextHeat())


def test_a_party_from_creation_to_champion(log, capsys):
    rules = parties.party_rules(find_game("speed"), len(GUESTS), 25, {"lap_length": 12})
    draft = draft_tournament(rules, GUESTS)
    assert Tournaments(log).all() == []
    party = Tournaments(log).create(draft)
    table = Table(log, TableOptions(seed=1))
    table.begin(JoinTournament(party.id))

    first = table.view.call.heat
    do(table, actions.PostponeHeat(first))
    assert table.view.call.heat != first
    race(table)
    elsewhere = table.view.call.heat
    do(
        table,
        actions.RecordHeat(elsewhere, actions.finishing_order(elsewhere, elsewhere.racers[1:])),
    )
    do(table, actions.AddRacers((Racer("Dee"),)), actions.DropRacers((4,)))
    do(
        table,
        actions.RenameRacer(0, "Mia B"),
        actions.RenameRacer(1, "Oops"),
        actions.UndoDecision(),
    )
    refereed = 1
    while table.view.call.heat:
        race(table)
        refereed += 1

    tournament = table.view.tournament
    state, (champion, runner_up, *_) = tournament.state, tournament.standings
    assert (state.heats_left, champion.place, runner_up.place) == (0, 1, 2)
    assert state.stage(final=True)[-1].order[0] == champion.racer
    assert tournament.achievements[champion.racer] == "Is the champion!"
    places = {state.name(row.racer): row.place for row in tournament.standings}
    assert places.keys() == {"Mia B", "Tom", "Ana", "Bo", "Cy", "Dee"}
    assert (places["Cy"], len(tournament.achievements)) == (None, 6)
    assert [game.saved.result is not None for game in list_games(log).games] == [True] * refereed
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("key", ["speed", "bmx", "space-race"])
def test_any_race_can_be_made_longer_for_a_party(key):
    rules = parties.party_rules(find_game(key), len(GUESTS), 60, {})
    draft = draft_tournament(rules, GUESTS)
    longer = draft_tournament(parties.adjust_party(rules, length=5, races=4), GUESTS)
    assert (parties.race_length(longer.rules), longer.rules.races) == (5, 4)
    assert parties.finish_time(longer.preview()) > parties.finish_time(draft.preview())
