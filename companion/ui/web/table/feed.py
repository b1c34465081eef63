"""Keeping a table's open pages up to date. One that falls behind skips to the newest snapshot."""

import asyncio
from collections.abc import AsyncIterator, Callable

from companion.app.tables.runner import TableRunner
from companion.app.tables.views import Report, TableView
from companion.engine.errors import Illegal
from companion.ui.web.table.news import News
from companion.ui.web.table.repeats import RepeatedReports
from companion.ui.web.table.seats import PhoneSeats
from companion.ui.web.table.snapshots import Remote, Snapshot


class TableFeed:
    """The output that feeds all the pages of one table. Pages can wait at it before it opens."""

    def __init__(self, number: int, racers_link: Callable[[int], str]) -> None:
        """`racers_link` gives the link for the phones of a tournament's racers, by its id."""
        self.number = number
        self._racers_link = racers_link
        self.seats = PhoneSeats()
        self.repeats = RepeatedReports()
        self._runner: TableRunner | None = None
        self._view = TableView()
        self._news = News()
        self._is_stopped = False
        self._changed = asyncio.Event()
        self._renew()

    @property
    def runner(self) -> TableRunner:
        if self._runner is None:
            raise Illegal("No game is on at this table.", "no_game")
        return self._runner

    def follow(self, runner: TableRunner) -> None:
        self._runner = runner
        runner.add_output(self)

    def show(self, report: Report) -> None:
        view = report.view
        if view.game and view.has_new_game(self._view):
            self.seats.keep_only(view.game.players)
        elif view.game and self._view.game:
            self.seats.rename(dict(zip(self._view.game.players, view.game.players, strict=True)))
        self._view, self._news = view, self._news.after(self._view, report)
        self._renew()

    def stop(self) -> None:
        self._is_stopped = True
        self._renew()

    def claim_seat(self, phone: str, name: str | None) -> None:
        if self.seats.claim(phone, name, self._view.game.players if self._view.game else ()):
            self._news = self._news._replace(notes=(f"Another phone has taken {name}'s seat.",))
        self._renew()

    def seated(self, remote: Remote, phone: str) -> Remote:
        seats = self.seats
        return remote._replace(seat=seats.seat_of(phone), lost_seat=seats.seat_lost_by(phone))

    async def events(self, remote: Remote | None, phone: str = "") -> AsyncIterator[bytes]:
        """The newest snapshot for a remote or the TV, and then another after each change."""
        while True:
            changed, snapshot = self._changed, self.snapshot
            self.seats.note_presence(phone)
            yield snapshot.event(self.seated(remote, phone) if remote else None)
            if snapshot.is_stopped:
                return
            await changed.wait()

    def _renew(self) -> None:
        view, taken = self._view, self.seats.taken
        link = self._racers_link(view.tournament.id) if view.tournament else ""
        self.snapshot = Snapshot(
            self.number, view, self._news, taken, link, is_stopped=self._is_stopped
        )
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()
