"""Who may watch, who may play, and how much."""

import hashlib
import ipaddress
import os
import re
import secrets
import socket
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_RATES = {"POST": (20, 60), "GET": (200, 1000)}
"""For each address: how many requests a second, and the largest burst."""
_MOST_ADDRESSES = 1000
_HEADERS = {
    "content-security-policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cache-control": "no-store",
}


class Tokens(NamedTuple):
    """The secrets in the Play and Watch links. The second is derived from the first."""

    play: str

    @property
    def watch(self) -> str:
        return hashlib.sha256(f"watch {self.play}".encode()).hexdigest()[:16]

    def may_play(self, token: str) -> bool:
        return secrets.compare_digest(token.encode(errors="replace"), self.play.encode())

    def may_watch(self, token: str, request: Request) -> bool:
        is_watch = secrets.compare_digest(token.encode(errors="replace"), self.watch.encode())
        client = _address(request.client.host) if request.client else None
        return is_watch or self.may_play(token) or bool(client and client.is_loopback)


def error_response(status: int, text: str) -> Response:
    return JSONResponse({"error": text}, status, headers={"connection": "close"})


class Guard:
    """Refuses requests from other sites and floods, and adds the security headers."""

    def __init__(self, app: ASGIApp, *, on_lan: bool) -> None:
        self._app = app
        self._on_lan = on_lan
        own = socket.gethostname().lower()
        self._names = {"localhost", *([own, f"{own.partition('.')[0]}.local"] if on_lan else [])}
        self._allowances: dict[tuple[str, str], tuple[float, float]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                more = [(name.encode(), value.encode()) for name, value in _HEADERS.items()]
                message["headers"] = [*message.get("headers", ()), *more]
            await send(message)

        await (self._objection(Request(scope)) or self._app)(scope, receive, send_with_headers)

    def _objection(self, request: Request) -> Response | None:
        host = request.headers.get("host", "").lower()
        if not self._is_ours(host):  # Or a stranger's page could reach us by a name of its own.
            return error_response(403, "Use the address that the companion shows.")
        if request.headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return error_response(403, "That came from another site.")
        if self._is_flooding(request):
            return error_response(429, "Too many requests: wait a moment.")
        return None

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        address = _address(name)
        return name in self._names or bool(address and (address.is_loopback or self._on_lan))

    def _is_flooding(self, request: Request) -> bool:
        kind, now = "GET" if request.method == "GET" else "POST", time.monotonic()
        (rate, burst), key = _RATES[kind], (request.client.host if request.client else "", kind)
        left, then = self._allowances.pop(key, (burst, now))
        left = min(left + (now - then) * rate, burst)
        self._allowances[key] = (left - 1 if left >= 1 else left), now
        if len(self._allowances) > _MOST_ADDRESSES:
            del self._allowances[next(iter(self._allowances))]
        return left < 1


def kept_token(file: Path) -> str:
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


def _address(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(text)
    except ValueError:
        return None
