"""The sheets that slide over a remote: a piece, the history, the rules and so on.

Each is worked out in its table's thread, and sent only to the phone that asked.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import islice

from markupsafe import Markup
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from companion.app.tables.table import Table
from companion.engine.errors import Refused
from companion.engine.moves import Command
from companion.engine.offers import Offer
from companion.referee import corrections, hints, wrong_player
from companion.referee.history import Step
from companion.referee.late_answers import too_late
from companion.referee.messages import Refusal
from companion.store.rows import PHONE, timestamp
from companion.ui.web.links import Links
from companion.ui.web.remedies import with_remedy
from companion.ui.web.rendering import render
from companion.ui.web.site import site_of
from companion.ui.web.table.drawn_game import DrawnGame
from companion.ui.web.table.moves import is_worth_showing, shown_move
from companion.ui.web.table.pads import answer_pad, command_pad, command_request, open_pad
from companion.ui.web.table.pages import remote_of
from companion.ui.web.table.requests import check_may_see
from companion.ui.web.table.snapshots import Remote, Snapshot

_MOVES_A_PAGE = 40
Context = Mapping[str, object]


class _Query(BaseModel):
    """What a sheet is about. Each kind uses a few of these."""

    phone: str = ""
    piece: str = ""
    offer: str = ""
    """An offer's label."""
    number: int | None = Field(default=None, ge=0)
    """A move's."""
    position: int | None = None
    x: float | None = Field(default=None, allow_inf_nan=False)
    y: float = Field(default=0, allow_inf_nan=False)


@dataclass
class _Asking:
    """Who asks for a sheet, and about what."""

    table: Table
    snapshot: Snapshot
    remote: Remote
    links: Links
    query: _Query

    @property
    def drawn(self) -> DrawnGame:
        if self.snapshot.drawn is None:
            raise too_late()
        return self.snapshot.drawn


async def sheet(request: Request) -> Response:
    site, name = site_of(request), request.path_params["sheet"]
    visit, query = site.visit(request), _Query.model_validate(dict(request.query_params))
    if name not in _SHEETS:
        raise HTTPException(404)
    feed = site.feeds[visit.number]
    remote, links = feed.seated(remote_of(site, visit), query.phone), site.links_of(visit.number)

    def write(table: Table) -> Markup:
        asking = _Asking(table, feed.snapshot, remote, links, query)
        snapshot = asking.snapshot
        shared = {"table": snapshot, "drawn": snapshot.drawn, "seen": snapshot.view.id}
        context = {**shared, **_SHEETS[name](asking)}
        return render(f"sheets/{name}.html", remote=remote, base=visit.base, **context)

    return JSONResponse({"sheet": await feed.runner.look(write)})


def _in_a_game(asking: _Asking) -> Context:
    return {"drawn": asking.drawn}


def _piece(asking: _Asking) -> Context:
    drawn, name = asking.drawn, asking.query.piece
    piece = next((one for one in drawn.pieces if one.name == name), None)
    if piece is None:
        raise too_late()
    prompt = drawn.prompt_for(name)
    is_shown_already = prompt == asking.snapshot.prompt_for(asking.remote.seat)
    return {
        "piece": piece,
        "offers": [offer for offer in drawn.offers if offer.about == name],
        "prompt": None if is_shown_already or (prompt and prompt.secret) else prompt,
    }


def _offer(asking: _Asking) -> Context:
    offer = _find_offer(asking.drawn, asking.query)
    return {"offer": offer, "pad": command_pad(offer, command_request(offer))}


def _find_offer(drawn: DrawnGame, query: _Query) -> Offer:
    for offer in drawn.offers:
        if (offer.about, offer.label) == (query.piece, query.offer):
            return offer
    raise too_late()


def _answer(asking: _Asking) -> Context:
    """For another seat, or out of the usual order."""
    if (prompt := asking.drawn.prompt_for(asking.query.piece)) is None:
        raise too_late()
    check_may_see(prompt, asking.remote.seat)
    return {"prompt": prompt, "pad": open_pad(asking.drawn, prompt, for_another=True)}


def _history(asking: _Asking) -> Context:
    head = asking.drawn.step
    newest = head.rewound(head.number if asking.query.number is None else asking.query.number)
    steps = (step for step in newest.backwards() if step.move and is_worth_showing(step))
    moves = list(map(shown_move, islice(steps, _MOVES_A_PAGE + 1)))
    older = moves[_MOVES_A_PAGE].number if len(moves) > _MOVES_A_PAGE else None
    return {"moves": moves[:_MOVES_A_PAGE], "older": older}


def _move(asking: _Asking) -> Context:
    head, number = asking.drawn.step, asking.query.number or 0
    step = corrections.step_to_fix(head, number)
    assert step.previous is not None
    check_may_see(step.prompt, asking.remote.seat)
    then, fix = DrawnGame(step.previous, asking.drawn.colours), {"action": "fix", "number": number}
    context = {"move": shown_move(step), "fix": fix, "prompt": step.prompt}
    if step.prompt:
        owners = wrong_player.possible_owners(head, number)
        others = {name: {**fix, "owner": name} for name in owners}
        return context | {"pad": answer_pad(then, step.prompt, fix), "others": others}
    return {**context, **_changes_to_command(step, then, fix)}


def _changes_to_command(step: Step, then: DrawnGame, fix: Context) -> Context:
    """The same command with other choices, or about another piece."""
    command, who = step.move, shown_move(step).who
    assert isinstance(command, Command)
    offers = [offer for offer in then.offers if offer.command.name == command.name]
    own = next((offer for offer in offers if offer.about == who and offer.parts), None)
    others = {}
    for name in dict.fromkeys(offer.about for offer in offers if offer.about not in ("", who)):
        arguments = {key: name if value == who else value for key, value in command.args.items()}
        if name not in command.args.values():
            others[name] = {**fix, "name": command.name, "arguments": arguments}
    pad = command_pad(own, {**command_request(own), **fix}) if own else None
    return {"pad": pad, "others": others}


def _place(asking: _Asking) -> Context:
    """The picture as it would be with the piece at the position, or nearest to the point."""
    now, query = asking.drawn, asking.query
    placing, state = now.drawing.placing, now.step.state
    if not (placing and now.positions):
        raise too_late()
    if query.piece not in now.positions:
        return {"piece": None, "shown": now}
    was = position = now.positions[query.piece]
    if query.x is not None:
        position = placing.nearest(state, query.piece, (query.x, query.y))
    elif query.position is not None:
        position = query.position
    step, problem = now.step, ""
    try:
        if position != was:
            step = step.then(
                placing.command(state, query.piece, position), PHONE.source, timestamp()
            )
    except Refused as refusal:
        problem = with_remedy(Refusal.of(refusal))
    return {
        "piece": query.piece,
        "shown": DrawnGame(step, now.colours, selected=query.piece),
        "position": position,
        "problem": problem,
        "move": shown_move(step) if step is not now.step else None,
        "request": {"action": "place", "piece": query.piece, "was": was, "position": position},
    }


def _rules(asking: _Asking) -> Context:
    match = asking.table.referee.match
    return {"drawn": asking.drawn, "rules": match.game.explain(match.current_settings)}


_SHEETS: dict[str, Callable[[_Asking], Context]] = {
    "piece": _piece,
    "offer": _offer,
    "answer": _answer,
    "history": _history,
    "move": _move,
    "place": _place,
    "rules": _rules,
    "hint": lambda asking: {"hint": hints.hint(asking.table.referee.match)},
    "links": lambda asking: {"links": asking.links},
    "board": _in_a_game,
    "seats": _in_a_game,
    "more": lambda asking: {},
    "result": lambda asking: {},
    "undo_decision": lambda asking: {},
}
