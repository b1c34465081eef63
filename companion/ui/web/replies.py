"""Reading a request's body, and answering when something is wrong with it."""

import asyncio

from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.types import ExceptionHandler

from companion.app.error_log import unexpected
from companion.engine.agreement import NeedsYes
from companion.engine.errors import Problem
from companion.referee.messages import Refusal
from companion.ui.web.questions import LikelySlip, question_about
from companion.ui.web.remedies import with_remedy
from companion.ui.web.rendering import render

LARGEST_BODY = 16 * 1024
_SECONDS_FOR_A_BODY = 20


def error_response(status: int, text: str) -> Response:
    return JSONResponse({"error": text}, status, headers={"connection": "close"})


def wrong_link() -> HTTPException:
    return HTTPException(403, "This link does not open that. Scan the companion's code again.")


async def read_body(request: Request, largest: int = LARGEST_BODY) -> bytes:
    """Raises as soon as it is known to be too large."""
    too_large, body = HTTPException(413, f"That is over {largest // 1024:,} KB."), bytearray()
    if int(request.headers.get("content-length", 0)) > largest:
        raise too_large
    async with asyncio.timeout(_SECONDS_FOR_A_BODY):
        async for chunk in request.stream():
            body += chunk
            if len(body) > largest:
                raise too_large
    return bytes(body)


def query_number(request: Request, name: str, default: int) -> int:
    try:
        return int(request.query_params.get(name, default))
    except ValueError:
        raise not_ours() from None


async def page(template: str, **context: object) -> Response:
    """Templates are compiled at their first use, so this keeps them off the loop."""
    return HTMLResponse(await asyncio.to_thread(render, template, **context))


def csv_file(name: str, text: str) -> Response:
    """`name` is our own, and never a user's. Excel needs the mark at the start to read UTF-8."""
    headers = {"content-disposition": f'attachment; filename="{name}.csv"'}
    return Response(f"\ufeff{text}", media_type="text/csv", headers=headers)


def not_ours() -> HTTPException:
    return HTTPException(400, "That is not what the companion's pages send.")


def _explain(request: Request, error: Exception) -> Response:
    """As a page for somebody who followed a link, and as JSON for a page's script."""
    code = ""
    if isinstance(error, NeedsYes | LikelySlip):
        return JSONResponse({"question": question_about(error)})
    if isinstance(error, ValidationError | ClientDisconnect):
        error = not_ours()
    if isinstance(error, HTTPException):
        status, text = error.status_code, error.detail
    elif isinstance(error, Problem):
        status, text, code = 409, with_remedy(Refusal.of(error)), error.code
    elif isinstance(error, TimeoutError):
        status, text = 503, "No answer came: look whether it counted."
    else:
        status, text = 500, str(unexpected(error))
    if "text/html" in request.headers.get("accept", ""):
        return HTMLResponse(render("problem.html", text=text), status)
    if status == 409:
        return JSONResponse({"error": text, "code": code}, status)
    return error_response(status, text)


EXCEPTION_HANDLERS: dict[type[Exception], ExceptionHandler] = dict.fromkeys(
    (
        HTTPException,
        ValidationError,
        ClientDisconnect,
        Problem,
        LikelySlip,
        TimeoutError,
        Exception,
    ),
    _explain,
)
