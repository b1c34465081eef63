"""BMX through the real program: unattended races, tracks and their files."""

import pytest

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
    done = run("play", "bmx", "--bots", "4", "--dice", dice, "--seed", "1", "--json")
    (status,) = records(done, "status")
    assert (done.returncode, status["over"], len(status["places"])) == (0, True, 4)
    assert max(row["space"] for row in status["rows"]) > 28
    assert records(run("show", "--json")) == [status]
    assert "bmx  only bots: won by" in run("games").out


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


def test_resume_without_the_dice_option_keeps_typed_dice_for_the_bots():
    run("play", "bmx", "Ann", "--bots", "1", "--dice", "typed", lines=["4"])
    assert records(run("resume", "--json"), "status")[-1]["prompt"]["who"] == "Red bot"


def test_a_track_file_is_drawn_also_once_it_is_gone(tmp_path):
    (file := tmp_path / "garden.toml").write_text(TRACK, "utf-8")
    run("play", "bmx", "Ann", "Ben", "--track", str(file), lines=["5 1"])
    file.unlink()
    assert "\n".join(run("show").out.splitlines()[:6]) == (
        "Flamme Rouge BMX, game 1: Garden, 14 spaces, round 2\n"
        "     1             8           14\n"
        "· · │B · · · A · · · · · · · · · │\n"
        "· · │· · ▒▒▒▒· · · · · · · · · · │\n"
        "       *     ~     > > > > ~>~>>\n"
        "~ puddle 5 12-13   > downhill 8-14   one lane 3-4   * 2: +1"
    )


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("A", "B", "--bots", "3"), "use 2 at most"),
        (("A", "--bots", "0", "--bots-only"), "have a bot"),
        (("--track", "moon"), "plain, park, canyon or own"),
        (("--track", "mine.toml"), "In the track file mine.toml, the setting lanes "),
        (("A", "B", "--bots=2", "--track", "grid.toml"), "In the track file grid.toml, the "),
    ],
)
def test_a_bad_start_logs_nothing(log, tmp_path, arguments, reason):
    (tmp_path / "mine.toml").write_text("lanes = 0")
    (tmp_path / "grid.toml").write_text("start_positions = [0, 0]")
    done = run("play", "bmx", *arguments, cwd=tmp_path)
    assert (done.returncode, reason in done.err, log.latest()) == (2, True, None)


def test_bots_are_named_in_a_rules_file(tmp_path):
    (file := tmp_path / "bikes.toml").write_text('bot_names = ["Lightning", "Old Rusty"]')
    (status,) = records(run("play", "bmx", "--rules", str(file), "--json"), "status")
    assert (status["over"], [row["name"] for row in status["rows"]]) == (
        True,
        ["Lightning", "Old Rusty"],
    )


def test_a_heat_starts_and_resumes_though_a_racer_has_a_bots_name():
    options = ("--game", "bmx", "--lanes", "2", "--set", "bot_names=Lightning,Old Rusty")
    assert run("tournament", "new", "Cup", "Ann", "Lightning", *options).returncode == 0
    status = records(run("tournament", "next", "--json", lines=["3 4"]), "status")[-1]
    is_bot = {row["name"]: row["bot"] for row in status["rows"]}
    assert is_bot == {"Ann": False, "Lightning": False, "Red bot": True, "Old Rusty": True}
    assert records(run("show", "--json"))[-1]["rows"] == status["rows"]
