"""Why something was not done."""

from typing import ClassVar


class Problem(Exception):
    """Something that could not be done. Its text is a sentence that says what is wrong.

    It does not say what to type or tap. Each front end words that remedy itself, from `code` and
    `data`. The commonest datum is `expected`, which describes the input that would do:
    `Illegal("A die has no 7.", expected="numbers from 1 to 6")`.
    """

    default_code: ClassVar[str] = "failed"

    def __init__(self, text: str, code: str = "", **data: object) -> None:
        super().__init__(text)
        self.code = code or self.default_code
        self.data = data


class Refused(Problem, ValueError):
    """An input that was not taken, and changed nothing."""

    default_code = "refused"


class Unreadable(Refused):
    """An input that cannot be understood."""

    default_code = "unreadable"


class Illegal(Refused):
    """An input that is understood, but is not allowed now."""

    default_code = "illegal"


class Ambiguous(Refused):
    """An input that could mean more than one thing."""

    default_code = "ambiguous"


class Doubtful(Illegal):
    """A move that contradicts what the companion has recorded. The players may insist on it."""

    default_code = "doubtful"

    def __init__(self, objection: str) -> None:
        super().__init__(f"{objection}.")


class BadSquad(Unreadable):
    """A squad file that cannot be used. `instead` is the nearest squad that could be typed."""

    default_code = "bad_squad"

    def __init__(self, message: str, instead: str) -> None:
        super().__init__(message, instead=instead)
        self.instead = instead


class BadSetting(Illegal):
    """A setting that does not exist, or whose value is not allowed."""

    default_code = "bad_setting"

    def __init__(self, key: str, problem: str, advice: str) -> None:
        super().__init__(f"The setting {key[:40]} {problem}: {advice}.", key=key)
        self.key = key
        self.problem = problem
        self.advice = advice


class GameFault(Problem):
    """A mistake in the code of somebody's own game."""

    default_code = "game_fault"

    def __init__(self, title: str, mistake: str) -> None:
        super().__init__(f"The code of {title} has a fault. {mistake}")
        self._parts = (title, mistake)

    def __reduce__(self) -> tuple[type["GameFault"], tuple[str, str]]:
        """So that a worker of the simulator can pass it back."""
        return GameFault, self._parts


def file_error_reason(error: OSError | ValueError) -> str:
    """Why a file could not be used. A name that no file can have gives a `ValueError`."""
    return str(error.strerror if isinstance(error, OSError) else error)
