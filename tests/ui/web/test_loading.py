"""On slow Wi-Fi a page arrives before its scripts, without which its buttons do nothing."""

import pytest
from playwright.sync_api import expect

from tests.support.processes import run
from tests.ui.web.browsing import delayed_request, shows

CONTROLS = ":is(button, input, select, textarea, label):visible"


@pytest.mark.parametrize(
    ("path", "script", "text"),
    [
        ("/new", "form.js", "Who plays?"),
        ("/games/1", "replay.js", "Ann wins"),
        ("/tables/1/settings", "home.js", "Table 1"),
        ("/tables/1", "remote.js", "Tom, throw"),
        ("/tables/1/camera", "camera.js", "Aim the camera"),
        (None, "tv.js", "Tom, throw"),
    ],
)
def test_a_page_shows_its_controls_only_once_they_work(serve, visit, path, script, text):
    run("play", "speed", "Ann", "Ben", "--laps=1", "--lap-length=7", lines=["3 4", "1 1"])
    run("play", "speed", "Mia", "Tom", lines=["1 2"])
    table = serve("serve")
    page = visit(table.remote + path if path else table.watch)
    with delayed_request(page, script):
        page.reload(wait_until="commit")
        page.wait_for_function("() => document.readyState === 'interactive'")
        shows(page, text)
        expect(page.locator(CONTROLS)).to_have_count(0)
    expect(page.locator(CONTROLS).first).to_be_visible()
