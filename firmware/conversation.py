"""The tray's side of the protocol: greet, learn the prompt, and resend until acknowledged."""

from firmware import wire

RESEND_MS = 250
HOST_SILENCE_MS = 4000
_LONGEST_PROMPT = 48  # Even fully escaped, it leaves a ROLL short enough to send.


class Conversation:
    """Does no I/O. `receive` takes bytes, and `output` gives those to send."""

    def __init__(self, boot: str, name: str, features: str) -> None:
        self._boot = boot
        self._hello = wire.encode("HELLO", wire.PROTOCOL, boot, name, features)
        self._decoder = wire.Decoder()
        self._output = self._hello
        self._prompt: str | None = None
        self.wants_dice = True
        self.follows_on = False
        self._sequence = 0
        self._unacknowledged = b""
        self._answered: str | None = None
        self._since_sent = 0
        self._since_heard = HOST_SILENCE_MS

    def host_is_there(self) -> bool:
        return self._since_heard < HOST_SILENCE_MS

    def is_waiting(self) -> bool:
        return bool(self._unacknowledged)

    def open_prompt(self) -> str | None:
        """The prompt that a new throw would answer, if that is known."""
        if self.is_waiting() and self._prompt == self._answered:
            return None
        return self._prompt

    def submit(self, kind: str, prompt: str | None, payload: str) -> bool:
        """Send a ROLL or a KEY. One at a time: a second would not know its prompt."""
        if prompt is None or self.is_waiting():
            return False
        self._sequence += 1
        self._answered = prompt
        self._unacknowledged = wire.encode(kind, self._boot, self._sequence, prompt, payload)
        self._send(self._unacknowledged)
        return True

    def mention(self, *fields: object) -> None:
        """Send a frame that it does no harm to lose."""
        if self.host_is_there():
            self._output += wire.encode(*fields)

    def receive(self, data: bytes) -> str | None:
        """Returns the host's verdict, if this settles what was submitted."""
        verdict = None
        for frame in self._decoder.feed(data):
            if frame[0] in ("HELLO", "ROLL", "KEY", "KEYED"):
                continue  # Our own echo.
            self._since_heard = 0
            if frame[0] == "HI":
                self._output += self._hello
            elif frame[0] == "ASK" and len(frame) >= 5:
                usable = frame[1] != wire.NOTHING and len(frame[1].encode()) <= _LONGEST_PROMPT
                self._prompt = frame[1] if usable else None
                self.wants_dice = frame[2] != "0"
                self.follows_on = frame[5:6] == ["next"]
            elif frame[0] == "ACK" and len(frame) >= 4 and self._is_awaited(frame[1], frame[2]):
                verdict = self._settle(frame[3])
        return verdict

    def tick(self, elapsed: int) -> None:
        self._since_heard = min(self._since_heard + elapsed, HOST_SILENCE_MS)
        self._since_sent = min(self._since_sent + elapsed, RESEND_MS)
        if self._since_sent < RESEND_MS or not self.host_is_there():
            return  # Writing to a host that does not read would stall the keypad.
        if self.is_waiting():
            self._send(self._unacknowledged)
        elif self._prompt is None:
            self._send(self._hello)  # The ASK was lost, and a greeting brings another.

    def output(self) -> bytes:
        data, self._output = self._output, b""
        return data

    def _is_awaited(self, boot: str, sequence: str) -> bool:
        return self.is_waiting() and boot == self._boot and sequence == str(self._sequence)

    def _settle(self, verdict: str) -> str:
        self._unacknowledged = b""
        self._since_sent = 0
        if verdict != "refused" and self._prompt == self._answered:
            self._prompt = None
        return verdict

    def _send(self, frame: bytes) -> None:
        self._output += frame
        self._since_sent = 0
