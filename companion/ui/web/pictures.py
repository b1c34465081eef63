"""A game and a tournament as the pages draw them. No game is known by name here."""

from collections import deque
from collections.abc import Callable
from dataclasses import asdict
from itertools import count, groupby

from companion.engine.board import Row
from companion.engine.commands import CommandSpec, OptionArg
from companion.engine.prompts import Prompt
from companion.table.match import Match
from companion.table.reports import Announcement, Message, Notice, Report
from companion.tournament import wording
from companion.tournament.state import Lineup, Tournament
from companion.ui.text import tournaments
from companion.ui.web.hub import Hub, Picture

_FOR_EVERYBODY = ("undo", "redo", "correction", "info", "device", "auto", "question", "heat")
_CHANGES = ("undo", "redo", "correction")
_MOST_SPOKEN, _MOST_MOVES = 24, 8
_MOST_RANKED, _MOST_ROUNDS, _MOST_IN_A_ROUND = 24, 5, 8

_utterances = count(1)


class Pictures:
    """The output that feeds the pages."""

    def __init__(self, hub: Hub, match: Callable[[], Match], around: Callable[[], Picture]) -> None:
        """`around` adds what the game is part of."""
        self._hub, self._match, self._around = hub, match, around
        self._spoken: deque[tuple[int, str]] = deque(maxlen=_MOST_SPOKEN)
        self._moves: list[Announcement] = []
        self._notes: list[str] = []
        self._prompt_id = ""

    def show(self, report: Report) -> None:
        match, view = self._match(), report.view
        self._follow(report)
        prompts, last = match.prompts, self._moves[-1] if self._moves else None
        public = {
            "mode": "game",
            "id": view.prompt_id,
            "title": view.title,
            "course": view.board.course,
            "progress": view.board.progress,
            "players": match.names,
            "rows": list(map(_row, view.board.rows)),
            "road": asdict(view.board.road) if view.board.road else None,
            "board_notes": view.board.notes,
            "dice": last.dice if last else (),
            "pipped": bool(last and last.pipped),
            "sayings": [
                {"text": saying.text, "headline": saying.headline, "tone": saying.tone}
                for move in self._moves
                for saying in move.sayings
            ],
            "notes": self._notes,
            "spoken": list(self._spoken),
            "summary": view.outcome.summary if view.outcome else None,
            "question": report.short_question,
            "prompts": list(map(_prompt, prompts)),
            "commands": [_command(s) for s in match.game.commands(match.head.state) if s.offered],
            "can": {
                "undo": match.timeline.before is not None,
                "redo": match.timeline.undone is not None,
                "other": view.has_loose_order and match.head.answers > 0,
                "hint": match.game.odds is not None,
            },
            **self._around(),
        }
        self._hub.publish(public, {p.who: {"private": p.private} for p in prompts if p.private})

    def _follow(self, report: Report) -> None:
        moves = [m for m in report.messages if isinstance(m, Announcement) and m.events]
        notices = list(filter(_is_public, report.messages))
        has_changed = report.view.prompt_id != self._prompt_id
        if notices or has_changed:
            self._notes = [
                text for n in notices if isinstance(n, Notice) for text in (n.text, *n.details)
            ]
        if moves:
            self._moves = moves[-_MOST_MOVES:]
        elif any(isinstance(notice, Notice) and notice.topic in _CHANGES for notice in notices):
            self._moves = []
        elif not self._prompt_id and report.view.last_move:
            self._moves = [report.view.last_move]
        said = [saying.text for move in moves for saying in move.sayings if saying.headline]
        self._spoken += (
            (next(_utterances), text) for text in said + self._notes[:1] * bool(notices)
        )
        self._prompt_id = report.view.prompt_id


def event_picture(state: Tournament, deck: Lineup | None) -> Picture:
    headings, rows = tournaments.standings_sheet(state)
    knockout = state.stage(final=True) or (state.stage(final=False) if state.is_bracket else [])
    heats = (one for one in knockout if one.status != "unneeded")
    rounds = [list(own) for _, own in groupby(heats, lambda one: round(one.heat.round))]
    now = next((n for n, own in enumerate(rounds) if any(o.is_open for o in own)), len(rounds))
    first = max(min(now - 1, len(rounds) - _MOST_ROUNDS), 0)
    return {
        "title": state.rules.title,
        "summary": tournaments.summary(state),
        "headings": headings[:5],
        "standings": [row[:5] for row in rows[:_MOST_RANKED]],
        "bracket": [
            [tournaments.heat_record(state, one) for one in own[:_MOST_IN_A_ROUND]]
            for own in rounds[first : first + _MOST_ROUNDS]
        ],
        "on_deck": wording.against(state, deck) if deck else None,
    }


def _is_public(message: Message) -> bool:
    return isinstance(message, Notice) and message.topic in _FOR_EVERYBODY


def _row(row: Row) -> Picture:
    badges = [(badge.text, badge.tone) for badge in row.badges]
    track = asdict(row.track) if row.track else None
    return {
        "name": row.name,
        "badges": badges,
        "track": track,
        "where": row.where,
        "retired": row.retired,
    }


def _prompt(prompt: Prompt) -> Picture:
    return {
        **prompt.describe(),
        **prompt.answer_keys()._asdict(),
        "owner": prompt.owner or prompt.who,
        "secret": prompt.secret,
        "by_chance": prompt.by_chance,
    }


def _command(spec: CommandSpec) -> Picture:
    """With its simplest form. The others can be typed."""
    arguments = [
        {"key": part.key, "options": part.options, "default": part.default}
        if isinstance(part, OptionArg)
        else {"key": part.key, "min": part.min, "max": part.max}
        for part in spec.forms[0]
        if not isinstance(part, str)
    ]
    return {"name": spec.name, "help": spec.help, "arguments": arguments, "declares": spec.declares}
