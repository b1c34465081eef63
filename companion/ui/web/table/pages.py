"""The TV and the remote, and the streams that keep them up to date."""

import asyncio
from contextlib import suppress

from sse_starlette import EventSourceResponse, ServerSentEvent
from sse_starlette.sse import SendTimeoutError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from companion.ui.web.guard import is_from_this_computer
from companion.ui.web.replies import page, wrong_link
from companion.ui.web.site import Site, Visit, site_of
from companion.ui.web.table.feed import TableFeed
from companion.ui.web.table.snapshots import Remote

MOST_VIEWERS = 200
_HEARTBEAT_SECONDS = 5
_STALLED_SECONDS = 20


class _Stream(EventSourceResponse):
    """The snapshots for one page. A page that has stopped reading is dropped, which is no error."""

    def __init__(self, site: Site, feed: TableFeed, remote: Remote | None, phone: str = "") -> None:
        def heartbeat() -> ServerSentEvent:
            feed.seats.note_presence(phone)
            return ServerSentEvent(".", event="beat")

        self._site = site
        super().__init__(
            feed.events(remote, phone),
            ping=_HEARTBEAT_SECONDS,
            ping_message_factory=heartbeat,
            send_timeout=_STALLED_SECONDS,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Nothing is awaited between the check and the count, so a crowd cannot slip past it.
        if self._site.viewers >= MOST_VIEWERS:
            raise HTTPException(503, "Too many are watching.")
        self._site.viewers += 1
        try:
            with suppress(SendTimeoutError):
                await super().__call__(scope, receive, send)
        finally:
            self._site.viewers -= 1


async def tv(request: Request) -> Response:
    site, feed = site_of(request), _watched(request)
    html = await asyncio.to_thread(feed.snapshot.html, None)
    return await page("tv.html", html=html, base=f"/w/{site.tokens.watch[feed.number]}")


async def tv_events(request: Request) -> Response:
    return _Stream(site_of(request), _watched(request), None)


async def remote(request: Request) -> Response:
    site = site_of(request)
    visit = site.visit(request)
    html = await asyncio.to_thread(site.feeds[visit.number].snapshot.html, remote_of(site, visit))
    return await page("remote.html", html=html, base=visit.base, number=visit.number)


async def remote_events(request: Request) -> Response:
    site = site_of(request)
    visit, phone = site.visit(request), request.query_params.get("phone", "")
    return _Stream(site, site.feeds[visit.number], remote_of(site, visit), phone)


def remote_of(site: Site, visit: Visit) -> Remote:
    new_game = f"{visit.root}/new?table={visit.number}" if site.room else ""
    if not visit.is_main:
        return Remote(new_game=new_game)
    return Remote(f"{visit.root}/home", new_game, f"{visit.root}/tournaments")


def _watched(request: Request) -> TableFeed:
    site = site_of(request)
    number = site.tokens.table_to_watch(request.path_params.get("token", ""))
    if number is None and request.url.path == "/" and is_from_this_computer(request):
        number = 1
    if number not in site.feeds:
        raise wrong_link()
    return site.feeds[number]
