"""The pages, the stream of pictures, and what phones send."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from companion.engine.errors import Refused
from companion.table.remote import LOOK_UPS
from companion.table.reports import Message, Notice, Refusal
from companion.ui.web.guard import Tokens, refusal
from companion.ui.web.hub import Hub, Wish

LARGEST_BODY = 16 * 1024
MOST_VIEWERS = 200
_HEARTBEAT_SECONDS = 5
_PATIENCE = 5
_STATIC = Path(__file__).with_name("static")
# Not the system's table of types, which on Windows can call a script plain text.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_NO_TOKEN = "This link is missing its token, or is an old one: scan the companion's code again."


class Routes:
    def __init__(self, hub: Hub, tokens: Tokens) -> None:
        self._hub = hub
        self._tokens = tokens
        self._viewers = 0
        self._files = {file.name: file for file in _STATIC.iterdir()}

    def app(self) -> Starlette:
        return Starlette(
            routes=[
                Route("/", self._scoreboard),
                Route("/w/{token}", self._scoreboard),
                Route("/r/{token}", self._remote),
                Route("/static/{name}", self._static),
                Route("/events", self._events),
                Route("/act", self._change, methods=["POST"]),
                Route("/seat", self._change, methods=["POST"]),
            ]
        )

    async def _scoreboard(self, request: Request) -> Response:
        may_watch = self._tokens.may_watch(request.path_params.get("token", ""), request)
        return self._page("scoreboard.html", may_watch)

    async def _remote(self, request: Request) -> Response:
        return self._page("remote.html", self._tokens.may_play(request.path_params["token"]))

    async def _static(self, request: Request) -> Response:
        name = request.path_params["name"]
        return self._page(name, True) if name in self._files else refusal(404, "No such file.")

    def _page(self, name: str, is_allowed: bool) -> Response:
        file = self._files[name if is_allowed else "locked.html"]
        return FileResponse(file, 200 if is_allowed else 403, media_type=_TYPES[file.suffix])

    async def _events(self, request: Request) -> Response:
        token, phone = (request.query_params.get(key, "") for key in ("token", "phone"))
        if not self._tokens.may_watch(token, request):
            return refusal(403, _NO_TOKEN)
        if self._viewers >= MOST_VIEWERS:
            return refusal(503, "Too many are watching.")
        pictures = self._pictures(phone * self._tokens.may_play(token))
        return StreamingResponse(pictures, media_type="text/event-stream")

    async def _pictures(self, phone: str) -> AsyncIterator[str]:
        """A viewer who does not read holds up only this, and then skips to the newest."""
        self._viewers += 1
        try:
            while True:
                changed, is_last = self._hub.next_change(), self._hub.is_closed
                yield f"data: {self._hub.picture_for(phone)}\n\n"
                if is_last:
                    return
                while not changed.is_set():
                    self._hub.note_presence(phone)
                    try:
                        await asyncio.wait_for(changed.wait(), _HEARTBEAT_SECONDS)
                    except TimeoutError:
                        yield "event: beat\ndata: .\n\n"
        finally:
            self._viewers -= 1

    async def _change(self, request: Request) -> Response:
        token = request.headers.get("authorization", "").removeprefix("Bearer ")
        if not self._tokens.may_play(token):
            return refusal(403, _NO_TOKEN)
        try:
            async with asyncio.timeout(_PATIENCE):
                if (body := await _body(request)) is None:
                    return refusal(413, "That is over 16 KB.")
                wish = Wish.model_validate_json(body)
                if request.url.path == "/seat":
                    self._hub.claim(wish.phone, wish.who)
                    return JSONResponse({})
                return await self._pass_on(wish)
        except (ValidationError, ClientDisconnect):
            return refusal(400, "That is not what a remote sends.")
        except Refused as reason:
            return JSONResponse({"error": str(reason)}, 409)
        except TimeoutError:
            return refusal(503, "No answer came: look whether it counted.")

    async def _pass_on(self, wish: Wish) -> Response:
        loop, taker = asyncio.get_running_loop(), self._hub.taker
        replies = asyncio.Queue[Sequence[Message]]()

        def reply(messages: Sequence[Message]) -> None:
            with suppress(RuntimeError):  # The server has stopped.
                loop.call_soon_threadsafe(replies.put_nowait, messages)

        if not (taker and taker(wish, self._hub.seat_of(wish.phone), reply)):
            return refusal(503, "The table is busy, so that is not counted: try again.")
        for message in await replies.get():
            if isinstance(message, Refusal):
                return JSONResponse({"error": message.text}, 409)
            if isinstance(message, Notice) and message.topic in LOOK_UPS:
                return JSONResponse({"page": [message.text, *message.details, *message.drawing]})
        return JSONResponse({})


async def _body(request: Request) -> bytes | None:
    """None as soon as it is known to be too large."""
    body = b""
    if int(request.headers.get("content-length", 0)) > LARGEST_BODY:
        return None
    async for chunk in request.stream():
        if len(body := body + chunk) > LARGEST_BODY:
            return None
    return body
