"""`stats`, `share`, `export` and `import`."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from openskill.models import PlackettLuce

from companion.app.records import cache, ratings
from companion.app.records.fairness import FaceCounts
from companion.app.records.results import counted_games
from companion.games import find_game
from companion.store.summaries import Summary
from tests.support.processes import records, run
from tests.support.races import PLAY, THROWS


def sprint(winner, loser, *more):
    run("play", "speed", winner, loser, "--laps=1", "--lap-length=9", lines=[*more, "5 5", "1 1"])


def test_streaks_head_to_head_best_heats_and_ratings():
    sprint("Ann", "Bob", "1 2", "1 1")
    for pair in ("ANN Bob", "Cy Ann", "Bob Cy"):
        sprint(*pair.split())
    run("tournament", "new", "Cup", "Ann", "Cy", "--game=bmx", "--format=single")
    run("tournament", "record", "1", "Ann")
    found = {(r["game"], r["player"]): r for r in records(run("stats", "--json"))}
    ann = found["speed", "Ann"]
    assert (ann["games"], ann["wins"], ann["streak"], ann["best_streak"]) == (3, 2, 0, 2)
    assert ann["against"] == {"Bob": [2, 0], "Cy": [0, 1]}
    assert found["all", "Ann"]["against"]["Cy"] == [1, 1]
    assert ann["best_heats"] == [{"course": "1 lap of 9 steps", "turns": 1, "id": 2}]
    model = PlackettLuce()
    (winner,), _ = model.rate([[model.rating()], [model.rating()]])
    assert found["bmx", "Ann"]["rating"] == pytest.approx(winner.ordinal())
    assert "Ann v Bob 2 0" in " ".join(run("stats", "--player", "ann").out.split())


def test_cached_ratings_are_those_of_the_log_as_it_is_now(tmp_path):
    def game(number):
        names = [f"P{number % 7}", f"Q{number % 5}"]
        return Summary(number, "", "speed", "", names, [[name] for name in names], {})

    games, cache = list(map(game, range(600))), tmp_path / "cache"
    ratings.ratings(games[:550], cache)
    for log in (games, games[1:], games[:100]):
        assert ratings.ratings(log, cache) == ratings.ratings(log, tmp_path / str(len(log)))


def test_dice_are_judged_by_source_and_without_what_was_undone():
    long_race = (*PLAY, "--laps=20", "--lap-length=99", "--seed=1")
    run(*long_race, lines=["5 5"] * 70 + ["roll"] * 80 + ["1 2", "undo"])
    typed, software = records(run("stats", "dice", "--json"))
    assert (typed["source"], typed["counts"]["5"], typed["dice"]) == ("typed", 140, 140)
    assert (typed["verdict"], software["source"]) == ("uneven", "software")
    assert software["verdict"] != "uneven"
    assert "They look uneven" in run("stats", "dice").out


@pytest.mark.parametrize(
    ("counts", "p_value", "verdict"),
    [
        ((5, 8, 9, 8, 10, 20), 0.019905, "too few"),
        ((20, 20, 20, 20, 20, 20), 1, "fair"),
        ((30, 10, 20, 20, 20, 20), 0.075235, "fair"),
        ((3, 0, 0, 0, 0, 0), 0.010362, "too few"),
        ((60, 30, 30), 0.000553, "uneven"),
    ],
)
def test_the_chi_squared_test(counts, p_value, verdict):
    faces = tuple("123456"[: len(counts)])
    tally = FaceCounts("typed", faces, dict(zip(faces, counts, strict=True)))
    assert (tally.p_value, tally.verdict) == (pytest.approx(p_value, abs=1e-6), verdict)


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


def test_cached_heats_follow_every_change(log, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "WORTH_CACHING", 0)
    run("tournament", "new", "Cup", *"ABC", "--laps=1", "--lap-length=7")
    run("tournament", "next", lines=["5 5", "1 1"])
    seen = []
    for number, change in enumerate(
        ["games", "resume", "tournament record 2 1", "tournament rerun 1"]
    ):
        run(*change.split(), lines=["fix 2 1 2"])
        cached, fresh = (
            counted_games(log, ["speed"], find_game, tmp_path / name)
            for name in ("cache", f"fresh-{number}")
        )
        assert cached == fresh
        assert fresh not in seen
        seen.append(fresh)
