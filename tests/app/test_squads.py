"""Squads, from files and as text."""

import json

import pytest

from companion.app.games import game_details
from companion.app.squads import add_squads
from companion.engine.errors import Refused
from companion.games import find_game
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
    given, troubles = add_squads(SPACE_RACE, NAMES, [str(file), "tie"], {"gates": 1})
    assert not troubles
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
        (b'{"pilots": [{"id": "nobody", "ship": "ewing"}]}', 'unknown pilot, "nobody"', "ewing"),
        (SQUAD.encode() + b" " * 2**20, "is over 1 MB", ""),
        (None, "cannot be read", ""),
    ],
    ids=["csv", "unknown", "large", "absent"],
)
def test_a_bad_squad_file_is_named_and_the_others_are_read(tmp_path, content, reason, instead):
    file = tmp_path / "mine.json"
    if content:
        file.write_bytes(content)
    given, troubles = add_squads(SPACE_RACE, NAMES, [str(file), "tie"], {})
    assert (given, list(troubles)) == ({"fleets": {"Blue": "tie"}}, ["Red"])
    assert str(troubles["Red"]).startswith(f"The squad file {file} ")
    assert reason in str(troubles["Red"])
    if instead:
        assert troubles["Red"].instead.startswith(instead)


@pytest.mark.parametrize(
    ("game", "squads", "reason"),
    [("space-race", 3, "3 squads for 2 names"), ("speed", 1, "has no squads")],
)
def test_squads_that_belong_to_nobody_are_refused(game, squads, reason):
    with pytest.raises(Refused, match=reason):
        add_squads(find_game(game), NAMES, ["tie"] * squads, {})
