"""The part of a form that says who is favoured, and keeps the rules in rule books."""

import asyncio
from collections.abc import Container
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response

from companion.app import rule_books
from companion.app.fairness import Verdict, can_judge
from companion.app.files import read_small_file
from companion.catalogue import find_game, key_for
from companion.engine.errors import Refused
from companion.ui.web.home.fields import fields_of
from companion.ui.web.home.forms import AnyDraft, FormChange, naming_titles
from companion.ui.web.replies import wrong_link
from companion.ui.web.site import Visit, site_of


def house_rules_context(
    draft: AnyDraft, players: int, visit: Visit, fixed: Container[str] = ()
) -> dict[str, object]:
    """What the macro `house_rules` needs, for that many in one game. It leaves `fixed` out."""
    game, books = draft.game, rule_books.books_of(draft.game)
    has_house_rules = game.has_house_rules(game.settings.read(draft.given))
    # The estimate for a larger field takes a moment, so it is not made unasked.
    wants_verdict = has_house_rules or len(draft.everybody) == 2 or draft.editing == "fairness"
    try:
        with naming_titles(draft):
            verdict = draft.verdict() if wants_verdict else None
    except Refused as refusal:
        verdict = Verdict(str(refusal))
    fields = fields_of(game, draft.given, players, draft.everybody)
    like = sorted(filter(draft.is_like, books), key=lambda book: book.name != draft.book_name)
    return {
        "visit": visit,
        "fields": [field for field in fields if field.rule.setting not in fixed],
        "verdict": verdict,
        "has_house_rules": has_house_rules,
        "offers_verdict": not wants_verdict and len(draft.everybody) > 2 and can_judge(game),
        "books": books,
        "chosen_book": like[0] if like else None,
    }


def check_may_change(visit: Visit, change: FormChange) -> None:
    """A table's own link can choose a rule book, but only the main link can change one."""
    if change.what in ("save_book", "delete_book") and not visit.is_main:
        raise wrong_link()


async def rule_book_file(request: Request) -> Response:
    site_of(request).visit(request)

    def read() -> str:
        game = find_game(request.query_params.get("game", ""))
        book = rule_books.find_book(game, request.query_params.get("name", ""))
        return read_small_file(book.file, book.named)

    name = quote(key_for(request.query_params.get("name", "")) or "rules")
    headers = {"content-disposition": f"attachment; filename*=UTF-8''{name}.toml"}
    return Response(await asyncio.to_thread(read), media_type="text/plain", headers=headers)
