"""The changes that the forms for a game and for a tournament share."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from companion.app import rule_books
from companion.app.files import LARGEST_FILE
from companion.engine.agreement import NeedsYes
from companion.engine.errors import BadSetting, Illegal, Refused, Unreadable
from companion.referee.messages import Refusal
from companion.store.log import Log
from companion.ui.text.typed import TypedLine
from companion.ui.web.home.fields import in_words
from companion.ui.web.home.game_draft import GameDraft, Upload
from companion.ui.web.questions import Answers
from companion.ui.web.remedies import with_remedy
from companion.ui.web.replies import not_ours, read_body, wrong_link
from companion.ui.web.site import site_of

_MOST_UPLOADS = 16
AnyDraft = GameDraft[Any]
DraftT = TypeVar("DraftT", bound=AnyDraft)


class Uploads(dict[str, Upload]):
    """The newest files that were sent, by id. They are kept in memory only."""

    def add(self, upload: Upload) -> str:
        self[upload_id := secrets.token_hex(8)] = upload
        if len(self) > _MOST_UPLOADS:
            del self[next(iter(self))]
        return upload_id

    def __missing__(self, upload_id: str) -> Upload:
        raise Unreadable("That file has been forgotten: choose it again.")


class FormChange(Answers):
    """One change to a draft. `name` is a player's or a setting's, and `index` is a piece's."""

    what: str
    name: str = ""
    index: int = 0
    value: str = ""


async def upload(request: Request) -> Response:
    site = site_of(request)
    site.visit(request)
    if site.room is None:
        raise wrong_link()
    sent = Upload(
        request.query_params.get("name", "")[:100], await read_body(request, LARGEST_FILE)
    )
    return JSONResponse({"upload": request.app.state.uploads.add(sent)})


async def changed_form(
    request: Request,
    draft: DraftT,
    change: Callable[[Log, DraftT], None],
    write_form: Callable[[Log, DraftT], str],
) -> Response:
    """The form after a change to its draft. If that is refused: the form as it was, and why."""

    def reply(log: Log) -> dict[str, str]:
        shown, error = draft.model_copy(deep=True), ""
        try:
            with naming_titles(shown):
                change(log, shown)
        except NeedsYes:
            raise
        except Refused as refusal:
            shown, error = draft, with_remedy(Refusal.of(refusal))
        return {"html": write_form(log, shown), "draft": shown.model_dump_json(), "error": error}

    return JSONResponse(await site_of(request).read_log(reply))


@contextmanager
def naming_titles(draft: AnyDraft) -> Iterator[None]:
    """A refused setting is called by its title on the form."""
    try:
        yield
    except BadSetting as refusal:
        raise Illegal(in_words(draft.game, refusal), refusal.code) from None


def change_game(log: Log, draft: AnyDraft, change: FormChange, uploads: Uploads, was: str) -> None:
    """Apply a change to the game, its settings or a squad. `was` is what had been unfolded."""
    name, value = change.name, TypedLine(change.value).checked_text()
    match change.what:
        case "game":
            draft.choose_game(log, value)
        case "remove":
            draft.players.remove(draft.player(name))
        case "earlier":
            seat = draft.players.index(draft.player(name))
            draft.players.insert(max(seat - 1, 0), draft.players.pop(seat))
        case "unfold":
            draft.editing = "" if value == was else value
        case "group":
            draft.editing, draft.group = was, value
        case "setting":
            draft.change_setting(name, value)
        case "own_number":
            draft.editing = was
            draft.change_own_number(name, change.index, value)
        case "suggestion":
            draft.take_suggestion(value)
        case "usual":
            draft.settings[draft.game_key], draft.book_name = {}, ""
        case "book":
            draft.choose_book(value)
        case "book_name":
            draft.book_name = value
        case "save_book":
            book = rule_books.save_book(draft.game, draft.book_name, draft.given, change.agreed)
            draft.book_name = book.name
        case "delete_book":
            rule_books.delete_book(rule_books.find_book(draft.game, value), change.agreed)
        case "settings_file":
            draft.read_settings(name, uploads[value])
        case "piece" | "squad_file" | "use" | "drop" | "answer":
            _change_squad(draft, change, uploads)
        case _:
            raise not_ours()


def _change_squad(draft: AnyDraft, change: FormChange, uploads: Uploads) -> None:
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
