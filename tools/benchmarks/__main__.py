"""`make bench`, or `python -m tools.benchmarks NAME...` for some of it."""

import os
import platform
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.benchmarks import (
    footprint,
    latency,
    links,
    odds,
    reading,
    simulator,
    startup,
    tournaments,
    viewers,
    watching,
)

BENCHMARKS = {
    "latency": latency,
    "startup": startup,
    "footprint": footprint,
    "links": links,
    "odds": odds,
    "reading": reading,
    "watching": watching,
    "simulator": simulator,
    "tournaments": tournaments,
    "viewers": viewers,
}


def main(names: list[str]) -> int:
    if not set(names) <= BENCHMARKS.keys():
        sys.exit(f"The benchmarks are: {', '.join(BENCHMARKS)}.")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    missed = False
    # Beside the checkout, since the system's temporary folder may be in memory.
    with TemporaryDirectory(prefix=".bench-", dir=".") as folder:
        for name in names or BENCHMARKS:
            print(f"\n{BENCHMARKS[name].__doc__}")
            for figure in BENCHMARKS[name].measure(Path(folder)):
                print(figure, flush=True)
                missed |= figure.met is False
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
