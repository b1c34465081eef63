"""A table's view as the JSON that the pages draw. No game is known by name here."""

from collections import deque
from collections.abc import Mapping
from dataclasses import asdict
from itertools import count, groupby

from companion.app.games import Setup
from companion.app.tables.actions import ResumeGame
from companion.app.tables.table import EVERY_HEAT_IS_BUSY
from companion.app.tables.views import HeatCall, Lobby, Report, TableView, Unfinished
from companion.app.tournaments.views import TournamentView
from companion.engine.aliases import Alias
from companion.engine.board import Row
from companion.engine.commands import CommandSpec, OptionArg
from companion.engine.prompts import Prompt
from companion.referee.messages import HISTORY_TOPICS, NEWS_TOPICS, Announcement, Notice
from companion.referee.views import GameView
from companion.tournament import wording
from companion.ui.text import calls, tournaments
from companion.ui.web.remedies import with_remedy

Snapshot = Mapping[str, object]
_MOST_SPOKEN, _MOST_MOVES = 24, 8
_MOST_RANKED, _MOST_ROUNDS, _MOST_IN_A_ROUND = 24, 5, 8


class RecentNews:
    """The last moves and notices of a game. They stay on the pages until the next come."""

    def __init__(self) -> None:
        self.moves: list[Announcement] = []
        self.notes: list[str] = []
        self.spoken: deque[tuple[int, str]] = deque(maxlen=_MOST_SPOKEN)
        """Numbered, so that a page says each sentence once."""
        self._numbers = count(1)
        self._game: GameView | None = None

    def follow(self, report: Report) -> None:
        game, before = report.view.game, self._game
        self._game = game
        if game is None:
            return
        moves = [m for m in report.messages if isinstance(m, Announcement) and m.events]
        notices = [m for m in report.messages if isinstance(m, Notice) and m.topic in NEWS_TOPICS]
        if notices or before is None or before.prompt_id != game.prompt_id:
            self.notes = [text for one in notices for text in (with_remedy(one), *one.details)]
        if moves:
            self.moves = moves[-_MOST_MOVES:]
        elif any(notice.topic in HISTORY_TOPICS for notice in notices):
            self.moves = []
        elif before is None or before.id != game.id:
            self.moves = [game.last_move] if game.last_move else []
        said = [event_text.text for move in moves for event_text in move.headlines]
        if notices:
            said.append(self.notes[0])
        self.spoken += ((next(self._numbers), text) for text in said)


def public_snapshot(view: TableView, news: RecentNews) -> Snapshot:
    shown: Snapshot = {"mode": "waiting"}
    if view.game:
        shown = _game(view.game, news)
    elif view.call and view.tournament:
        shown = _call(view.call, view.tournament)
    elif view.lobby:
        shown = _lobby(view.lobby)
    tournament = _tournament(view.tournament) if view.tournament else None
    return {**shown, "id": view.id, "tournament": tournament}


def private_snapshot(view: TableView, seat: str | None) -> Snapshot:
    """What only the phone in one seat is given."""
    if seat is None:
        return {}
    prompts = view.game.prompts if view.game else ()
    hidden = [prompt.private for prompt in prompts if prompt.private and prompt.who == seat]
    return {"seat": seat, "private": hidden[-1]} if hidden else {"seat": seat}


def _game(game: GameView, news: RecentNews) -> Snapshot:
    board, last = game.board, news.moves[-1] if news.moves else None
    return {
        "mode": "game",
        "title": game.title,
        "course": board.course,
        "progress": board.progress,
        "players": game.players,
        "rows": list(map(_row, board.rows)),
        "road": asdict(board.road) if board.road else None,
        "board_notes": board.notes,
        "dice": last.dice if last else (),
        "pipped": bool(last and last.pipped),
        "sayings": [
            {"text": event_text.text, "headline": event_text.headline, "tone": event_text.tone}
            for move in news.moves
            for event_text in move.texts
        ],
        "notes": news.notes,
        "spoken": list(news.spoken),
        "summary": game.outcome.summary if game.outcome else None,
        "question": game.confirmation.text if game.confirmation else "",
        "prompts": list(map(_prompt, game.prompts)),
        "commands": list(map(_command, game.offered_commands)),
        "can": {
            "undo": game.can_undo,
            "redo": game.can_redo,
            "other": game.allows_wrong_player and game.last_answered is not None,
            "hint": game.has_hints,
        },
    }


def _call(call: HeatCall, tournament: TournamentView) -> Snapshot:
    state, heat = tournament.state, call.heat
    if call.needs_yes:
        lines = ["That changes later heats. Go ahead?", *(one.text for one in call.needs_yes)]
    elif heat:
        lines = [
            f"Heat {heat.heat.number}: {wording.against(state, heat)}",
            *calls.piece_lines(call),
        ]
    elif state.heats_left:
        lines = [EVERY_HEAT_IS_BUSY]
    else:
        lines = tournaments.podium_texts(state, tournament.achievements, tournament.standings)
    return {
        "mode": "call",
        "lines": lines,
        "racers": list(map(state.name, heat.racers)) if heat else [],
        "needs_yes": bool(call.needs_yes),
    }


def _tournament(tournament: TournamentView) -> Snapshot:
    state, deck = tournament.state, tournament.on_deck
    headings, rows = tournaments.standings_sheet(state, tournament.standings[:_MOST_RANKED])
    knockout = state.stage(final=True) or (state.stage(final=False) if state.is_bracket else [])
    heats = (one for one in knockout if one.status != "unneeded")
    rounds = [list(own) for _, own in groupby(heats, lambda one: round(one.heat.round))]
    now = next((n for n, own in enumerate(rounds) if any(o.is_open for o in own)), len(rounds))
    first = max(min(now - 1, len(rounds) - _MOST_ROUNDS), 0)
    return {
        "title": state.rules.title,
        "summary": wording.summary(state),
        "headings": headings[:5],
        "standings": [row[:5] for row in rows],
        "bracket": [
            [tournaments.heat_record(state, one) for one in own[:_MOST_IN_A_ROUND]]
            for own in rounds[first : first + _MOST_ROUNDS]
        ],
        "on_deck": wording.against(state, deck) if deck else None,
    }


def _lobby(lobby: Lobby) -> Snapshot:
    return {
        "mode": "lobby",
        "unfinished": list(map(_unfinished, lobby.unfinished)),
        "games": list(map(_setup_form, lobby.setups)),
        "trouble": with_remedy(lobby.trouble) if lobby.trouble else "",
    }


def _unfinished(offer: Unfinished) -> Snapshot:
    if isinstance(offer.action, ResumeGame):
        resume = {"action": "resume", "game_id": offer.action.game_id}
        return {"label": f"Carry on: {offer.description}", "request": resume}
    join = {"action": "join", "tournament_id": offer.action.tournament_id}
    return {"label": f"Carry on with {offer.description}", "request": join}


def _setup_form(usual: Setup) -> Snapshot:
    """Every setting that is a number or a choice. Those of the guided start come first."""
    game, kind = usual.game, usual.game.settings
    questions, defaults = {one.setting: one.text for one in game.setup}, kind.read({})
    fields = [
        {
            "key": key,
            "label": questions.get(key, key.replace("_", " ")),
            "is_usual": key in questions,
            "options": kind.choices(key),
            "value": usual.settings.spell(key) if getattr(usual.settings, key) is not None else "",
            "default": defaults.spell(key),
        }
        for key in dict.fromkeys((*questions, *kind.model_fields))
        if kind.allowed(key)
    ]
    return {"key": game.key, "title": game.title, "names": usual.names, "fields": fields}


def _row(row: Row) -> Snapshot:
    badges = [(badge.text, badge.tone) for badge in row.badges]
    track = asdict(row.track) if row.track else None
    return {
        "name": row.name,
        "badges": badges,
        "track": track,
        "where": row.where,
        "retired": row.retired,
    }


def _prompt(prompt: Prompt) -> Snapshot:
    return {
        **prompt.describe(),
        **prompt.answer_keys()._asdict(),
        "owner": prompt.owner or prompt.who,
        "secret": prompt.secret,
        "by_chance": prompt.by_chance,
        "labels": _labels(prompt.aliases),
    }


def _labels(aliases: tuple[Alias, ...]) -> list[tuple[str, str]]:
    return [(alias.option, alias.label) for alias in aliases]


def _command(spec: CommandSpec) -> Snapshot:
    """With its simplest form. The others can be typed."""
    arguments = [
        {
            "key": part.key,
            "options": part.options,
            "default": part.default,
            "labels": _labels(part.aliases),
        }
        if isinstance(part, OptionArg)
        else {"key": part.key, "min": part.min, "max": part.max}
        for part in spec.forms[0]
        if not isinstance(part, str)
    ]
    return {"name": spec.name, "help": spec.help, "arguments": arguments, "declares": spec.declares}
