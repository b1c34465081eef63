"""The Space Race through the real program."""

import json
import re

import pytest

from tests.support.processes import records, run

PLAY = ("play", "space-race", "Red", "Blue")
SQUAD = json.dumps(
    {
        "faction": "rebelalliance",
        "pilots": [
            {"id": "wedgeantilles", "upgrades": {"mod": ["hullupgrade"]}},
            {"id": "tychocelchu"},
        ],
    }
)


def test_a_usual_round_of_five_takes_four_entries_and_resume_carries_on_inside_an_attack():
    names = ("Red", "Blue", "Gold", "Jade", "Onyx")
    lines = ["gate r b g j", "special o boost", "damage b 3", "end", "attack g r 2", "hhc"]
    statuses = records(run("play", "space-race", *names, "--json", lines=lines), "status")
    assert (statuses[0]["prompt"]["kind"], statuses[0]["prompt"]["options"]) == ("choice", ["end"])
    assert [status["board"]["round"] for status in statuses] == [1, 1, 1, 1, 2, 2, 2]
    first, last = records(run("resume", "--json", lines=["eb"]), "status")
    assert first == statuses[-1]
    assert (first["prompt"]["sides"], len(first["prompt"]["faces"])) == (8, 8)
    keys = ("name", "player", "gates", "lap", "hull", "shields", "stress", "strain")
    assert [[row[key] for key in keys] for row in last["rows"]] == [
        ["Red", "Red", 1, 1, 4, 0, 0, 0],
        ["Blue", "Blue", 1, 1, 3, 0, 0, 0],
        ["Gold", "Gold", 1, 1, 4, 2, 0, 0],
        ["Jade", "Jade", 1, 1, 4, 2, 0, 0],
        ["Onyx", "Onyx", 0, 1, 4, 2, 0, 1],
    ]


@pytest.mark.parametrize(
    "data", [SQUAD.encode(), SQUAD.upper().encode("utf-8-sig"), SQUAD.encode("utf-16")]
)
def test_a_squad_is_its_players_also_after_a_rematch_and_without_its_file(tmp_path, data):
    (file := tmp_path / "mine.xws").write_bytes(data)
    options = ("--gates", "1", "--squad", str(file), "--squad", "tie", "--json")
    run(*PLAY, *options, lines=["gate Blue", "end", "rematch"])
    file.unlink()
    (status,) = records(run("show", "--json"))
    assert [(row["name"], row["hull"]) for row in status["rows"]] == [
        ("Blue", 3),
        ("Red 1", 5),
        ("Red 2", 2),
    ]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"name,ship", 'is not XWS, since it is not JSON .* Or type it: --squad "attack 3'),
        (
            b'{"pilots": [{"id": "nobody", "ship": "ewing"}]}',
            'unknown pilot, "nobody".* --squad "ewing',
        ),
        (SQUAD.encode() + b" " * 2**20, "is over 1 MB"),
        (None, "cannot be read"),
    ],
    ids=["csv", "unknown", "large", "absent"],
)
def test_a_bad_squad_file_is_named_and_nothing_is_logged(tmp_path, content, reason):
    if content:
        (tmp_path / "mine.json").write_bytes(content)
    done = run(*PLAY, "--squad", "mine.json", cwd=tmp_path)
    assert done.returncode == 2
    assert re.match(f"The squad file mine.json .*{reason}", done.err)
    assert records(run("games", "--json")) == []


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ((*PLAY, "--mines", "6"), "from 0 to 5"),
        ((*PLAY, "--set", "ships_to_finish=3"), "use 2 at most"),
        ((*PLAY, *["--squad", "tie"] * 3), "3 squads for 2 names"),
        (("play", "space-race", "Red"), "2 to 6 players"),
        (("play", "speed", "A", "B", "--squad", "tie"), "has no squads"),
    ],
)
def test_a_bad_start(arguments, reason):
    done = run(*arguments)
    assert (done.returncode, reason in done.err) == (2, True)


def test_the_demonstration_reaches_a_winner():
    assert records(run("demo", "space-race", "--json"), "status")[-1]["winners"]
