"""The link to the host over BLE, as a UART service."""

from firmware import ble_service

ADVERTISING_US = 100000
SILENCE_MS = 12000  # A phone or a dead host must not keep the tray from advertising for ever.
RETRY_MS = 3000
_CONNECT, _DISCONNECT, _WRITE = 1, 2, 3
_NOTIFY, _WRITABLE = 0x10, 0x0C
_BUFFER = 768
_PACKETS_AT_ONCE = 4


class RadioLink:
    """Carries bytes to and from the host over Bluetooth, and advertises while there is none."""

    def __init__(self, name: str) -> None:
        """Raises ImportError on a board with no radio."""
        import bluetooth  # Only a board with a radio has this module.

        self.has_failed = False
        self._name = name.encode()
        self._ble = bluetooth.BLE()
        self._uuid = bluetooth.UUID
        self._is_started = False
        self._retry_in = 0
        self._from_tray = self._to_tray = 0
        self._connection: int | None = None
        self._must_advertise = False
        self._is_written = False
        self._silent_for = 0
        self._unsent = b""

    def read(self, elapsed: int) -> bytes:
        self._retry_in = max(self._retry_in - elapsed, 0)
        if self._retry_in:
            return b""
        try:
            data = self._poll(elapsed)
            self.has_failed = False
            return data
        except OSError:
            self.has_failed, self._retry_in = True, RETRY_MS
            return b""

    def write(self, data: bytes) -> None:
        if len(self._unsent) + len(data) <= _BUFFER:
            self._unsent += data
        for _ in range(_PACKETS_AT_ONCE):
            connection = self._connection
            if connection is None:
                self._unsent = b""
            if connection is None or not self._unsent:
                return
            try:
                self._ble.gatts_notify(
                    connection, self._from_tray, self._unsent[: ble_service.PACKET_SIZE]
                )
            except OSError:
                return  # Out of buffers. The same packet goes in the next turn.
            self._unsent = self._unsent[ble_service.PACKET_SIZE :]

    def _poll(self, elapsed: int) -> bytes:
        if not self._is_started:
            self._start()
        if self._must_advertise:
            self._advertise()
        if self._is_written:
            self._is_written, self._silent_for = False, 0
            return self._ble.gatts_read(self._to_tray)
        connection = self._connection
        self._silent_for = 0 if connection is None else self._silent_for + elapsed
        if connection is not None and self._silent_for > SILENCE_MS:
            self._silent_for = 0
            self._ble.gap_disconnect(connection)
        return b""

    def _start(self) -> None:
        ble, uuid = self._ble, self._uuid
        ble.active(True)
        ble.config(gap_name=self._name)
        ble.irq(self._interrupt)
        characteristics = (
            (uuid(ble_service.FROM_TRAY), _NOTIFY),
            (uuid(ble_service.TO_TRAY), _WRITABLE),
        )
        (handles,) = ble.gatts_register_services(((uuid(ble_service.SERVICE), characteristics),))
        self._from_tray, self._to_tray = handles
        ble.gatts_set_buffer(self._to_tray, _BUFFER, True)
        self._is_started = self._must_advertise = True

    def _advertise(self) -> None:
        maker = ble_service.COMPANY.to_bytes(2, "little") + ble_service.MARKER + self._name
        self._must_advertise = False  # First, since the next disconnect may come at any moment.
        try:
            self._ble.gap_advertise(
                ADVERTISING_US,
                adv_data=_field(0x01, b"\x06") + _field(0xFF, maker),
                resp_data=_field(0x07, bytes(self._uuid(ble_service.SERVICE)))
                + _field(0x09, self._name),
            )
        except OSError:
            self._must_advertise = True
            raise

    def _interrupt(self, event: int, data: tuple[int, ...]) -> None:
        if event == _CONNECT:
            self._connection = data[0]
        elif event == _DISCONNECT:
            self._connection, self._must_advertise = None, True
        elif event == _WRITE:
            self._is_written = True


def _field(kind: int, value: bytes) -> bytes:
    return bytes((len(value) + 1, kind)) + value
