"""A season's page, and its table to print or to take away."""

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from companion.app.seasons import read_season
from companion.ui.text import seasons as wording
from companion.ui.text.exports import as_csv
from companion.ui.web.replies import csv_file, page
from companion.ui.web.site import site_of
from companion.ui.web.tournaments.organiser import PRINT_STYLES


async def season_page(request: Request) -> Response:
    site, query = site_of(request), request.query_params
    visit, _ = site.at_home(request)
    season = await site.read_log(lambda log: read_season(log, query.get("title")))
    if query.get("format") == "csv":
        return csv_file("season", as_csv(wording.season_sheet(season)))
    if query.get("format") == "print":
        return HTMLResponse(wording.season_page(season, PRINT_STYLES))
    return await page("tournaments/season.html", visit=visit, season=season, wording=wording)
