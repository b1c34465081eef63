import asyncio
import hashlib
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
from companion.referee.actions import ThrowDice
from companion.ui.web import guard
from companion.ui.web.guard import Guard, is_from_this_computer
from companion.ui.web.table import seats
from companion.ui.web.table.feed import TableFeed
from companion.ui.web.table.pages import MOST_VIEWERS
from companion.ui.web.table.snapshots import Remote
from tests.support.app import do
from tests.support.processes import run, wait_until
from tests.support.races import PLAY
from tests.support.tables import Seated


@pytest.fixture
def table(serve):
    served = serve(*PLAY, "--laps=20", "--lap-length=9999")
    served.program.next("status")
    return served


def throw(table, **more):
    seen = table.snapshot()["id"]
    return {"action": "answer", "seen": seen, "who": "Mustang", "chosen": [["3"], ["4"]], **more}


def listening(table):
    sockets = psutil.Process(table.program.process.pid).net_connections()
    return [one.laddr.ip for one in sockets if one.status == "LISTEN"]


def statuses(table, root, number):
    """Of everything that a link to play could open or change: at a table, and at home."""
    base = f"{root}/tables/{number}"
    at_table = [("GET", base), *(("GET", f"{base}/{path}") for path in ("events", "sheets/links"))]
    at_table += [("POST", f"{base}/{path}") for path in ("act", "seat")]
    at_home = [("GET", f"{base}/settings"), ("POST", f"{base}/settings"), ("POST", f"{root}/open")]
    pages = ("home", "records", "records/dice", "records/player", "games/1", "games/1/moves/0")
    at_home += [*(("GET", f"{root}/{path}") for path in pages), ("POST", f"{root}/records/player")]
    return [
        {table.request(*request, "[]" if request[0] == "POST" else None)[0] for request in requests}
        for requests in (at_table, at_home)
    ]


def test_every_change_needs_the_token_our_host_and_our_origin(table):
    body = json.dumps(throw(table))
    for path in ("/r/x/tables/1/act", "/r/%C3%A9/tables/1/act", f"{table.root[:-1]}/tables/1/act"):
        assert table.request("POST", path, body)[0] == 403
    for headers in (
        {"Host": "evil.example"},
        {"Host": "[::"},
        {"Origin": "http://evil.example"},
        {"Origin": "null"},
    ):
        assert table.request("POST", f"{table.base}/act", body, **headers)[0] == 403
    assert table.request("GET", "/", Host="evil.example")[0] == 403
    for path in ("/static/..%2Froutes.py", "/art/speed/picture.py", f"{table.base}/sheets/sheet"):
        assert table.request("GET", path)[0] == 404
    assert (listening(table), table.act(**throw(table))) == (["127.0.0.1"], (200, {}))
    assert table.program.next("status")["moves"] == 1


def test_a_tables_own_link_plays_only_that_table_and_a_watch_link_changes_nothing(serve):
    run(*PLAY, lines=["3 4"])
    table = serve("serve")
    (own, watch), (other, _) = table.links_of(1), table.links_of(2)
    assert statuses(table, own, 1) == [{200, 400}, {403}]
    assert statuses(table, other, 1) == [{403}, {403}]
    assert statuses(table, watch.replace("/w/", "/r/"), 1) == [{403}, {403}]
    assert 403 not in set().union(*statuses(table, table.root, 1))
    assert table.request("POST", f"{watch.replace('/w/', '/r/')}/new/start", "{}")[0] == 403

    draft = {"game_key": "ideas", "players": [{"name": "Eve", "colour": "red"}], "table": 1}
    assert table.post(f"{other}/new/start", draft=draft, replacing=1)[1]["go"].endswith("/tables/2")
    assert "Camaro" in table.snapshot()["asked"]
    for path in (own, f"{own}/new", f"{own}/tables/1/sheets/links", f"{own}/tables/1/sheets/more"):
        assert table.root not in table.request("GET", path)[1]
    for path in ("/", watch, f"{watch}/events"):
        assert "/r/" not in table.request("GET", path)[1]


def test_a_game_that_is_run_from_the_computer_has_one_table_and_no_home_page(table):
    assert statuses(table, table.root, 1) == [{200, 400}, {403}]
    assert statuses(table, table.root, 2) == [{403}, {403}]
    assert table.request("GET", f"{table.root}/new")[0] == 403


def test_links_that_the_release_printed_go_on_working(serve, db):
    token = "a-token-of-the-release"
    run(*PLAY, lines=["3 4"])
    db.with_name("log.db.token").write_text(token)
    table = serve("serve", "--lan")
    watch = "/w/" + hashlib.sha256(f"watch {token}".encode()).hexdigest()[:16]
    assert (table.root, table.watch.endswith(watch)) == (f"/r/{token}", True)
    assert listening(table) == ["0.0.0.0"]
    for path in (table.root, watch):
        assert "Camaro, throw 2 dice" in table.request("GET", path)[1]
    assert not is_from_this_computer(Request({"type": "http", "client": ("10.0.0.7", 1)}))


def test_only_dice_that_the_page_offers_are_opened(serve, tmp_path):
    table = serve("serve")
    for source in (["lines", "/dev/null"], ["webcam", str(tmp_path / "film.mp4")], None):
        assert table.post(f"{table.base}/settings", action="dice", source=source)[0] == 409


def test_the_console_shows_a_code_and_shows_it_again(terminal):
    console = terminal(*PLAY, "--lan", "--port=0", "--dice=typed")
    console.shows("Scan this", "Play: http://", "█ ▄▄▄▄▄ █", "Enter: back")
    console.enter("3 4", "Mustang: move 7.")
    console.enter("join", "Scan this")


def test_large_and_malformed_bodies_are_refused(table):
    path = f"{table.base}/act"
    assert table.request("POST", path, b"x" * 16385)[0] == 413
    assert table.request("POST", path, iter([b"x" * 17000]))[0] == 413
    for body in ("", "[]", '{"text": 3}', "[" * 9000, '{"action": "line", "text": "quit"}'):
        assert table.request("POST", path, body)[0] == 400
    for chosen in ([], [["7"], ["1"]], [["3 4"]], [{"x": 3}], [["\ud800"]], [["1"]] * 9):
        assert table.act(**throw(table, chosen=chosen))[0] in (400, 409)
    for query in ("move?number=9", "place?piece=Mustang&x=nan", "history?number=-1", "piece"):
        assert table.request("GET", f"{table.base}/sheets/{query}")[0] in (400, 409)
    table.program.send("3 4")
    assert table.program.next("status")["moves"] == 1


def test_an_upload_has_the_limit_of_its_file(serve):
    table = serve("serve")
    path, largest = f"{table.root}/new/upload?name=a.toml", 1024 * 1024
    assert table.request("POST", path, b"#" * largest)[0] == 200
    assert table.request("POST", path, **{"Content-Length": str(largest + 1)})[0] == 413


def test_a_flood_is_refused_for_a_while_and_only_from_its_own_address(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(guard, "time", clock)
    guarded = Guard(Response(), on_lan=False)

    def status(method="POST", address="127.0.0.1"):
        sent = []

        async def keep(message):
            sent.append(message)

        request = {"type": "http", "method": method, "headers": [(b"host", b"localhost")]}
        asyncio.run(guarded(request | {"client": (address, 1), "path": "/"}, None, keep))
        return sent[0]["status"]

    assert [status() for _ in range(61)] == [200] * 60 + [429]
    assert (status("GET"), status(address="127.0.0.2")) == (200, 200)
    clock.monotonic = lambda: 1
    assert [status() for _ in range(21)] == [200] * 20 + [429]


def test_a_stalled_viewer_slows_nobody(table):
    with table.stream():
        for _ in range(300):
            table.program.send("1 2")
        wait_until(lambda: "Turn 151" in table.snapshot()["html"])


def test_of_230_viewers_who_come_at_once_only_200_get_in(table):
    program = psutil.Process(table.program.process.pid)
    with ExitStack() as stack:
        wait_until(lambda: len(program.net_connections()) == 1)
        program.suspend()  # So that it finds all of them waiting.
        stack.callback(program.resume)
        viewers = [stack.enter_context(table.stream()) for _ in range(230)]
        program.resume()
        answers = [viewer.recv(12)[-3:] for viewer in viewers]
        assert (answers.count(b"200"), answers.count(b"503")) == (MOST_VIEWERS, 30)
    wait_until(lambda: table.request("GET", f"{table.base}/events")[0] == 200)


def test_all_who_choose_at_once_are_in_time(serve):
    table = serve("play", "bmx", "Blue", "Green")
    shown = table.snapshot()["id"]
    answers = [table.answer(shown, who, "3")[0] for who in ("Green", "Green", "Blue", "Blue")]
    assert answers == [200, 409, 200, 409]


def test_a_port_in_use_is_named_before_anything_is_logged(table):
    done = run(*PLAY, "--port", str(table.port))
    assert (done.returncode, "is in use" in done.err) == (2, True)
    assert len(run("games").out.splitlines()) == 1


def test_a_hidden_hand_and_choice_reach_only_their_seat(serve):
    table = serve("play", "bmx", "Blue", "Green", "--set=bags=computer")
    blue, green, shown = "b" * 16, "g" * 16, table.snapshot()["id"]
    for phone, who in ((blue, "Blue"), (green, "Green")):
        table.post(f"{table.base}/seat", phone=phone, who=who)
    assert ["Blue&#39;s tokens" in table.snapshot(p)["html"] for p in (blue, green, "")] == [
        True,
        False,
        False,
    ]
    for phone in (green, ""):
        assert table.answer(shown, "Blue", "a", phone=phone, for_another=True)[0] == 409
        assert (
            table.request("GET", f"{table.base}/sheets/answer?piece=Blue&phone={phone}")[0] == 409
        )
    assert table.answer(shown, "Blue", "a", phone=blue)[0] == 200
    fix = {"action": "fix", "number": 3, "chosen": [["b"]], "seen": table.snapshot()["id"]}
    assert "Blue's seat" in table.act(**fix, phone=green)[1]["error"]
    for number in (1, 3):  # The draw, and the choice.
        path = f"{table.base}/sheets/move?number={number}&phone={green}"
        assert table.request("GET", path)[0] == 409
    assert table.act(**fix, phone=blue, is_agreed=True) == (200, {})


def test_a_seat_is_taken_over_only_when_its_phone_is_gone_and_that_phone_is_told(log, monkeypatch):
    monkeypatch.setattr(seats, "AWAY_SECONDS", math.inf)
    table, feed, (first, second) = (
        Seated(log, "Mia", "Tom").table,
        TableFeed(1, str),
        ("a" * 16, "b" * 16),
    )
    feed.show(Report((), table.view))
    feed.claim_seat(first, "Mia")
    with pytest.raises(Illegal, match="Another phone has"):
        feed.claim_seat(second, "Mia")
    monkeypatch.setattr(seats, "AWAY_SECONDS", 0)
    feed.claim_seat(second, "Mia")

    def is_told(remote):
        return "Another phone has taken Mia" in feed.snapshot.html(remote)

    assert is_told(None)
    for _ in range(3):
        feed.show(do(table, ThrowDice((1, 2))))
    assert [is_told(feed.seated(Remote(), phone)) for phone in (first, second)] == [True, False]
    feed.claim_seat(first, None)
    assert not is_told(feed.seated(Remote(), first))
