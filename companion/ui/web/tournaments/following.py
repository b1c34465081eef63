"""The pages that follow a tournament and can change nothing: its TV, and each racer's own."""

from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from companion.app.tournaments.stored import StoredTournament
from companion.app.tournaments.views import view_of_tournament
from companion.ui.web.rendering import render
from companion.ui.web.replies import wrong_link
from companion.ui.web.site import site_of
from companion.ui.web.tournaments.board import Board
from companion.ui.web.tournaments.organiser import Context, about_racer


async def tv(request: Request) -> Response:
    return await _page(request, "tv", lambda board: {})


async def racers(request: Request) -> Response:
    return await _page(request, "who", lambda board: {})


async def racer(request: Request) -> Response:
    return await _page(
        request, "own", lambda board: about_racer(board, request.path_params["racer"])
    )


async def _page(request: Request, name: str, read: Callable[[Board], Context]) -> Response:
    site, number = site_of(request), request.path_params["id"]
    if not site.tokens.may_follow(number, request.path_params["token"]):
        raise wrong_link()
    tables = site.heats_at_tables(number)
    shared = {"base": site.path_to_follow(number), "racers_link": site.racers_link(number)}

    def write(tournament: StoredTournament) -> str:
        board = Board(view_of_tournament(tournament, finds_on_deck=False), tables)
        context = {**shared, **read(board)}
        return render(f"tournaments/{name}.html", board=board, state=board.state, **context)

    return HTMLResponse(await site.log_thread.with_tournament(number, write))
