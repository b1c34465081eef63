"""Stand-ins for the radio and what is on it, for the tests and the benchmarks."""
