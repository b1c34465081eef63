from tests.rigs.long_timeouts.fixtures import long_timeouts, real_timeouts  # noqa: F401
