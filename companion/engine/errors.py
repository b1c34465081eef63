"""Why an input was not taken. Each message is one sentence that says what to do instead."""


class Refused(ValueError):
    """An input that changes nothing."""


class Unreadable(Refused):
    """It cannot be understood."""


class Illegal(Refused):
    """It is understood, but not allowed now."""


class Ambiguous(Refused):
    """It could mean more than one thing."""


class Doubtful(Illegal):
    """It cannot be, by the companion's record, but the table may insist."""

    def __init__(self, objection: str) -> None:
        super().__init__(f"{objection}: type insist if it really is so.")


class BadSquad(Unreadable):
    def __init__(self, message: str, instead: str) -> None:
        super().__init__(message)
        self.instead = instead
        """The nearest thing to it that could be typed."""


class BadSetting(Illegal):
    def __init__(self, key: str, problem: str, advice: str) -> None:
        super().__init__(f"The setting {key[:40]} {problem}: {advice}.")
        self.key = key
        self.advice = advice
