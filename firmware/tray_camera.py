"""The tray's camera."""

from binascii import hexlify

from camera import Camera, FrameSize, GrabMode, PixelFormat

from firmware.host_connection import HostConnection
from firmware.vision import throw_detector
from firmware.vision.native import ptr8
from firmware.vision.pip_reader import PipReader
from firmware.vision.pyramid import HEIGHT, WIDTH
from firmware.vision.thumbnails import CELL

RETRY_MS = 3000
"""A camera that gives no frame for this long is restarted."""
VIEW_COLUMNS, VIEW_ROWS, _ROWS_TO_A_FRAME = WIDTH // CELL // 2, HEIGHT // CELL // 2, 2


class TrayCamera:
    """Takes frames from the camera, detects throws in them, and sends those to the host."""

    def __init__(self) -> None:
        self._camera: Camera | None = None
        self.has_failed = False
        self._reader = PipReader()
        self._detector = throw_detector.ThrowDetector(WIDTH // CELL, HEIGHT // CELL)
        self._since_frame = RETRY_MS
        self._view_row = 0
        self._unsent: tuple[str, str | None, str] | None = None

    def update(self, host: HostConnection, elapsed: int) -> bool:
        """Look at a frame if one is ready. Return whether it showed something that cannot count."""
        self._since_frame += elapsed
        if self._unsent and host.submit(*self._unsent):
            self._unsent = None
        frame = self._capture()
        if frame is None:
            return False
        elapsed, self._since_frame = self._since_frame, 0
        self._reader.pyramid.take(frame)
        thumbnail, prompt = self._reader.pyramid.quarter, host.open_prompt()
        detection = self._detector.step(thumbnail, self._reader.read, elapsed, prompt, host.least)
        if host.wants_view and host.host_is_there():
            self._send_view_rows(host, thumbnail)
        if self._camera:
            self._camera.free_buffer()
        if detection is None:
            return False
        kind, faces = detection[0], ",".join([str(face) for face in detection[1]])
        if kind not in (throw_detector.THROW, throw_detector.DOUBT):
            host.send_once("SAW", kind, faces)
            return True
        if prompt is None:
            host.send_once("SAW", "early", faces)
            return True
        submission = "SEEN" if kind == throw_detector.THROW else "DOUBT", prompt, faces
        self._unsent = None if host.submit(*submission) else submission
        return False

    def _capture(self) -> "ptr8 | None":
        try:
            if self._since_frame >= RETRY_MS:
                self._since_frame, self.has_failed = 0, self.has_failed or bool(self._camera)
                self._restart()
            is_due = self._since_frame >= throw_detector.LEAST_FRAME_MS
            # `capture` would wait for a frame, and the buttons with it.
            if self._camera and is_due and self._camera.frame_available():
                frame = self._camera.capture()
                self.has_failed = frame is None or len(frame) != WIDTH * HEIGHT
                return None if self.has_failed else frame
        except (OSError, ValueError, RuntimeError):
            self.has_failed = True
        return None

    def _restart(self) -> None:
        self._detector.note_interruption()
        old, self._camera = self._camera, None
        if old:
            old.deinit()
        self._camera = Camera(
            pixel_format=PixelFormat.GRAYSCALE,
            frame_size=FrameSize.QVGA,
            fb_count=2,
            grab_mode=GrabMode.LATEST,
        )

    def _send_view_rows(self, host: HostConnection, thumbnail: bytearray) -> None:
        """Send the next rows of the aiming picture: only a few, since Bluetooth is slow."""
        top = self._view_row
        if top == VIEW_ROWS:
            self._view_row, dice = 0, self._reader.read()[:10]
            host.send_once("DICE", *[f"{d.x},{d.y},{d.width},{d.face},{d.is_sure:d}" for d in dice])
            return
        self._view_row += _ROWS_TO_A_FRAME
        cells = [
            thumbnail[4 * row * VIEW_COLUMNS + 2 * column]
            for row in range(top, self._view_row)
            for column in range(VIEW_COLUMNS)
        ]
        host.send_once("VIEW", top, hexlify(bytes(cells)).decode())
