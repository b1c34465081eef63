"""The program's entry point."""

import gc
import os
import sys


def main() -> None:
    gc.set_threshold(2000)  # As Python does from 3.13 on. Before that, 700 slows the start.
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
