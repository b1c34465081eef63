"""Serving the pages, on the same event loop as the tables."""

import asyncio
import errno
import logging
import socket
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Self

import uvicorn

from companion.app.tables.room import DeviceConnection, Room
from companion.app.tables.runner import TableRunner
from companion.engine.errors import Illegal
from companion.ui.web.camera.phones import Connect, PhoneCameras
from companion.ui.web.guard import Guard
from companion.ui.web.links import Links, Tokens, kept_token
from companion.ui.web.routes import application
from companion.ui.web.site import Site
from companion.ui.web.table.pages import MOST_VIEWERS

USUAL_PORTS = range(8642, 8652)
_SECURE_PORT_OFFSET = len(USUAL_PORTS)
"""HTTPS is served this many ports higher, so that its address too survives a restart."""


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
        self._socket = _listen(
            "0.0.0.0" if on_lan else "127.0.0.1", USUAL_PORTS if port is None else [port]
        )
        self._log_path = log_path
        self._tokens = Tokens(kept_token(Path(f"{log_path}.token")))
        self._host = _lan_address() if on_lan else "127.0.0.1"
        self._address = f"http://{self._host}:{self._socket.getsockname()[1]}"
        self._certificate = Path(f"{log_path}.certificate")
        self._secure_port: int | None = None
        self._opening = asyncio.Lock()
        self._servers: dict[uvicorn.Server, asyncio.Task[None]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self._socket.close()

    def links(self) -> Links:
        """The main Play link, and table 1's Watch link."""
        watch = f"/w/{self._tokens.watch[1]}" if self._on_lan else "/"
        return Links(f"{self._address}/r/{self._tokens.main}", self._address + watch)

    def site(
        self,
        first: TableRunner,
        room: Room | None,
        connect: Connect,
        webcam: DeviceConnection | None,
    ) -> Site:
        """The pages follow the tables from now on, so call this before the first one begins.

        `webcam` is that of the only table, where there is no room.
        """
        cameras = PhoneCameras(connect, room, webcam)
        return Site(
            self._address,
            self._tokens,
            self._log_path,
            first,
            room,
            cameras,
            self._open_secure_port,
        )

    @asynccontextmanager
    async def serving(self, site: Site) -> AsyncIterator[None]:
        app = application(site)
        self._app = Guard(app, on_lan=self._on_lan)
        self._serve(self._socket)
        try:
            # A phone that was the camera before a restart is still sending to that port.
            if self._on_lan and self._certificate.exists():
                with suppress(Illegal):
                    await self._open_secure_port()
            yield
        finally:
            site.stop()
            for server in self._servers:
                server.should_exit = True
            await asyncio.gather(*self._servers.values())
            await app.state.comparison.stop()
            site.close()

    async def _open_secure_port(self) -> int:
        async with self._opening:
            if self._secure_port is None:
                await asyncio.to_thread(self._keep_certificate)
                host, port = self._socket.getsockname()
                listener = _listen(host, [(port + _SECURE_PORT_OFFSET) % 65536, 0])
                self._serve(listener, self._certificate)
                self._secure_port = listener.getsockname()[1]
            return self._secure_port

    def _keep_certificate(self) -> None:
        from companion.ui.web.camera.certificate import keep_certificate  # Slow to load.

        try:
            keep_certificate(self._certificate, dict.fromkeys([self._host, _local_name()]))
        except OSError as error:
            raise Illegal(
                f"The certificate cannot be saved as {self._certificate}: {error.strerror}.",
                "cannot_write",
            ) from None

    def _serve(self, listener: socket.socket, certificate: Path | None = None) -> None:
        server = _EmbeddedUvicorn(
            uvicorn.Config(
                self._app,
                http="h11",
                ws="none",
                lifespan="off",
                log_config=None,
                access_log=False,
                proxy_headers=False,
                server_header=False,
                limit_concurrency=3 * MOST_VIEWERS,
                timeout_graceful_shutdown=1,
                ssl_certfile=certificate,
            )
        )
        self._servers[server] = asyncio.create_task(server.serve([listener]))


def _listen(host: str, ports: Sequence[int]) -> socket.socket:
    """Open the first of the ports that is free."""
    reason = ""
    for number in ports:
        try:
            return socket.create_server((host, number))
        except OSError as error:
            reason = "is in use" if error.errno == errno.EADDRINUSE else "may not be opened"
    raise Illegal(f"Port {ports[0]} {reason}.", "port_unavailable")


def _lan_address() -> str:
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # This only picks a route. Nothing is sent.
        return str(probe.getsockname()[0])
    return _local_name()


def _local_name() -> str:
    return f"{socket.gethostname().partition('.')[0]}.local"
