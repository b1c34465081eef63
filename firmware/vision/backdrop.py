"""What the tray looked like, and what that says of dice and hands. All pictures are thumbnails."""

from firmware.vision.dice import Die
from firmware.vision.ledger import Entry
from firmware.vision.native import ptr8
from firmware.vision.thumbnails import Thumbnails

_MOVING_CELLS, _HAND_CELLS, _ARM_CELLS = 3, 14, 3
_ALIKE = 7


class Backdrop:
    def __init__(self, columns: int, rows: int) -> None:
        self._compare = Thumbnails(columns, rows)
        self.is_known = False
        self._now = bytearray(columns * rows)
        self._anchor = bytearray(columns * rows)
        """The first frame since anything moved."""
        self._before = bytearray(columns * rows)
        """The last frame before that."""
        self._last_rest = bytearray(columns * rows)
        self._floor = bytearray(columns * rows)

    def has_moved(self, thumbnail: ptr8) -> bool:
        """Takes the frame that the other methods speak of."""
        self._now[:] = thumbnail
        if self._compare.changes(thumbnail, self._anchor) < _MOVING_CELLS:
            return False
        self._before, self._anchor = self._anchor, self._before
        self._anchor[:] = thumbnail
        return True

    def is_black(self, thumbnail: ptr8) -> bool:
        return self._compare.is_black(thumbnail)

    def note_lifted(self, entries: list[Entry]) -> bool:
        """Returns whether the tray is bare."""
        compare = self._compare
        # With any gain allowed, a hand that fills the picture would pass for the floor.
        gain = min(max(compare.gain(self._now, self._floor), 54), 76)
        for entry in entries:
            stands_out = compare.difference(self._now, self._floor, gain, entry.die)
            entry.was_lifted |= entry.stood_out > 2 * _ALIKE and 4 * stands_out < entry.stood_out
        is_bare = all(entry.was_lifted for entry in entries)
        if is_bare and compare.changes(self._now, self._floor) < _MOVING_CELLS:
            self._last_rest[:] = self._now
            return True
        return False

    def has_intruder(self, seen: list[Die], known: list[Entry]) -> bool:
        # Where a die has always lain, it is part of the floor's picture.
        dice = seen + [entry.die for entry in known if entry.stood_out <= 2 * _ALIKE]
        return self._compare.intrusion(self._now, self._floor, dice) >= _HAND_CELLS

    def is_another_scene(self, dice: list[Die]) -> bool:
        return self._compare.is_another_scene(self._now, self._floor, dice)

    def is_unchanged(self, die: Die) -> bool:
        return self._difference(self._last_rest, die) < _ALIKE

    def came_flying(self, die: Die) -> bool:
        """Whether it was still on its way when no arm reached into the picture."""
        if self._difference(self._before, die) < 2 * _ALIKE:
            return False
        return self._compare.changes_at_rim(self._before, self._now) < _ARM_CELLS

    def begin(self) -> None:
        self._floor[:] = self._last_rest[:] = self._now
        self.is_known = True

    def remember(self, in_view: list[Entry], hidden: list[Entry]) -> None:
        self._compare.copy_around(self._now, self._floor, [entry.die for entry in in_view + hidden])
        self._last_rest[:] = self._now
        for entry in in_view:
            entry.stood_out = self._difference(self._floor, entry.die)

    def _difference(self, picture: ptr8, die: Die) -> int:
        gain = self._compare.gain(self._now, picture)
        return self._compare.difference(self._now, picture, gain, die)
