"""Every path that the server answers."""

import asyncio
import mimetypes
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from companion.catalogue import find_logged_game
from companion.ui.web.camera import phone_page, webcam_area
from companion.ui.web.comparing import pages as comparing
from companion.ui.web.home import forms, games, house_rules, new_game, records, tables, tidying
from companion.ui.web.rendering import packaged_text
from companion.ui.web.replies import EXCEPTION_HANDLERS
from companion.ui.web.site import Site, site_of
from companion.ui.web.table import acting, pages, sheets
from companion.ui.web.table.drawn_game import drawing_of
from companion.ui.web.tournaments import acting as organising
from companion.ui.web.tournaments import following, new_tournament, organiser, seasons

_ART_FILES = {"art.svg": "image/svg+xml", "picture.css": "text/css"}
_POST = ["POST"]

# Windows can have scripts registered as plain text, which browsers then refuse to run.
mimetypes.add_type("text/javascript", ".js")


def application(site: Site) -> Starlette:
    link, table = "/r/{token}", "/r/{token}/tables/{number:int}"
    tournament, follow = f"{link}/tournaments/{{id:int}}", "/t/{id:int}/{token}"
    app = Starlette(
        routes=[
            Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
            Route("/art/{game}/{file}", _art),
            Route(organiser.PRINT_STYLES, _print_styles),
            # For a TV.
            Route("/", pages.tv),
            Route("/w/{token}", pages.tv),
            Route("/w/{token}/events", pages.tv_events),
            # For a tournament's TV, and for its racers' phones.
            Route(follow, following.tv),
            Route(f"{follow}/racers", following.racers),
            Route(f"{follow}/racers/{{racer:int}}", following.racer),
            # For a phone, by a table's own link or the main one.
            Route(link, _first_page),
            Route(table, pages.remote),
            Route(f"{table}/events", pages.remote_events),
            Route(f"{table}/sheets/{{sheet}}", sheets.sheet),
            Route(f"{table}/act", acting.act, methods=_POST),
            Route(f"{table}/seat", acting.take_seat, methods=_POST),
            Route(f"{table}/camera", phone_page.camera_page),
            Route(f"{table}/camera/start", phone_page.start, methods=_POST),
            Route(f"{table}/camera/frame", phone_page.frame, methods=_POST),
            Route(f"{table}/camera/stop", phone_page.stop, methods=_POST),
            Route(f"{link}/new", new_game.form_page),
            Route(f"{link}/new/change", new_game.change, methods=_POST),
            Route(f"{link}/new/upload", forms.upload, methods=_POST),
            Route(f"{link}/new/start", new_game.start, methods=_POST),
            Route(f"{link}/rule-book", house_rules.rule_book_file),
            # By the main link only.
            Route(f"{link}/home", games.home),
            Route(f"{link}/open", games.open_at_table, methods=_POST),
            Route(f"{link}/games/{{game:int}}", games.game_page),
            Route(f"{link}/games/{{game:int}}/moves/{{move:int}}", games.replayed_move),
            Route(f"{table}/settings", tables.settings_page),
            Route(f"{table}/settings", tables.change, methods=_POST),
            Route(f"{table}/area", webcam_area.area_page),
            Route(f"{table}/area", webcam_area.mark, methods=_POST),
            Route(f"{link}/records", records.records),
            Route(f"{link}/records/dice", records.dice),
            Route(f"{link}/records/player", records.player),
            Route(f"{link}/records/player", records.choose_colour, methods=_POST),
            Route(f"{link}/records/tidy", records.tidying),
            Route(f"{link}/records/tidy", tidying.change, methods=_POST),
            Route(f"{link}/compare", comparing.form_page),
            Route(f"{link}/compare/change", comparing.change, methods=_POST),
            Route(f"{link}/compare/upload", forms.upload, methods=_POST),
            Route(f"{link}/compare/start", comparing.start, methods=_POST),
            Route(f"{link}/compare/result", comparing.result),
            Route(f"{link}/compare/stop", comparing.stop, methods=_POST),
            Route(f"{link}/season", seasons.season_page),
            Route(f"{link}/tournaments", organiser.listing),
            Route(f"{link}/tournaments/new", new_tournament.form_page),
            Route(f"{link}/tournaments/new/change", new_tournament.change, methods=_POST),
            Route(f"{link}/tournaments/new/upload", forms.upload, methods=_POST),
            Route(f"{link}/tournaments/new/start", new_tournament.start, methods=_POST),
            Route(tournament, organiser.now),
            Route(tournament, organising.act, methods=_POST),
            Route(f"{tournament}/heats", organiser.heats),
            Route(f"{tournament}/heats/{{heat:int}}", organiser.heat),
            Route(f"{tournament}/standings", organiser.standings),
            Route(f"{tournament}/racers", organiser.racers),
            Route(f"{tournament}/racers/{{racer:int}}", organiser.racer),
            Route(f"{tournament}/more", organiser.more),
            Route(f"{tournament}/papers/{{name}}", organiser.paper),
        ],
        exception_handlers=EXCEPTION_HANDLERS,
    )
    app.state.site = site
    app.state.uploads = forms.Uploads()
    app.state.comparison = comparing.NewestComparison()
    return app


async def _first_page(request: Request) -> Response:
    """The main link opens table 1 if that is all there is to play, and otherwise the home page."""
    site = site_of(request)
    in_use = [number for number, feed in site.feeds.items() if feed.snapshot.view.id]
    is_home = site.visit(request).is_main and in_use != [1]
    return await (games.home(request) if is_home else pages.remote(request))


async def _art(request: Request) -> Response:
    key, file = request.path_params["game"], request.path_params["file"]
    if file not in _ART_FILES:
        raise HTTPException(404)
    text = await asyncio.to_thread(
        lambda: packaged_text(drawing_of(find_logged_game(key)).package, file)
    )
    return Response(text, media_type=_ART_FILES[file])


async def _print_styles(request: Request) -> Response:
    text = packaged_text("companion.ui.text", "templates/print.css")
    return Response(text, media_type="text/css")
