"""All that Chromium downloads for a page on its first visit, with the table's first snapshot.

Nothing is compressed. The TV and the remote are each the heaviest of the four games, with four
players. The baseline is the release's remote for a race of four.
"""

from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from companion.catalogue import OUR_GAMES
from tools.benchmarks.builds import released_build
from tools.benchmarks.figures import Measurement
from tools.benchmarks.pages import PLAYERS, serving
from tools.chromium import launch_chromium

TARGET_KB = 300
_QUIET_MS = 1000


def measure(folder: Path) -> Iterator[Measurement]:
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        race, release = ("play", "speed", *PLAYERS), released_build(folder)
        with serving(folder / "released-page.db", *race, build=release) as served:
            weight = _kilobytes(browser, served.url(served.root))
            yield Measurement("baseline: the release's remote", f"{weight:.0f} KB")
        with serving(folder / "first-page.db", "serve") as served:
            remotes = [served.start_game(key) for key in OUR_GAMES]
            paths = {
                "home, with four games on": [f"{served.root}/home"],
                "new game": [f"{served.root}/new"],
                "remote": remotes,
                "TV": [served.watch_path(remote) for remote in remotes],
            }
            for what, alike in paths.items():
                weight = max(_kilobytes(browser, served.url(path)) for path in alike)
                yield Measurement(what, f"{weight:.0f} KB", f"< {TARGET_KB} KB", weight < TARGET_KB)


def _kilobytes(browser: Browser, url: str) -> float:
    sizes: list[int] = []
    with browser.new_context() as context:
        page = context.new_page()
        tools = context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.on("Network.dataReceived", lambda data: sizes.append(data["dataLength"]))
        response = page.goto(url)
        if not (response and response.ok):
            raise RuntimeError(f"{url} did not open")
        page.wait_for_timeout(_QUIET_MS)
    return sum(sizes) / 1000
