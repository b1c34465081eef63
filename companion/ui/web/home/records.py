"""The records: everybody's, each player's, and the dice's."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import NamedTuple, get_args

from pydantic import BaseModel, Field
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from companion.app.colours import COLOURS, check_colour, choose_colours, own_colours
from companion.app.records.careers import Career, player_key
from companion.app.records.changes import Subject, read_record_changes
from companion.app.records.fairness import dice_statistics
from companion.app.records.players import GameStatistics, player_statistics
from companion.app.records.tidying_games import list_games
from companion.app.records.tidying_players import list_players
from companion.catalogue import load_all
from companion.engine.seats import LONGEST_NAME
from companion.engine.statistics import Section
from companion.store.log import Log
from companion.ui.text import records as wording
from companion.ui.text.dates import read_date
from companion.ui.web.rendering import colour_class
from companion.ui.web.replies import page, read_body
from companion.ui.web.site import site_of

_MOST_IN_A_CHART = 8


class Bar(NamedTuple):
    """One bar of a chart."""

    player: str
    group: str
    text: str
    share: float
    """Of the longest bar, from 0 to 1."""


class SectionCharts(NamedTuple):
    """A section of a game's statistics, with a chart for each of its columns."""

    title: str
    charts: Mapping[str, Sequence[Bar]]


class _ColourRequest(BaseModel):
    """Give a player another colour."""

    name: str = Field(max_length=LONGEST_NAME)
    colour: str


async def records(request: Request) -> Response:
    def read(log: Log) -> dict[str, object]:
        found = player_statistics(log, since=_since(request))
        by_key = {one.game.key if one.game else "": one for one in found.by_game}
        shown = by_key.get(request.query_params.get("game", "")) or next(
            reversed(by_key.values()), None
        )
        return {
            "by_key": by_key,
            "shown": shown,
            "sections": _charts(shown) if shown else [],
            "failures": found.failures,
        }

    return await _page(request, "home/records.html", read)


async def player(request: Request) -> Response:
    def read(log: Log) -> dict[str, object]:
        by_game = player_statistics(log, player=request.query_params.get("name", "")).by_game
        others = {player_key(one.name): one for one in list_players(log)}
        own = others.pop(player_key(by_game[-1].careers[0].name))
        return {
            "by_game": by_game,
            "total": by_game[-1],
            "palette": COLOURS,
            "player": own,
            "others": list(others.values()),
            "last_change": read_record_changes(log).last_about("players"),
        }

    return await _page(request, "home/player.html", read)


async def dice(request: Request) -> Response:
    since = _since(request)
    return await _page(request, "home/dice.html", lambda log: {"dice": dice_statistics(log, since)})


async def tidying(request: Request) -> Response:
    def read(log: Log) -> dict[str, object]:
        changes, games = read_record_changes(log), list_games(log, with_hidden=True).games
        return {
            "players": list_players(log),
            "hidden": [game for game in reversed(games) if game.is_hidden],
            "last_changes": {one: changes.last_about(one) for one in get_args(Subject)},
            "games": load_all().games,
            "today": date.today(),
        }

    return await _page(request, "home/tidying.html", read)


async def choose_colour(request: Request) -> Response:
    site = site_of(request)
    _, room = site.at_home(request)
    wanted = _ColourRequest.model_validate_json(await read_body(request))
    check_colour(wanted.colour)
    await asyncio.to_thread(choose_colours, site.log_path, {wanted.name: wanted.colour})
    room.show_new_colours()
    return JSONResponse({})


async def _page(
    request: Request, template: str, read: Callable[[Log], dict[str, object]]
) -> Response:
    site = site_of(request)
    visit, _ = site.at_home(request)
    own, context = await site.read_log(lambda log: (own_colours(log), read(log)))
    return await page(
        template,
        visit=visit,
        wording=wording,
        since=_since(request),
        colour=lambda name: colour_class(own, player_key(name)),
        **context,
    )


def _since(request: Request) -> date | None:
    typed = request.query_params.get("since", "")
    return read_date(typed) if typed else None


def _charts(statistics: GameStatistics) -> list[SectionCharts]:
    """Of those who have played most."""
    careers = sorted(statistics.careers, key=lambda career: -len(career.games))[:_MOST_IN_A_CHART]
    sections = statistics.game.statistics if statistics.game else ()
    return [SectionCharts(one.title, _charts_of(one, careers)) for one in sections]


def _charts_of(section: Section, careers: Sequence[Career]) -> dict[str, list[Bar]]:
    charts = {}
    for column in section.columns:
        rows = [(career, group) for career in careers for group in section.groups or ("",)]
        numbers = [career.figure(column, group) for career, group in rows]
        longest = max(filter(None, numbers), default=1)
        charts[column.heading] = [
            Bar(career.name, group, wording.figure_text(career, column, group), (n or 0) / longest)
            for (career, group), n in zip(rows, numbers, strict=True)
        ]
    return charts
