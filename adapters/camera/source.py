"""What follows `--dice webcam:`, and which cameras there are."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_LISTED_IN = Path("/sys/class/video4linux")


class VideoSource(NamedTuple):
    """The camera or video that the user named."""

    which: str
    """A camera's number, or the path of a camera, a pipe or a video. Empty means camera 0."""

    @property
    def number(self) -> int | None:
        digits = self.which or "0"
        return int(digits) if digits.isdecimal() and len(digits) < 3 else None

    @property
    def path(self) -> Path:
        with suppress(RuntimeError):
            return Path(self.which).expanduser()
        return Path(self.which)

    @property
    def title(self) -> str:
        if self.number is not None:
            return f"Camera {self.number}"
        return f"The {'video' if self.is_video_file() else 'camera at'} {self.which}"

    def is_video_file(self) -> bool:
        with suppress(OSError):
            return self.number is None and self.path.is_file()
        return False


def listed_cameras() -> list[tuple[int, str]]:
    """Return each camera's number and name. Only Linux can list them without switching them on."""
    cameras = []
    for node in _LISTED_IN.glob("video*"):
        with suppress(OSError, ValueError):
            if int((node / "index").read_text()) == 0:  # The others carry no pictures.
                cameras.append((int(node.name[5:]), (node / "name").read_text().strip()))
    return sorted(cameras)
