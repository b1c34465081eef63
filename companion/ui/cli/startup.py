"""Shortcuts that bring the first prompt sooner."""

import gc
import os


def begin_starting() -> None:
    # Imports make much that lives for ever, and little garbage.
    gc.disable()
    # pydantic's search for plug-ins reads every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # NumPy's tables here are small, and a thread for each core would only get in the way.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def finish_starting() -> None:
    """Collect garbage again, without ever walking through what start-up made."""
    gc.freeze()
    gc.enable()
