"""Remembers how the tray looked. All pictures here are thumbnails."""

from firmware.vision.dice import SeenDie
from firmware.vision.dice_tracker import TrackedDie
from firmware.vision.native import ptr8
from firmware.vision.thumbnails import ThumbnailComparer

_MOVING_CELLS, _HAND_CELLS, _ARM_CELLS = 3, 14, 3
_ALIKE = 7


class BackgroundModel:
    """Compares each frame with earlier ones, to notice movement, hands and lifted dice."""

    def __init__(self, columns: int, rows: int) -> None:
        self._compare = ThumbnailComparer(columns, rows)
        self.is_known = False
        self._now = bytearray(columns * rows)
        self._since_last_move = bytearray(columns * rows)
        """The frame in which something last moved."""
        self._before = bytearray(columns * rows)
        """The frame in which something moved the time before."""
        self._last_rest = bytearray(columns * rows)
        self._floor = bytearray(columns * rows)

    def has_moved(self, thumbnail: ptr8) -> bool:
        """Take the next frame, which the other methods then use. Return whether it has changed."""
        self._now[:] = thumbnail
        if self._compare.changes(thumbnail, self._since_last_move) < _MOVING_CELLS:
            return False
        self._before, self._since_last_move = self._since_last_move, self._before
        self._since_last_move[:] = thumbnail
        return True

    def is_black(self, thumbnail: ptr8) -> bool:
        return self._compare.is_black(thumbnail)

    def note_lifted(self, in_view: list[TrackedDie]) -> bool:
        """Mark the dice in whose place the floor shows. Return whether the tray is empty."""
        compare = self._compare
        # With any gain allowed, a hand that fills the picture would pass for the floor.
        gain = min(max(compare.gain(self._now, self._floor), 54), 76)
        for tracked in in_view:
            contrast_now = compare.difference(self._now, self._floor, gain, tracked.die)
            tracked.was_lifted |= (
                tracked.contrast > 2 * _ALIKE and 4 * contrast_now < tracked.contrast
            )
        is_bare = all(tracked.was_lifted for tracked in in_view)
        if is_bare and compare.changes(self._now, self._floor) < _MOVING_CELLS:
            self._last_rest[:] = self._now
            return True
        return False

    def has_foreign_object(self, seen: list[SeenDie], known: list[TrackedDie]) -> bool:
        """Whether something other than dice, such as a hand, is in the picture."""
        # Where a die has always lain, it is part of the floor's picture.
        dice = seen + [tracked.die for tracked in known if tracked.contrast <= 2 * _ALIKE]
        return self._compare.changes_outside_dice(self._now, self._floor, dice) >= _HAND_CELLS

    def is_another_scene(self, dice: list[SeenDie]) -> bool:
        return self._compare.is_another_scene(self._now, self._floor, dice)

    def is_unchanged(self, die: SeenDie) -> bool:
        return self._difference(self._last_rest, die) < _ALIKE

    def came_flying(self, die: SeenDie) -> bool:
        """Whether the die was still moving after the arm had left the picture."""
        if self._difference(self._before, die) < 2 * _ALIKE:
            return False
        return self._compare.changes_at_rim(self._before, self._now) < _ARM_CELLS

    def begin(self) -> None:
        self._floor[:] = self._last_rest[:] = self._now
        self.is_known = True

    def remember(self, in_view: list[TrackedDie], hidden: list[TrackedDie]) -> None:
        self._compare.copy_around(
            self._now, self._floor, [tracked.die for tracked in in_view + hidden]
        )
        self._last_rest[:] = self._now
        for tracked in in_view:
            tracked.contrast = self._difference(self._floor, tracked.die)

    def _difference(self, picture: ptr8, die: SeenDie) -> int:
        gain = self._compare.gain(self._now, picture)
        return self._compare.difference(self._now, picture, gain, die)
