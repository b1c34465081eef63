"""A webcam or a video as a source of throws."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from threading import Event
from typing import TYPE_CHECKING

from adapters.camera.needs import NoCamera, load_libraries
from adapters.camera.source import Source
from adapters.camera.wording import remark_on
from adapters.device import Presence, Request, Sender, Throw
from adapters.threaded import SEARCH_INTERVAL, ThreadedDevice
from firmware.vision import watcher

if TYPE_CHECKING:
    from cv2.typing import MatLike

    from adapters.camera.reader import HostReader

_VIEW_MS = 400
_WAIT_FOR_A_VERDICT = 5.0


class Webcam(ThreadedDevice):
    leaving_time = 3.0
    """A thread that is still inside OpenCV when Python ends can abort it."""

    def __init__(self, which: str) -> None:
        super().__init__()
        self._source = Source(which)
        self._is_settled = Event()
        if sys.platform == "darwin" and (number := self._source.number) is not None:
            _ask_for_permission(number)

    def is_in_sight(self) -> bool:
        return True

    def play_out(self) -> None:
        if self._source.is_film():
            self._thread.join()

    def _wake(self) -> None:
        if self._verdicts or self._stopping.is_set():
            self._verdicts.clear()
            self._is_settled.set()

    def _run(self) -> None:
        try:
            load_libraries()
        except NoCamera as lack:
            self._tell(Presence(False, str(lack), is_final=True))
            self.has_looked.set()
            return
        from adapters.camera.capture import frames
        from adapters.camera.reader import HostReader

        reader, source = HostReader(), self._source
        while not self._stopping.is_set():
            try:
                self._watch(frames(source, self._stopping), reader)
                news = f"{source.title} {'has ended' if source.is_film() else 'is gone'}."
                if not self._presence.connected:
                    news = f"{source.title} gives no picture: close other programs that use it."
            except NoCamera as trouble:
                news = str(trouble)
            except OSError as error:
                news = f"{source.title} cannot be opened: {error.strerror}."
            if not self._stopping.is_set():
                self._tell(Presence(False, news, is_final=source.is_film()))
            self.has_looked.set()
            if source.is_film():
                return
            self._stopping.wait(SEARCH_INTERVAL)

    def _watch(self, frames: Iterator[tuple["MatLike", int]], reader: "HostReader") -> None:
        from adapters.camera.watching import Watching

        watching, since_view = None, _VIEW_MS
        for picture, elapsed in frames:
            if watching is None:
                watching = Watching(reader, picture)
                self._tell(Presence(True, f"{self._source.title} is on."))
                self.has_looked.set()
            request = self._request
            if finding := watching.step(picture, elapsed, request):
                self._report(*finding, request)
            since_view += elapsed
            if request.wants_view and since_view >= _VIEW_MS:
                since_view = 0
                self._post(watching.sight())

    def _report(self, kind: str, faces: list[int], request: Request) -> None:
        if remark := remark_on(kind, len(faces)):
            self._post(remark)
            return
        self._is_settled.clear()
        sender = Sender("webcam", request.prompt)
        self._post(Throw(sender, tuple(faces), is_sensed=True, is_doubtful=kind == watcher.DOUBT))
        if self._source.is_film():  # It can wait, so a slow table changes nothing in the game.
            self._is_settled.wait(_WAIT_FOR_A_VERDICT)


def _ask_for_permission(number: int) -> None:
    """macOS shows its question only to the main thread."""
    with suppress(NoCamera):
        load_libraries()
        import cv2

        cv2.VideoCapture(number).release()
