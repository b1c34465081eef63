"""The organiser's pages: the list of tournaments, and each one's heats, racers and papers."""

from collections.abc import Callable, Mapping
from typing import get_args

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from companion.app import seasons
from companion.app.records.changes import read_record_changes
from companion.app.tournaments.finding import Tournaments, damage_in
from companion.app.tournaments.outlook import heats_of, outlook
from companion.app.tournaments.squads import squad_labels
from companion.app.tournaments.stored import StoredTournament
from companion.app.tournaments.views import tie_to_race_off, view_of_tournament
from companion.catalogue import find_logged_game
from companion.engine.errors import Unreadable
from companion.store.log import Log
from companion.tournament import lookup, wording
from companion.tournament.sheet_changes import amendments
from companion.tournament.standings import scoring
from companion.ui.text import calls
from companion.ui.text.exports import as_csv
from companion.ui.text.printed import PrintedPart, printed_page
from companion.ui.text.seasons import season_summary
from companion.ui.text.tournaments import SHEETS
from companion.ui.web.home.table_choices import table_choices_in
from companion.ui.web.rendering import render
from companion.ui.web.replies import csv_file, page, query_number
from companion.ui.web.site import site_of
from companion.ui.web.tournaments.board import Board
from companion.ui.web.tournaments.finishing_order import FinishingOrder

PRINT_STYLES = "/print.css"
_HEATS_A_PAGE = 100
Context = Mapping[str, object]


async def listing(request: Request) -> Response:
    site = site_of(request)
    visit, _ = site.at_home(request)

    def read(log: Log) -> Context:
        found = Tournaments(log).all()
        own = [seasons.read_season(log, title) for title in reversed(seasons.season_titles(log))]
        return {
            "tournaments": [
                (one.id, one.started_at, wording.summary(one.state))
                for one in found
                if not damage_in(one)
            ],
            "failures": list(filter(None, map(damage_in, found))),
            "seasons": [(season, season_summary(season)) for season in own],
            "last_change": read_record_changes(log).last_about("seasons"),
        }

    return await page("tournaments/list.html", visit=visit, **await site.read_log(read))


async def now(request: Request) -> Response:
    def read(tournament: StoredTournament, board: Board) -> Context:
        view = board.view
        return {
            "progress": calls.progress(view).removeprefix(f"{view.state.rules.title}: "),
            "is_late": calls.is_late(view),
        }

    return await _page(request, "now", read)


async def heats(request: Request) -> Response:
    def read(tournament: StoredTournament, board: Board) -> Context:
        state = board.state
        lineups = [one for one in state.lineups.values() if one.status != "unneeded"]
        due = next((index for index, one in enumerate(lineups) if one.is_open), 0)
        first = max(query_number(request, "from", due - due % _HEATS_A_PAGE), 0)
        return {
            "heats": [board.heat(one) for one in lineups[first : first + _HEATS_A_PAGE]],
            "earlier": max(first - _HEATS_A_PAGE, 0) if first else None,
            "later": first + _HEATS_A_PAGE if lineups[first + _HEATS_A_PAGE :] else None,
            "fairness": wording.fairness(state),
        }

    return await _page(request, "heats", read)


async def heat(request: Request) -> Response:
    def read(tournament: StoredTournament, board: Board) -> Context:
        lineup = lookup.find_heat(board.state, request.path_params["heat"])
        game = lineup.run.game if lineup.run else ""
        return {
            "heat": board.heat(lineup),
            "tapped": FinishingOrder.read(
                request.query_params.get("places", ""), len(lineup.lanes)
            ),
            "is_recording": "places" in request.query_params,
            "game_id": tournament.log.find_game_id(game) if game else None,
        }

    return await _page(request, "heat", read)


async def standings(request: Request) -> Response:
    return await _page(request, "standings", lambda _, board: {"scoring": scoring(board.state)})


async def racers(request: Request) -> Response:
    def read(tournament: StoredTournament, board: Board) -> Context:
        state = board.state
        groups = dict.fromkeys(racer.group for racer in (*state.racers, *state.absent))
        return {"groups": list(filter(None, groups))}

    return await _page(request, "racers", read)


async def racer(request: Request) -> Response:
    def read(tournament: StoredTournament, board: Board) -> Context:
        squads = find_logged_game(board.state.rules.game).squads
        return {**about_racer(board, request.path_params["racer"]), "squads": squads}

    return await _page(request, "racer", read)


async def more(request: Request) -> Response:
    def read(tournament: StoredTournament, board: Board) -> Context:
        return {
            "season": seasons.season_of(tournament.log, tournament),
            "seasons": seasons.season_titles(tournament.log),
            "has_changes": bool(amendments(tournament.decisions, board.state)),
            "sheets": list(SHEETS),
        }

    return await _page(request, "more", read)


async def paper(request: Request) -> Response:
    """A part to print, or a table as CSV."""
    site, name = site_of(request), request.path_params["name"]
    site.at_home(request)

    def write(tournament: StoredTournament) -> Response:
        if name in SHEETS:
            return csv_file(name, as_csv(SHEETS[name](tournament.state)))
        if name not in get_args(PrintedPart):
            raise HTTPException(404)
        return HTMLResponse(printed_page(tournament, name, PRINT_STYLES))

    return await site.log_thread.with_tournament(request.path_params["id"], write)


def about_racer(board: Board, racer: int) -> Context:
    state = board.state
    if racer >= len(state.racers):
        raise Unreadable("There is no such racer in this tournament.", "no_such_racer")
    return {
        "index": racer,
        "racer": state.racers[racer],
        "outlook": outlook(state, racer, board.tables),
        "standing": next(row for row in board.view.standings if row.racer == racer),
        "heats": [board.heat(one) for one in heats_of(state, racer)],
        "squad": squad_labels(state, state.name(racer)),
    }


async def _page(
    request: Request, name: str, read: Callable[[StoredTournament, Board], Context]
) -> Response:
    site, number = site_of(request), request.path_params["id"]
    visit, room = site.at_home(request)
    tables, own = site.heats_at_tables(number), site.tables_in(number)
    shared = {
        "visit": visit,
        "base": f"{visit.root}/tournaments/{number}",
        "own_tables": own,
        "free_tables": [one.number for one in table_choices_in(room) if one.is_free],
        "tv_link": site.address + site.path_to_follow(number),
        "racers_link": site.racers_link(number),
    }

    def write(tournament: StoredTournament) -> str:
        board = Board(view_of_tournament(tournament, finds_on_deck=False), tables)
        context = {**shared, **read(tournament, board), "tied": tie_to_race_off(board.state)}
        return render(f"tournaments/{name}.html", board=board, state=board.state, **context)

    return HTMLResponse(await site.log_thread.with_tournament(number, write))
