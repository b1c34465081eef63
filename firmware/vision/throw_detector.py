"""Detects throws in a stream of frames."""

from firmware.vision.background_model import BackgroundModel
from firmware.vision.dice import UNREADABLE, SeenDie, faces_of
from firmware.vision.dice_tracker import DiceTracker, TrackedDie
from firmware.vision.native import ptr8

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Detection = tuple[str, list[int]]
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
HAND_MS, PART_OF_TABLE_MS, RESTLESS_MS = 2000, 6000, 15000
"""How long until a hand is reported, taken for part of the table, or endless movement reported."""
_DARK_MS = 500
_VERDICT_MS = 1000
"""If the game moves on this soon after a throw was reported, that is why."""
_MOST_READINGS = 4


class ThrowDetector:
    """Reports a throw once the dice rest, the hand has gone, and two readings agree."""

    def __init__(self, columns: int, rows: int) -> None:
        self._background = BackgroundModel(columns, rows)
        self._tracker = DiceTracker()
        self._is_settled = self._prompt_changed_in_motion = False
        self._readings = self._still_for = self._unsettled_for = self._dark_for = 0
        self._since_report = _VERDICT_MS
        self._dice: list[SeenDie] = []
        self._prompt: str | None = None

    def step(
        self,
        thumbnail: ptr8,
        read: "Callable[[], list[SeenDie]]",
        elapsed: int,
        prompt: str | None,
        least: int,
    ) -> "Detection | None":
        """Take the next frame's thumbnail, and return what it shows, if anything.

        `read` reads that frame's dice, and is called only when nothing moves. `least` is the number
        of dice wanted, or 0.
        """
        self._follow_prompt(prompt)
        self._since_report = min(self._since_report + elapsed, _VERDICT_MS)
        if self._background.is_black(thumbnail):
            self.note_interruption()
            before, self._dark_for = self._dark_for, min(self._dark_for + elapsed, _DARK_MS)
            return (DARK, []) if before < _DARK_MS == self._dark_for else None
        self._dark_for = 0
        if self._background.has_moved(thumbnail):
            return self._moving(elapsed)
        if self._is_settled:
            return None
        self._still_for = min(self._still_for + elapsed, 2 * PART_OF_TABLE_MS)
        return self._at_rest(elapsed, least) if self._readings_agree(read) else None

    def note_interruption(self) -> None:
        """Note that the camera cannot see. A throw that is typed meanwhile must not count twice."""
        self._is_settled, self._readings, self._since_report = False, 0, _VERDICT_MS

    def _follow_prompt(self, prompt: str | None) -> None:
        """When the prompt changes, the dice in the tray belong to a turn that is over."""
        if prompt is not None and prompt != self._prompt:
            self._tracker.mark_all_used()
            self._prompt_changed_in_motion = (
                not self._is_settled and self._since_report == _VERDICT_MS
            )
            self._prompt, self._since_report = prompt, _VERDICT_MS

    def _moving(self, elapsed: int) -> "Detection | None":
        self._is_settled, self._readings, self._still_for = False, 0, 0
        known = self._tracker.in_view + self._tracker.hidden
        if known and self._background.note_lifted(known):
            self._tracker.forget()
        before = self._unsettled_for
        self._unsettled_for = min(before + elapsed, RESTLESS_MS)
        return (RESTLESS, []) if before < RESTLESS_MS == self._unsettled_for else None

    def _readings_agree(self, read: "Callable[[], list[SeenDie]]") -> bool:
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
                dice.append(SeenDie(die.x, die.y, die.width, UNREADABLE, False))
        self._readings = _MOST_READINGS
        return True

    def _at_rest(self, elapsed: int, least: int) -> "Detection | None":
        background, tracker, seen = self._background, self._tracker, self._dice
        if not background.is_known:
            background.begin()
            tracker.in_view = [TrackedDie(die, True) for die in seen]
        known = tracker.in_view + tracker.hidden
        if not background.has_foreign_object(seen, known):
            return self._settle(least, is_clear=True)
        old = [tracked.die for tracked in known]
        if background.is_another_scene(seen + old):
            # A cup or a tray has been moved. Or the lens is covered, and the dice still lie.
            if known and not any(die.is_sure for die in seen):
                return None
            faces, old_faces = faces_of(seen), faces_of(old)
            has_new_faces = any(faces.count(face) > old_faces.count(face) for face in faces)
            for tracked in known:
                tracked.was_lifted |= has_new_faces
            return self._settle(least, is_clear=has_new_faces)
        if self._still_for >= PART_OF_TABLE_MS:
            return self._settle(least, is_clear=False)
        is_due = self._still_for - elapsed < HAND_MS <= self._still_for
        return (
            (HAND, []) if is_due and least and not all(map(background.is_unchanged, seen)) else None
        )

    def _settle(self, least: int, is_clear: bool) -> "Detection | None":
        background, tracker = self._background, self._tracker
        thrown, is_certain = tracker.update(
            self._dice, background.is_unchanged, background.came_flying, least
        )
        is_certain = is_certain and is_clear and not self._prompt_changed_in_motion
        background.remember(tracker.in_view, tracker.hidden)
        self._is_settled, self._prompt_changed_in_motion, self._unsettled_for = True, False, 0
        faces = faces_of(thrown)
        if not thrown:
            return None
        if least and UNREADABLE in faces:
            return UNCLEAR, []
        if len(faces) < least:
            return FEW, faces
        tracker.mark_all_used()
        if not least:
            return UNWANTED, []
        self._since_report = 0
        return THROW if is_certain and all(die.is_sure for die in thrown) else DOUBT, faces
