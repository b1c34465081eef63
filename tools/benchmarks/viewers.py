"""From a throw's last byte until each of 100 viewers on loopback has its picture.

The throw is a tray's, and the console is drawn too. One more viewer never reads. The viewers run on
the same two cores. The baseline is a single viewer.
"""

import re
import selectors
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles

from tools.benchmarks.figures import Figure
from tools.benchmarks.rig import END_OF_FRAME, LONG_RACE, Program, Tray

THROWS = 300
TARGET_MS = 100


def measure(folder: Path) -> Iterator[Figure]:
    for viewers in (1, 100):
        samples = _last_arrivals(folder / f"viewers-{viewers}.db", viewers)
        slowest = quantiles(samples, n=100)[98]
        measured = f"median {median(samples):.1f} ms, p99 {slowest:.1f} ms"
        if viewers == 1:
            yield Figure("baseline: one viewer", measured)
        else:
            yield Figure("the last of 100", measured, f"p99 < {TARGET_MS} ms", slowest < TARGET_MS)


def _last_arrivals(db: Path, viewers: int) -> list[float]:
    with ExitStack() as stack:
        tray, selector = (
            stack.enter_context(Tray()),
            stack.enter_context(selectors.DefaultSelector()),
        )
        program = stack.enter_context(Program(db, *LONG_RACE, tray.option, "--port=0"))
        link = re.search(rb"127\.0\.0\.1:(\d+)", program.read_until(b"Watch"))
        assert link is not None
        for number in range(viewers + 1):
            viewer = stack.enter_context(socket.create_connection(("127.0.0.1", int(link[1]))))
            viewer.sendall(b"GET /events HTTP/1.1\r\nHost: localhost\r\n\r\n")
            if number:
                selector.register(viewer, selectors.EVENT_READ, viewer)
        tray.await_next_prompt()
        program.drain(1)
        samples = []
        for row in range(2, THROWS + 2):
            tray.serve()
            wanted, sent_at = b'-%d", "title"' % row, tray.send("ROLL", "2,3")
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
