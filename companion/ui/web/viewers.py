"""Keeping the open pages up to date. A page that falls behind skips to the newest snapshot."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress

from companion.app.tables.views import Report, TableView
from companion.ui.web.seats import PhoneSeats
from companion.ui.web.snapshots import RecentNews, Snapshot, private_snapshot, public_snapshot

_PRESENCE_SECONDS = 5


class Viewers:
    """The output that feeds all the pages of one table."""

    def __init__(self, *, has_lobby: bool) -> None:
        self.count = 0
        self.seats = PhoneSeats()
        self._has_lobby = has_lobby
        self._view = TableView()
        self._news = RecentNews()
        self._takeover = "", ""
        """The view's id when a seat was last taken over, and the words for it."""
        self._public_json = ""
        self._is_stopped = False
        self._changed = asyncio.Event()

    def show(self, report: Report) -> None:
        self._view = report.view
        self._news.follow(report)
        self._wake()

    def stop(self) -> None:
        self._is_stopped = True
        self._wake()

    def claim_seat(self, phone: str, name: str | None) -> None:
        if self.seats.claim(phone, name, self._players()):
            self._takeover = self._view.id, f"Another phone has taken {name}'s seat."
        self._wake()

    def json_for(self, phone: str) -> str:
        """What everybody sees is encoded once, however many are watching."""
        self._public_json = self._public_json or json.dumps(self._public())
        own = json.dumps(private_snapshot(self._view, self.seats.seat_of(phone)))
        return f'{{"table": {self._public_json}, "own": {own}}}'

    async def follow(self, phone: str) -> AsyncIterator[str]:
        """The newest snapshot as JSON, and then another after each change."""
        self.count += 1
        try:
            while True:
                changed, is_last = self._changed, self._is_stopped
                yield self.json_for(phone)
                if is_last:
                    return
                while not changed.is_set():
                    self.seats.note_presence(phone)
                    with suppress(TimeoutError):
                        async with asyncio.timeout(_PRESENCE_SECONDS):
                            await changed.wait()
        finally:
            self.count -= 1

    def _public(self) -> Snapshot:
        if self._is_stopped:
            return {"mode": "stopped"}
        view_id, seat_news = self._takeover
        return {
            **public_snapshot(self._view, self._news),
            "has_lobby": self._has_lobby,
            "taken": self.seats.taken(self._players()),
            "seat_news": seat_news if view_id == self._view.id else "",
        }

    def _players(self) -> tuple[str, ...]:
        return self._view.game.players if self._view.game else ()

    def _wake(self) -> None:
        self._public_json = ""
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()
