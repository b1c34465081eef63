"""Connects the simulated board's radio to the stand-in BlueZ."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from uuid import UUID

from tests.rigs.peripheral import NOTIFY, WRITE, FakePeripheral

PacketFilter = Callable[[bytes], list[bytes]]
"""Takes a packet that was sent, and returns the packets that arrive."""


class SimulatedTrayRadio(FakePeripheral):
    """A simulated tray as BlueZ sees it. All that it shows comes from the firmware's own calls."""

    def __init__(self) -> None:
        super().__init__()
        self.characteristics, self.manufacturer_data = {}, {}
        self.port = 0
        self.to_host: PacketFilter = lambda packet: [packet]
        self.to_tray: PacketFilter = lambda packet: [packet]
        self._advertises = False
        self._handles: dict[int, str] = {}
        self._board: asyncio.StreamWriter | None = None
        self._board_tasks: list[asyncio.Task[None]] = []

    @property
    def is_advertising(self) -> bool:
        return self._advertises and super().is_advertising

    async def power_on(self) -> None:
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]

    async def power_off(self) -> None:
        self._server.close()
        if self._board:
            self._board.close()
        await asyncio.gather(*self._board_tasks)

    def connected(self) -> None:
        super().connected()
        self._advertises = False
        self._send_to_board("connect")

    def disconnected(self) -> None:
        super().disconnected()
        self._send_to_board("disconnect")

    def written(self, uuid: str, data: bytes) -> None:
        super().written(uuid, data)
        handle = next(handle for handle, own in self._handles.items() if own == uuid)
        for packet in self.to_tray(bytes(data)):
            self._send_to_board(f"write {handle} {packet.hex()}")

    def _send_to_board(self, message: str) -> None:
        if self._board:
            self._board.write(f"{message}\n".encode())

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._board = writer
        if task := asyncio.current_task():
            self._board_tasks.append(task)
        with suppress(ConnectionError):
            async for line in reader:
                self._on_board_message(*line.decode().split())
        writer.close()
        if self._board is writer:
            self._board, self._advertises = None, False
            self.drop()

    def _on_board_message(self, kind: str, *words: str) -> None:
        if kind == "characteristic":
            self._handles[int(words[2])] = uuid = _uuid(bytes.fromhex(words[1]))
            self.characteristics[uuid] = NOTIFY if int(words[3]) & 0x10 else WRITE
        elif kind == "advertise":
            self._read_advertisement(bytes.fromhex(words[0]))
        elif kind == "notify":
            for packet in self.to_host(bytes.fromhex(words[1])):
                self.notify(self._handles[int(words[0])], packet)
        elif kind == "drop":
            self.drop()

    def _read_advertisement(self, data: bytes) -> None:
        fields = {}
        while data:
            fields[data[1]], data = data[2 : 1 + data[0]], data[1 + data[0] :]
        self.name, self.service = fields[0x09].decode(), _uuid(fields[0x07])
        self.manufacturer_data = {int.from_bytes(fields[0xFF][:2], "little"): fields[0xFF][2:]}
        self._advertises = True


def _uuid(little_endian: bytes) -> str:
    return str(UUID(bytes=little_endian[::-1]))
