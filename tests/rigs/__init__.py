"""Stand-ins for hardware (Bluetooth, cables and cameras), for the tests and the benchmarks."""
