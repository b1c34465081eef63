"""uvicorn on a thread of its own, so that it outlasts one game and can never hold one up."""

import asyncio
import errno
import io
import os
import re
import secrets
import socket
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Self

import segno
import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from companion.engine.errors import Illegal
from companion.table.reports import Notice
from companion.ui.terminal.charset import can_draw
from companion.ui.web.guard import Guard, Tokens
from companion.ui.web.hub import Hub
from companion.ui.web.routes import MOST_VIEWERS, Routes

USUAL_PORTS = range(8642, 8652)
_MOST_CONNECTIONS = 2 * MOST_VIEWERS
_SILENCE_SECONDS = 10


class _Impatient(H11Protocol):
    """uvicorn would wait for ever for a request, and take any number of connections."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) > _MOST_CONNECTIONS:
            transport.abort()
        else:
            self.loop.call_later(_SILENCE_SECONDS, self._drop_if_idle)

    def _drop_if_idle(self) -> None:
        if self.cycle is None or self.cycle.response_complete or self.flow.write_paused:
            self.transport.abort()
        elif not self.transport.is_closing():
            self.loop.call_later(_SILENCE_SECONDS, self._drop_if_idle)


class Server:
    def __init__(self, log_path: Path, port: int | None, *, on_lan: bool) -> None:
        self.hub = Hub()
        self._on_lan = on_lan
        self._socket = _listen("0.0.0.0" if on_lan else "127.0.0.1", port)
        self._tokens = Tokens(_kept_token(Path(f"{log_path}.token")))
        configuration = uvicorn.Config(
            Guard(Routes(self.hub, self._tokens).app(), on_lan=on_lan),
            http=_Impatient,
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="critical",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
        )
        self._uvicorn = uvicorn.Server(configuration)
        self._thread = Thread(target=self._uvicorn.run, args=([self._socket],), daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *failure: object) -> None:
        self.hub.close()
        self._uvicorn.should_exit = True
        self._thread.join(3)

    def invitation(self) -> Notice:
        host = _lan_address() if self._on_lan else "127.0.0.1"
        address = f"http://{host}:{self._socket.getsockname()[1]}"
        remote = f"{address}/r/{self._tokens.play}"
        links = (f"Play: {remote}", f"Watch: {address}/{f'w/{self._tokens.watch}' * self._on_lan}")
        if not self._on_lan:
            return Notice(
                "join", "The table is in this computer's browser. For phones, add --lan.", links
            )
        code = io.StringIO()
        segno.make_qr(remote, error="l").terminal(code, border=2, compact=True)
        drawing = tuple(code.getvalue().splitlines()) * can_draw()
        return Notice(
            "join", "Scan this with a phone. Type join to see it again.", links, drawing=drawing
        )


def _listen(host: str, port: int | None) -> socket.socket:
    reason = ""
    for number in USUAL_PORTS if port is None else [port]:
        try:
            return socket.create_server((host, number))
        except OSError as error:
            reason = "is in use" if error.errno == errno.EADDRINUSE else "may not be opened"
    raise Illegal(f"Port {port or USUAL_PORTS[0]} {reason}: give another with --port N.")


def _kept_token(file: Path) -> str:
    """The same after a restart, so that phones need not scan again."""
    with suppress(OSError, ValueError):
        if re.fullmatch(r"[\w-]{16,}", token := file.read_text("ascii").strip()):
            return token
    token = secrets.token_urlsafe(12)
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        with open(file, "w", opener=lambda path, flags: os.open(path, flags, 0o600)) as kept:
            kept.write(token)
    return token


def _lan_address() -> str:
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # This only picks a route. Nothing is sent.
        return str(probe.getsockname()[0])
    return f"{socket.gethostname().partition('.')[0]}.local"
