"""The program's entry point."""

import gc
import os
import sys


def tune_python() -> None:
    """Set how often Python collects garbage, and how often its threads take turns."""
    gc.set_threshold(2000)  # As Python does from 3.13 on. Before that, 700 slows the start.
    # After each call to SQLite, a table waits this long for one that is busy. The default is 5 ms.
    sys.setswitchinterval(0.0002)


def main() -> None:
    tune_python()
    # pydantic's search for plug-ins reads every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # NumPy's tables here are small, and a thread for each core would only get in the way.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from companion.ui.cli.main import run  # Here, so that Ctrl-C is quiet while it loads.

        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
