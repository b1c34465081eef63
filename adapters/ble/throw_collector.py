"""Combines the rolls of single smart dice into throws. No I/O; times are monotonic seconds."""

from adapters.device import KeyPress, Remark, Request, Sender, Signal, Throw

SETTLE_SECONDS = 0.5
"""A die that starts to roll within this time of the last one's landing was thrown with it."""
LONGEST_ROLL = 6.0
FORGET_SECONDS = 30.0
"""An incomplete throw is dropped after this long, so that the next player cannot finish it."""


class ThrowCollector:
    """Waits until all dice of a throw have landed, and then reports them together."""

    def __init__(self, source: str) -> None:
        self.last_thrown: list[str] = []
        self._source = source
        self._rolling: set[str] = set()
        self._landed: dict[str, tuple[int, int]] = {}
        """Each die's face and sides."""
        self._cocked = 0
        self._last_moved_at = 0.0
        self._asked: Request | None = None
        """The request that was open when the first die began to roll."""
        self._kept: tuple[int, ...] = ()
        self._kept_for = ""
        self._kept_at = 0.0
        self._wanted = 0

    def rolling(self, die: str, request: Request, now: float) -> None:
        self._asked = self._asked or request
        self._rolling.add(die)
        self._landed.pop(die, None)  # It had landed, and another die knocked it.
        self._last_moved_at = now

    def landed(self, die: str, face: int, sides: int, now: float) -> None:
        self._landed[die] = face, sides
        self.stopped(die, now)

    def cocked(self, die: str, now: float) -> None:
        self._cocked += 1
        self.stopped(die, now)

    def stopped(self, die: str, now: float) -> None:
        if die in self._rolling:
            self._rolling.remove(die)
            self._last_moved_at = now

    def poll(self, request: Request, now: float) -> list[Signal]:
        """Once the dice are at rest, return the throw, or a remark on why there is none yet."""
        if now - self._last_moved_at < (LONGEST_ROLL if self._rolling else SETTLE_SECONDS):
            return []
        landed, cocked, asked = self._landed, self._cocked, self._asked or request
        self._landed, self._cocked, self._asked = {}, 0, None
        self._rolling.clear()
        if not (landed or cocked):
            return []
        self.last_thrown = list(landed) or self.last_thrown
        if asked.yes_or_no:
            word = "yes" if len(landed) + cocked == 1 else "no"
            return [KeyPress(Sender(self._source, asked.prompt), word)]
        if not asked.fewest_sensed:
            return [Remark("No dice are wanted now.", "No dice now")]
        if asked.sides and any(sides != asked.sides for _, sides in landed.values()):
            text = f"Not counted: throw only dice with {asked.sides} sides."
            return [Remark(text, f"Use {asked.sides} sides")]
        return [self._combine(tuple(face for face, _ in landed.values()), cocked, asked, now)]

    def _combine(self, faces: tuple[int, ...], cocked: int, asked: Request, now: float) -> Signal:
        """Add `faces` to an earlier incomplete throw, unless they are a whole throw themselves."""
        is_fresh = self._kept_for == asked.prompt and now - self._kept_at < FORGET_SECONDS
        if is_fresh and len(faces) + cocked < self._wanted:
            if len(self._kept + faces) + cocked > self._wanted:
                # Too many to complete the throw: ignore them, and keep the earlier faces.
                faces, cocked = (), 0
            faces = self._kept + faces
        else:
            self._wanted = asked.fewest_sensed
        self._wanted = max(self._wanted, len(faces) + cocked)
        self._kept_for = ""
        if (missing := self._wanted - len(faces)) <= 0:
            return Throw(Sender(self._source, asked.prompt), faces, is_sensed=True)
        self._kept, self._kept_for, self._kept_at = faces, asked.prompt, now
        more = f"{missing} more {'die' if missing == 1 else 'dice'}"
        text = f"Throw {more}."
        if faces:
            text = f"I have {' and '.join(map(str, faces))}. {text}"
        if cocked:
            text = f"A die is cocked. {text}"
        return Remark(text, f"{more}!")
