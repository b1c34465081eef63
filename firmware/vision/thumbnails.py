"""Comparing small grey pictures, whose cells are four 320ths of the frame's longer side.

Only sharp differences count, and the light as a whole is evened out first. So a shadow or a
flicker is no change, and a die or a hand is one.
"""

from array import array

from firmware.vision.dice import SeenDie
from firmware.vision.native import micropython, ptr8, ptr32

CELL = 4
_LEAST_EDGE = 10
_MOST_NOISE = 5
_RIM = 2
_FEWEST_LINES = 60


class ThumbnailComparer:
    """Measures the differences between two thumbnails of one size."""

    def __init__(self, columns: int, rows: int) -> None:
        self.size = columns * rows
        self._columns, self._rows = columns, rows
        self._edges = bytearray(self.size)
        self._mask = bytearray(self.size)
        self._ratios = array("I", bytes(4 * 256))
        self._counts = array("I", bytes(4 * 4))

    def gain(self, now: ptr8, before: ptr8) -> int:
        """How much brighter most of the picture is, in 64ths."""
        return _median_ratio(now, before, self.size, self._ratios)

    def changes(self, now: ptr8, before: ptr8) -> int:
        """Count the cells that have changed sharply."""
        limit = self._find_edges(now, before, self.gain(now, before))
        return _count_above(self._edges, self.size, limit)

    def changes_outside_dice(self, now: ptr8, before: ptr8, dice: list[SeenDie]) -> int:
        """Count the changed cells away from the dice that a shift by one cell does not explain."""
        gain = self.gain(now, before)
        limit = self._find_edges(now, before, gain)
        self._mask_off(dice)
        return _count_new(
            now, before, self._edges, self._mask, self._columns, self.size, gain, limit
        )

    def changes_at_rim(self, now: ptr8, before: ptr8) -> int:
        """Count the changed cells, blurred ones too, at the rim, which any arm has to cross."""
        _fill(self._mask, self._columns, 0, 0, self._columns, self._rows, 0)
        _fill(self._mask, self._columns, _RIM, _RIM, self._columns - _RIM, self._rows - _RIM, 1)
        cells, kept_cells, _, _ = self._kept(now, before)
        return cells - kept_cells

    def is_another_scene(self, now: ptr8, before: ptr8, dice: list[SeenDie]) -> bool:
        """Whether most of the picture, or most of its lines, are not as they were."""
        self._mask_off(dice)
        cells, kept_cells, lines, kept_lines = self._kept(now, before)
        return 5 * kept_cells < 2 * cells or (lines > _FEWEST_LINES and 2 * kept_lines < lines)

    def difference(self, now: ptr8, before: ptr8, gain: int, die: SeenDie) -> int:
        """The mean difference where a die lies."""
        left, top, right, bottom = self._box(die, 45)
        total = _sum_differences(now, before, self._columns, left, top, right, bottom, gain)
        return total // max((right - left) * (bottom - top), 1)

    def copy_around(self, now: ptr8, floor: bytearray, dice: list[SeenDie]) -> None:
        """Brings `floor` up to date. Under the dice it only follows the light."""
        self._mask_off(dice)
        _copy_unmasked(now, floor, self._mask, self.size, self.gain(now, floor))

    def is_black(self, now: ptr8) -> bool:
        return _count_above(now, self.size, 24) < 3

    def _kept(self, now: ptr8, before: ptr8) -> ptr32:
        gain = self.gain(now, before)
        _count_kept(now, before, self._mask, self._columns, self._rows, gain, self._counts)
        return self._counts

    def _find_edges(self, now: ptr8, before: ptr8, gain: int) -> int:
        """Returns the least edge that is more than noise."""
        total = _edges_of_difference(now, before, self._edges, self._columns, self.size, gain)
        return _LEAST_EDGE + min(3 * total // self.size, 3 * _MOST_NOISE)

    def _box(self, die: SeenDie, percent: int) -> tuple[int, int, int, int]:
        reach = die.width * percent // 100
        left, top = max((die.x - reach) // CELL, 0), max((die.y - reach) // CELL, 0)
        right, bottom = (die.x + reach) // CELL + 1, (die.y + reach) // CELL + 1
        return left, top, min(right, self._columns), min(bottom, self._rows)

    def _mask_off(self, dice: list[SeenDie]) -> None:
        _fill(self._mask, self._columns, 0, 0, self._columns, self._rows, 0)
        for die in dice:  # With its sides and its shadow.
            left, top, right, bottom = self._box(die, 95)
            _fill(self._mask, self._columns, left, top, right, bottom, 1)


@micropython.viper
def _median_ratio(now: ptr8, before: ptr8, size: int, ratios: ptr32) -> int:
    for ratio in range(256):
        ratios[ratio] = 0
    counted = 0
    at = 0
    while at < size:
        if before[at] > 16 and before[at] < 250:
            ratio = (now[at] * 64 + (before[at] >> 1)) // before[at]
            if ratio > 255:
                ratio = 255
            ratios[ratio] += 2
            counted += 1
        at += 7
    for ratio in range(256):
        counted -= ratios[ratio]
        if counted < 0:
            return ratio
    return 64


@micropython.viper
def _edges_of_difference(
    now: ptr8, before: ptr8, edges: ptr8, columns: int, size: int, gain: int
) -> int:
    """Each cell's difference, against the mean of those two cells to either side, up and down."""
    total = 0
    up = 2 * columns
    for row in range(2, size // columns - 2):
        for at in range(row * columns + 2, (row + 1) * columns - 2):
            around = now[at - 2] + now[at + 2] + now[at - up] + now[at + up]
            earlier = before[at - 2] + before[at + 2] + before[at - up] + before[at + up]
            edge = (4 * now[at] - around - ((4 * before[at] - earlier) * gain >> 6)) >> 2
            if edge < 0:
                edge = 0 - edge
            if edge > 255:
                edge = 255
            edges[at] = edge
            total += edge
    return total


@micropython.viper
def _count_above(cells: ptr8, size: int, limit: int) -> int:
    count = 0
    for at in range(size):
        if cells[at] > limit:
            count += 1
    return count


@micropython.viper
def _count_new(
    now: ptr8, before: ptr8, edges: ptr8, mask: ptr8, columns: int, size: int, gain: int, limit: int
) -> int:
    count = 0
    for at in range(2 * columns, size - 2 * columns):
        if edges[at] * 3 > limit * 2 and mask[at] == 0:
            darker = 0
            lighter = 0
            for near in range(9):
                earlier = before[at + (near // 3 - 1) * columns + near % 3 - 1] * gain >> 6
                if now[at] < earlier - limit:
                    darker += 1
                elif now[at] > earlier + limit:
                    lighter += 1
            if darker == 9 or lighter == 9:
                count += 1
    return count


@micropython.viper
def _count_kept(
    now: ptr8, before: ptr8, mask: ptr8, columns: int, rows: int, gain: int, counts: ptr32
) -> object:
    """Fill `counts`: unmasked cells, those of them unchanged, cells on a line, those unchanged."""
    for at in range(4):
        counts[at] = 0
    for row in range(1, rows - 1):
        for at in range(row * columns + 1, (row + 1) * columns - 1):
            if mask[at]:
                continue
            change = now[at] - (before[at] * gain >> 6)
            counts[0] += 1
            if change * change < 14 * 14:
                counts[1] += 1
            across = (before[at + 1] - before[at - 1]) * gain >> 6
            down = (before[at + columns] - before[at - columns]) * gain >> 6
            steepness = across * across + down * down
            if steepness > 20 * 20:
                across -= now[at + 1] - now[at - 1]
                down -= now[at + columns] - now[at - columns]
                counts[2] += 1
                if 4 * (across * across + down * down) < steepness:
                    counts[3] += 1


@micropython.viper
def _sum_differences(
    now: ptr8, before: ptr8, columns: int, left: int, top: int, right: int, bottom: int, gain: int
) -> int:
    total = 0
    for row in range(top, bottom):
        for at in range(row * columns + left, row * columns + right):
            earlier = before[at] * gain >> 6
            if earlier > 255:
                earlier = 255
            if now[at] > earlier:
                total += now[at] - earlier
            else:
                total += earlier - now[at]
    return total


@micropython.viper
def _fill(
    cells: ptr8, columns: int, left: int, top: int, right: int, bottom: int, value: int
) -> object:
    for row in range(top, bottom):
        for at in range(row * columns + left, row * columns + right):
            cells[at] = value


@micropython.viper
def _copy_unmasked(now: ptr8, floor: ptr8, mask: ptr8, size: int, gain: int) -> object:
    for at in range(size):
        level = now[at]
        if mask[at]:
            level = (floor[at] * gain + 32) >> 6
        if level > 255:
            level = 255
        floor[at] = level
