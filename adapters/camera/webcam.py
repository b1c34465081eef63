"""A webcam or a video as a source of throws."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from threading import Event
from typing import TYPE_CHECKING

from adapters.camera.libraries import NoCamera, load_libraries
from adapters.camera.source import VideoSource
from adapters.camera.wording import remark_on
from adapters.device import Presence, Request, Sender, Throw
from adapters.threaded import SEARCH_INTERVAL, ThreadedDevice
from firmware.vision import throw_detector

if TYPE_CHECKING:
    from cv2.typing import MatLike

    from adapters.camera.reader import HostReader

_VIEW_MS = 400
VERDICT_TIMEOUT = 5.0


class Webcam(ThreadedDevice):
    """A dice device that watches a webcam or a video file for throws."""

    stop_timeout = 3.0
    """Longer than usual: Python can abort if it ends while a thread is inside OpenCV."""

    def __init__(self, which: str) -> None:
        super().__init__()
        self._source = VideoSource(which)
        self._is_settled = Event()
        if sys.platform == "darwin" and (number := self._source.number) is not None:
            _ask_for_permission(number)

    def is_in_sight(self) -> bool:
        return True

    def play_out(self) -> None:
        if self._source.is_video_file():
            self._thread.join()

    def _wake(self) -> None:
        if self._verdicts or self._stopping.is_set():
            self._verdicts.clear()
            self._is_settled.set()

    def _run(self) -> None:
        try:
            load_libraries()
        except NoCamera as lack:
            self._report(Presence(False, str(lack), is_final=True))
            self.has_looked.set()
            return
        # These load OpenCV, which is optional and slow to load.
        from adapters.camera.capture import frames
        from adapters.camera.reader import HostReader

        reader, source = HostReader(), self._source
        while not self._stopping.is_set():
            try:
                self._detect_throws(frames(source, self._stopping), reader)
                news = f"{source.title} {'has ended' if source.is_video_file() else 'is gone'}."
                if not self._presence.connected:
                    news = f"{source.title} gives no picture: close other programs that use it."
            except NoCamera as trouble:
                news = str(trouble)
            except OSError as error:
                news = f"{source.title} cannot be opened: {error.strerror}."
            if not self._stopping.is_set():
                self._report(Presence(False, news, is_final=source.is_video_file()))
            self.has_looked.set()
            if source.is_video_file():
                return
            self._stopping.wait(SEARCH_INTERVAL)

    def _detect_throws(self, frames: Iterator[tuple["MatLike", int]], reader: "HostReader") -> None:
        from adapters.camera.webcam_detector import WebcamDetector  # It loads OpenCV.

        detector, since_view = None, _VIEW_MS
        for picture, elapsed in frames:
            if detector is None:
                detector = WebcamDetector(reader, picture)
                self._report(Presence(True, f"{self._source.title} is on."))
                self.has_looked.set()
            request = self._request
            if detection := detector.step(picture, elapsed, request):
                self._post_detection(*detection, request)
            since_view += elapsed
            if request.wants_view and since_view >= _VIEW_MS:
                since_view = 0
                self._post(detector.sight())

    def _post_detection(self, kind: str, faces: list[int], request: Request) -> None:
        if remark := remark_on(kind, len(faces)):
            self._post(remark)
            return
        self._is_settled.clear()
        sender = Sender("webcam", request.prompt)
        self._post(
            Throw(sender, tuple(faces), is_sensed=True, is_doubtful=kind == throw_detector.DOUBT)
        )
        if self._source.is_video_file():  # Pause it, so that a slow table misses no throw.
            self._is_settled.wait(VERDICT_TIMEOUT)


def _ask_for_permission(number: int) -> None:
    """Open the camera once from the main thread, since only there does macOS ask the user."""
    with suppress(NoCamera):
        load_libraries()
        import cv2  # It is optional, and slow to load.

        cv2.VideoCapture(number).release()
