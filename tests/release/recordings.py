"""Reads what tools/scripts/record_release.py recorded, and compares today's output with it."""

import json
import lzma
import math
import re
from pathlib import Path

RELEASE = Path(__file__).parent / "0.1.0"

WORDING = {"message", "text", "details", "notes", "note", "reason"}
"""Sentences for people. They must still be there, but may be put differently."""
RANDOM = {"uuid"}
"""Drawn anew for each game. So is the first half of a prompt's id, which comes from the UUID."""
CLOCK_BOUND = {"started"}


def read_fixture(name):
    return lzma.decompress((RELEASE / f"{name}.xz").read_bytes()).decode()


def differences(released, today, where):
    """Yield each way in which today's value fails to contain the released one."""
    if isinstance(released, dict) and isinstance(today, dict):
        for field, value in released.items():
            if field in today:
                yield from differences(value, today[field], f"{where}.{field}")
            else:
                yield f"{where}.{field} is missing"
    elif isinstance(released, list) and isinstance(today, list) and len(released) == len(today):
        for index, pair in enumerate(zip(released, today, strict=True)):
            yield from differences(*pair, f"{where}[{index}]")
    elif not _is_same(released, today):
        yield f"{where} was {json.dumps(released)}, and is now {json.dumps(today)}"


def _is_same(released, today):
    if isinstance(released, float) and isinstance(today, float):
        # The last digits of a probability depend on the processor and on NumPy's version.
        return math.isclose(released, today, rel_tol=1e-9, abs_tol=1e-12)
    return type(released) is type(today) and released == today


def shape_of(value):
    """The value with the name of its type in place of each number and text, and one row a list."""
    if isinstance(value, dict):
        return {field: shape_of(inner) for field, inner in value.items()}
    return list(map(shape_of, value[:1])) if isinstance(value, list) else type(value).__name__


def comparable(record, *, has_frozen_ids):
    """The record with only the type of each value that may differ from one run to the next.

    `has_frozen_ids` says that the record is about a game from the frozen log, whose UUID and
    starting time are known.
    """
    free = WORDING if has_frozen_ids else WORDING | RANDOM | CLOCK_BOUND
    kept = {name: type(value).__name__ if name in free else value for name, value in record.items()}
    if prompt := record.get("prompt"):
        kept["prompt"] = comparable(prompt, has_frozen_ids=has_frozen_ids)
        if not has_frozen_ids:
            kept["prompt"]["id"] = prompt["id"].partition("-")[2]
    if record.get("topic") == "moves":
        # A list of moves may be reworded too, but each line keeps its numbers.
        kept["details"] = [re.findall(r"\d+", line) for line in record["details"]]
    return kept
