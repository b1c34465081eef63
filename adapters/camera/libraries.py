"""Loads the optional camera libraries when a camera or a photo is first used."""

import os


class NoCamera(Exception):
    """A camera or video cannot be used. The message says why, and what to do."""


def load_libraries() -> None:
    # OpenCV and FFmpeg would write over the screen.
    os.environ.setdefault("OPENCV_LOG_LEVEL", "OFF")
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    try:  # They are optional, and slow to load.
        import cv2
        import PIL  # noqa: F401
    except ImportError:
        raise NoCamera(
            'Reading dice needs OpenCV: in the companion\'s folder, run pip install ".[camera]".'
        ) from None
    # The networks are too small to gain from threads, and the table needs a core.
    cv2.setNumThreads(1)
