"""BMX through the real program: unattended races, tracks and their files."""

import pytest

from companion.games.bmx.tracks.layouts import LAYOUTS
from tests.support.bmx import BMX
from tests.support.processes import records, run

TRACK = """# Zoë's garden
name = "Garden"
boards = 2
narrow_spaces = [3, 4]
downhill_spaces = "board 2"
puddle_spaces = [5, "12-13"]
slipstream = 1

[space_effects]
2 = { bonus = 1 }
"""


@pytest.mark.parametrize("dice", ["auto", "rng"])
def test_four_bots_race_to_the_end_unattended(dice):
    done = run("play", "bmx", "--bots", "4", "--dice", dice, "--json")
    (status,) = records(done, "status")
    assert (done.returncode, status["over"], len(status["places"])) == (0, True, 4)
    assert max(row["space"] for row in status["rows"]) > 28
    assert records(run("show", "--json")) == [status]
    assert "bmx  bots: won by" in run("games").out


def test_a_tray_that_has_yet_to_answer_keeps_the_bots_throws(cable, start):
    game = start("play", "bmx", "--bots", "2", "--dice", f"lines:{cable.port}")
    game.next("notice", "Reading throws")
    cable.write(b"4\n")
    assert [row["space"] for row in game.next("status")["rows"]] == [4, 0]
    game.finish()
    remembered = start("resume")
    assert remembered.next("status")["moves"] == 1


def test_resume_carries_on_in_the_middle_of_a_round():
    options = ("--dice", "typed", "--json")
    last = records(run("play", "bmx", "Ann", "Ben", "--bots", "2", *options, lines=["4 3", "6"]))[
        -1
    ]
    assert last["rows"][2] == {
        "name": "Red bot",
        "space": 2,
        "lap": 1,
        "lane": 1,
        "exhaustion": 0,
        "bot": True,
        "bag": None,
        "speed": 3,
        "downhill": False,
        "puddle": False,
    }
    first, second = records(run("resume", *options, lines=["1"]), "status")
    assert first == last
    assert {key: second["prompt"][key] for key in ("kind", "min", "max")} == {
        "kind": "number",
        "min": 0,
        "max": 2,
    }


@pytest.mark.parametrize(
    ("lines", "dice", "asked"),
    [
        (["4"], "typed", "Red bot"),
        (["4", "3", "0"], "typed", "Red bot"),
        (["4", "0"], "auto", "Weather"),
    ],
)
def test_a_resumed_race_goes_on_with_the_dice_that_its_bots_had(lines, dice, asked):
    run("play", "bmx", "Ann", "--bots", "1", "--dice", dice, lines=lines)
    resumed = run("resume", "--json", lines=["2"] * (len(lines) > 1))
    assert records(resumed, "status")[-1]["prompt"]["who"] == asked


def test_an_empty_track_file_is_no_track(tmp_path):
    (tmp_path / "mine.toml").touch()
    assert "is empty" in run("play", "bmx", "--track", "mine.toml", cwd=tmp_path).err


def test_a_track_file_is_drawn_and_reads_the_same_from_notepad(tmp_path):
    shown = set()
    for name, data in {
        "unix": TRACK.encode(),
        "notepad": TRACK.replace("\n", "\r\n").encode("utf-8-sig"),
        "unicode": TRACK.replace("\n", "\r\n").encode("utf-16"),
    }.items():
        file, db = tmp_path / f"{name}.toml", str(tmp_path / f"{name}.db")
        file.write_bytes(data)
        run("play", "bmx", "Ann", "Ben", "--track", str(file), "--db", db, lines=["5 1"])
        file.unlink()
        shown.add("\n".join(run("show", "--db", db).out.splitlines()[:6]))
    assert shown == {
        "Flamme Rouge BMX, game 1: Garden, 14 spaces, round 2\n"
        "     1             8           14\n"
        "· · │B · · · A · · · · · · · · · │\n"
        "· · │· · ▒▒▒▒· · · · · · · · · · │\n"
        "       *     ~     > > > > ~>~>>\n"
        "~ puddle 5 12-13   > downhill 8-14   one lane 3-4   * 2: +1"
    }


@pytest.mark.parametrize(
    ("line", "field", "reason"),
    [
        ("puddle_spaces = [5, 29]", "puddle_spaces", "space 29, off the end"),
        ("boards = 2\npuddles = 15", "puddle_spaces", "from 1 to 14"),
        ("puddle_spaces = [0]", "puddle_spaces", "count up from 1"),
        ("puddle_spaces = [-3]", "puddle_spaces", "list spaces like"),
        ("narrow_spaces = [true]", "narrow_spaces", "list spaces like"),
        ('downhill_spaces = "14-8"', "downhill_spaces", "like 8-14"),
        ("lanes = 0", "lanes", "from 1 to 4"),
        ("lanes = []", "lanes", "from 1 to 4"),
        ("start_positions = [0, 0]", "start_positions", "room for 2 bikes, not 4"),
        ("start_positions = [0, 0, 0, -1]", "start_positions", "3 bikes at 0"),
        ("weather_faces = [0, 1, 2]", "weather_faces", "six reaches"),
        ("space_effects = { 5 = { max = 0 } }", "space_effects", "from 1 to 20"),
        ("space_effects = { 5 = 3 }", "space_effects", "max = 3"),
        ("downhill_keep = 4", "downhill_keep", "3 are drawn"),
        ('track = "park"\nboards = 2', "puddle_spaces", "space 19"),
        ("puddels = [5]", "puddels", "does not exist"),
    ],
)
def test_a_bad_track_is_refused_naming_the_file_and_the_field(tmp_path, line, field, reason):
    (tmp_path / "mine.toml").write_text(line)
    done = run("play", "bmx", "A", "B", "--bots", "2", "--track", "mine.toml", cwd=tmp_path)
    assert done.returncode == 2
    assert done.err.startswith(f"In the track file mine.toml, the setting {field} ")
    assert reason in done.err


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("A", "B", "--bots", "3"), "use 2 at most"),
        (("--bots", "5"), "from 0 to 4"),
        (("A", "--bots", "0", "--bots-only"), "have a bot"),
        (("--track", "moon"), "plain, park, canyon or own"),
        (("--track", "moon.toml"), "track file moon.toml cannot be read"),
    ],
)
def test_a_bad_start_logs_nothing(arguments, reason):
    done = run("play", "bmx", *arguments)
    assert (done.returncode, reason in done.err) == (2, True)
    assert records(run("games", "--json")) == []


@pytest.mark.parametrize("track", LAYOUTS)
def test_our_tracks_say_that_they_are_ours_and_are_stored_whole(track):
    settings = BMX.settings.read({"track": track, "space_effects": "3:+1 3-4:max 2"})
    assert settings.name.startswith("Our ")
    assert len(settings.puddle_spaces) == 2
    assert BMX.settings.read(settings.data() | {"track": "own"}).data() == settings.data() | {
        "track": "own"
    }
