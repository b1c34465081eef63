import json
import shutil
import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.processes import PATIENCE
from tests.ui.web.browsing import NOTE_SHOWN_VIEW

PHONE, TV = {"width": 360, "height": 720}, {"width": 1280, "height": 720}


class Served:
    """The real program with its pages on."""

    def __init__(self, program):
        self.program = program
        links = program.next("notice", "browser" if "--lan" not in program.process.args else "Scan")
        self.remote, self.watch = (line.split()[1] for line in links["details"])
        self.port, self.token = urlsplit(self.remote).port, self.remote.rpartition("/")[2]

    def request(self, method, path, body=None, **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            is_stream = response.getheader("content-type", "").startswith("text/event-stream")
            return response.status, (response.readline() if is_stream else response.read()).decode()
        finally:
            connection.close()

    def act(self, path="/act", **request):
        status, body = self.request(
            "POST", path, json.dumps(request), Authorization=f"Bearer {self.token}"
        )
        return status, json.loads(body)

    def answer(self, seen, who, *keys, **more):
        return self.act(action="answer", seen=seen, who=who, keys=keys, **more)

    def stream(self):
        """A viewer's socket. Its buffers are small, so that they soon fill if it does not read."""
        viewer = socket.socket()
        viewer.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        viewer.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        viewer.settimeout(PATIENCE)
        viewer.connect(("127.0.0.1", self.port))
        viewer.sendall(b"GET /events HTTP/1.1\r\nHost: localhost\r\n\r\n")
        return viewer

    def snapshot(self, query=""):
        return json.loads(self.request("GET", f"/events?{query}")[1].removeprefix("data: "))


@pytest.fixture
def serve(start):
    def begin(*arguments, port=0):
        return Served(start(*arguments, "--port", str(port), "--dice=typed"))

    return begin


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        installed = shutil.which("chromium") or shutil.which("chromium-browser")
        yield playwright.chromium.launch(executable_path=installed)


@pytest.fixture
def visit(browser):
    """Opens a page in a browser of its own. No page may fail, or load anything from elsewhere.

    The page's clock stands still until a test moves it, so no timer depends on the machine's speed.
    """
    contexts, troubles = [], []

    def open_page(url):
        contexts.append(browser.new_context(viewport=PHONE if "/r/" in url else TV))
        # Before there is a page. A page's running clock could pass 0, and cannot be put back.
        contexts[-1].clock.pause_at(0)
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.add_init_script(NOTE_SHOWN_VIEW)
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("request", lambda sent: "//127.0.0.1:" in sent.url or troubles.append(sent.url))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not troubles
