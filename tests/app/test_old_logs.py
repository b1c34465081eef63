"""Frozen logs and exports of every format."""

from pathlib import Path

import pytest

from companion.app.checking import check_log
from companion.app.games import game_details, read_game
from companion.app.records.players import player_statistics
from companion.app.records.tidying_players import list_players
from companion.app.rule_books import import_book
from companion.app.seasons import read_season
from companion.app.tournaments import actions
from companion.app.tournaments.finding import Tournaments
from companion.app.tournaments.operations import change_tournament
from companion.catalogue import find_game
from companion.store.log import Log
from companion.tournament.standings import standings
from tests.support.app import new_cup
from tests.support.logs import export_text, exported, import_text, sql, write_old_log

STORE = Path(__file__).parents[1] / "store"


@pytest.mark.parametrize("version", [1, 2, 3])
def test_an_old_log_is_read_untouched_and_then_upgraded(db, version):
    write_old_log(db, version)
    before = db.read_bytes()
    with Log(db, writing=False) as log:
        assert "Zoë" in [career.name for career in player_statistics(log).by_game[0].careers]
    assert db.read_bytes() == before
    with Log(db) as log:
        cup = new_cup(log, "lanes", "AB")
        assert Tournaments(log).find().id == cup.id


def test_a_tournament_of_format_2_keeps_its_standings(db):
    write_old_log(db, 2)
    with Log(db, writing=False) as log:
        state = Tournaments(log).find().state
    assert [(state.name(row.racer), row.place) for row in standings(state)] == [
        ("Zoë", 1),
        ("Cyd", 2),
        ("Dan", 3),
        ("Bob", None),
    ]


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_every_row_of_an_old_log_is_sound_and_is_exported(db, version):
    write_old_log(db, version)
    ((entries,),) = sql(db, "SELECT count(*) FROM entries")
    with Log(db) as log:
        assert check_log(log).is_sound
        assert sum(len(one["entries"]) for one in exported(export_text(log), "game")) == entries


@pytest.mark.parametrize("version", [2, 3])
def test_an_old_tournament_goes_on_under_its_own_rules(db, version):
    write_old_log(db, version)
    with Log(db) as log:
        cup = Tournaments(log).find()
        change_tournament(cup, actions.RenameRacer(0, "Zed"))
        rules = Tournaments(log).find().state.rules
        assert (rules.version, rules.ties, rules.third_place) == (1, "share", False)
        assert new_cup(log, "lanes", "AB").state.rules.version == 2


@pytest.mark.parametrize("version", [3, 4])
def test_a_frozen_export_is_imported_whole(log, version):
    text = (STORE / f"export-{version}.jsonl").read_text("ascii")
    import_text(log, text)
    for kind in ("game", "tournament", *(["record change"] if version > 3 else [])):
        assert exported(export_text(log), kind) == exported(text, kind) != []


@pytest.mark.parametrize("is_imported", [False, True])
def test_format_4_keeps_its_season_and_its_tidied_records(db, is_imported):
    if not is_imported:
        write_old_log(db, 4)
    with Log(db) as log:
        if is_imported:
            import_text(log, (STORE / "export-4.jsonl").read_text("ascii"))
        assert [row[:3] for row in read_season(log).standings] == [
            ("Ada", 1, 5),
            ("David", 2, 3),
            ("Cleo", 3, 1),
            ("Eli", 4, 0),
        ]
        players = {one.name: one for one in list_players(log)}
    assert sorted(players) == ["Ada", "Cleo", "David", "Eli", "Papa"]
    assert (players["David"].other_names, players["David"].cars) == (["Davd"], ["Mustang"])
    assert (players["Papa"].games, players["Papa"].wins) == (3, 1)


@pytest.mark.parametrize("is_upgraded_first", [False, True])
def test_damaged_settings_of_an_old_game_are_noticed(db, is_upgraded_first):
    write_old_log(db, 2)
    if is_upgraded_first:
        with Log(db):
            pass
    sql(
        db,
        """UPDATE games SET settings = replace(settings, '"lap_length": 7', '"lap_length": 9')""",
    )
    for writing in (False, True):
        with Log(db, writing=writing) as log:
            assert [(one.kind, one.number) for one in check_log(log).damaged] == [("game", 1)]
            assert exported(export_text(log), "game") == []


def test_games_with_house_rules_new_names_and_other_peoples_code_open_whole(log):
    import_text(log, (STORE / "export-4-own-games.jsonl").read_text("ascii"))
    findings = check_log(log)
    assert findings.is_sound
    assert ["whose code is not here" in note for note in findings.notes] == [True]
    race, pig = (game_details(log, game_id, with_moves=True) for game_id in (1, 2))
    assert (race.view.players, len(race.moves)) == (("Bolt", "Tom", "Al"), 11)
    assert read_game(log, 1).game.outcome(read_game(log, 1).head.state) == race.view.outcome
    assert (pig.view.outcome.winners, pig.view.board.rows[0].score) == (("Mia",), 11)


def test_a_stored_rule_book_opens_whole():
    book = import_book((STORE / "rule-book-1.toml").read_text("utf-8"), "file")
    wanted = {"laps": 3, "dice": {"": 1, "Mia": 3}, "nitros": [2, 0], "pit": True}
    assert book.given(find_game("speed")) == wanted
