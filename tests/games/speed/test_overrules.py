"""The table overrules the referee: set, retire, laps and rename."""

import pytest

from companion.app.games import setup_of
from companion.app.records.players import player_statistics
from companion.app.records.tidying_players import rename_player
from companion.catalogue import find_game
from tests.support.processes import records, run
from tests.support.tables import Seated, reloaded

SPEED = find_game("speed")


@pytest.mark.parametrize(
    ("line", "fact", "after"),
    [
        ("set Mustang engine ok", "damaged", [False, False]),
        ("set 2 engine blown", "damaged", [True, True]),
        ("set cam nitros 4", "nitros", [1, 4]),
        ("set Mustang nitro 0", "nitro", [False, True]),
        ("retire Camaro", "retired", [False, True]),
        ("rename Mustang to Red Lightning", "nitros", [1, 1]),
        ("laps 3", "lap", [1, 1]),
    ],
)
def test_each_is_logged_and_can_be_undone(log, line, fact, after):
    table = Seated(log)
    table.type("6 6", "1 2")
    before = table.view.board
    table.type(line)
    assert table.facts(fact) == after
    assert table.view.board != before
    assert reloaded(table.match).head.state == table.match.head.state
    table.type("undo")
    assert table.view.board == before


def test_more_laps_bring_a_car_back_from_the_finish_and_fewer_cannot_end_the_race(log):
    table = Seated(log, laps=1, lap_length=8)
    table.type("5 4", "laps 2", "1 2")
    assert table.view.outcome is None
    assert "2 laps of 8 steps" in table.type("rules")
    assert "only a throw can finish" in table.refused("laps 1")
    assert "from 1 to 20" in table.refused("laps 21")


def test_retired_cars_come_last_and_the_last_car_racing_wins(log):
    table = Seated(log, "A", "B", "C", "D", game=SPEED)
    table.type("6 5", "1 1", "retire A", "1 2", "retire D")
    assert (table.view.prompt.who, table.view.board.progress) == ("C", "turn 2")
    assert "has retired" in table.refused("set A nitros 2")
    assert "These are estimates" not in table.type("hint")
    table.type("retire C")
    outcome = table.view.outcome
    assert (outcome.places, outcome.ending) == ((("B",), ("C",), ("D",), ("A",)), "last_racing")
    assert player_statistics(log).by_game[0].best_heats == []


def test_a_car_that_has_finished_cannot_retire_and_its_rival_can(log):
    table = Seated(log, laps=1, lap_length=5)
    table.type("3 4")
    assert "has finished" in table.refused("retire Mustang")
    table.type("retire Camaro")
    assert table.view.outcome.ending == "first_over"


@pytest.mark.parametrize(("name", "reason"), [("camaro", "Two cars"), ("x" * 61, "too long")])
def test_a_name_that_will_not_do_is_refused(log, name, reason):
    assert reason in Seated(log).refused(f"rename Mustang {name}")


def test_a_new_name_keeps_its_colour_its_rules_and_its_wins(log):
    table = Seated(log, dice="3,2", laps=1, lap_length=5)
    table.type("3 3 3", "1 1", "rematch", "1 1")
    colour = table.table.view.colours["Mustang"]
    table.type("rename Mustang Bolt", "Bolt 3 3 3")
    assert table.view.outcome.winners == ("Bolt",)
    assert table.view.series.wins == {"Camaro": 0, "Bolt": 2}
    assert setup_of(log.saved_game(2)).settings.data()["dice"] == {"Bolt": 3}
    careers = player_statistics(log).by_game[0].careers
    assert {one.name: one.wins for one in careers} == {"Mustang": 1, "Bolt": 1, "Camaro": 0}
    assert rename_player(log, "bolt", "Flash") == "Bolt is now Flash in the records."
    table.type("rematch")
    assert (table.match.names, table.facts("dice")) == (("Bolt", "Camaro"), [3, 2])
    assert table.table.view.colours["Bolt"] == colour


def test_a_throw_from_before_a_new_name_can_be_fixed(log):
    table = Seated(log)
    table.type("1 2", "1 3", "rename Mustang Bolt", "2 2", "2 3")
    assert "Take " not in table.type("fix 1 5 6")
    assert (table.facts("steps"), table.match.names) == ([16, 8], ("Bolt", "Camaro"))


def test_a_renamed_bot_goes_on_racing_and_has_its_usual_name_in_the_rematch(log):
    table = Seated(log, "Mia", game=SPEED, bots=1, dice="2,3", laps=1)
    table.type("rename Bot Robbie")
    while table.view.prompt:
        table.type("roll")
    table.type("rematch")
    assert (table.match.everybody, table.facts("dice")) == (("Mia", "Bot"), [2, 3])


@pytest.mark.parametrize(
    "lines", [["rename A Ace", "retire B"], ["laps 20", "1 2", "retire B"], ["1 2", "retire B"]]
)
def test_the_odds_on_the_board_outlast_any_overrule(lines):
    done = run("play", "speed", "A", "B", "--odds", "--lap-length=40", "--json", lines=lines)
    assert (done.returncode, records(done, "error")) == (0, [])
    assert records(done, "status")[-1]["over"]
