"""Starting Chromium, for the tests, the benchmarks and the manual's pictures."""

import shutil

from playwright.sync_api import Browser, Playwright


def launch_chromium(playwright: Playwright) -> Browser:
    """The system's own if it has one, and otherwise Playwright's."""
    installed = shutil.which("chromium") or shutil.which("chromium-browser")
    return playwright.chromium.launch(executable_path=installed)
