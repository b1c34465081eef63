"""From frames to throws: once the dice rest, the hand has gone, and two readings agree."""

from firmware.vision.backdrop import Backdrop
from firmware.vision.dice import UNREADABLE, Die, faces_of
from firmware.vision.ledger import Entry, Ledger
from firmware.vision.native import ptr8

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Finding = tuple[str, list[int]]
    """One of the kinds below, and the faces."""

THROW, DOUBT = "throw", "doubt"
FEW, UNCLEAR, UNWANTED, HAND, DARK, RESTLESS = (
    "few",
    "unclear",
    "unwanted",
    "hand",
    "dark",
    "restless",
)

LEAST_FRAME_MS = 60
"""Frames that come sooner are skipped, so that rest takes as long with any camera."""
HAND_MS, FIXTURE_MS, RESTLESS_MS = 2000, 6000, 15000
"""Something new in the picture is mentioned, and later taken to be part of the table."""
_DARK_MS = 500
_VERDICT_MS = 1000
"""If the game moves on this soon after a throw was reported, that is why."""
_MOST_READINGS = 4


class Watcher:
    def __init__(self, columns: int, rows: int) -> None:
        self._backdrop = Backdrop(columns, rows)
        self._ledger = Ledger()
        self._is_settled = self._was_overtaken = False
        self._readings = self._still_for = self._unsettled_for = self._dark_for = 0
        self._since_report = _VERDICT_MS
        self._dice: list[Die] = []
        self._prompt: str | None = None

    def step(
        self,
        thumbnail: ptr8,
        read: "Callable[[], list[Die]]",
        elapsed: int,
        prompt: str | None,
        least: int,
    ) -> "Finding | None":
        """`read` is called only at rest. `least` is the number of dice wanted, or 0."""
        self._follow(prompt)
        self._since_report = min(self._since_report + elapsed, _VERDICT_MS)
        if self._backdrop.is_black(thumbnail):
            self.lose_sight()
            before, self._dark_for = self._dark_for, min(self._dark_for + elapsed, _DARK_MS)
            return (DARK, []) if before < _DARK_MS == self._dark_for else None
        self._dark_for = 0
        if self._backdrop.has_moved(thumbnail):
            return self._moving(elapsed)
        if self._is_settled:
            return None
        self._still_for = min(self._still_for + elapsed, 2 * FIXTURE_MS)
        return self._at_rest(elapsed, least) if self._readings_agree(read) else None

    def lose_sight(self) -> None:
        """What is thrown meanwhile may be typed in, and must not count again."""
        self._is_settled, self._readings, self._since_report = False, 0, _VERDICT_MS

    def _follow(self, prompt: str | None) -> None:
        """Dice that lie when the game moves on were typed in, or belong to a turn that is over."""
        if prompt is not None and prompt != self._prompt:
            self._ledger.spend()
            self._was_overtaken = not self._is_settled and self._since_report == _VERDICT_MS
            self._prompt, self._since_report = prompt, _VERDICT_MS

    def _moving(self, elapsed: int) -> "Finding | None":
        self._is_settled, self._readings, self._still_for = False, 0, 0
        known = self._ledger.entries + self._ledger.hidden
        if known and self._backdrop.note_lifted(known):
            self._ledger.forget()
        before = self._unsettled_for
        self._unsettled_for = min(before + elapsed, RESTLESS_MS)
        return (RESTLESS, []) if before < RESTLESS_MS == self._unsettled_for else None

    def _readings_agree(self, read: "Callable[[], list[Die]]") -> bool:
        if self._readings == _MOST_READINGS:
            return True
        earlier, dice = self._dice, read()
        self._dice = dice
        self._readings += 1
        is_same = faces_of(dice) == faces_of(earlier)
        if self._readings == 1 or not (is_same or self._readings == _MOST_READINGS):
            return False
        for die in dice:
            twins = [other for other in earlier if other.is_within(40, die)]
            if not any(twin.face == die.face for twin in twins):
                die.face = UNREADABLE
            die.is_sure = die.is_sure and any(t.is_sure and t.face == die.face for t in twins)
        for die in earlier:
            if not any(other.is_within(40, die) for other in dice):
                dice.append(Die(die.x, die.y, die.width, UNREADABLE, False))
        self._readings = _MOST_READINGS
        return True

    def _at_rest(self, elapsed: int, least: int) -> "Finding | None":
        backdrop, ledger, seen = self._backdrop, self._ledger, self._dice
        if not backdrop.is_known:
            backdrop.begin()
            ledger.entries = [Entry(die, True) for die in seen]
        known = ledger.entries + ledger.hidden
        if not backdrop.has_intruder(seen, known):
            return self._settle(least, is_clear=True)
        old = [entry.die for entry in known]
        if backdrop.is_another_scene(seen + old):
            # A cup or a tray has been moved. Or the lens is covered, and the dice still lie.
            if known and not any(die.is_sure for die in seen):
                return None
            faces, old_faces = faces_of(seen), faces_of(old)
            has_new_faces = any(faces.count(face) > old_faces.count(face) for face in faces)
            for entry in known:
                entry.was_lifted |= has_new_faces
            return self._settle(least, is_clear=has_new_faces)
        if self._still_for >= FIXTURE_MS:
            return self._settle(least, is_clear=False)
        is_due = self._still_for - elapsed < HAND_MS <= self._still_for
        return (
            (HAND, []) if is_due and least and not all(map(backdrop.is_unchanged, seen)) else None
        )

    def _settle(self, least: int, is_clear: bool) -> "Finding | None":
        backdrop, ledger = self._backdrop, self._ledger
        thrown, is_plain = ledger.update(
            self._dice, backdrop.is_unchanged, backdrop.came_flying, least
        )
        is_plain = is_plain and is_clear and not self._was_overtaken
        backdrop.remember(ledger.entries, ledger.hidden)
        self._is_settled, self._was_overtaken, self._unsettled_for = True, False, 0
        faces = faces_of(thrown)
        if not thrown:
            return None
        if least and UNREADABLE in faces:
            return UNCLEAR, []
        if len(faces) < least:
            return FEW, faces
        ledger.spend()
        if not least:
            return UNWANTED, []
        self._since_report = 0
        return THROW if is_plain and all(die.is_sure for die in thrown) else DOUBT, faces
