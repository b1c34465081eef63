"""Logs in the older formats."""

from pathlib import Path

import pytest

from companion.app.checking import check_log
from companion.app.records.players import player_statistics
from companion.app.tournaments.finding import Tournaments
from companion.store.log import Log
from companion.tournament.standings import standings
from tests.support.app import new_cup
from tests.support.logs import export_text, exported, import_text, sql, write_old_log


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


@pytest.mark.parametrize("version", [1, 2, 3])
def test_every_row_of_an_old_log_is_sound_and_is_exported(db, version):
    write_old_log(db, version)
    ((entries,),) = sql(db, "SELECT count(*) FROM entries")
    with Log(db) as log:
        assert check_log(log).is_sound
        assert sum(len(one["entries"]) for one in exported(export_text(log), "game")) == entries


def test_an_export_of_format_3_is_imported_whole(log):
    text = (Path(__file__).parents[1] / "store" / "export-3.jsonl").read_text("ascii")
    import_text(log, text)
    assert exported(export_text(log), "game") == exported(text, "game") != []
    assert exported(export_text(log), "tournament") == exported(text, "tournament") != []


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
