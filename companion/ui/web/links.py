"""The secret tokens in the links, and what each of them opens."""

import hashlib
import hmac
import os
import re
import secrets
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.app.tables.room import TABLE_NUMBERS

_TOKEN_LENGTH = 16


class Links(NamedTuple):
    """The addresses that open a table: one for phones that play, and one for a TV."""

    play: str
    watch: str


class Tokens:
    """All are derived from the main one, which is in the Play link that the program prints."""

    def __init__(self, main: str) -> None:
        self.main = main
        self.play = {
            number: hmac.new(main.encode(), b"table %d" % number, "sha256").hexdigest()[
                :_TOKEN_LENGTH
            ]
            for number in TABLE_NUMBERS
        }
        """Each table's own. It plays only that table."""
        # Table 1's comes from the main token, so that a printed Watch link goes on working.
        self.watch = {
            number: hashlib.sha256(f"watch {token}".encode()).hexdigest()[:_TOKEN_LENGTH]
            for number, token in (self.play | {1: main}).items()
        }

    def to_follow(self, tournament_id: int) -> str:
        """For a tournament's TV and its racers' phones. It cannot change anything."""
        signed = hmac.new(self.main.encode(), b"tournament %d" % tournament_id, "sha256")
        return signed.hexdigest()[:_TOKEN_LENGTH]

    def may_follow(self, tournament_id: int, token: str) -> bool:
        return _is_same(token, self.to_follow(tournament_id))

    def is_main(self, token: str) -> bool:
        return _is_same(token, self.main)

    def table_to_play(self, token: str) -> int | None:
        """The table whose own token this is."""
        return next((number for number, own in self.play.items() if _is_same(token, own)), None)

    def table_to_watch(self, token: str) -> int | None:
        if self.is_main(token):
            return 1
        watched = (number for number, own in self.watch.items() if _is_same(token, own))
        return next(watched, None) or self.table_to_play(token)


def kept_token(file: Path) -> str:
    """The same after a restart, so that phones need not scan again."""
    with suppress(OSError, ValueError):
        if re.fullmatch(r"[\w-]{16,}", token := file.read_text("ascii").strip()):
            return token
    token = secrets.token_urlsafe(12)
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        with open(file, "w", opener=lambda path, flags: os.open(path, flags, 0o600)) as kept:
            kept.write(token)
    return token


def _is_same(given: str, own: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), own.encode())
