"""Which phone sits in which player's seat. Only that phone sees the player's hidden choices."""

import time
from collections.abc import Mapping, Sequence
from typing import TypeVar

from companion.engine.errors import Illegal

T = TypeVar("T")
AWAY_SECONDS = 30
"""After this, a phone's seat can be taken over, since its battery may be flat."""
_SHORTEST_SECRET = 16


class PhoneSeats:
    """The seats at one table. A phone is known by a secret that it made up itself."""

    def __init__(self) -> None:
        self._phones: dict[str, str] = {}
        """By the player's name."""
        self._lost_by: dict[str, str] = {}
        """The phone that last lost each seat to another. It is told so until it chooses again."""
        self._last_seen: dict[str, float] = {}

    @property
    def taken(self) -> list[str]:
        return list(self._phones)

    def seat_of(self, phone: str) -> str | None:
        return _name_of(phone, self._phones)

    def seat_lost_by(self, phone: str) -> str | None:
        return _name_of(phone, self._lost_by)

    def note_presence(self, phone: str) -> None:
        if seat := self.seat_of(phone):
            self._last_seen[seat] = time.monotonic()

    def keep_only(self, players: Sequence[str]) -> None:
        """Call this when another game begins."""
        self._phones = {name: phone for name, phone in self._phones.items() if name in players}
        self._lost_by = {name: phone for name, phone in self._lost_by.items() if name in players}

    def rename(self, new_names: Mapping[str, str]) -> None:
        """A phone stays in its seat when that player gets a new name."""
        self._phones = _renamed(self._phones, new_names)
        self._lost_by = _renamed(self._lost_by, new_names)
        self._last_seen = _renamed(self._last_seen, new_names)

    def claim(self, phone: str, name: str | None, players: Sequence[str]) -> bool:
        """Move a phone to a seat, or to none. Returns whether another phone lost that seat."""
        if len(phone) < _SHORTEST_SECRET:
            raise Illegal("This phone has sent no secret of its own.", "no_secret")
        if name is not None and name not in players:
            raise Illegal("Nobody of that name is playing.", "no_such_seat")
        takes_over = name is not None and self._phones.get(name, phone) != phone
        if name and takes_over and time.monotonic() - self._last_seen[name] < AWAY_SECONDS:
            raise Illegal(
                f"Another phone has {name}'s seat, until it is gone for a while.", "seat_taken"
            )
        self._phones, self._lost_by = _without(phone, self._phones), _without(phone, self._lost_by)
        if name is not None:
            if takes_over:
                self._lost_by[name] = self._phones[name]
            self._phones[name] = phone
            self.note_presence(phone)
        return takes_over


def _renamed(by_name: dict[str, T], new_names: Mapping[str, str]) -> dict[str, T]:
    return {new_names.get(name, name): value for name, value in by_name.items()}


def _name_of(phone: str, phones: dict[str, str]) -> str | None:
    return next((name for name, holder in phones.items() if holder == phone), None)


def _without(phone: str, phones: dict[str, str]) -> dict[str, str]:
    return {name: holder for name, holder in phones.items() if holder != phone}
