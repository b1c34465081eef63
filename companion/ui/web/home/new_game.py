"""The form for a new game. Each change is checked here, and the form is then drawn again."""

from collections.abc import Mapping
from contextlib import suppress

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from companion.app.colours import COLOURS, choose_colours, own_colours
from companion.app.games import Setup
from companion.app.records.known_names import recent_players
from companion.app.tables.actions import StartGame
from companion.app.tables.room import TABLE_NUMBERS, Room
from companion.catalogue import load_all
from companion.engine.errors import Refused
from companion.engine.text import fold
from companion.store.log import Log
from companion.ui.web.home.draft import Draft
from companion.ui.web.home.forms import (
    FormChange,
    Uploads,
    change_game,
    changed_form,
    naming_titles,
)
from companion.ui.web.home.game_draft import Upload
from companion.ui.web.home.house_rules import check_may_change, house_rules_context
from companion.ui.web.home.table_choices import TableChoice, table_choice, table_choices_in
from companion.ui.web.questions import Answers
from companion.ui.web.rendering import colour_class, render
from companion.ui.web.replies import page, query_number, read_body, wrong_link
from companion.ui.web.site import Visit, site_of

_MOST_NAMES = 16
LARGEST_DRAFT = 128 * 1024


class _Change(FormChange):
    """One change to the form."""

    draft: Draft


class _Start(Answers):
    """Start the game. `name` is one that was typed, but not yet added."""

    draft: Draft
    name: str = ""
    replacing: int = 0


async def form_page(request: Request) -> Response:
    visit, room = _visit(request)
    table = query_number(request, "table", 0) or None

    def write(log: Log) -> str:
        draft = Draft.like_the_last(log)
        draft.table = table
        return _form(
            log, visit, draft, _table_choices(visit, room, draft), request.app.state.uploads
        )

    html = await site_of(request).read_log(write)
    return await page("home/new_game.html", visit=visit, html=html)


async def change(request: Request) -> Response:
    visit, room = _visit(request)
    wanted = _Change.model_validate_json(await read_body(request, LARGEST_DRAFT))
    uploads = request.app.state.uploads
    check_may_change(visit, wanted)
    return await changed_form(
        request,
        wanted.draft,
        lambda log, draft: apply_change(log, draft, wanted, uploads),
        lambda log, draft: _form(log, visit, draft, _table_choices(visit, room, draft), uploads),
    )


async def start(request: Request) -> Response:
    site, (visit, room) = site_of(request), _visit(request)
    wanted = _Start.model_validate_json(await read_body(request, LARGEST_DRAFT))
    draft = wanted.draft

    def prepare(log: Log) -> Setup:
        with naming_titles(draft):
            if wanted.name.strip():
                _add_player(log, draft, wanted.name, wanted)
            setup = draft.setup(request.app.state.uploads)
        own = own_colours(log)
        to_keep = (one for one in draft.players if one.has_chosen or fold(one.name) not in own)
        with suppress(Refused):  # The game matters more, and has colours all the same.
            choose_colours(log.path, {player.name: player.colour for player in to_keep})
        return setup

    setup = await site.read_log(prepare)
    _, choice = _table_choices(visit, room, draft)
    number = await room.play(StartGame(setup), choice.number, wanted.replacing)
    return JSONResponse({"go": visit._replace(number=number).base})


def _visit(request: Request) -> tuple[Visit, Room]:
    site = site_of(request)
    if site.room is None:
        raise wrong_link()
    return site.visit(request), site.room


def _table_choices(visit: Visit, room: Room, draft: Draft) -> tuple[list[TableChoice], TableChoice]:
    """The tables on offer, and the one that is chosen. A table's own link has only that table."""
    own = table_choice(visit.number, room.view_of(visit.number))
    choices = table_choices_in(room) if visit.is_main else [own]
    is_missing = draft.table not in [choice.number for choice in choices]
    if visit.is_main and draft.table and draft.table in TABLE_NUMBERS and is_missing:
        choices.append(table_choice(draft.table, room.view_of(draft.table)))
    chosen = next((choice for choice in choices if choice.number == draft.table), choices[0])
    return sorted(choices), chosen


def apply_change(log: Log, draft: Draft, change: FormChange, uploads: Uploads) -> None:
    unfolded = draft.editing
    draft.editing, draft.group, draft.just_read = "", "", {}
    match change.what:
        case "add":
            _add_player(log, draft, change.value, change)
        case "colour":
            draft.choose_colour(change.name, change.value)
        case "table":
            draft.table = change.index
        case "best_of":
            draft.best_of = change.index
        case _:
            change_game(log, draft, change, uploads, unfolded)


def _add_player(log: Log, draft: Draft, typed: str, answers: Answers) -> None:
    (name,) = answers.names(log, [typed], draft.names)
    draft.add_player(log, name)


def players_context(log: Log, draft: Draft) -> dict[str, object]:
    """What the macro `players` needs."""
    own, playing = own_colours(log), list(map(fold, draft.names))
    others = [name for name in recent_players(log) if fold(name) not in playing]
    return {
        "draft": draft,
        "game": draft.game,
        "recent": others[:_MOST_NAMES],
        "others": sorted(others[_MOST_NAMES:], key=fold),
        "colour": lambda name: colour_class(own, fold(name)),
        "palette": COLOURS,
    }


def _form(
    log: Log,
    visit: Visit,
    draft: Draft,
    choices: tuple[list[TableChoice], TableChoice],
    uploads: Mapping[str, Upload],
) -> str:
    catalogue = load_all()
    return render(
        "parts/new_game.html",
        **players_context(log, draft),
        **house_rules_context(draft, len(draft.players), visit),
        games=catalogue.games,
        failures=catalogue.failures,
        gap_of=lambda piece: draft.gap_of(piece, uploads),
        choices=choices[0],
        chosen=choices[1],
    )
