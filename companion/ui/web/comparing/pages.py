"""The form that chooses two sets of house rules, and the page that compares them."""

import asyncio
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response

from companion.app.background_comparison import BackgroundComparison
from companion.catalogue import DEFAULT_GAME, load_all
from companion.engine.errors import Illegal
from companion.store.log import Log
from companion.ui.web.comparing.chart import chart_of, method_of
from companion.ui.web.comparing.draft import SIDES, ComparisonDraft, methods_for
from companion.ui.web.home.forms import (
    FormChange,
    Uploads,
    changed_form,
    naming_titles,
)
from companion.ui.web.home.house_rules import house_rules_context
from companion.ui.web.home.new_game import LARGEST_DRAFT, apply_change, players_context
from companion.ui.web.questions import Answers
from companion.ui.web.rendering import render
from companion.ui.web.replies import page, read_body
from companion.ui.web.site import Visit, site_of


class _Change(FormChange):
    """One change to the form."""

    draft: ComparisonDraft


class _Start(Answers):
    """Start comparing. `name` is one that was typed, but not yet added."""

    draft: ComparisonDraft
    name: str = ""


class _Started(NamedTuple):
    """A comparison, with the form that it came from."""

    draft: ComparisonDraft
    work: BackgroundComparison


class NewestComparison:
    """There is one at a time, so that a computer's cores are never shared among several."""

    def __init__(self) -> None:
        self.started: _Started | None = None
        self._changing = asyncio.Lock()

    async def start(self, draft: ComparisonDraft) -> None:
        games = draft.games if draft.chosen_method == "simulation" else None
        variants = await asyncio.to_thread(draft.variants)
        async with self._changing:
            await self.stop()
            self.started = _Started(draft, BackgroundComparison(draft.game, variants, games))

    async def stop(self) -> None:
        if self.started:
            await asyncio.to_thread(self.started.work.stop)


async def form_page(request: Request) -> Response:
    site = site_of(request)
    visit, _ = site.at_home(request)
    started = request.app.state.comparison.started

    def write(log: Log) -> str:
        draft = started.draft if started else ComparisonDraft.like_the_last(log)
        if not methods_for(draft.game):
            draft.choose_game(log, DEFAULT_GAME)
        for name in () if draft.players else draft.game.seats.usual_names:
            draft.add_player(log, name)
        return _form(log, visit, draft)

    return await page("comparing/form.html", visit=visit, html=await site.read_log(write))


async def change(request: Request) -> Response:
    visit, _ = site_of(request).at_home(request)
    uploads = request.app.state.uploads
    wanted = _Change.model_validate_json(await read_body(request, LARGEST_DRAFT))
    return await changed_form(
        request,
        wanted.draft,
        lambda log, draft: _apply(log, draft, wanted, uploads),
        lambda log, draft: _form(log, visit, draft),
    )


async def start(request: Request) -> Response:
    site = site_of(request)
    visit, _ = site.at_home(request)
    wanted = _Start.model_validate_json(await read_body(request, LARGEST_DRAFT))
    with naming_titles(draft := wanted.draft):
        if wanted.name.strip():
            await site.read_log(lambda log: draft.add_player(log, wanted.name))
        await request.app.state.comparison.start(draft)
    return JSONResponse({"go": f"{visit.root}/compare/result"})


async def result(request: Request) -> Response:
    visit, _ = site_of(request).at_home(request)
    if (started := request.app.state.comparison.started) is None:
        return RedirectResponse(f"{visit.root}/compare")
    draft, work = started

    def read() -> dict[str, object]:
        is_running = work.is_running  # Before the figures, which are then final if it is not.
        return {
            "game": draft.game,
            "sets": {side: draft.description(side) for side in SIDES},
            "is_running": is_running,
            "share_done": work.share_done(),
            "groups": chart_of(work, {side: draft.showing(side).everybody for side in SIDES}),
            "method": method_of(work),
            "problem": work.problem,
        }

    return await page("comparing/result.html", visit=visit, **await asyncio.to_thread(read))


async def stop(request: Request) -> Response:
    site_of(request).at_home(request)
    await request.app.state.comparison.stop()
    return JSONResponse({})


def _apply(log: Log, draft: ComparisonDraft, change: _Change, uploads: Uploads) -> None:
    match change.what, change.value:
        case "side", "A" | "B":
            for field, value in draft.showing(change.value):
                setattr(draft, field, value)
        case "method", "odds":
            draft.method = "odds"
        case "method", _:
            draft.method, draft.games = "simulation", min(max(change.index, 100), 100_000)
        case _:
            apply_change(log, draft, change, uploads)
            if not methods_for(draft.game):
                raise Illegal(f"{draft.game.title} depends on the table, and cannot be compared.")


def _form(log: Log, visit: Visit, draft: ComparisonDraft) -> str:
    return render(
        "parts/comparison.html",
        **players_context(log, draft),
        **house_rules_context(draft, len(draft.players), visit),
        games=[game for game in load_all().games if methods_for(game)],
        methods=methods_for(draft.game),
    )
