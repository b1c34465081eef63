"""A table at one moment, as the HTML of its TV and of its remotes."""

import json
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from markupsafe import Markup

from companion.app.tables.views import TableView
from companion.engine.errors import Refused
from companion.engine.prompts import Prompt
from companion.engine.text import listed
from companion.referee.replay import reused
from companion.ui.web.rendering import render
from companion.ui.web.table.drawn_game import DrawnGame
from companion.ui.web.table.heats import BetweenHeats, between_heats
from companion.ui.web.table.hidden import chosen_by
from companion.ui.web.table.moves import ShownMove, shown_move
from companion.ui.web.table.news import News
from companion.ui.web.table.pads import Pad, open_pad

_LEAST_SET_UP_LINES = 4
"""An opening with this many lines gets a panel of its own on the TV."""


class Remote(NamedTuple):
    """What makes one phone's page differ from another's."""

    home: str = ""
    """The path of the home page, if its link opens that."""
    new_game: str = ""
    """The path of the form for another game at this table, if there is one."""
    tournaments: str = ""
    """The path of the organiser's pages, if its link opens those."""
    seat: str | None = None
    lost_seat: str | None = None


class Snapshot:
    """Each page is rendered once, however many show it."""

    def __init__(
        self,
        number: int,
        view: TableView,
        news: News,
        taken: list[str],
        racers_link: str,
        *,
        is_stopped: bool,
    ) -> None:
        self.number = number
        self.view = TableView() if is_stopped else view
        self.news = news
        self.taken = taken
        """The players whose seats are taken."""
        self.racers_link = racers_link
        self.is_stopped = is_stopped
        self._events: dict[Remote | None, bytes] = {}

    def html(self, remote: Remote | None) -> Markup:
        """For a remote, or else for the TV."""
        if remote is None:
            return render("parts/tv.html", table=self, drawn=self.drawn)
        return render("parts/remote.html", table=self, drawn=self.drawn, remote=remote)

    def event(self, remote: Remote | None) -> bytes:
        """The same as a server-sent event, with what the page's script needs to know."""
        if remote not in self._events:
            players = self.view.game.players if self.view.game else ()
            data = {
                "id": self.view.id,
                "html": self.html(remote),
                "asked": self.asked,
                "spoken": [spoken._asdict() for spoken in self.news.spoken],
                "is_stopped": self.is_stopped,
                "seat": remote.seat if remote else None,
                "free_seats": [name for name in players if name not in self.taken],
            }
            self._events[remote] = b"data: %s\n\n" % json.dumps(data).encode()
        return self._events[remote]

    @cached_property
    def drawn(self) -> DrawnGame | None:
        timeline = self.view.timeline
        return DrawnGame(timeline.head, self.view.colours) if timeline else None

    @cached_property
    def heats(self) -> BetweenHeats | None:
        call, tournament = self.view.call, self.view.tournament
        return between_heats(call, tournament, self.number) if call and tournament else None

    @cached_property
    def moves(self) -> list[ShownMove]:
        if self.drawn is None:
            return []
        return [shown_move(self.drawn.step.rewound(one.number), one) for one in self.news.moves]

    @property
    def is_setting_up(self) -> bool:
        """Whether the news is a list of things to do before the first move."""
        return any(
            not move.number and len(move.texts) >= _LEAST_SET_UP_LINES for move in self.moves
        )

    @property
    def title(self) -> str:
        game, tournament = self.view.game, self.view.tournament
        if tournament:
            return tournament.state.rules.title
        return game.title if game else f"Table {self.number}"

    @property
    def subtitle(self) -> str:
        if game := self.view.game:
            heat, progress = f"Heat {game.heat}" if game.heat else "", game.board.progress
            parts = (heat, progress[:1].upper() + progress[1:], game.board.course)
            return " · ".join(filter(None, parts))
        return self.heats.board.progress if self.heats else ""

    @cached_property
    def asked(self) -> str:
        """What the table waits for, in words that everybody may see."""
        game = self.view.game
        if game is None:
            return self.heats.heading if self.heats else ""
        if game.confirmation:
            return game.confirmation.text
        if game.outcome:
            return game.outcome.summary
        choosing = [prompt.who for prompt in game.prompts if prompt.secret]
        return f"Choosing in secret: {listed(choosing)}" if choosing else game.prompts[0].text

    @cached_property
    def can_reuse(self) -> bool:
        """Whether a move that a correction set aside fits by now."""
        timeline = self.view.timeline
        with suppress(Refused):
            return bool(timeline and timeline.was_corrected and reused(timeline))
        return False

    def prompt_for(self, seat: str | None) -> Prompt | None:
        """A seat's own prompt, or else the first that is nobody else's to answer."""
        game = self.view.game
        prompts = game.prompts if game else ()
        own = (prompt for prompt in prompts if prompt.player == seat)
        others = (prompt for prompt in prompts if may_answer(self.view, prompt, seat))
        return next(own, None) or next(others, None)

    def chosen_by(self, seat: str | None) -> str:
        return chosen_by(seat, self.drawn.step) if seat and self.drawn else ""

    @cached_property
    def is_phone_shared(self) -> bool:
        """Whether somebody who has to choose in secret has no phone of their own."""
        prompts = self.view.game.prompts if self.view.game else ()
        return any(one.secret and one.player not in self.taken for one in prompts)

    def pad_for(self, prompt: Prompt) -> Pad:
        assert self.drawn is not None
        return open_pad(self.drawn, prompt)


def may_answer(view: TableView, prompt: Prompt, seat: str | None) -> bool:
    """Whether a phone may answer without first saying that it does so for somebody else."""
    is_for_a_person = view.game is not None and prompt.player in view.game.players
    return prompt.player == seat or not (prompt.secret or (seat and is_for_a_person))
