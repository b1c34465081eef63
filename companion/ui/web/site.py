"""What all the pages of one program share, and which table a request may use."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

from starlette.requests import Request

from companion.app.tables.room import TABLE_NUMBERS, Room
from companion.app.tables.runner import TableRunner
from companion.app.tables.views import TableView
from companion.store.log import Log
from companion.ui.web.camera.phones import PhoneCameras
from companion.ui.web.links import Links, Tokens
from companion.ui.web.log_thread import LogThread
from companion.ui.web.replies import wrong_link
from companion.ui.web.table.feed import TableFeed

T = TypeVar("T")


class Visit(NamedTuple):
    """What the link of a phone that plays has opened."""

    number: int
    """The table's."""
    root: str
    """The path that the link's own pages begin with."""
    is_main: bool
    """It is the main link, which may use every table and the home pages."""

    @property
    def base(self) -> str:
        """The path of the table's remote."""
        return f"{self.root}/tables/{self.number}"


class Site:
    """Without a room there is one table, which is run from the computer, and no home page."""

    def __init__(
        self,
        address: str,
        tokens: Tokens,
        log_path: Path,
        first: TableRunner,
        room: Room | None,
        cameras: PhoneCameras,
        open_secure_port: Callable[[], Awaitable[int]],
    ) -> None:
        self.address = address
        self.tokens = tokens
        self.log_path = log_path
        self.room = room
        self.cameras = cameras
        self.open_secure_port = open_secure_port
        """Serve the pages over HTTPS too from now on, and return that port's number."""
        numbers = TABLE_NUMBERS if room else [1]
        self.feeds = {number: TableFeed(number, self.racers_link) for number in numbers}
        self.log_thread = LogThread(log_path)
        self.viewers = 0
        self.feeds[1].follow(first)
        if room:
            room.on_open = lambda number, runner: self.feeds[number].follow(runner)

    def links_of(self, number: int) -> Links:
        play, watch = self.tokens.play[number], self.tokens.watch[number]
        return Links(f"{self.address}/r/{play}", f"{self.address}/w/{watch}")

    def path_to_follow(self, tournament_id: int) -> str:
        """That of a tournament's TV page."""
        return f"/t/{tournament_id}/{self.tokens.to_follow(tournament_id)}"

    def racers_link(self, tournament_id: int) -> str:
        return f"{self.address}{self.path_to_follow(tournament_id)}/racers"

    def tables_in(self, tournament_id: int) -> dict[int, TableView]:
        """The tables that race a tournament's heats, by their numbers."""
        views = {number: feed.snapshot.view for number, feed in self.feeds.items()}
        return {n: v for n, v in views.items() if v.tournament and v.tournament.id == tournament_id}

    def heats_at_tables(self, tournament_id: int) -> dict[int, int]:
        """For each heat that is called or under way here, the number of its table."""
        views = self.tables_in(tournament_id)
        return {view.open_heat: number for number, view in views.items() if view.open_heat}

    def visit(self, request: Request) -> Visit:
        """Raises unless the request's token may play the table that its path names."""
        token = request.path_params["token"]
        is_main = self.tokens.is_main(token)
        own = 1 if is_main else self.tokens.table_to_play(token)
        number = request.path_params.get("number", own)
        if number not in self.feeds or not (is_main or number == own):
            raise wrong_link()
        return Visit(number, f"/r/{token}", is_main and self.room is not None)

    def at_home(self, request: Request) -> tuple[Visit, Room]:
        """Raises unless the request comes by the main link."""
        visit = self.visit(request)
        if self.room is None or not visit.is_main:
            raise wrong_link()
        return visit, self.room

    async def read_log(self, read: Callable[[Log], T]) -> T:
        """In a thread and on a connection of its own, so that no table waits."""

        def open_and_read() -> T:
            with Log(self.log_path, writing=False) as log:
                return read(log)

        return await asyncio.to_thread(open_and_read)

    def stop(self) -> None:
        for feed in self.feeds.values():
            feed.stop()
        self.cameras.stop()

    def close(self) -> None:
        """Once no more requests are being answered."""
        self.log_thread.close()


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site
