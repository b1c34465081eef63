"""What the rest of the program does with the pages: show a table, or wait for a choice."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from queue import Empty, Full, Queue

from companion.table.loop import Table
from companion.table.remote import TOO_LATE, Remote
from companion.table.reports import Notice, Output, Refusal
from companion.ui.web.hub import Hub, Picture, Reply, Wish
from companion.ui.web.pictures import Pictures

LEAVE = "leave"

Poll = Callable[[float], tuple[Wish, Reply] | None]
"""Waits some seconds for a phone's choice."""


class Site:
    def __init__(self, hub: Hub, invitation: Notice, *, has_lobby: bool) -> None:
        self.invitation = invitation
        self.is_introduced = False
        self.has_lobby = has_lobby
        self.wants_lobby = False
        self.event: Callable[[], Picture] | None = None
        """The tournament that is on, if one is."""
        self._hub = hub

    @contextmanager
    def showing(self, table: Table) -> Iterator[Output]:
        def take(wish: Wish, seat: str | None, reply: Reply) -> bool:
            if wish.text != LEAVE or wish.who is not None or not self.has_lobby:
                return table.offer_from_thread(
                    Remote(wish.text, wish.prompt, wish.who, seat, reply)
                )
            if wish.prompt != table.referee.match.prompt_id:
                reply([Refusal(TOO_LATE)])
                return True
            self.wants_lobby = True  # First, since the table may end at once.
            reply([])
            return table.offer_from_thread(None)

        self._hub.taker = take
        try:
            yield Pictures(self._hub, lambda: table.referee.match, self._around)
        finally:
            self._hub.taker = None

    @contextmanager
    def offering(self, picture: Picture, choices: Mapping[str, str]) -> Iterator[Poll]:
        """Between games. Whoever takes a choice has to reply to it."""
        offer, wishes = secrets.token_hex(4), Queue[tuple[Wish, Reply]](8)

        def take(wish: Wish, seat: str | None, reply: Reply) -> bool:
            if wish.prompt != offer or wish.text not in choices:
                reply([Refusal(TOO_LATE)])
                return True
            try:
                wishes.put_nowait((wish, reply))
            except Full:
                return False
            return True

        def poll(seconds: float) -> tuple[Wish, Reply] | None:
            try:
                return wishes.get(timeout=seconds)
            except Empty:
                return None

        self._hub.taker = take
        self._hub.publish({**self._around(), **picture, "id": offer, "choices": [*choices.items()]})
        try:
            yield poll
        finally:
            self._hub.taker = None
            while late := poll(0):
                late[1]([Refusal(TOO_LATE)])

    def _around(self) -> Picture:
        return {"has_lobby": self.has_lobby, "event": self.event() if self.event else None}
