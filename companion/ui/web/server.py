"""Serving a table's pages, on the same event loop as the tables."""

import asyncio
import errno
import logging
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, Self

import uvicorn

from companion.app.tables.runner import TableRunner
from companion.engine.errors import Illegal
from companion.ui.web.access import Guard, Tokens, kept_token
from companion.ui.web.routes import MOST_VIEWERS, Routes
from companion.ui.web.viewers import Viewers

USUAL_PORTS = range(8642, 8652)


class Links(NamedTuple):
    """The addresses that open a table: one for phones that play, and one for a TV."""

    play: str
    watch: str


class _EmbeddedUvicorn(uvicorn.Server):
    """uvicorn as one task among others. It leaves Ctrl-C and the other signals to the program."""

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield


def _is_a_fault(record: logging.LogRecord) -> bool:
    """uvicorn also logs it as an error when a page that has stopped reading is cut off."""
    return isinstance(record.exc_info, tuple) and isinstance(record.exc_info[1], Exception)


logging.getLogger("uvicorn.error").addFilter(_is_a_fault)


class WebServer:
    """The port that the pages are served on. It is opened at once, before any game is logged."""

    def __init__(self, log_path: Path, port: int | None, *, on_lan: bool) -> None:
        self._on_lan = on_lan
        self._socket = _listen("0.0.0.0" if on_lan else "127.0.0.1", port)
        self._tokens = Tokens(kept_token(Path(f"{log_path}.token")))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self._socket.close()

    def links(self) -> Links:
        host = _lan_address() if self._on_lan else "127.0.0.1"
        address = f"http://{host}:{self._socket.getsockname()[1]}"
        watch = f"{address}/w/{self._tokens.watch}" if self._on_lan else f"{address}/"
        return Links(f"{address}/r/{self._tokens.play}", watch)

    @asynccontextmanager
    async def serving(self, runner: TableRunner, *, has_lobby: bool) -> AsyncIterator[None]:
        """Show a table on the pages. With a lobby, phones may leave a game and start another."""
        viewers = Viewers(has_lobby=has_lobby)
        runner.add_output(viewers)
        routes = Routes(runner, viewers, self._tokens, has_lobby=has_lobby)
        server = _EmbeddedUvicorn(
            uvicorn.Config(
                Guard(routes.app(), on_lan=self._on_lan),
                http="h11",
                ws="none",
                lifespan="off",
                log_config=None,
                access_log=False,
                proxy_headers=False,
                server_header=False,
                limit_concurrency=2 * MOST_VIEWERS,
                timeout_graceful_shutdown=1,
            )
        )
        task = asyncio.create_task(server.serve([self._socket]))
        try:
            yield
        finally:
            viewers.stop()
            server.should_exit = True
            await task


def _listen(host: str, port: int | None) -> socket.socket:
    reason = ""
    for number in USUAL_PORTS if port is None else [port]:
        try:
            return socket.create_server((host, number))
        except OSError as error:
            reason = "is in use" if error.errno == errno.EADDRINUSE else "may not be opened"
    raise Illegal(f"Port {port or USUAL_PORTS[0]} {reason}.", "port_unavailable")


def _lan_address() -> str:
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # This only picks a route. Nothing is sent.
        return str(probe.getsockname()[0])
    return f"{socket.gethostname().partition('.')[0]}.local"
