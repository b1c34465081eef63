"""From a throw's last byte until each of 100 viewers on loopback has been sent the new state.

The throw comes from a tray, and the terminal is drawn too. One more viewer never reads. The viewers
share the program's cores. The baseline is a single viewer.
"""

import selectors
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from tools.benchmarks.figures import Measurement
from tools.benchmarks.pages import serving
from tools.benchmarks.rig import END_OF_FRAME, LONG_RACE, FakeTray
from tools.benchmarks.samples import median_and_p99, p99, sample_count

THROWS = 300
TARGET_MS = 100


def measure(folder: Path) -> Iterator[Measurement]:
    for viewers in (1, 100):
        samples = _last_arrivals(folder / f"viewers-{viewers}.db", viewers)
        measured, is_met = median_and_p99(samples), p99(samples) < TARGET_MS
        if viewers == 1:
            yield Measurement("baseline: one viewer", measured)
        else:
            yield Measurement("the last of 100", measured, f"p99 < {TARGET_MS} ms", is_met)


def _last_arrivals(db: Path, viewers: int) -> list[float]:
    """For each throw, the milliseconds until the last viewer had it."""
    with ExitStack() as stack:
        tray = stack.enter_context(FakeTray())
        selector = stack.enter_context(selectors.DefaultSelector())
        program, port, root = stack.enter_context(serving(db, *LONG_RACE, dice=tray.option))
        events = f"GET {root.replace('/r/', '/w/')}/events HTTP/1.1\r\nHost: localhost\r\n\r\n"
        for number in range(viewers + 1):
            viewer = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
            viewer.sendall(events.encode())
            if number > 0:  # The first one never reads.
                selector.register(viewer, selectors.EVENT_READ, viewer)
        tray.await_next_prompt()
        program.drain(1)
        samples = []
        for row in range(2, sample_count(THROWS) + 2):
            tray.answer_greetings()
            wanted = b'-%d", "html"' % row  # The end of the next prompt's id.
            sent_at = tray.send("ROLL", "2,3")
            unserved = {key.data: b"" for key in selector.get_map().values()}
            while unserved:
                if not (ready := selector.select(60)):
                    raise TimeoutError("a viewer was left out")
                for key, _ in ready:
                    data = unserved.pop(key.data, wanted) + key.data.recv(65536)
                    if wanted not in data:
                        unserved[key.data] = data
            samples.append((time.perf_counter() - sent_at) * 1000)
            program.read_until(END_OF_FRAME)
            tray.await_next_prompt()
    return samples
