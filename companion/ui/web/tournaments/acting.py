"""Carrying out what the organiser's pages send."""

from typing import Literal

from pydantic import Field
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from companion.app import seasons
from companion.app.squad_choices import choose_pieces, limit_of, settle_unasked
from companion.app.squads import squad_from_file, squad_in
from companion.app.tables.actions import ClearTable, JoinTournament
from companion.app.tables.room import TABLE_NUMBERS, Room
from companion.app.tournaments import actions
from companion.app.tournaments.actions import TournamentAction
from companion.app.tournaments.operations import change_tournament, heat_changed
from companion.app.tournaments.stored import StoredTournament
from companion.catalogue import find_game
from companion.engine.agreement import Consequence, check_agreed
from companion.engine.errors import Illegal
from companion.engine.text import visible
from companion.referee.messages import Notice
from companion.tournament import decisions, lookup, wording
from companion.tournament.changes import Racer
from companion.tournament.state import Lineup, Tournament
from companion.ui.web.home.forms import Uploads
from companion.ui.web.questions import Answers
from companion.ui.web.replies import read_body
from companion.ui.web.site import Site, site_of
from companion.ui.web.tournaments.board import fingerprint
from companion.ui.web.tournaments.finishing_order import FinishingOrder


class _Request(Answers):
    """One action. Each uses a few of these fields."""

    action: Literal[
        "call", "clear", "record", "rerun", "postpone", "add", "drop", "rename", "squad", "final",
        "pick", "race_off", "undo", "season",
    ]  # fmt: skip
    heat: int = 0
    seen: str = ""
    """The heat as the page showed it."""
    places: str = ""
    """As `FinishingOrder` writes them."""
    table: int = Field(default=1, ge=TABLE_NUMBERS[0], le=TABLE_NUMBERS[-1])
    racer: int = Field(default=0, ge=0)
    racers: tuple[int, ...] = ()
    name: str = ""
    number: str = ""
    group: str | None = None
    size: int = Field(default=0, ge=0, le=decisions.MOST_RACERS)
    cut_short: bool = False
    row: int = 0
    """The decision to undo."""
    squad: str = ""
    """As it is typed. With a file, it says which of that file's pieces are used."""
    upload: str = ""


async def act(request: Request) -> Response:
    """The reply says what was done, with a line for each further thing to know."""
    site, number = site_of(request), request.path_params["id"]
    visit, room = site.at_home(request)
    wanted = _Request.model_validate_json(await read_body(request))
    base = f"{visit.root}/tournaments/{number}"
    if wanted.action in ("call", "clear"):
        said = await (_call if wanted.action == "call" else _clear)(site, room, number, wanted)
        return JSONResponse({"said": [said], "go": base})
    done = await site.log_thread.with_tournament(
        number, lambda tournament: _apply(tournament, wanted, request.app.state.uploads)
    )
    # Whoever has dealt with a heat or the final wants to see what comes next.
    goes_back = wanted.action in ("record", "rerun", "postpone", "final", "pick", "race_off")
    return JSONResponse(
        {
            "said": [done.text, *done.details],
            "go": base if goes_back else "",
            "print": f"{base}/papers/changes" if done.data.get("changes") else "",
        }
    )


async def _call(site: Site, room: Room, number: int, wanted: _Request) -> str:
    state = await site.log_thread.with_tournament(number, lambda tournament: tournament.state)
    heat = _heat_as_seen(state, wanted)
    decisions.check_runnable(heat)
    for table, view in site.tables_in(number).items():
        there = state.lineups.get(view.game.heat if view.game else view.open_heat)
        shared = set(heat.racers).intersection(there.racers if there else ())
        if view.call and view.open_heat == wanted.heat and table != wanted.table:
            await room.play(ClearTable(), table)
        elif shared and table != wanted.table:
            raise Illegal(f"{state.name(min(shared))} is at table {table}.", "busy")
    await room.play(JoinTournament(number, heat=wanted.heat), wanted.table)
    if room.view_of(wanted.table).open_heat != wanted.heat:
        raise Illegal(f"A racer of heat {wanted.heat} is at another table, so it has to wait.")
    return f"Heat {wanted.heat} is called to table {wanted.table}: {wording.against(state, heat)}."


async def _clear(site: Site, room: Room, number: int, wanted: _Request) -> str:
    if view := site.tables_in(number).get(wanted.table):
        await room.play(ClearTable(), wanted.table, view.game.id if view.game else 0)
    return f"Table {wanted.table} is free. Everything that was raced there is saved."


def _apply(tournament: StoredTournament, wanted: _Request, uploads: Uploads) -> Notice:
    log = tournament.log
    if wanted.action == "season" and wanted.name:
        return Notice("records", seasons.join_season(log, tournament, wanted.name, wanted.agreed))
    if wanted.action == "season":
        return Notice("records", seasons.leave_season(log, tournament))
    if wanted.action == "squad":
        return _choose_squad(tournament, wanted, uploads)
    return change_tournament(tournament, _action(tournament, wanted), wanted.agreed)


def _action(tournament: StoredTournament, wanted: _Request) -> TournamentAction:
    state = tournament.state
    match wanted.action:
        case "record":
            heat = _heat_as_seen(state, wanted)
            if not (order := FinishingOrder.read(wanted.places, len(heat.racers))).places:
                raise Illegal("First tap the winner.", "bad_places")
            places = tuple(tuple(heat.racers[lane] for lane in place) for place in order.whole)
            return actions.RecordHeat(heat, places)
        case "rerun":
            return actions.RerunHeat(_heat_as_seen(state, wanted))
        case "postpone":
            return actions.PostponeHeat(_heat_as_seen(state, wanted))
        case "add":
            return actions.AddRacers((_arrival(tournament, wanted),), asks_about_new_groups=True)
        case "drop":
            return actions.DropRacers((wanted.racer,))
        case "rename":
            return actions.RenameRacer(wanted.racer, wanted.name, wanted.number, wanted.group)
        case "final":
            return actions.SetFinal(wanted.size, wanted.cut_short)
        case "pick":
            return actions.PickFinalists(wanted.racers)
        case "race_off":
            return actions.RaceOffTies()
    return actions.UndoDecision(wanted.row)


def _heat_as_seen(state: Tournament, wanted: _Request) -> Lineup:
    heat = lookup.find_heat(state, wanted.heat)
    if fingerprint(heat) != wanted.seen:
        raise heat_changed(wanted.heat)
    return heat


def _arrival(tournament: StoredTournament, wanted: _Request) -> Racer:
    state = tournament.state
    present = list(map(state.name, state.active))
    if visible(wanted.name) in map(visible, present):
        text = "Somebody else of that name would get a number after it."
        check_agreed(f"{wanted.name} is here already.", [Consequence(text)], wanted.agreed)
    details = map(decisions.checked_detail, (wanted.number, wanted.group or ""))
    racer = decisions.with_known_details(state, [Racer(wanted.name, *details)])[0]
    if racer.name in (one.name for one in state.absent):
        return racer
    return racer._replace(name=wanted.names(tournament.log, [racer.name], present)[0])


def _choose_squad(tournament: StoredTournament, wanted: _Request, uploads: Uploads) -> Notice:
    state, game = tournament.state, find_game(tournament.state.rules.game)
    if game.squads is None or wanted.racer >= len(state.racers):
        raise Illegal("That racer can have no squad.", "no_squads")
    name, given = state.name(wanted.racer), state.rules.settings
    if wanted.upload:
        squad = squad_from_file(
            game, name, uploads[wanted.upload].name, uploads[wanted.upload].text
        )
        if wanted.squad.strip():
            squad = choose_pieces(squad, wanted.squad, limit_of(game, given))
    else:
        squad = squad_in(game, {game.squads.setting: {name: wanted.squad}}, name)
    settled, notices = settle_unasked(game, given, {name: squad})
    chosen = game.settings.read(settled).data()[game.squads.setting][name]
    done = change_tournament(tournament, actions.ChooseSquad(wanted.racer, chosen))
    return done._replace(details=tuple(notice.text for notice in notices))
