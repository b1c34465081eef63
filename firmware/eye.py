"""The tray's camera: takes a frame when one is ready, and tells the host what came of it."""

from binascii import hexlify

from camera import Camera, FrameSize, GrabMode, PixelFormat

from firmware.conversation import Conversation
from firmware.vision import watcher
from firmware.vision.native import ptr8
from firmware.vision.pyramid import HEIGHT, WIDTH
from firmware.vision.reader import Reader
from firmware.vision.thumbnails import CELL

RETRY_MS = 3000
"""A camera that gives no frame for this long is started anew."""
VIEW_COLUMNS, VIEW_ROWS, _ROWS_TO_A_FRAME = WIDTH // CELL // 2, HEIGHT // CELL // 2, 2


class Eye:
    def __init__(self) -> None:
        self._camera: Camera | None = None
        self.has_failed = False
        self._reader = Reader()
        self._watcher = watcher.Watcher(WIDTH // CELL, HEIGHT // CELL)
        self._since_frame = RETRY_MS
        self._view_row = 0
        self._unsent: tuple[str, str | None, str] | None = None

    def update(self, host: Conversation, elapsed: int) -> bool:
        """Returns whether dice were seen just now that cannot count."""
        self._since_frame += elapsed
        if self._unsent and host.submit(*self._unsent):
            self._unsent = None
        frame = self._capture()
        if frame is None:
            return False
        elapsed, self._since_frame = self._since_frame, 0
        self._reader.pyramid.take(frame)
        thumbnail, prompt = self._reader.pyramid.quarter, host.open_prompt()
        finding = self._watcher.step(thumbnail, self._reader.read, elapsed, prompt, host.least)
        if host.wants_view and host.host_is_there():
            self._send_some_view(host, thumbnail)
        if self._camera:
            self._camera.free_buffer()
        if finding is None:
            return False
        kind, faces = finding[0], ",".join([str(face) for face in finding[1]])
        if kind not in (watcher.THROW, watcher.DOUBT):
            host.mention("SAW", kind, faces)
            return True
        if prompt is None:
            host.mention("SAW", "early", faces)
            return True
        sighting = "SEEN" if kind == watcher.THROW else "DOUBT", prompt, faces
        self._unsent = None if host.submit(*sighting) else sighting
        return False

    def _capture(self) -> "ptr8 | None":
        try:
            if self._since_frame >= RETRY_MS:
                self._since_frame, self.has_failed = 0, self.has_failed or bool(self._camera)
                self._restart()
            is_due = self._since_frame >= watcher.LEAST_FRAME_MS
            # `capture` would wait for a frame, and the buttons with it.
            if self._camera and is_due and self._camera.frame_available():
                frame = self._camera.capture()
                self.has_failed = frame is None or len(frame) != WIDTH * HEIGHT
                return None if self.has_failed else frame
        except (OSError, ValueError, RuntimeError):
            self.has_failed = True
        return None

    def _restart(self) -> None:
        self._watcher.lose_sight()
        old, self._camera = self._camera, None
        if old:
            old.deinit()
        self._camera = Camera(
            pixel_format=PixelFormat.GRAYSCALE,
            frame_size=FrameSize.QVGA,
            fb_count=2,
            grab_mode=GrabMode.LATEST,
        )

    def _send_some_view(self, host: Conversation, thumbnail: bytearray) -> None:
        """No more with each frame than the radio can carry."""
        top = self._view_row
        if top == VIEW_ROWS:
            self._view_row, dice = 0, self._reader.read()[:10]
            host.mention("DICE", *[f"{d.x},{d.y},{d.width},{d.face},{d.is_sure:d}" for d in dice])
            return
        self._view_row += _ROWS_TO_A_FRAME
        cells = [
            thumbnail[4 * row * VIEW_COLUMNS + 2 * column]
            for row in range(top, self._view_row)
            for column in range(VIEW_COLUMNS)
        ]
        host.mention("VIEW", top, hexlify(bytes(cells)).decode())
