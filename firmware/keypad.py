"""A matrix keypad, scanned and debounced."""

from machine import Pin

DEBOUNCE_MS = 20


class Keypad:
    def __init__(
        self, rows: tuple[int, ...], columns: tuple[int, ...], layout: tuple[str, ...]
    ) -> None:
        self._rows = [Pin(number, Pin.IN) for number in rows]
        self._columns = [Pin(number, Pin.IN, Pin.PULL_UP) for number in columns]
        self._layout = layout
        self._seen = ""
        self._seen_for = 0
        self._settled = ""

    def down(self, elapsed: int) -> str:
        """The keys that are down, once their contacts have stopped bouncing."""
        keys = self._scan()
        if keys != self._seen:
            self._seen, self._seen_for = keys, 0
        elif keys != self._settled:
            self._seen_for += elapsed
            if self._seen_for >= DEBOUNCE_MS:
                self._settled = keys
        return self._settled

    def _scan(self) -> str:
        keys = ""
        for row, labels in zip(self._rows, self._layout):
            # The other rows float, so that two keys in one column cannot short two outputs.
            row.init(Pin.OUT, value=0)
            for column, label in zip(self._columns, labels):
                if not column.value():
                    keys += label
            row.init(Pin.IN)
        return keys
