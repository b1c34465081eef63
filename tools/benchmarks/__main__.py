"""`make bench`, or `python -m tools.benchmarks NAME...` for some of the benchmarks.

BENCH_SAMPLES=5 takes at most 5 samples of each time. That shows whether a benchmark runs, but its
figures and verdicts then mean little.
"""

import os
import platform
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.benchmarks import (
    costs,
    fairness,
    first_page,
    footprint,
    latency,
    links,
    moves,
    odds,
    other_tables,
    phone_camera,
    reading,
    room,
    simulator,
    startup,
    tables,
    tournaments,
    viewers,
    watching,
)
from tools.benchmarks.builds import TODAY

BENCHMARKS = {
    "latency": latency,
    "startup": startup,
    "footprint": footprint,
    "tables": tables,
    "links": links,
    "odds": odds,
    "fairness": fairness,
    "reading": reading,
    "other_tables": other_tables,
    "watching": watching,
    "phone_camera": phone_camera,
    "simulator": simulator,
    "moves": moves,
    "tournaments": tournaments,
    "viewers": viewers,
    "room": room,
    "first_page": first_page,
    "costs": costs,
}


def main(names: list[str]) -> int:
    if not set(names) <= BENCHMARKS.keys():
        sys.exit(f"The benchmarks are: {', '.join(BENCHMARKS)}.")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    TODAY.compile()
    missed = False
    # Beside the checkout, since the system's temporary folder may be in memory.
    with TemporaryDirectory(prefix=".bench-", dir=".") as folder:
        for name in names or BENCHMARKS:
            print(f"\n{BENCHMARKS[name].__doc__}")
            for figure in BENCHMARKS[name].measure(Path(folder).resolve()):
                print(figure, flush=True)
                if figure.met is False:
                    missed = True
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
