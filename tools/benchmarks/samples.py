"""How many samples a benchmark takes, and how a list of times is summed up."""

import os
from collections.abc import Sequence
from statistics import median, quantiles


def sample_count(usual: int) -> int:
    """The usual count, unless BENCH_SAMPLES asks for fewer, to try a benchmark quickly."""
    return max(min(usual, int(os.environ.get("BENCH_SAMPLES", usual))), 2)


def p99(samples: Sequence[float]) -> float:
    return quantiles(samples, n=100)[98]


def median_and_p99(milliseconds: Sequence[float]) -> str:
    return f"median {median(milliseconds):.1f} ms, p99 {p99(milliseconds):.1f} ms"
