"""Why an input was not taken. Each message is one sentence that says what to do instead."""


class Refused(ValueError):
    """An input that changes nothing."""


class Unreadable(Refused):
    """It cannot be understood."""


class Illegal(Refused):
    """It is understood, but not allowed now."""


class Ambiguous(Refused):
    """It could mean more than one thing."""
