"""The base class of the fake Bluetooth devices."""

from collections.abc import Callable

from firmware import ble_service

NOTIFY, WRITE = ["notify"], ["write", "write-without-response"]


class FakePeripheral:
    """A Bluetooth device. Used by itself, it is somebody else's device with a UART service."""

    def __init__(self, name: str = "") -> None:
        self.name = name
        self.service = ble_service.SERVICE
        self.characteristics = {ble_service.FROM_TRAY: NOTIFY, ble_service.TO_TRAY: WRITE}
        self.manufacturer_data = {0xFFFF: b"\x06\x21\x05\x04\x50"}
        self.service_data: dict[str, bytes] = {}
        self.is_in_range = True
        self.is_connected = False
        self.connections = 0
        self.host_disconnects = 0
        self.writes: list[bytes] = []
        self.notify: Callable[[str, bytes], None] = lambda uuid, data: None
        self.drop: Callable[[], None] = lambda: None

    @property
    def is_advertising(self) -> bool:
        return self.is_in_range and not self.is_connected

    async def power_on(self) -> None:
        pass

    async def power_off(self) -> None:
        pass

    def connected(self) -> None:
        self.is_connected = True
        self.connections += 1

    def disconnected(self) -> None:
        self.is_connected = False

    def written(self, uuid: str, data: bytes) -> None:
        self.writes.append(bytes(data))
