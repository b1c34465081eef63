"""`companion serve` with games on, and what a phone would tap in them."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from tools.benchmarks.builds import TODAY, Build
from tools.benchmarks.rig import Program

PLAYERS = ("Mia", "Tom", "Ana", "Bo")


class Served(NamedTuple):
    """The program, and where its main Play link leads."""

    program: Program
    port: int
    root: str

    def url(self, path: str) -> str:
        return f"http://127.0.0.1:{self.port}{path}"

    def start_game(self, key: str) -> str:
        """At a free table. Returns the path of that table's remote."""
        players = [{"name": name, "colour": "red"} for name in PLAYERS]
        body = json.dumps({"draft": {"game_key": key, "players": players}})
        return str(json.loads(self._request("POST", f"{self.root}/new/start", body))["go"])

    def watch_path(self, table: str) -> str:
        return str(re.findall(r"/w/\w+", self._request("GET", f"{table}/settings"))[0])

    def _request(self, method: str, path: str, body: str | None = None) -> str:
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(method, path, body)
            response = connection.getresponse()
            text = response.read().decode()
        finally:
            connection.close()
        if response.status != 200:
            raise RuntimeError(f"{path} was refused: {text}")
        return text


@contextmanager
def serving(
    db: Path, *command: str, dice: str = "--dice=typed", build: Build = TODAY
) -> Iterator[Served]:
    with Program(db, *command, "--port=0", dice, build=build) as program:
        link = re.search(rb"127\.0\.0\.1:(\d+)(/r/[\w-]+)", program.read_until(b"Watch"))
        assert link is not None
        yield Served(program, int(link[1]), link[2].decode())


def next_tap(snapshot: Mapping[str, Any], random: Random) -> dict[str, object]:
    """The request for some move that a remote offers: a throw, a choice, a report or a rematch."""
    html, request = snapshot["html"], {"seen": snapshot["id"], "is_agreed": True, "insists": True}
    for button in _values_of("data-send", html):
        if button["action"] in ("roll", "rematch"):
            return {**request, **button}
    keys = _values_of("data-value", html)
    taps = int(re.findall(r'data-taps="(\d+)"', html)[0])
    chosen = random.sample(keys, taps) if keys else [["A name"]]
    return {**request, **_values_of("data-request", html)[0], "chosen": chosen}


def _values_of(attribute: str, html: str) -> list[Any]:
    return [json.loads(value) for value in re.findall(f"{attribute}='([^']*)'", html)]
