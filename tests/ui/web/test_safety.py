import asyncio
import json
import math
from contextlib import ExitStack
from types import SimpleNamespace

import psutil
import pytest
from starlette.requests import Request
from starlette.responses import Response

from companion.app.tables.views import Report
from companion.engine.errors import Illegal
from companion.ui.web import access, seats
from companion.ui.web.access import Guard, Tokens
from companion.ui.web.routes import MOST_VIEWERS
from companion.ui.web.viewers import Viewers
from tests.support.processes import run, wait_until
from tests.support.races import PLAY
from tests.support.tables import Seated


@pytest.fixture
def table(serve):
    served = serve(*PLAY, "--laps=20", "--lap-length=9999")
    served.program.next("status")
    return served


def throw(table, **more):
    seen = table.snapshot()["table"]["id"]
    return {"action": "answer", "seen": seen, "who": "Mustang", "keys": ["3", "4"], **more}


def listening(table):
    sockets = psutil.Process(table.program.process.pid).net_connections()
    return [one.laddr.ip for one in sockets if one.status == "LISTEN"]


def test_every_change_needs_the_token_our_host_and_our_origin(table):
    body, bearer = json.dumps(throw(table)), {"Authorization": f"Bearer {table.token}"}
    for headers in (
        {},
        {"Authorization": "Bearer é"},
        bearer | {"Host": "evil.example"},
        bearer | {"Host": "[::"},
        bearer | {"Origin": "http://evil.example"},
        bearer | {"Origin": "null"},
    ):
        assert table.request("POST", "/act", body, **headers)[0] == 403
    assert table.request("GET", "/events", Host="evil.example")[0] == 403
    assert table.request("GET", "/static/..%2Froutes.py")[0] == 404
    assert (listening(table), table.act(**throw(table))) == (["127.0.0.1"], (200, {}))
    assert table.program.next("status")["moves"] == 1


def test_on_a_network_watching_needs_a_link_that_cannot_play(serve):
    table = serve(*PLAY, "--lan")
    watch = table.watch.rpartition("/")[2]
    assert listening(table) == ["0.0.0.0"]
    assert table.request("POST", "/act", "{}", Authorization=f"Bearer {watch}")[0] == 403
    assert table.request("GET", f"/r/{watch}")[0] == 403
    tokens, stranger = Tokens(table.token), Request({"type": "http", "client": ("10.0.0.7", 1)})
    assert [tokens.may_watch(token, stranger) for token in ("", watch)] == [False, True]


def test_the_console_shows_a_code_and_shows_it_again(terminal):
    console = terminal(*PLAY, "--lan", "--port=0", "--dice=typed")
    console.shows("Scan this", "Play: http://", "█ ▄▄▄▄▄ █", "Enter: back")
    console.enter("3 4", "Mustang: move 7.")
    console.enter("join", "Scan this")


@pytest.mark.parametrize("text", ["quit", "look", "", "3 4", "\ud800"])
def test_a_phone_cannot_do_what_is_the_consoles(table, text):
    assert table.act(**throw(table, action="line", text=text))[0] in (400, 409)
    assert table.act(**throw(table))[0] == 200


def test_large_and_malformed_bodies_are_refused(table):
    bearer = {"Authorization": f"Bearer {table.token}"}
    assert table.request("POST", "/act", b"x" * 16385, **bearer)[0] == 413
    assert table.request("POST", "/act", iter([b"x" * 17000]), **bearer)[0] == 413
    for body in ("", "[]", '{"text": 3}', "[" * 9000):
        assert table.request("POST", "/act", body, **bearer)[0] == 400
    table.program.send("3 4")
    assert table.program.next("status")["moves"] == 1


def test_a_flood_is_refused_for_a_while_and_only_from_its_own_address(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(access, "time", clock)
    guard = Guard(Response(), on_lan=False)

    def status(method="POST", address="127.0.0.1"):
        sent = []

        async def keep(message):
            sent.append(message)

        request = {"type": "http", "method": method, "headers": [(b"host", b"localhost")]}
        asyncio.run(guard(request | {"client": (address, 1)}, None, keep))
        return sent[0]["status"]

    assert [status() for _ in range(61)] == [200] * 60 + [429]
    assert (status("GET"), status(address="127.0.0.2")) == (200, 200)
    clock.monotonic = lambda: 1
    assert [status() for _ in range(21)] == [200] * 20 + [429]


def test_stalled_viewers_slow_nobody_and_too_many_are_refused(table):
    with ExitStack() as viewers:
        viewers.enter_context(table.stream())
        for _ in range(300):
            table.program.send("1 2")
        wait_until(lambda: table.program.all("status")[-1]["moves"] == 300)
        assert table.snapshot()["table"]["progress"] == "turn 151"
        statuses = [
            viewers.enter_context(table.stream()).recv(12)[-3:] for _ in range(MOST_VIEWERS + 1)
        ]
        assert (statuses[0], statuses[-1]) == (b"200", b"503")
    wait_until(lambda: table.request("GET", "/events")[0] == 200)


def test_all_who_choose_at_once_are_in_time(serve):
    table = serve("play", "bmx", "Blue", "Green")
    shown = wait_until(lambda: table.snapshot()["table"].get("id"))
    statuses = [table.answer(shown, who, "3")[0] for who in ("Green", "Green", "Blue", "Blue")]
    assert statuses == [200, 409, 200, 409]


def test_a_port_in_use_is_named_before_anything_is_logged(table):
    done = run(*PLAY, "--port", str(table.port))
    assert (done.returncode, "is in use" in done.err) == (2, True)
    assert len(run("games").out.splitlines()) == 1


def test_reports_about_different_ships_both_count_and_one_made_twice_does_not(serve):
    table = serve("play", "space-race", "Red", "Blue", "--set=ships_per_player=1")
    shown = wait_until(lambda: table.snapshot()["table"].get("id"))
    lines = ("gate Red", "gate Blue", "gate Red", "scrape Red", "undo")
    assert [table.act(action="line", seen=shown, text=line)[0] for line in lines] == [
        200,
        200,
        409,
        200,
        409,
    ]


def test_a_hidden_choice_is_fixed_only_from_its_seat(serve):
    table, blue = serve("play", "bmx", "Blue", "Green", "--set=bags=computer"), "b" * 16
    shown = wait_until(lambda: table.snapshot()["table"].get("id"))
    table.act("/seat", phone=blue, who="Blue")
    table.answer(shown, "Blue", "a", phone=blue)
    shown = wait_until(lambda: (now := table.snapshot()["table"]["id"]) != shown and now)
    for text in ("fix last b", "fix 3 b"):
        assert "Blue's seat" in table.act(action="line", seen=shown, text=text)[1]["error"]
    assert table.act(action="fix_last", phone=blue, seen=shown, text="b")[0] == 200


def test_a_seat_is_taken_over_only_when_its_phone_is_gone_and_never_unnoticed(log, monkeypatch):
    monkeypatch.setattr(seats, "AWAY_SECONDS", math.inf)
    pages = Viewers(has_lobby=False)
    pages.show(Report((), Seated(log, "Mia", "Tom").table.view))
    pages.claim_seat("a" * 16, "Mia")
    with pytest.raises(Illegal, match="Another phone has"):
        pages.claim_seat("b" * 16, "Mia")
    monkeypatch.setattr(seats, "AWAY_SECONDS", 0)
    pages.claim_seat("b" * 16, "Mia")
    snapshot = json.loads(pages.json_for("a" * 16))
    assert (snapshot["own"], snapshot["table"]["seat_news"]) == (
        {},
        "Another phone has taken Mia's seat.",
    )
