"""The link that passes a finished game on to BG Stats."""

import json
from urllib.parse import parse_qs, urlsplit

import pytest

from companion.app.sharing import bg_stats_link
from companion.app.tables.table import Table
from companion.engine.errors import Refused
from tests.support.app import LANE_1_WINS, SPRINT, do, speed_game


def test_the_link_for_bg_stats(log):
    table = Table(log)
    table.begin(speed_game("Zoë & co", "Bo+", **SPRINT))
    do(table, LANE_1_WINS[0])
    with pytest.raises(Refused, match="is not over"):
        bg_stats_link(log, None)
    do(table, LANE_1_WINS[1])
    link = bg_stats_link(log, None)
    play = json.loads(parse_qs(urlsplit(link).query)["data"][0])
    assert link.startswith("https://app.bgstatsapp.com/createPlay.html?data=%7B")
    assert not {" ", "+"} & set(link)
    assert [(p["name"], p["rank"], p["winner"], p["startPlayer"]) for p in play["players"]] == [
        ("Zoë & co", 1, True, True),
        ("Bo+", 2, False, False),
    ]
