"""Where the table's thread and the server's meet. A viewer gets only the newest picture."""

import asyncio
import json
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from companion.engine.errors import Illegal
from companion.table.reports import Message

Picture = Mapping[str, Any]
Reply = Callable[[Sequence[Message]], None]
AWAY_SECONDS = 30
"""After which a phone's seat can be taken over, since its battery may be flat."""


class Wish(BaseModel):
    """What a phone sends."""

    model_config = ConfigDict(strict=True)

    phone: str = Field(default="", max_length=64)
    """A secret of its own, which holds its seat."""
    prompt: str = ""
    text: str = ""
    who: str | None = None
    game: str = ""
    names: list[str] = []
    settings: dict[str, str] = {}


Taker = Callable[[Wish, str | None, Reply], bool]
"""Is given the phone's seat too. Returns at once, with whether there was room for the wish."""


class Hub:
    def __init__(self) -> None:
        self.taker: Taker | None = None
        self.is_closed = False
        self._now: tuple[Picture, Mapping[str, Picture]] = ({"mode": "waiting"}, {})
        self._encoded = ""
        self._encoded_from: object = None
        self._seats: dict[str, str] = {}
        self._last_served: dict[str, float] = {}
        self._takeover: tuple[object, str] = (None, "")
        self._loop: asyncio.AbstractEventLoop | None = None
        self._changed = asyncio.Event()

    def publish(self, public: Picture, by_seat: Mapping[str, Picture] | None = None) -> None:
        """From any thread, as is `close`. The rest is for the server's."""
        self._now = public, by_seat or {}
        self._stir()

    def close(self) -> None:
        self.is_closed = True
        self.publish({"mode": "stopped"})

    def next_change(self) -> asyncio.Event:
        self._loop = asyncio.get_running_loop()
        return self._changed

    def note_presence(self, phone: str) -> None:
        if seat := self.seat_of(phone):
            self._last_served[seat] = time.monotonic()

    def picture_for(self, phone: str) -> str:
        public, by_seat = now = self._now
        if not self._encoded or self._encoded_from is not now:
            taken = [name for name in public.get("players", ()) if name in self._seats]
            news = self._takeover[1] * (self._takeover[0] == public.get("id"))
            self._encoded = json.dumps({**public, "taken": taken, "seat_news": news})
            self._encoded_from = now
        seat = self.seat_of(phone)
        own = json.dumps({"seat": seat, **by_seat.get(seat, {})}) if seat else "{}"
        return f'{{"table": {self._encoded}, "own": {own}}}'

    def seat_of(self, phone: str) -> str | None:
        return next((name for name, holder in self._seats.items() if holder == phone), None)

    def claim(self, phone: str, name: str | None) -> None:
        """One seat for a phone. None gives it up."""
        if len(phone) < 16:
            raise Illegal("This phone has sent no secret of its own.")
        if name is not None and name not in self._now[0].get("players", ()):
            raise Illegal("Nobody of that name is playing.")
        if name is not None and self._seats.get(name, phone) != phone:
            if time.monotonic() - self._last_served[name] < AWAY_SECONDS:
                raise Illegal(f"Another phone has {name}'s seat, until it is gone for a while.")
            self._takeover = self._now[0].get("id"), f"Another phone has taken {name}'s seat."
        self._seats = {other: holder for other, holder in self._seats.items() if holder != phone}
        if name is not None:
            self._seats[name] = phone
            self.note_presence(phone)
        self._encoded = ""
        self._wake()

    def _stir(self) -> None:
        if self._loop:
            with suppress(RuntimeError):  # The server has stopped.
                self._loop.call_soon_threadsafe(self._wake)

    def _wake(self) -> None:
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()
