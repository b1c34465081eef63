"""The pages, the stream of snapshots, and the requests from phones."""

import asyncio
import mimetypes
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError
from sse_starlette import EventSourceResponse, ServerSentEvent
from sse_starlette.sse import SendTimeoutError
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

from companion.app.error_log import unexpected
from companion.app.tables.runner import TableRunner
from companion.app.tables.table import Input
from companion.engine.errors import Refused
from companion.referee.messages import Notice, Refusal
from companion.store.rows import PHONE
from companion.ui.web.access import Tokens, error_response
from companion.ui.web.remedies import with_remedy
from companion.ui.web.requests import ACTION_REQUESTS, PAGES, SeatRequest
from companion.ui.web.viewers import Viewers

LARGEST_BODY = 16 * 1024
MOST_VIEWERS = 200
_HEARTBEAT_SECONDS = 5
_PATIENCE_SECONDS = 5
_STALLED_SECONDS = 20
_STATIC = Path(__file__).with_name("static")
_NO_TOKEN = "This link is missing its token, or is an old one: scan the companion's code again."

# Windows can have scripts registered as plain text, which browsers then refuse to run.
mimetypes.add_type("text/javascript", ".js")


class _SnapshotStream(EventSourceResponse):
    """The stream to one page. A page that has stopped reading is dropped, which is no error."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with suppress(SendTimeoutError):
            await super().__call__(scope, receive, send)


class Routes:
    """Answers the browser's requests for one table."""

    def __init__(
        self, runner: TableRunner, viewers: Viewers, tokens: Tokens, *, has_lobby: bool
    ) -> None:
        self._runner = runner
        self._viewers = viewers
        self._tokens = tokens
        self._has_lobby = has_lobby

    def app(self) -> Starlette:
        return Starlette(
            routes=[
                Route("/", self._scoreboard),
                Route("/w/{token}", self._scoreboard),
                Route("/r/{token}", self._remote),
                Mount("/static", StaticFiles(directory=_STATIC)),
                Route("/events", self._events),
                Route("/act", self._for_players(self._act), methods=["POST"]),
                Route("/seat", self._for_players(self._seat), methods=["POST"]),
            ],
            exception_handlers={Exception: _report_fault},
        )

    async def _scoreboard(self, request: Request) -> Response:
        may_watch = self._tokens.may_watch(request.path_params.get("token", ""), request)
        return _page("scoreboard.html", may_watch)

    async def _remote(self, request: Request) -> Response:
        return _page("remote.html", self._tokens.may_play(request.path_params["token"]))

    async def _events(self, request: Request) -> Response:
        token = request.query_params.get("token", "")
        if not self._tokens.may_watch(token, request):
            return error_response(403, _NO_TOKEN)
        if self._viewers.count >= MOST_VIEWERS:
            return error_response(503, "Too many are watching.")
        phone = request.query_params.get("phone", "") if self._tokens.may_play(token) else ""
        return _SnapshotStream(
            self._viewers.follow(phone),
            ping=_HEARTBEAT_SECONDS,
            ping_message_factory=lambda: ServerSentEvent(".", event="beat"),
            send_timeout=_STALLED_SECONDS,
        )

    def _for_players(
        self, handle: Callable[[bytes], Awaitable[Response]]
    ) -> Callable[[Request], Awaitable[Response]]:
        """Adds what every request that changes something needs: the token, and the limits."""

        async def guarded(request: Request) -> Response:
            token = request.headers.get("authorization", "").removeprefix("Bearer ")
            if not self._tokens.may_play(token):
                return error_response(403, _NO_TOKEN)
            try:
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    if (body := await _body(request)) is None:
                        return error_response(413, "That is over 16 KB.")
                    return await handle(body)
            except (ValidationError, ClientDisconnect):
                return error_response(400, "That is not what a remote sends.")
            except Refused as refusal:
                return _refused(Refusal.of(refusal))
            except TimeoutError:
                return error_response(503, "No answer came: look whether it counted.")

        return guarded

    async def _seat(self, body: bytes) -> Response:
        wanted = SeatRequest.model_validate_json(body)
        self._viewers.claim_seat(wanted.phone, wanted.who)
        return JSONResponse({})

    async def _act(self, body: bytes) -> Response:
        wanted = ACTION_REQUESTS.validate_json(body)
        if wanted.action == "lobby" and not self._has_lobby:
            return error_response(403, "This table is run from the computer.")
        seat = self._viewers.seats.seat_of(wanted.phone)
        given = Input(lambda table: wanted.read(table, seat), PHONE, is_private=True)
        if (reply := self._runner.submit_if_room(given)) is None:
            return error_response(503, "The table is busy, so that is not counted: try again.")
        await asyncio.wait([reply])
        if reply.cancelled():
            return error_response(503, "The table has closed: look whether that counted.")
        report = reply.result()
        if report.refusal:
            return _refused(report.refusal)
        for message in report.messages:
            if isinstance(message, Notice) and message.topic in PAGES:
                return JSONResponse({"page": [message.text, *message.details, *message.drawing]})
        return JSONResponse({})


def _page(name: str, is_allowed: bool) -> Response:
    if is_allowed:
        return FileResponse(_STATIC / name)
    return FileResponse(_STATIC / "locked.html", 403)


def _refused(refusal: Refusal) -> Response:
    return JSONResponse({"error": with_remedy(refusal), "code": refusal.code}, 409)


def _report_fault(request: Request, error: Exception) -> Response:
    return error_response(500, str(unexpected(error)))


async def _body(request: Request) -> bytes | None:
    """None as soon as it is known to be too large."""
    body = b""
    if int(request.headers.get("content-length", 0)) > LARGEST_BODY:
        return None
    async for chunk in request.stream():
        if len(body := body + chunk) > LARGEST_BODY:
            return None
    return body
