"""Keys and buttons on their pins, debounced. Each is known by one character."""

from machine import Pin

DEBOUNCE_MS = 20


class Contacts:
    """A set of keys or buttons, with their contact bounce filtered out."""

    def __init__(self) -> None:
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
        raise NotImplementedError


class Switches(Contacts):
    """Buttons that each connect a pin of their own to ground."""

    def __init__(self, pins: tuple[int, ...], labels: str) -> None:
        super().__init__()
        self._pins = [Pin(number, Pin.IN, Pin.PULL_UP) for number in pins]
        self._labels = labels

    def _scan(self) -> str:
        return _closed(self._pins, self._labels)


class KeyMatrix(Contacts):
    """A keypad whose keys each connect a row's pin to a column's pin."""

    def __init__(
        self, rows: tuple[int, ...], columns: tuple[int, ...], layout: tuple[str, ...]
    ) -> None:
        super().__init__()
        self._rows = [Pin(number, Pin.IN) for number in rows]
        self._columns = [Pin(number, Pin.IN, Pin.PULL_UP) for number in columns]
        self._layout = layout

    def _scan(self) -> str:
        keys = ""
        for row, labels in zip(self._rows, self._layout):
            # The other rows float, so that two keys in one column cannot short two outputs.
            row.init(Pin.OUT, value=0)
            keys += _closed(self._columns, labels)
            row.init(Pin.IN)
        return keys


def _closed(pins: list[Pin], labels: str) -> str:
    keys = ""
    for pin, label in zip(pins, labels):
        if not pin.value():
            keys += label
    return keys
