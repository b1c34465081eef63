"""`stats`, `share`, `export` and `import`."""

import sqlite3
from contextlib import closing
from pathlib import Path

from companion.app.sharing import bg_stats_link
from tests.support.app import new_cup
from tests.support.processes import records, run
from tests.support.races import PLAY


def sprint(winner, loser):
    run("play", "speed", winner, loser, "--laps=1", "--lap-length=9", lines=["5 5", "1 1"])


def test_stats_fit_in_40_columns_and_names_stay_text():
    sprint("[red]Ann", "Bob\x1b[2J")
    shown = run("stats", env={"COLUMNS": "40"}).out
    assert max(map(len, shown.splitlines())) <= 40
    assert "[red]Ann 1 0 1" in " ".join(shown.split())
    assert "Bob\\x1b[2J" in shown
    assert "Typed in: 4 dice with 6 sides" in run("stats", "dice").out


def test_stats_say_what_to_do_when_there_is_nothing_to_show():
    empty, unknown = run("stats"), run("stats", "--player", "Ann")
    assert (empty.returncode, unknown.returncode) == (0, 2)
    assert "start one with companion" in empty.out
    assert "see companion players list" in unknown.err


def test_share_prints_only_the_link(log):
    sprint("Ann", "Bob")
    assert run("share").out == f"{bg_stats_link(log, 1)}\n"


def test_a_log_travels_by_file_and_by_pipe(log, tmp_path):
    file, there = str(tmp_path / "log.jsonl"), ("--db", str(tmp_path / "there.db"))
    new_cup(log, "lanes", "ABC")
    sprint("Ann", "Bob")
    run(*PLAY, lines=["3 4"])
    run("export", file)
    assert run("import", file, *there).out == "2 games added.\n1 tournament added.\n"
    assert run("import", file, *there).out == "2 games here already.\n1 tournament here already.\n"
    assert run("export", *there).out == Path(file).read_text()

    run("resume", lines=["1 1"])
    (report,) = records(run("import", "-", *there, "--json", data=run("export").stdout))
    assert report["games"] == {"added": 0, "continued": 1, "forked": 0, "known": 1}
    assert report["tournaments"] == {"added": 0, "continued": 0, "forked": 0, "known": 1}


def test_a_bad_file_gives_status_2():
    done = run("import", "-", data=b"Name,Den")
    assert (done.returncode, "not written by companion export" in done.err) == (2, True)


def test_an_export_never_replaces_the_log(db):
    sprint("Ann", "Bob")
    assert "is the log itself" in run("export", str(db)).err


def test_commands_that_only_read_leave_an_old_log_untouched(db):
    db.parent.mkdir()
    with closing(sqlite3.connect(db)) as connection:
        script = Path(__file__).parents[2] / "store" / "format-1.sql"
        connection.executescript(script.read_text("utf-8"))
    before = db.read_bytes()
    assert "Zoë" in run("stats").out
    assert db.read_bytes() == before
