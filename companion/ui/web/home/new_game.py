"""The form for a new game. Each change is checked here, and the form is then drawn again."""

import asyncio
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Literal

from pydantic import BaseModel
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from companion.app.colours import COLOURS, choose_colours, own_colours
from companion.app.files import LARGEST_FILE, text_of
from companion.app.games import Setup
from companion.app.tables.actions import StartGame
from companion.app.tables.room import TABLE_NUMBERS, Room
from companion.engine.errors import BadSetting, Illegal, Refused, Unreadable
from companion.engine.text import fold
from companion.games import REGISTRY, find_game
from companion.referee.messages import Refusal
from companion.store.log import Log
from companion.ui.text.typed import TypedLine
from companion.ui.web.home.draft import Draft, Upload
from companion.ui.web.home.fields import fields_of, in_words
from companion.ui.web.home.table_choices import TableChoice, table_choice, table_choices_in
from companion.ui.web.remedies import with_remedy
from companion.ui.web.rendering import colour_class, render
from companion.ui.web.replies import page, query_number, read_body, wrong_link
from companion.ui.web.site import Visit, site_of

_MOST_UPLOADS = 16
_MOST_NAMES = 16
_LARGEST_DRAFT = 128 * 1024


class Uploads(dict[str, Upload]):
    """The newest files that were sent, by id. They are kept in memory only."""

    def add(self, upload: Upload) -> str:
        self[upload_id := secrets.token_hex(8)] = upload
        if len(self) > _MOST_UPLOADS:
            del self[next(iter(self))]
        return upload_id

    def __missing__(self, upload_id: str) -> Upload:
        raise Unreadable("That file has been forgotten: choose it again.")


class _Change(BaseModel):
    """One change to a draft. `name` is a player's or a setting's, and `index` is a piece's."""

    draft: Draft
    what: Literal[
        "game", "add", "remove", "earlier", "colour", "unfold", "table", "setting", "usual",
        "settings_file", "group", "piece", "squad_file", "use", "drop", "answer",
    ]  # fmt: skip
    name: str = ""
    index: int = 0
    value: str = ""


class _Start(BaseModel):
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
        return _form(log, draft, _table_choices(visit, room, draft), request.app.state.uploads)

    html = await site_of(request).read_log(write)
    return await page("home/new_game.html", visit=visit, html=html, largest_file=LARGEST_FILE)


async def change(request: Request) -> Response:
    visit, room = _visit(request)
    wanted = _Change.model_validate_json(await read_body(request, _LARGEST_DRAFT))
    uploads = request.app.state.uploads

    def apply(log: Log) -> dict[str, str]:
        draft, error = wanted.draft.model_copy(deep=True), ""
        try:
            with _naming_titles(draft):
                _apply(log, draft, wanted, uploads)
        except Refused as refusal:
            draft, error = wanted.draft, with_remedy(Refusal.of(refusal))
        html = _form(log, draft, _table_choices(visit, room, draft), uploads)
        return {"html": html, "draft": draft.model_dump_json(), "error": error}

    return JSONResponse(await site_of(request).read_log(apply))


async def upload(request: Request) -> Response:
    _visit(request)
    text = await asyncio.to_thread(text_of, await read_body(request, LARGEST_FILE))
    name = request.query_params.get("name", "")[:100]
    return JSONResponse({"upload": request.app.state.uploads.add(Upload(name, text))})


async def start(request: Request) -> Response:
    site, (visit, room) = site_of(request), _visit(request)
    wanted = _Start.model_validate_json(await read_body(request, _LARGEST_DRAFT))
    draft = wanted.draft

    def prepare(log: Log) -> Setup:
        with _naming_titles(draft):
            if wanted.name.strip():
                draft.add_player(log, TypedLine(wanted.name).checked_text())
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


@contextmanager
def _naming_titles(draft: Draft) -> Iterator[None]:
    try:
        yield
    except BadSetting as refusal:
        raise Illegal(in_words(draft.game, refusal), refusal.code) from None


def _apply(log: Log, draft: Draft, change: _Change, uploads: Uploads) -> None:
    name, value = change.name, TypedLine(change.value).checked_text()
    editing = draft.editing
    draft.editing, draft.group, draft.just_read = "", "", {}
    match change.what:
        case "game":
            draft.choose_game(log, value)
        case "add":
            draft.add_player(log, value)
        case "remove":
            draft.players.remove(draft.player(name))
        case "earlier":
            seat = draft.players.index(draft.player(name))
            draft.players.insert(max(seat - 1, 0), draft.players.pop(seat))
        case "colour":
            draft.choose_colour(name, value)
        case "unfold":
            draft.editing = "" if value == editing else value
        case "group":
            draft.editing, draft.group = editing, value
        case "table":
            draft.table = change.index
        case "setting":
            draft.change_setting(name, value)
        case "usual":
            draft.settings[draft.game_key] = {}
        case "settings_file":
            draft.read_settings(name, uploads[value])
        case _:
            _change_squad(draft, change, uploads)


def _change_squad(draft: Draft, change: _Change, uploads: Uploads) -> None:
    pieces = draft.player(change.name).pieces
    if draft.game.squads is None:
        raise Illegal(f"{draft.game.title} has no squads.", "no_squads")
    if change.what == "piece":
        draft.add_piece(change.name, change.value)
    elif change.what == "squad_file":
        draft.read_squad(change.name, change.value, uploads[change.value])
    elif change.index not in range(len(pieces)):
        raise Unreadable("That is no longer in the squad.")
    elif change.what == "use":
        pieces[change.index].is_used = not pieces[change.index].is_used
    elif change.what == "drop":
        del pieces[change.index]
    elif gap := draft.gap_of(pieces[change.index], uploads):
        gap.fill(change.value)
        pieces[change.index].answer = change.value


def _form(
    log: Log,
    draft: Draft,
    choices: tuple[list[TableChoice], TableChoice],
    uploads: Mapping[str, Upload],
) -> str:
    game, own = draft.game, own_colours(log)
    playing = [fold(player.name) for player in draft.players]
    others = [name for name in log.recent_names() if fold(name) not in playing]
    return render(
        "parts/new_game.html",
        draft=draft,
        game=game,
        games=list(map(find_game, REGISTRY)),
        recent=others[:_MOST_NAMES],
        others=sorted(others[_MOST_NAMES:], key=fold),
        colour=lambda name: colour_class(own, fold(name)),
        palette=COLOURS,
        fields=list(fields_of(game, draft.given, len(draft.players))),
        gap_of=lambda piece: draft.gap_of(piece, uploads),
        choices=choices[0],
        chosen=choices[1],
    )
