"""Tournaments whose heats are refereed at a table, and what an organiser does to them."""

from contextlib import closing

import pytest

from companion.app.records.players import player_statistics
from companion.app.records.tidying_games import list_games
from companion.app.tables.actions import JoinTournament, ResumeGame
from companion.app.tables.table import Table
from companion.app.tournaments import actions
from companion.app.tournaments.drafts import draft_tournament, read_roster_file
from companion.app.tournaments.finding import Tournaments
from companion.app.tournaments.operations import change_tournament
from companion.app.tournaments.views import view_of_tournament
from companion.engine.agreement import NeedsYes
from companion.engine.errors import Refused
from companion.referee.actions import ThrowDice, Undo
from companion.store.lock import Busy
from companion.tournament import decisions, lookup
from companion.tournament.changes import Racer, TournamentRules
from companion.tournament.standings import standings
from companion.tournament.wording import against
from companion.ui.text.keyboard import Keyboard
from companion.ui.text.remedies import explain
from companion.ui.text.typed import TypedLine
from tests.support.app import LANE_1_WINS, do, new_cup

LANE_2_WINS = LANE_1_WINS[::-1]


def next_heat(cup):
    """A new table with the next heat on it. Close it to free the racers."""
    table = Table(cup.log)
    table.begin(JoinTournament(cup.id, race_at_once=True))
    return table


def race(cup, *moves):
    """Returns the number of the heat."""
    with closing(next_heat(cup)) as table:
        return do(table, *moves).view.heat.heat.number


def reopened(log, game_id):
    table = Table(log)
    table.begin(ResumeGame(game_id))
    return table


def type_at(table, line):
    return table.take(Keyboard(is_interactive=False).input_for(TypedLine(line)))


def record(cup, number, *names, agreed=()):
    heat = lookup.find_heat(cup.state, number)
    decisions.check_runnable(heat)
    places = lookup.read_places(cup.state, heat, names)
    return change_tournament(cup, actions.RecordHeat(heat, places), agreed)


def rerun(cup, number, agreed=()):
    return change_tournament(cup, actions.RerunHeat(lookup.find_heat(cup.state, number)), agreed)


def winners(cup):
    state = cup.state
    assert not state.heats_left
    return [state.name(row.racer) for row in standings(state) if row.place == 1]


def test_a_double_knockout_of_16_is_interrupted_in_mid_heat_and_finished(log):
    names = [f"Racer {letter}" for letter in "ABCDEFGHIJKLMNOP"]
    cup = new_cup(log, "double", names)
    assert [racer.name for racer in cup.state.racers] == names
    assert against(cup.state, cup.state.lineups[1]) == "Racer A v Racer P"
    for number in range(1, 32):
        throws = LANE_2_WINS if number == 30 else LANE_1_WINS
        if number == 12:
            assert race(cup, throws[0]) == number
            throws = throws[1:]
        assert race(cup, *throws) == number
    view = view_of_tournament(cup)
    assert len(winners(cup)) == 1
    assert view.achievements[view.standings[0].racer] == "Is the champion!"
    assert sum(row.races for row in view.standings) == 62
    assert [game.saved.moves for game in list_games(log).games] == [2] * 31


@pytest.mark.parametrize(
    ("game", "settings", "lines"),
    [
        ("bmx", {"length": "3", "slipstream": "0"}, ["2 5"]),
        ("space-race", {"gates": "1", "ships_per_player": "1"}, ["gate Bob", "end"]),
    ],
)
def test_the_other_races_are_refereed_and_logged(log, game, settings, lines):
    rules = TournamentRules("Cup", game, settings, "single", 2)
    cup = Tournaments(log).create(draft_tournament(rules, [Racer("Ann"), Racer("Bob")]))
    with closing(next_heat(cup)) as table:
        for line in lines:
            assert type_at(table, line).refusal is None
    assert winners(cup) == ["Bob"]
    assert log.latest().result.outcome.winners == ("Bob",)


def test_a_racer_who_is_racing_cannot_be_dropped_or_given_a_result(log):
    cup = new_cup(log, "round-robin", "ABCDE")
    with closing(next_heat(cup)) as table:
        heat = table.view.heat
        with pytest.raises(Busy, match="racing at another table"):
            record(cup, heat.heat.number, cup.state.name(heat.racers[0]))
        with pytest.raises(Busy, match="racing at another table"):
            change_tournament(cup, actions.DropRacers(heat.racers[:1]))


def test_a_correction_shows_what_it_touches_before_anything_changes(log):
    cup = new_cup(log, "single", "ABCD")
    race(cup, *LANE_1_WINS)
    record(cup, 2, "B")
    record(cup, 3, "A")
    before = standings(cup.state)
    with pytest.raises(NeedsYes) as stopped:
        record(cup, 1, "D")
    assert stopped.value.texts == (
        "A is the champion. That title would be open again.",
        "Heat 3, A v B, becomes D v B. Its result is set aside.",
    )
    with closing(reopened(log, 1)) as table:
        assert type_at(table, "fix 2 6 5").messages[-1].code == "heat_keeps_result"
    assert standings(cup.state) == before

    record(cup, 1, "D", agreed=stopped.value.texts)
    assert (cup.on_deck().heat.number, against(cup.state, cup.on_deck())) == (3, "D v B")
    change_tournament(cup, actions.UndoDecision())
    assert (standings(cup.state), winners(cup)) == (before, ["A"])


def test_an_undo_after_the_finish_a_rerun_and_a_rename_reach_every_view(log):
    cup = new_cup(log, "round-robin", ["Ann", "Bob"])
    race(cup, *LANE_1_WINS, Undo())
    assert cup.state.lineups[1].status == "begun"
    with closing(reopened(log, None)) as table:
        do(table, ThrowDice((6, 5)))
    assert winners(cup) == ["Bob"]
    rerun(cup, 1, ["Bob is the champion. That title would be open again."])
    assert cup.state.heats_left == 1
    race(cup, *LANE_1_WINS)
    change_tournament(cup, actions.RenameRacer(lookup.find_racer(cup.state, "ann"), "Anna"))
    (speed,) = player_statistics(log).by_game
    assert [(one.name, one.wins, [g["steps"] for g in one.games]) for one in speed.careers] == [
        ("Anna", 1, [10]),
        ("Bob", 0, [2]),
    ]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda cup: record(cup, 1, "B"), 'no racer "B" here: type A or D'),
        (lambda cup: record(cup, 1, "A", "=", "D"), "name the winner"),
        (lambda cup: record(cup, 3, "A"), "waits for earlier heats"),
        (lambda cup: rerun(cup, 1), "has not been run"),
        (lambda cup: rerun(cup, 9), "no heat 9"),
        (lambda cup: change_tournament(cup, actions.RenameRacer(0, "b")), "Two racers are called"),
    ],
)
def test_a_bad_change_changes_nothing(log, change, reason):
    cup = new_cup(log, "single", "ABCD")
    before = cup.state
    with pytest.raises(Refused) as refused:
        change(cup)
    assert reason in explain(refused.value)
    assert cup.state is before


@pytest.mark.parametrize(
    ("racers", "game", "form", "lanes", "reason"),
    [
        (2, "ideas", "lanes", 2, "is no race"),
        (2, "bmx", "lanes", 6, "takes 4 in a heat"),
        (2, "speed", "double", 4, "has heats of two"),
        (449, "speed", "round-robin", 2, "100,576 heats"),
    ],
)
def test_a_tournament_that_cannot_be_held_says_why(racers, game, form, lanes, reason):
    rules = TournamentRules("Cup", game, {}, form, lanes)
    with pytest.raises(Refused, match=reason):
        draft_tournament(rules, [Racer(str(number)) for number in range(racers)])


def test_a_roster_file_that_is_not_there_is_named(tmp_path):
    with pytest.raises(Refused, match=r"absent\.csv cannot be read"):
        read_roster_file(tmp_path / "absent.csv")
