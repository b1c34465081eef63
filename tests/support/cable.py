"""The far end of a serial cable, for tests that play the tray's part byte by byte."""

import fcntl
import os
import select
import termios
import tty

from firmware import wire
from tests.support.processes import wait_until


class Cable:
    """A pty: the program opens `port`, and the test reads and writes the other end."""

    def __init__(self):
        self._far, self._near = os.openpty()
        tty.setraw(self._near)
        self.port = os.ttyname(self._near)
        self.written = b""
        self._decoder = wire.Decoder()
        self._frames = []

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.pull()

    def pull(self):
        if self._far is not None:
            os.close(self._far)
            os.close(self._near)
            self._far = None

    def write(self, data):
        while data:
            data = data[os.write(self._far, data) :]

    def wait_until_read(self):
        """Wait until the program has taken all that was written."""
        wait_until(lambda: fcntl.ioctl(self._near, termios.FIONREAD, bytes(4)) == bytes(4))

    def send(self, *fields):
        self.write(wire.encode(*fields))

    def listen(self):
        while select.select([self._far], [], [], 0)[0]:
            data = os.read(self._far, 4096)
            self.written += data
            self._frames += self._decoder.feed(data)
        return self.written

    def forget(self):
        self.listen()
        self._frames.clear()

    def expect(self, kind):
        """The fields of the next frame of this kind."""

        def arrived():
            self.listen()
            while self._frames:
                if (frame := self._frames.pop(0))[0] == kind:
                    return frame[1:]
            return None

        return wait_until(arrived)

    def greet(self, boot="b1"):
        self.expect("HI")
        self.send("HELLO", 1, boot, "bench", "keys")
        return self.expect("ASK")
