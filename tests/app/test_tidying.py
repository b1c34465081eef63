"""Renames, merges, cars, hidden and added games, and how they travel between logs."""

from datetime import date

import pytest

from companion.app import seasons
from companion.app.checking import check_log
from companion.app.records.changes import read_record_changes, undo_change
from companion.app.records.fairness import dice_statistics
from companion.app.records.known_names import likely_slips
from companion.app.records.players import player_statistics
from companion.app.records.tidying_games import add_game, hide_game, list_games
from companion.app.records.tidying_players import give_car, merge_players, rename_player, take_car
from companion.app.tables.actions import ResumeGame
from companion.app.tables.unfinished import last_game, last_single_game
from companion.catalogue import find_game
from companion.engine.agreement import NeedsYes
from companion.engine.errors import Refused
from companion.store.log import Log
from companion.tournament.seasons import SeasonRules
from tests.support.app import LANE_1_WINS, finish_by_hand, new_cup, speed_game
from tests.support.logs import copy, export_text, import_text, play, sql

SPEED = find_game("speed")


def first_wins(log, *games):
    for names in games:
        play(log, speed_game(*names.split(), laps=1, lap_length=7), *LANE_1_WINS)


def record(log, **options):
    """Each player's wins and games."""
    by_game = player_statistics(log, **options).by_game
    return {one.name: (one.wins, len(one.games)) for own in by_game[:1] for one in own.careers}


def test_a_rename_moves_the_games_so_far_and_frees_the_name(log):
    first_wins(log, "Tom Ann")
    finish_by_hand(new_cup(log, "single", ["tom", "Ann"]))
    rename_player(log, "TOM", "Thomas")
    first_wins(log, "Ann Tom")
    assert record(log) == {"Thomas": (2, 2), "Ann": (1, 3), "Tom": (0, 1)}
    assert list_games(log).games[0].winners == ["Thomas"]
    assert undo_change(log, "players") == "Took back renaming Tom to Thomas."
    assert record(log) == {"Tom": (2, 3), "Ann": (1, 3)}


def test_a_merge_holds_for_later_games_and_through_a_rename(log):
    first_wins(log, "David Dad", "Davd Dad")
    merge_players(log, "Davd", "David")
    rename_player(log, "David", "Dave")
    first_wins(log, "Davd Dad", "Dave Dad")
    assert record(log) == {"Dave": (4, 4), "Dad": (0, 4)}
    assert record(log, player="davd") == {"Dave": (4, 4)}


def test_merging_two_who_met_needs_a_yes_and_counts_that_game_once(log):
    first_wins(log, "Tommy Tom")
    with pytest.raises(NeedsYes) as stopped:
        merge_players(log, "Tommy", "Tom")
    assert "met in game 1" in stopped.value.texts[0]
    assert not read_record_changes(log).standing
    merge_players(log, "Tommy", "Tom", stopped.value.texts)
    assert record(log) == {"Tom": (1, 1)}


def test_a_car_counts_for_whoever_drove_it_then(log):
    first_wins(log, "Mustang Dad")
    assert "includes 1 game so far" in give_car(log, "David", "Mustang")
    first_wins(log, "David Dad", "Mustang Dad")
    give_car(log, "Mia", "mustang")
    first_wins(log, "Mustang David", "Mustang Mia")
    take_car(log, "Mustang")
    first_wins(log, "Mustang Dad")
    assert record(log) == {"David": (3, 4), "Mustang": (2, 2), "Mia": (1, 2), "Dad": (0, 4)}


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda log: rename_player(log, "Davd", "X"), 'Nobody called "Davd" has played, but David'),
        (lambda log: rename_player(log, "David", "dad"), "The name dad is taken"),
        (lambda log: rename_player(log, "David", " "), "needs a name"),
        (lambda log: merge_players(log, "David", "david"), "David twice"),
        (lambda log: give_car(log, "Dad", "dad"), "is a car"),
        (lambda log: take_car(log, "Mustang"), "Nobody drives"),
        (lambda log: undo_change(log, "games"), "no change to the games"),
        (lambda log: add_game(log, SPEED, [["A"]], None), "takes 2 to"),
        (lambda log: add_game(log, SPEED, [["A"], ["B"]], date(2999, 1, 1)), "cannot have been"),
    ],
)
def test_a_bad_change_says_why_and_changes_nothing(log, change, reason):
    first_wins(log, "David Dad")
    with pytest.raises(Refused, match=reason):
        change(log)
    assert (read_record_changes(log).standing, log.game_ids()) == ([], [1])


def test_a_hidden_game_counts_nowhere_and_is_not_offered(log):
    first_wins(log, "Ann Bob", "Test Dummy")
    hide_game(log, 2)
    assert record(log) == {"Ann": (1, 1), "Bob": (0, 1)}
    assert (dice_statistics(log).by_source[0].dice, last_single_game(log)) == (4, None)
    assert [game.is_hidden for game in list_games(log, with_hidden=True).games] == [False, True]
    undo_change(log, "games")
    assert len(list_games(log).games) == 2


def test_an_added_game_counts_on_its_own_day(log):
    first_wins(log, "Ann Bob")
    game_id, _ = add_game(log, SPEED, [["Bob"], ["Ann", "Cy"]], date(2026, 3, 14))
    assert record(log) == {"Bob": (1, 2), "Ann": (1, 2), "Cy": (0, 1)}
    assert record(log, since=date(2026, 3, 14)) == record(log)
    assert record(log, since=date(2026, 3, 15)) == {"Ann": (1, 1), "Bob": (0, 1)}
    assert player_statistics(log).by_game[0].careers[1].streak == 1
    assert (check_log(log).is_sound, last_game(log).record.id) == (True, 1)
    with pytest.raises(Refused, match="without the companion"):
        play(log, ResumeGame(game_id))
    undo_change(log, "games")
    assert "Cy" not in record(log)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Davd", "David"),
        ("Tommy", "Tom"),
        ("Zoe", "Zoë"),
        ("Mia Berk", "Mia Berg"),
        ("DAVID", None),
        ("Tim", None),
        ("Max Berg", None),
        ("Racer2", None),
    ],
)
def test_a_name_that_is_nearly_a_known_one_is_noticed(log, typed, meant):
    first_wins(log, "David Tom", "Zoë Racer1")
    new_cup(log, "single", ["Mia Berg", "Tom"])
    assert likely_slips(log, [typed]).get(typed) == meant
    assert likely_slips(log, [typed], [meant or ""]) == {}


@pytest.fixture
def tidied(log):
    first_wins(log, "David Dad", "Davd Dad", "Mustang Dad", "Test Dummy")
    merge_players(log, "Davd", "David")
    give_car(log, "David", "Mustang")
    rename_player(log, "Dad", "Papa")
    rename_player(log, "David", "Oops")
    undo_change(log, "players")
    hide_game(log, 4)
    add_game(log, SPEED, [["Papa"], ["David"]], date(2026, 3, 14))
    seasons.begin_season(log, "Winter", SeasonRules())
    night = finish_by_hand(new_cup(log, "single", ["Davd", "Papa"]))
    seasons.join_season(log, night, "winter", ())
    assert record(log) == {"David": (4, 5), "Papa": (1, 5)}
    return log


def test_every_change_survives_export_and_import_and_can_be_undone_there(tidied):
    with Log(None) as other:
        first_wins(other, "Zed Dummy")
        copy(tidied, other)
        assert not copy(tidied, other)["record change", "added"]
        assert record(other) == record(tidied) | {"Zed": (1, 1), "Dummy": (0, 1)}
        assert seasons.read_season(other).standings[0][:3] == ("David", 1, 10)
        undo_change(other, "players")
        copy(other, tidied)
    assert record(tidied)["Dad"] == (0, 3)


def test_a_damaged_change_costs_only_itself_and_is_mended_from_an_export(tidied, db):
    before, text = record(tidied), export_text(tidied)
    sql(db, "UPDATE record_changes SET body = replace(body, 'Davd', 'Dave') WHERE id = 1")
    assert [(one.kind, one.number) for one in check_log(tidied).damaged] == [("record change", 1)]
    assert record(tidied) == {"David": (2, 3), "Davd": (2, 2), "Papa": (1, 5)}
    assert '"left_out": 1' in export_text(tidied)
    assert import_text(tidied, text)["record change", "restored"] == 1
    assert (record(tidied), check_log(tidied).is_sound) == (before, True)
