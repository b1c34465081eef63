"""A simulated SSD1306 display."""

from firmware.screen import HEIGHT, WIDTH

_ARGUMENTS = dict.fromkeys(b"\x20\x81\x8d\xa8\xd3\xd5\xd9\xda\xdb", 1) | {0x21: 2, 0x22: 2}
_BRAILLE_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))


class FakeOled:
    """Works out which pixels an SSD1306 would light, from the bytes that a driver sends it."""

    def __init__(self) -> None:
        self._memory = bytearray(WIDTH * HEIGHT // 8)
        self._set = {0x20: b"\x02", 0x21: b"\x00\x7f", 0x22: b"\x00\x07"}
        self._is_on = self._is_mirrored = self._is_flipped = False
        self._written = 0

    def write(self, data: bytes) -> None:
        """Take one I2C transfer: a control byte, and then commands or pixels."""
        if data[0] == 0x40:
            self._store(data[1:])
            return
        rest = data[1:]
        while rest:
            command, length = rest[0], _ARGUMENTS.get(rest[0], 0)
            self._set[command], rest = rest[1 : 1 + length], rest[1 + length :]
            if command in (0x21, 0x22):
                self._written = 0
            self._is_on = {0xAE: False, 0xAF: True}.get(command, self._is_on)
            self._is_mirrored = {0xA0: False, 0xA1: True}.get(command, self._is_mirrored)
            self._is_flipped = {0xC0: False, 0xC8: True}.get(command, self._is_flipped)

    def rows(self) -> list[list[bool]]:
        """Which pixels are lit, as seen on the usual module with its pins at the top."""
        lit = self._is_on and self._set.get(0x8D) == b"\x14"
        rows = [
            [lit and bool(self._memory[y // 8 * WIDTH + x] >> y % 8 & 1) for x in range(WIDTH)]
            for y in range(HEIGHT)
        ]
        if not self._is_mirrored:
            rows = [row[::-1] for row in rows]
        return rows if self._is_flipped else rows[::-1]

    def as_text(self) -> list[str]:
        """The picture as lines of Braille characters, each of 2 by 4 pixels."""
        rows = self.rows()

        def cell(left: int, top: int) -> str:
            dots = (
                dot
                for y, pair in enumerate(_BRAILLE_DOTS)
                for x, dot in enumerate(pair)
                if rows[top + y][left + x]
            )
            return chr(0x2800 + sum(dots))

        return ["".join(cell(x, y) for x in range(0, WIDTH, 2)) for y in range(0, HEIGHT, 4)]

    def _store(self, pixels: bytes) -> None:
        if self._set[0x20] != b"\x00":
            return  # It has not been set up.
        (left, right), (top, bottom) = self._set[0x21], self._set[0x22]
        for byte in pixels:
            page, column = divmod(self._written, right - left + 1)
            self._memory[(top + page % (bottom - top + 1)) * WIDTH + left + column] = byte
            self._written += 1
