"""Squads, from files and as text."""

import json

import pytest

from companion.app.games import game_details
from companion.app.squad_choices import settle_unasked
from companion.app.squads import read_squads
from companion.catalogue import find_game
from companion.engine.errors import Refused
from tests.support.space_race import SPACE_RACE
from tests.support.tables import Seated

NAMES = ("Red", "Blue")
SQUAD = json.dumps(
    {
        "faction": "rebelalliance",
        "pilots": [
            {"id": "wedgeantilles", "upgrades": {"mod": ["hullupgrade"]}},
            {"id": "tychocelchu"},
        ],
    }
)


@pytest.mark.parametrize(
    "data",
    [SQUAD.encode(), SQUAD.upper().encode("utf-8-sig"), SQUAD.encode("utf-16")],
    ids=["utf-8", "capitals", "utf-16"],
)
def test_a_squad_is_its_players_also_after_a_rematch_and_without_its_file(log, tmp_path, data):
    (file := tmp_path / "mine.xws").write_bytes(data)
    squads = read_squads(SPACE_RACE, NAMES, [str(file), "tie"])
    given, notices = settle_unasked(SPACE_RACE, {"gates": 1}, squads)
    assert not notices
    file.unlink()
    Seated(log, *NAMES, game=SPACE_RACE, **given).type("gate Blue", "end", "rematch")
    rows = game_details(log, 2).view.board.rows
    assert [(row.name, row.facts["hull"]) for row in rows] == [
        ("Blue", 3),
        ("Red 1", 5),
        ("Red 2", 2),
    ]


@pytest.mark.parametrize(
    ("content", "reason", "instead"),
    [
        (b"name,ship", "is not XWS, since it is not JSON", "attack 3"),
        (b'{"faction": "scum", "version": "1.0", "pilots": [{"name": "guri"}]}', "first", "guri"),
        (SQUAD.encode() + b" " * 2**20, "is over 1 MB", ""),
        (None, "cannot be read", ""),
    ],
    ids=["csv", "first edition", "large", "absent"],
)
def test_a_bad_squad_file_is_named_and_the_others_are_read(tmp_path, content, reason, instead):
    file = tmp_path / "mine.json"
    if content:
        file.write_bytes(content)
    trouble, squad = read_squads(SPACE_RACE, NAMES, [str(file), "tie"]).values()
    assert [piece.typed for piece in squad.pieces] == ["tie"]
    assert str(trouble).startswith(f"The squad file {file} ")
    assert reason in str(trouble)
    if instead:
        assert trouble.instead.startswith(instead)


def test_a_squad_replaces_one_in_the_settings_however_that_spells_the_name():
    squads = read_squads(SPACE_RACE, NAMES, ["tie"])
    given, _ = settle_unasked(SPACE_RACE, {"fleets": {"red": "luke"}}, squads)
    assert given == {"fleets": {"Red": "tie"}}


@pytest.mark.parametrize(
    ("game", "squads", "reason"),
    [("space-race", 3, "3 squads for 2 names"), ("speed", 1, "has no squads")],
)
def test_squads_that_belong_to_nobody_are_refused(game, squads, reason):
    with pytest.raises(Refused, match=reason):
        read_squads(find_game(game), NAMES, ["tie"] * squads)
