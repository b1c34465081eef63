"""`stats`, `share`, `export` and `import`."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.support.processes import records, run
from tests.support.races import PLAY, THROWS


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
    assert "see companion stats" in unknown.err


def test_the_link_for_bg_stats():
    run("play", "speed", "Zoë & co", "Bo+", "--dice=typed", lines=THROWS[:13])
    assert "is not over" in run("share").err
    run("resume", lines=THROWS[13:14])
    link = run("share").out.strip()
    play = json.loads(parse_qs(urlsplit(link).query)["data"][0])
    assert link.startswith("https://app.bgstatsapp.com/createPlay.html?data=%7B")
    assert not {" ", "+"} & set(link)
    assert [(p["name"], p["rank"], p["winner"], p["startPlayer"]) for p in play["players"]] == [
        ("Zoë & co", 1, True, True),
        ("Bo+", 2, False, False),
    ]


def test_the_log_travels_whole_and_only_once(tmp_path):
    file, there = str(tmp_path / "log.jsonl"), ("--db", str(tmp_path / "there.db"))
    run("tournament", "new", "Cup", *"ABC", "--laps=1", "--lap-length=7")
    run("tournament", "next", lines=["5 5", "1 1"])
    run(*PLAY, lines=[*THROWS[:4], "undo", "fix 1 2 2"])
    run("export", file)
    assert run("import", file, *there).out == "2 games added.\n1 tournament added.\n"
    assert run("import", file, *there).out == "2 games here already.\n1 tournament here already.\n"
    assert run("export", *there).out == Path(file).read_text()

    run("resume", lines=["redo", "1 1"])
    run("tournament", "record", "2", "1")
    (report,) = records(run("import", "-", *there, "--json", data=run("export").stdout))
    assert (report["games"]["continued"], report["tournaments"]["continued"]) == (1, 1)

    run("resume", lines=["1 2"])
    run("resume", "2", *there, lines=["1 3"])
    run("export", file)
    for fate in ("forked", "known"):
        assert records(run("import", file, *there, "--json"))[0]["games"][fate]
    assert len(records(run("games", "--json", *there))) == 3


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda text: text.replace("[3,4]", "[3,5]"), "damaged in line 3"),
        (lambda text: text.rpartition('{"type": "end"}')[0], "cut short"),
        (lambda text: text.replace('"format": 2', '"format": 99'), "newer companion"),
        (lambda text: "Name,Den", "not written by companion export"),
    ],
)
def test_a_bad_file_adds_nothing(tmp_path, spoil, reason):
    sprint("Ann", "Bob")
    run(*PLAY, lines=["3 4"])
    there = ("--db", str(tmp_path / "there.db"))
    done = run("import", "-", *there, data=spoil(run("export").out).encode())
    assert (done.returncode, reason in done.err, run("games", "--json", *there).out) == (
        2,
        True,
        "",
    )


def test_an_export_never_replaces_the_log(db):
    sprint("Ann", "Bob")
    assert "is the log itself" in run("export", str(db)).err


@pytest.mark.parametrize("version", [1, 2])
def test_an_old_log_is_read_untouched_and_then_upgraded(db, version):
    db.parent.mkdir()
    with closing(sqlite3.connect(db)) as connection:
        script = Path(__file__).parents[2] / "store" / f"format-{version}.sql"
        connection.executescript(script.read_text("utf-8"))
    before = db.read_bytes()
    assert "Zoë" in run("stats").out
    assert db.read_bytes() == before
    if version == 2:
        table = json.loads(run("tournament", "standings", "--json").out)["standings"]
        assert [(row["name"], row["place"]) for row in table] == [
            ("Zoë", 1),
            ("Cyd", 2),
            ("Dan", 3),
            ("Bob", None),
        ]
    assert run("tournament", "new", "Cup", "A", "B").returncode == 0
