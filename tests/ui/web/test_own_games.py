"""Games of people's own on the pages."""

import shutil
import subprocess
import sys

from playwright.sync_api import expect

from tests.docs.manual import DOCS, Page
from tests.support.own_games import EXAMPLES, PIG, WINNING_TURN, pig_with, put_in_folder
from tests.support.processes import records, run
from tests.ui.web.browsing import (
    add_players,
    answer,
    follow,
    look,
    shows,
    start_game,
    tap,
    tap_start_of,
)

MANUAL = Page(DOCS / "extend" / "writing-a-game.md")
(PROJECT,) = (text for info, text in MANUAL.blocks() if info == ["toml"])


def test_the_example_is_installed_as_a_package_and_played_on_a_page(
    tmp_path, monkeypatch, serve, visit
):
    (project := tmp_path / "project").mkdir()
    shutil.copy(PIG, project)
    (project / "pyproject.toml").write_text(PROJECT)
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "--target", tmp_path / "site", project], check=True, capture_output=True)
    shutil.rmtree(project)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    monkeypatch.chdir(tmp_path)

    table = serve("serve")
    phone, tv = visit(f"{table.remote}/new"), visit(table.watch)
    add_players(phone, "Mia", "Tom")
    tap(phone, "Pig")
    phone.get_by_role("spinbutton", name="Points to win").fill("10")
    phone.get_by_role("heading", name="New game").click()
    look("pig-form", phone)
    start_game(phone)
    answer(phone, "Mia, throw 1 die", "4")
    answer(phone, "Mia, choose", "Hold")
    answer(phone, "Tom, throw", "6")
    shows(tv, "In the pot: 6")
    look("pig", phone, tv)
    answer(phone, "Tom, choose", "Again")
    answer(phone, "Tom, throw", "5")
    answer(phone, "Tom, choose", "Hold")
    shows(tv, "Tom wins!")
    look("pig-won", phone, tv)
    assert records(run("show", "--json"))[0]["places"] == [["Tom"], ["Mia"]]


def test_the_variant_has_its_originals_picture_and_a_broken_game_is_named(serve, visit):
    put_in_folder((EXAMPLES / "lucky_doubles.py").read_text(), "lucky_doubles.py")
    put_in_folder("1 / 0", "oops.py")
    phone = visit(f"{serve('serve').remote}/new")
    shows(phone, "The game oops cannot be loaded. oops.py, line 1: ZeroDivisionError")
    add_players(phone, "Mia", "Tom")
    tap(phone, "Lucky Doubles")
    start_game(phone)
    answer(phone, "Mia", "2", "2")
    shows(phone, "Mia earns a nitro")
    expect(phone.locator(".circuit")).to_have_count(1)


def test_a_game_whose_code_is_gone_shows_its_result(serve, visit):
    run("play", str(PIG), "Mia", "Tom", "--set=target=10", lines=WINNING_TURN)
    phone = visit(serve("serve").remote)
    follow(phone, "Pig")
    shows(phone, "whose code is not here")
    shows(phone, "Mia wins!")
    look("code-missing", phone)
    follow(phone, "Records")
    shows(phone, "Mia")


def test_a_game_from_a_named_file_is_compared_by_simulation(serve, visit):
    phone = visit(f"{serve('serve', '--game-file', str(PIG)).remote}/compare")
    tap(phone, "Pig", "Points to win: less")
    tap_start_of(phone, "Simulate 1,000")
    tap(phone, "Compare")
    expect(phone.locator("figure", has_text="Red's score").locator("li")).to_have_count(2)


def test_a_request_cannot_name_code(serve, tmp_path):
    (trap := tmp_path / "trap.py").write_text(pig_with() + f"open({str(tmp_path / 'ran')!r}, 'w')")
    table = serve("serve")
    draft = {"game_key": str(trap), "players": [{"name": "A", "colour": "red"}]}
    for path in ("new/start", "compare/start"):
        assert "There is no game" in table.post(f"{table.root}/{path}", draft=draft)[1]["error"]
    table.request("GET", "/art/..%2F..%2F..%2Ftrap.py/art.svg")
    assert not (tmp_path / "ran").exists()
