"""Carrying out what a remote sends."""

import asyncio

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from companion.app.tables.actions import Action, DoNothing
from companion.app.tables.table import Input, Table
from companion.engine.errors import Doubtful
from companion.store.rows import PHONE
from companion.ui.web.rendering import render
from companion.ui.web.replies import read_body
from companion.ui.web.site import site_of
from companion.ui.web.table.requests import (
    REMOTE_REQUESTS,
    SeatRequest,
    SendingPhone,
    SheetToConfirm,
)

_PATIENCE_SECONDS = 5


async def take_seat(request: Request) -> Response:
    site = site_of(request)
    feed = site.feeds[site.visit(request).number]
    wanted = SeatRequest.model_validate_json(await read_body(request))
    feed.claim_seat(wanted.phone, wanted.who)
    return JSONResponse({})


async def act(request: Request) -> Response:
    """The reply is empty if it counted. It has a sheet if the phone has to be asked something."""
    site = site_of(request)
    feed = site.feeds[site.visit(request).number]
    wanted = REMOTE_REQUESTS.validate_json(await read_body(request))
    sender = SendingPhone(feed.seats.seat_of(wanted.phone), feed.repeats)
    sheets: list[SheetToConfirm] = []

    def read(table: Table) -> Action:
        meant = wanted.read(table, sender)
        if isinstance(meant, SheetToConfirm):
            sheets.append(meant)
            return DoNothing()
        return meant

    reply = feed.runner.submit_if_room(Input(read, PHONE, is_private=True))
    if reply is None:
        raise HTTPException(503, "The table is busy, so that is not counted: try again.")
    async with asyncio.timeout(_PATIENCE_SECONDS):
        await asyncio.wait([reply])
    if reply.cancelled():
        raise HTTPException(503, "The table has closed: look whether that counted.")
    refusal = reply.result().refusal
    if refusal and refusal.code == Doubtful.default_code:
        again = wanted.again(insists=True)
        sheet = render("sheets/doubt.html", seen=wanted.seen, doubt=refusal.text, request=again)
        sheets.append(SheetToConfirm(sheet))
    elif refusal:
        raise refusal.as_error()
    return JSONResponse({"sheet": sheets[0].sheet} if sheets else {})
